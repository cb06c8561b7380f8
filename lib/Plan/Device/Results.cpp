#include "Plan/Device/Results.h"

#include "llvm/Support/MathExtras.h"

#include <limits>

namespace acccc {
namespace {

Expr isSet(const Expr &Position) {
  return binary(Op::GreaterEqual, Position, index(0));
}

} // namespace

Expr Results::theirs(Var V) {
  const auto [Found, IsNew] = Theirs.try_emplace(V);
  if (IsNew)
    Found->second = Team.Variables.add("other_" + V->Name, V->Ty);
  Parts.insert(V);
  return read(Found->second);
}

void Results::addReduction(const Reduction &R) {
  const Var V = R.Target;
  Clear.push_back(assign(V, identityOf(R.Kind, V->Ty)));
  Fold.push_back(assign(V, reduce(R.Kind, read(V), theirs(V))));
  Finish.push_back(Fold.back());
}

Var Results::addPosition(Var V, Var Position, Block &Body) {
  const Var When = Team.Variables.add(V->Name + "_position", IndexType);
  Clear.push_back(assign(When, index(-1)));
  afterAssignments(Body, V, assign(When, read(Position)));
  return When;
}

void Results::addLastValue(Var V, Var Position, Block &Body) {
  const Var When = addPosition(V, Position, Body);
  Clear.push_back(assign(V, number(V->Ty, 0)));
  Fold.push_back(ifThen(binary(Op::Greater, theirs(When), read(When)),
                        {assign(When, theirs(When)), assign(V, theirs(V))}));
  Finish.push_back(ifThen(isSet(theirs(When)), {assign(V, theirs(V))}));
}

void Results::addSelection(const Selection &Best, Var Position, Block &Body) {
  const Var V = Best.Target;
  const Var When = addPosition(V, Position, Body);
  Block Take{assign(V, theirs(V))};
  for (const Var Each : Best.Companions) {
    Clear.push_back(assign(Each, number(Each->Ty, 0)));
    Take.push_back(assign(Each, theirs(Each)));
  }
  // The later of the two is tested against the earlier, as in the loop.
  const Expr Follows = substitute(Best.Takes, {{Best.Key, theirs(V)}});
  const Expr Stays = unary(
      Op::Not, substitute(Best.Takes, {{Best.Key, read(V)}, {V, theirs(V)}}));
  Expr Wins =
      select(binary(Op::Greater, theirs(When), read(When)), Follows, Stays);
  Expr BeatsStart = boolean(true);
  Block Rest;
  if (Best.TakesNaN) {
    // What comes before a NaN does not count, nor does it before the start.
    const Var Resets = Team.Variables.add("saw_nan", BoolType);
    const Expr Key = read(Best.Key);
    afterAssignments(Body, Best.Key,
                     assign(Resets, binary(Op::Or, read(Resets),
                                           binary(Op::NotEqual, Key, Key))));
    Clear.push_back(assign(Resets, boolean(false)));
    Clear.push_back(
        assign(V, floating(V->Ty, std::numeric_limits<double>::quiet_NaN())));
    Wins = BeatsStart = binary(Op::Or, theirs(Resets), Follows);
    Rest = {assign(Resets, binary(Op::Or, read(Resets), theirs(Resets)))};
  } else {
    const Var Start = Team.Variables.add(V->Name + "_before", V->Ty);
    Before.push_back(assign(Start, read(V)));
    Clear.push_back(assign(V, read(Start)));
  }
  Finish.push_back(
      ifThen(binary(Op::And, isSet(theirs(When)), BeatsStart), Take));
  Take.push_back(assign(When, theirs(When)));
  Fold.push_back(
      ifThen(binary(Op::And, isSet(theirs(When)),
                    binary(Op::Or, unary(Op::Not, isSet(read(When))), Wins)),
             std::move(Take)));
  append(Fold, std::move(Rest));
}

std::int64_t Results::partBytes() const {
  std::int64_t Alignment = 1;
  for (const Var V : Parts)
    Alignment = std::max<std::int64_t>(Alignment, V->Ty.Bytes);
  return std::int64_t(llvm::alignTo(Parcel(Parts).bytes()->Value, Alignment));
}

Block Results::foldFrom(const Expr &Address) const {
  const Parcel Layout(Parts);
  Block Code;
  for (const auto &[V, Other] : Theirs)
    Code.push_back(assign(Other, Layout.peek(V, Address)));
  append(Code, Fold);
  return Code;
}

Block Results::foldInBlock() {
  const std::int64_t Size = Team.perBlock();
  const std::int64_t Warps = (Size + WarpThreads - 1) / WarpThreads;
  const Var Distance = Team.Variables.add("distance", IntType);
  const Expr Lane = binary(Op::Rem, Team.rank(), small(WarpThreads));
  const Expr Warp = binary(Op::Div, Team.rank(), small(WarpThreads));
  constexpr Type MaskType{Type::Unsigned, 4};
  const Expr Mask =
      Size % WarpThreads == 0
          ? integer(MaskType, -1)
          : select(binary(Op::Less, Warp, small(Warps - 1)),
                   integer(MaskType, -1),
                   integer(MaskType, (Wide(1) << (Size % WarpThreads)) - 1));
  Block Step;
  for (const auto &[V, Other] : Theirs)
    Step.push_back(assign(Other, call(Op::Runtime, V->Ty, "acccc_shuffle_down",
                                      {Mask, read(V), read(Distance)})));
  // Only the first lane's part counts, and it takes in runs that double.
  const Expr IsThread = binary(
      Op::Less, binary(Op::Add, Team.rank(), read(Distance)), small(Size));
  append(Step, Size % WarpThreads == 0 ? Fold : only(ifThen(IsThread, Fold)));
  Block Code = stride(Distance, small(1), small(WarpThreads), read(Distance),
                      std::move(Step));

  const Parcel Layout(Parts);
  const Expr Board = read(Team.addShared("warp_parts", Warps * partBytes()));
  const Var Other = Team.Variables.add("warp", IntType);
  Code.push_back(ifThen(binary(Op::Equal, Lane, small(0)),
                        Layout.pack(advance(Board, Warp, partBytes()))));
  Code.push_back(Threads::barrier());
  append(Code, Layout.unpack(Board));
  if (Warps > 1)
    Code.push_back(forLoop(Other, small(1), small(Warps), 1,
                           foldFrom(advance(Board, read(Other), partBytes()))));
  Code.push_back(Threads::barrier());
  return Code;
}

Expr Results::boardBytes(const Expr &Blocks) const {
  return binary(Op::Mul, Blocks, index(partBytes()));
}

Block Results::foldInGrid(Var Board, Var Ticket) {
  const Parcel Layout(Parts);
  const Expr IsFirst = binary(Op::Equal, Team.rank(), small(0));
  Block Code = foldInBlock();
  Code.push_back(
      ifThen(IsFirst,
             Layout.pack(advance(read(Board), Threads::block(), partBytes()))));

  // The block that ends last joins the parts of all.
  const Var Run = Team.Variables.add("run", IndexType);
  const Var Other = Team.Variables.add("block", IndexType);
  const Expr First =
      binary(Op::Mul, convert(IndexType, Team.rank()), read(Run));
  Block Last = Clear;
  Last.push_back(
      assign(Run, divideUp(Threads::blocks(), index(Team.perBlock()))));
  Last.push_back(forLoop(
      Other, First,
      binary(Op::Min, binary(Op::Add, First, read(Run)), Threads::blocks()), 1,
      foldFrom(advance(read(Board), read(Other), partBytes()))));
  append(Last, foldInBlock());
  Last.push_back(ifThen(IsFirst, Layout.pack(read(Board))));
  Code.push_back(
      ifThen(call(Op::Runtime, BoolType, "acccc_ends_last", {read(Ticket)}),
             std::move(Last)));
  return Code;
}

Block Results::collect(Var Board, const Offloading &O) const {
  const Parcel Layout(Parts);
  const Var Whole = Team.Variables.add("results", AddressType);
  Block Code{
      O.tell("launch_result", {read(Whole), read(Board), Layout.bytes()})};
  for (const auto &[V, Other] : Theirs)
    Code.push_back(assign(Other, Layout.peek(V, read(Whole))));
  append(Code, Finish);
  return only(storage(Whole, Layout.bytes(), std::move(Code)));
}

} // namespace acccc

#include "Plan/Vectors/Rows.h"

#include "Analysis/Variables/Induction.h"
#include "Plan/Cost.h"
#include "Plan/Lanes/Arrange.h"
#include "Plan/Vectors/Prefetch.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace acccc {
namespace {

/// Neighbours in a row that one loop uses, such as `p[i][j - 1]` and `p[i][j]`.
struct Window {
  /// The one at the lowest address.
  MemoryUse First;
  /// The bytes from a lane's row to the next one's.
  Expr RowStep;
  /// In elements from First: the last, and the one that is written.
  std::int64_t Span = 0;
  std::optional<std::int64_t> Written;
  /// The loop reads only what it has written, apart from its first iterations.
  bool WritesFirst = false;
};

std::string nameOf(const Window &W) {
  return W.First.Source ? W.First.Source->Name : "rows";
}

class Transposer {
public:
  Transposer(const Block &Body, const LaneGroup &Group,
             const Divergence &Parting, Separation &Arrays, Planning &P)
      : Group(Group), Parting(Parting), Arrays(Arrays), P(P),
        Changing(joined(assignedIn(Body), {Group.Counter})) {}

  /// All lanes run B.
  void visit(Block &B) {
    Block Code;
    for (Stmt &S : B) {
      const bool IsLoop = S.Kind == Stmt::For;
      const Expr Runs = IsLoop ? runsAtAll(S) : nullptr;
      if (Block Copies = IsLoop ? transposeOnce(S) : Block(); !Copies.empty())
        Code.push_back(ifThen(Runs, std::move(Copies)));
      if (IsLoop ||
          (S.Kind == Stmt::If && !readsAny(S.condition(), Parting.Varying))) {
        visit(S.Body);
        visit(S.Other);
      }
      Code.push_back(IsLoop ? inStrips(std::move(S)) : std::move(S));
    }
    B = std::move(Code);
  }

  RowBuffers Out;

private:
  /// Where Each is in First's window, in elements; nothing if it is not in it.
  std::optional<std::int64_t> placeOf(const MemoryUse &Each,
                                      const MemoryUse &First) {
    constexpr Wide MostElements = 16;
    const std::optional<Wide> Bytes =
        Forms.between(First.Address, Each.Address);
    if (Each.Ty != First.Ty || !Bytes || *Bytes % Each.Ty.Bytes != 0 ||
        magnitude(*Bytes) > MostElements * Each.Ty.Bytes)
      return std::nullopt;
    return std::int64_t(*Bytes / Each.Ty.Bytes);
  }

  /// The bytes between the lanes' rows, if Loop takes T along them; else null.
  Expr rowStepOf(const MemoryUse &T, const Stmt &Loop) {
    constexpr unsigned WidestVector = 64;
    if (!T.IsSure || mayTrap(T.Address) || T.Ty.Bytes < FloatType.Bytes ||
        T.Ty.Bytes > DoubleType.Bytes ||
        T.Ty.Bytes * Group.Lanes > WidestVector ||
        !(T.Ty.isInteger() || T.Ty.Kind == Type::Real))
      return nullptr;
    const std::optional<Polynomial> Across =
        Forms.along(T.Address, Group.Counter, Parting.Varying);
    if (!Across || Across->isZero() || *Across * Group.Step == T.Ty.Bytes ||
        Forms.along(T.Address, Loop.Target, assignedIn(Loop)) !=
            Polynomial(T.Ty.Bytes))
      return nullptr;
    return Forms.valueOf(*Across * Group.Step);
  }

  std::optional<Window> windowFrom(const MemoryUse &First, const Stmt &Loop,
                                   const std::vector<MemoryUse> &All) {
    Window W{.First = First, .RowStep = rowStepOf(First, Loop)};
    if (!W.RowStep)
      return std::nullopt;
    std::int64_t SureSpan = 0;
    bool HasStored = false;
    std::set<std::int64_t> EarlyLoads;
    for (const MemoryUse &Each : All) {
      const std::optional<std::int64_t> Place = placeOf(Each, First);
      if (!Place)
        continue;
      if (*Place < 0 || (Each.IsStore && W.Written.value_or(*Place) != *Place))
        return std::nullopt;
      W.Span = std::max(W.Span, *Place);
      SureSpan = std::max(SureSpan, Each.IsSure ? *Place : 0);
      if (Each.IsStore)
        W.Written = Place;
      else if (!HasStored)
        EarlyLoads.insert(*Place);
      HasStored |= Each.IsStore && Each.IsSure;
    }
    if (SureSpan != W.Span || (W.Written && !HasStored) || !isAlone(W, All))
      return std::nullopt;
    W.WritesFirst = W.Written == (Loop.Step > 0 ? W.Span : 0) &&
                    !EarlyLoads.contains(*W.Written);
    return W;
  }

  /// Whether the rest of All would not notice that W is elsewhere.
  bool isAlone(const Window &W, const std::vector<MemoryUse> &All) {
    return llvm::all_of(All, [&](const MemoryUse &Other) {
      return (!W.Written && !Other.IsStore) ||
             (W.Written && placeOf(Other, W.First)) ||
             Arrays.areApart(W.First, Other);
    });
  }

  std::vector<Window> windowsOf(const Stmt &Loop) {
    std::vector<Window> Found;
    if (Loop.Kind != Stmt::For || std::abs(Loop.Step) != 1 ||
        llvm::any_of(Loop.Operands, [&](const Expr &Bound) {
          return mayTrap(Bound) || readsAny(Bound, assignedIn(Loop));
        }))
      return Found;
    const std::vector<MemoryUse> All = memoryUsesOf(Loop.Body);
    for (const MemoryUse &Each : All)
      if (llvm::none_of(Found, [&](const Window &W) {
            return placeOf(Each, W.First).has_value();
          }))
        if (std::optional<Window> W = windowFrom(Each, Loop, All))
          Found.push_back(std::move(*W));
    return Found;
  }

  static Expr lowestOf(const Stmt &Loop) {
    return Loop.Step > 0
               ? Loop.begin()
               : binary(Op::Add, Loop.end(), number(Loop.Target->Ty, 1));
  }

  Expr slotOf(const Window &W, Var Buffer, const Expr &Column) const {
    const std::int64_t Bytes = W.First.Ty.Bytes;
    return advance(advance(read(Buffer), Column, Bytes * Group.size()),
                   read(Group.Slot), Bytes);
  }

  /// Has Loop use a new buffer for W, with room for Trips iterations.
  Var redirect(const Window &W, Stmt &Loop, const Expr &Trips) {
    const std::string Name = nameOf(W);
    const Var Buffer = P.Variables.add(Name + "_lanes", AddressType);
    Out.Names.insert(Name);
    Out.Buffers.emplace_back(
        Buffer, binary(Op::Mul, binary(Op::Add, Trips, index(W.Span)),
                       index(W.First.Ty.Bytes * Group.size())));
    const Expr Column = binary(Op::Sub, convert(IndexType, read(Loop.Target)),
                               convert(IndexType, lowestOf(Loop)));
    redirectAccesses(Loop.Body, [&](const Expr &Address, Type Ty,
                                    const Reference *, bool) {
      const std::optional<std::int64_t> Place = placeOf({Address, Ty}, W.First);
      return Place ? slotOf(W, Buffer, binary(Op::Add, Column, index(*Place)))
                   : Address;
    });
    return Buffer;
  }

  /// Copies Count columns of W, from the one numbered Start.
  Stmt copy(const Window &W, const Stmt &Loop, Var Buffer, const Expr &Start,
            const Expr &Count, bool ToRows) const {
    const std::int64_t Bytes = W.First.Ty.Bytes;
    const Expr Row =
        advance(substitute(W.First.Address, {{Loop.Target, lowestOf(Loop)}}),
                Start, Bytes);
    const Expr Slot = slotOf(W, Buffer, Start);
    const Expr Step = index(Bytes * Group.size());
    const Expr Lanes = index(Group.Lanes);
    Stmt Copy =
        effect("acccc_transpose_" + llvm::itostr(Bytes) + "x" +
                   llvm::utostr(Group.Lanes),
               ToRows ? std::vector{Row, W.RowStep, Slot, Step, Count, Lanes}
                      : std::vector{Slot, Step, Row, W.RowStep, Lanes, Count});
    Copy.Where = Loop.Where;
    Copy.Loop = Loop.Loop;
    return Copy;
  }

  Stmt fill(const Window &W, const Stmt &Loop, Var Buffer) const {
    if (W.WritesFirst)
      return copy(W, Loop, Buffer, Loop.Step > 0 ? index(0) : tripsOf(Loop),
                  index(W.Span), /*ToRows=*/false);
    return copy(W, Loop, Buffer, index(0),
                binary(Op::Add, tripsOf(Loop), index(W.Span)),
                /*ToRows=*/false);
  }

  /// The copies to make ahead of Outer, of rows that each of its iterations
  /// reads again.
  Block transposeOnce(Stmt &Outer) {
    const std::vector<MemoryUse> All = memoryUsesOf(Outer.Body);
    const VarSet Assigned = assignedIn(Outer);
    Block Copies;
    for (Stmt &Loop : Outer.Body)
      for (const Window &W : windowsOf(Loop)) {
        const Expr Trips = tripsOf(Loop);
        const Expr Fits = binary(
            Op::LessEqual, Trips,
            index(P.Target.Level2Bytes / 4 / W.First.Ty.Bytes / Group.size()));
        if (W.Written || !isAlone(W, All) || readsAny(Trips, Changing) ||
            isInteger(Fits, 0) ||
            readsAny(W.First.Address, without(Assigned, {Loop.Target})))
          continue;
        Out.Fit = binary(Op::And, Out.Fit, Fits);
        Copies.push_back(
            ifThen(runsAtAll(Loop), {fill(W, Loop, redirect(W, Loop, Trips))}));
      }
    return Copies;
  }

  /// The iterations take the rows of a vector in turn, and so ask for each
  /// line.
  Stmt prefetchNextStrip(const Window &W, const Stmt &Loop,
                         std::int64_t Trips) {
    const Expr Row = binary(Op::BitAnd, convert(IndexType, read(Loop.Target)),
                            index(Group.Lanes - 1));
    return prefetch(W.First,
                    binary(Op::Add, binary(Op::Mul, Row, W.RowStep),
                           index(Trips * Loop.Step * W.First.Ty.Bytes)));
  }

  Stmt inStrips(Stmt Loop) {
    const std::vector<Window> Windows = windowsOf(Loop);
    if (Windows.empty())
      return Loop;
    Out.HasStrips = true;
    // Shorter strips cost a sixth more time, and longer ones gain nothing.
    constexpr std::int64_t Trips = 32;
    const bool HasMore = constantTrips(Loop).value_or(Trips + 1) > Trips;
    Stmt Strips = stripMine(Loop, Trips, P.Variables);
    Block Stores;
    for (const Window &W : Windows) {
      const Var Buffer = redirect(W, Loop, index(Trips));
      if (HasMore && P.Options.allows(Transformation::Prefetching)) {
        Loop.Body.push_back(prefetchNextStrip(W, Loop, Trips));
        Out.Prefetched.insert(nameOf(W));
      }
      if (!W.WritesFirst || W.Span != 0)
        Strips.Body.push_back(fill(W, Loop, Buffer));
      if (W.Written)
        Stores.push_back(copy(W, Loop, Buffer, index(*W.Written), tripsOf(Loop),
                              /*ToRows=*/true));
    }
    Strips.Body.push_back(std::move(Loop));
    append(Strips.Body, std::move(Stores));
    return Strips;
  }

  const LaneGroup &Group;
  const Divergence &Parting;
  Separation &Arrays;
  Planning &P;
  /// While the group's loop runs.
  VarSet Changing;
  Strides Forms;
};

} // namespace

RowBuffers transposeRows(Block &Body, const LaneGroup &Group,
                         const Divergence &Parting, Separation &Arrays,
                         Planning &P) {
  Transposer Rows(Body, Group, Parting, Arrays, P);
  Rows.visit(Body);
  return std::move(Rows.Out);
}

} // namespace acccc

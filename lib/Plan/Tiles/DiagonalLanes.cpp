#include "Plan/Tiles/DiagonalLanes.h"

#include "Plan/Tiles/Innermost.h"
#include "Plan/Tiles/Straight.h"
#include "Plan/Vectors/Widen.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"

namespace acccc {
namespace {

/// The steps from one transpose to the next.
constexpr std::int64_t Chunk = 64;
constexpr std::int64_t MostLanes = 16;
constexpr Wide MostDistance = 4;

} // namespace

DiagonalLanes::DiagonalLanes(const DependenceGraph::Part &Part,
                             const Diagonal &Shape, Tiler &T)
    : S(*Part.Of), Shape(Shape), T(T), RowName(S.Loops[Shape.Row]->Name),
      ColumnName(S.Loops[Shape.Column]->Name),
      Body(instantiate({.Parts = {Part}}, T)) {
  const std::vector<MemoryUse> Uses = memoryUsesOf(Body);
  const bool AreOthersSteady = llvm::none_of(
      llvm::make_second_range(Part.Values), [&](const Polynomial &Value) {
        return Value.mentions(S.Loops[Shape.Row]->Counter) ||
               Value.mentions(S.Loops[Shape.Column]->Counter);
      });
  CanWrite = AreOthersSteady && T.allows(Transformation::OuterVectors) &&
             isWidenable(Body) &&
             llvm::all_of(Uses,
                          [&](const MemoryUse &Use) {
                            return !Use.IsStore || addWindow(Use);
                          }) &&
             !Windows.empty() && llvm::all_of(Uses, [&](const MemoryUse &Use) {
               return Use.IsStore || addLoad(Use, isReachedAnyway(Use, Uses));
             });
  if (!CanWrite)
    return;
  // A second vector has work to do while the first waits for its sums.
  const Type Ty = Windows[0].Centre.Ty;
  Lanes = std::min<std::int64_t>(
      MostLanes, std::int64_t(T.P.Target.VectorBytes / Ty.Bytes) *
                     (Ty.isFloating() ? 2 : 1));
  CanWrite =
      llvm::all_of(llvm::make_second_range(Places),
                   [&](const Place &At) { return magnitude(At.Rows) < Lanes; });
}

bool DiagonalLanes::addWindow(const MemoryUse &Use) {
  const VarSet Own = assignedIn(Body);
  const std::optional<Polynomial> Along =
      Steps.along(Use.Address, ColumnName, Own);

  const std::optional<Polynomial> Down = Steps.along(Use.Address, RowName, Own);
  if (!Along || Along->asConstant() != Use.Ty.Bytes || !Down ||
      Use.Address->HasLoad ||
      (Use.Ty.Bytes != FloatType.Bytes && Use.Ty.Bytes != DoubleType.Bytes) ||
      (!Use.IsStore && Down->isZero()))
    return false;
  const Symbol Array = S.touchOf(Use.Source.get())->Array;
  if (Use.IsStore && llvm::any_of(Windows, [&](const Window &W) {
        return S.touchOf(W.Centre.Source.get())->Array == Array;
      }))
    return false;
  Places[Use.Source.get()] = {.In = Windows.size()};
  Windows.push_back({.Centre = Use,
                     .RowBytes = Steps.valueOf(*Down),
                     .IsRead = !Use.IsStore});
  return true;
}

/// Use reads the array of the window Number. Gives nothing if it is not plain
/// where; and a place in no window if that is in another plane.
std::optional<DiagonalLanes::Place>
DiagonalLanes::placeIn(size_t Number, const MemoryUse &Use) const {
  const Touch &Read = *S.touchOf(Use.Source.get());
  const Touch &Write = *S.touchOf(Windows[Number].Centre.Source.get());
  if (!Read.IsLinear || !Write.IsLinear || Read.Ty != Write.Ty)
    return std::nullopt;
  Place At{.In = Number};
  unsigned RowSubscripts = 0;
  for (const auto &[Own, Centre] :
       llvm::zip_equal(Read.Subscripts, Write.Subscripts)) {
    const std::optional<Wide> Gap = (Own - Centre).asConstant();
    const Wide OfRow = Centre.factorOf({S.Loops[Shape.Row]->Counter});
    const Wide OfColumn = Centre.factorOf({S.Loops[Shape.Column]->Counter});
    if (!Gap || magnitude(OfRow) + magnitude(OfColumn) > 1 ||
        (OfColumn != 0 && &Centre != &Write.Subscripts.back()) ||
        ((OfRow != 0 || OfColumn != 0) && magnitude(*Gap) > MostDistance))
      return std::nullopt;
    if (OfRow == 0 && OfColumn == 0 && *Gap != 0)
      At.In = Windows.size();
    RowSubscripts += OfRow != 0;
    At.Rows += *Gap * OfRow;
    At.Step += *Gap * (OfColumn + (OfRow * Shape.Lag));
  }
  return RowSubscripts == 1 ? std::optional(At) : std::nullopt;
}

bool DiagonalLanes::addLoad(const MemoryUse &Use, bool IsSure) {
  const Symbol Array = S.touchOf(Use.Source.get())->Array;
  for (const auto &[Number, W] : llvm::enumerate(Windows)) {
    if (!W.Centre.IsStore || S.touchOf(W.Centre.Source.get())->Array != Array)
      continue;
    const std::optional<Place> At = placeIn(Number, Use);
    if (!At || (At->In == Number && At->Step == 0 && At->Rows != 0))
      return false;
    if (At->In != Number)
      break;
    Places[Use.Source.get()] = *At;
    W.Oldest = std::min(W.Oldest, At->Step);
    W.Newest = std::max(W.Newest, At->Step);
    W.IsRead |= At->Step >= 0;
    if (!IsSure) {
      Guessed.first = std::min(Guessed.first, At->Rows);
      Guessed.second = std::max(Guessed.second, At->Rows);
    }
    return true;
  }
  if (!IsSure)
    return false;
  // No store of the strip reaches it, so it can also be loaded lane by lane.
  return addWindow(Use) ||
         (!readsAny(Use.Address, assignedIn(Body)) &&
          !anyNode(Use.Address, [&](const Expr &E) {
            const Touch *Inner =
                E->Kind == Op::Load ? S.touchOf(E->Source.get()) : nullptr;
            return Inner && !Inner->Subscripts.empty();
          }));
}

Wide DiagonalLanes::behind() const {
  return -std::ranges::min(Windows, {}, &Window::Oldest).Oldest;
}

Wide DiagonalLanes::ahead() const {
  return std::ranges::max(Windows, {}, &Window::Newest).Newest;
}

Expr DiagonalLanes::inLane(const Expr &E, Wide Lane, const Expr &Step) const {
  return substitute(
      E, {{RowName, T.valueOf(Polynomial::of(Shape.FirstRow) + Lane)},
          {ColumnName, plus(Step, -Shape.Lag * Lane)}});
}

Expr DiagonalLanes::gathered(const Expr &E, const Expr &Step) const {
  std::vector<Expr> All;
  for (const std::int64_t Lane : llvm::seq(Lanes))
    All.push_back(inLane(E, Lane, Step));
  return makeVector(std::move(All));
}

Expr DiagonalLanes::loaded(const Expr &Load, const Expr &Step, Block &Once) {
  const Expr &Address = Load->Operands[0];
  if (const auto Found = Places.find(Load->Source.get());
      Found != Places.end()) {
    const Place &At = Found->second;
    Expr Value = read(Windows[At.In].Registers.at(At.Step));
    // The rows above and below the strip are in memory.
    for (Wide Left = magnitude(At.Rows); Left > 0; --Left) {
      const bool IsAbove = At.Rows < 0;
      std::vector<unsigned> Order;
      for (const std::int64_t Lane : llvm::seq(Lanes))
        Order.push_back(IsAbove ? (Lane == 0 ? Lanes : Lane - 1) : Lane + 1);
      Value = acccc::shuffle(
          Value,
          broadcast(inLane(Load, IsAbove ? Left - 1 : Lanes - Left, Step),
                    Lanes),
          Order);
    }
    return Value;
  }
  if (!reads(Address, ColumnName)) {
    const Var Kept =
        T.P.Variables.add(Load->Source->Name, Load->Ty.times(Lanes));
    Once.push_back(assign(Kept, gathered(Load, index(0))));
    return read(Kept);
  }
  const std::optional<Polynomial> Along = Steps.along(Address, ColumnName);
  if (Shape.Lag != 1 || reads(Address, RowName) || Address->HasLoad || !Along ||
      Along->asConstant() != Load->Ty.Bytes || Load->Ty == BoolType)
    return gathered(Load, Step);
  const Expr Backwards = load(Load->Ty.times(Lanes),
                              inLane(Address, Lanes - 1, Step), Load->Source);
  std::vector<unsigned> Order;
  llvm::append_range(Order, llvm::reverse(llvm::seq<unsigned>(Lanes)));
  return acccc::shuffle(Backwards, Backwards, Order);
}

/// Copies Count diagonals from Step on, between memory and W's buffer.
Block DiagonalLanes::transpose(const Window &W, const Expr &Step,
                               const Expr &Count, bool IsOut) const {
  const std::int64_t Bytes = W.Centre.Ty.Bytes;
  const std::int64_t Side = std::min(Lanes, T.P.Target.VectorBytes / Bytes);
  const Expr InMemory = plus(W.RowBytes, -Shape.Lag * Bytes);
  const Expr InBuffer = index(Lanes * Bytes);
  Block Code;
  for (std::int64_t Lane = 0; Lane < Lanes; Lane += Side) {
    const Expr Rows = inLane(W.Centre.Address, Lane, Step);
    const Expr Slots =
        advance(read(IsOut ? W.Outgoing : W.Incoming), index(Lane), Bytes);
    Code.push_back(effect(
        "acccc_transpose_" + llvm::itostr(Bytes) + "x" + llvm::itostr(Side),
        IsOut ? std::vector{Rows, InMemory, Slots, InBuffer, Count, index(Side)}
              : std::vector{Slots, InBuffer, Rows, InMemory, index(Side),
                            Count}));
  }
  return Code;
}

Block DiagonalLanes::oneStep(const Expr &Step, const Expr &Slot, Block &Once,
                             Block &After) {
  const auto SlotOf = [&](const Window &W, Var Buffer) {
    return advance(read(Buffer), Slot, Lanes * W.Centre.Ty.Bytes);
  };
  Block Code;
  for (const Window &W : Windows)
    if (W.IsRead)
      Code.push_back(assign(
          W.Registers.at(W.Newest),
          load(W.Centre.Ty.times(Lanes), SlotOf(W, W.Incoming), nullptr)));
  Substitution Vectors;
  const VarSet Assigned = assignedIn(Body);
  for (const Var V : Assigned)
    Vectors[V] = read(T.P.Variables.add(V->Name, V->Ty.times(Lanes)));
  for (const Reduction &Each : T.N.Reductions) {
    if (!Assigned.contains(Each.Target))
      continue;
    const Expr &Parts = Vectors.at(Each.Target);
    Once.push_back(assign(
        Parts->Name, broadcast(identityOf(Each.Kind, Each.Target->Ty), Lanes)));
    for (const std::int64_t Lane : llvm::seq(Lanes))
      After.push_back(assign(Each.Target, reduce(Each.Kind, read(Each.Target),
                                                 laneOf(Parts, Lane))));
  }
  const auto Leaf = [&](const Expr &E) -> Expr {
    if (E->Kind == Op::Load)
      return loaded(E, Step, Once);
    if (isRead(E, RowName) || isRead(E, ColumnName))
      return gathered(E, Step);
    return E->Kind == Op::Read && Vectors.contains(E->Name)
               ? Vectors.at(E->Name)
               : nullptr;
  };
  for (const Stmt &Each : Body)
    Code.push_back(assign(
        Each.Target ? Vectors.at(Each.Target)->Name
                    : Windows[Places.at(Each.Source.get()).In].Registers.at(0),
        widen(Each.value(), Lanes, Leaf), Each.Where));
  for (const Window &W : Windows) {
    if (W.Centre.IsStore)
      Code.push_back(
          store(SlotOf(W, W.Outgoing), read(W.Registers.at(0)), nullptr));
    for (Wide At = W.Oldest; At < W.Newest; ++At)
      Code.push_back(assign(W.Registers.at(At), read(W.Registers.at(At + 1))));
  }
  return Code;
}

Block DiagonalLanes::write(const Expr &First, const Expr &Last) {
  const Var Start = T.P.Variables.add("chunk", IndexType);
  const Var Aligned = T.P.Variables.add("line", IndexType);
  const Var Count = T.P.Variables.add("steps", IndexType);
  const Var Slot = T.P.Variables.add("slot", IndexType);
  Block Code;
  Block In{assign(Start, binary(Op::Max, read(Aligned), First)),
           assign(Count, minus(binary(Op::Min, plus(Last, 1),
                                      plus(read(Aligned), Chunk)),
                               read(Start)))};
  Block Out;
  std::vector<std::pair<Var, std::int64_t>> Buffers;
  for (Window &W : Windows) {
    const std::string &Name = W.Centre.Source->Name;
    const Expr Element = load(W.Centre.Ty, W.Centre.Address, W.Centre.Source);
    for (Wide At = W.Oldest; At <= W.Newest; ++At) {
      W.Registers[At] = T.P.Variables.add(Name, W.Centre.Ty.times(Lanes));
      if (At < W.Newest)
        Code.push_back(
            assign(W.Registers[At], gathered(Element, plus(First, At))));
    }
    const auto NewBuffer = [&] {
      return Buffers
          .emplace_back(T.P.Variables.add(Name + "_diagonals", AddressType),
                        Chunk * Lanes * W.Centre.Ty.Bytes)
          .first;
    };
    if (W.IsRead) {
      W.Incoming = NewBuffer();
      append(In, transpose(W, plus(read(Start), W.Newest), read(Count),
                           /*IsOut=*/false));
    }
    if (W.Centre.IsStore) {
      W.Outgoing = NewBuffer();
      append(Out, transpose(W, read(Start), read(Count), /*IsOut=*/true));
    }
  }
  Block After;
  In.push_back(
      forLoop(Slot, index(0), read(Count), 1,
              oneStep(plus(read(Start), read(Slot)), read(Slot), Code, After)));
  In.back().Vector.Kind = VectorHint::Never;
  append(In, std::move(Out));
  // Rows that compete for one set of the cache then get whole lines at once.
  const MemoryUse &Main = Windows[0].Centre;
  const Expr Behind =
      binary(Op::BitAnd,
             divideDown(convert(IndexType, inLane(Main.Address, 0, First)),
                        index(Main.Ty.Bytes)),
             index((T.P.Target.VectorBytes / Main.Ty.Bytes) - 1));
  Code.push_back(forLoop(Aligned, minus(First, Behind), plus(Last, 1), Chunk,
                         std::move(In)));
  append(Code, std::move(After));
  for (const auto &[Address, Bytes] : Buffers)
    Code = only(storage(Address, index(Bytes), std::move(Code)));
  T.P.Told.vectorized(*S.Loops[Shape.Column]->Written, Lanes,
                      !T.N.Reductions.empty());
  return Code;
}

} // namespace acccc

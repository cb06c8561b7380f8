#include "Plan/Device/Groups/Points.h"

#include "Analysis/Variables/Induction.h"

#include "llvm/ADT/STLExtras.h"

namespace acccc {
namespace {

/// The threads of a warp along each side.
constexpr std::int64_t WarpRows = 4;
constexpr std::int64_t WarpColumns = 8;

/// X is not negative. This is its digit of that weight, with another weight.
Expr digit(const Expr &X, std::int64_t Weight, std::int64_t Base,
           std::int64_t NewWeight = 1) {
  return binary(Op::Mul,
                binary(Op::Rem, binary(Op::Div, X, small(Weight)), small(Base)),
                small(NewWeight));
}

Expr sum(const Expr &X, const Expr &Y, const Expr &Z) {
  return binary(Op::Add, binary(Op::Add, X, Y), Z);
}

/// Within each run of Low * High numbers, reads them by columns, not by rows.
Expr transposed(const Expr &X, std::int64_t Low, std::int64_t High) {
  if (Low == 1 || High == 1)
    return X;
  const Expr Run = small(Low * High);
  return sum(binary(Op::Mul, binary(Op::Div, X, Run), Run),
             digit(X, 1, Low, High), digit(X, Low, High));
}

} // namespace

Points::Points(const TileShape &Shape, const Spread &Nests, const Grid &G,
               VariablePool &Variables)
    : Shape(Shape), Nests(Nests), Team(G.Shape, Variables), G(G),
      Variables(Variables), Rank(Variables.add("rank", IntType)),
      Names(Shape.Rows.Points * Shape.Columns.Points) {
  for (const Reduction &Each : Nests.Nests->Reductions)
    Common.insert(Each.Target);
}

bool Points::hasWholeWarps() const {
  return Shape.Rows.Threads % WarpRows == 0 &&
         Shape.Columns.Threads % WarpColumns == 0;
}

/// Lanes that differ in one of their two lowest bits share a row or a column.
/// Shared memory then serves a warp's 128-bit load in two turns, not in four.
Expr Points::threadAlong(bool IsOfColumn) const {
  if (!hasWholeWarps())
    return binary(IsOfColumn ? Op::Rem : Op::Div, rank(),
                  small(Shape.Columns.Threads));
  const std::int64_t Across = Shape.Columns.Threads / WarpColumns;
  if (IsOfColumn)
    return binary(Op::Add, digit(rank(), 2, WarpColumns),
                  digit(rank(), WarpThreads, Across, WarpColumns));
  return sum(digit(rank(), 1, 2), digit(rank(), 2 * WarpColumns, 2, 2),
             digit(rank(), WarpThreads * Across, Shape.Rows.Threads / WarpRows,
                   WarpRows));
}

Expr Points::counterAt(bool IsOfColumn, const Expr &Place) const {
  return binary(Op::Add, read(Corner.at(IsOfColumn)),
                convert(IndexType, Place));
}

Expr Points::placeOf(bool IsOfColumn, const Expr &Slot) const {
  return IsOfColumn && hasWholeWarps()
             ? transposed(Slot, Shape.Columns.Pack, WarpColumns)
             : Slot;
}

Expr Points::slotOf(bool IsOfColumn, const Expr &Place) const {
  return IsOfColumn && hasWholeWarps()
             ? transposed(Place, WarpColumns, Shape.Columns.Pack)
             : Place;
}

Block Points::start(BoxCode &Box) {
  Block Code;
  Lines = {assign(
      Rank, convert(IntType, binary(Op::Rem, opaque(Team.rank()),
                                    integer(WordType, Team.perBlock()))))};
  if (G.Loops.size() == 1) {
    Counters[0] = Variables.add("row", IndexType);
    Code.push_back(
        assign(Corner[0] = Variables.add("row", IndexType), index(0)));
    Code.push_back(
        assign(Own[0] = Variables.add("row_slot", IntType), small(0)));
  }
  for (const auto &[D, L] : llvm::enumerate(G.Loops)) {
    const Var Counter = L.Header.Target;
    Box.Firsts.push_back(Variables.add(Counter->Name + "_first", IndexType));
    if (D + 2 < G.Loops.size()) {
      Code.push_back(assign(Counter, counterAfter(L.Header, read(L.Trip)),
                            L.Header.Where));
      continue;
    }
    const bool IsOfColumn = D + 1 == G.Loops.size();
    const TileShape::Side &Side = side(IsOfColumn);
    Counters.at(IsOfColumn) = Counter;
    Corner.at(IsOfColumn) = Variables.add(Counter->Name + "_corner", IndexType);
    Code.push_back(assign(Corner.at(IsOfColumn),
                          counterAfter(L.Header, read(Box.Firsts.back())),
                          L.Header.Where));
    Own.at(IsOfColumn) = Variables.add(Counter->Name + "_slot", IntType);
    Lines.push_back(
        assign(Own.at(IsOfColumn),
               binary(Op::Mul, threadAlong(IsOfColumn), small(Side.Pack))));
    // No digit carries between a thread's first slot and the steps from it.
    const Var First = Variables.add(Counter->Name + "_own", IndexType);
    Lines.push_back(assign(
        First,
        counterAt(IsOfColumn, placeOf(IsOfColumn, read(Own.at(IsOfColumn))))));
    append(Lines, forEachLine(Counter, IsOfColumn, [&](const Expr &Slot) {
             const Expr Step = rewrite(Slot, [&](const Expr &E) {
               return isRead(E, Own.at(IsOfColumn)) ? small(0) : nullptr;
             });
             return binary(Op::Add, read(First),
                           convert(IndexType, placeOf(IsOfColumn, Step)));
           }));
  }
  append(Code, Lines);
  return Code;
}

Block Points::forEachLine(Var V, bool IsOfColumn,
                          llvm::function_ref<Expr(const Expr &Slot)> ValueAt) {
  const TileShape::Side &Side = side(IsOfColumn);
  Block Code;
  for (std::int64_t Line = 0; Line < Side.Points; ++Line) {
    const std::int64_t Step =
        (Line / Side.Pack * Side.Pack * Side.Threads) + (Line % Side.Pack);
    Code.push_back(assign(
        Variables.add(V->Name, V->Ty),
        ValueAt(binary(Op::Add, read(Own.at(IsOfColumn)), small(Step)))));
  }
  const std::int64_t Width = Shape.Columns.Points;
  for (const auto &[At, Its] : llvm::enumerate(Names))
    Its[V] = read(Code[IsOfColumn ? At % Width : At / Width].Target);
  return Code;
}

void Points::separate(const VarSet &Vars) {
  for (Substitution &Its : Names)
    for (const Var V : without(Vars, Common))
      if (!Its.contains(V))
        Its[V] = read(Variables.add(V->Name, V->Ty));
}

Block Points::atEach(const Block &B) { return atEach(llvm::ArrayRef(&B, 1)); }

Block Points::atEach(llvm::ArrayRef<Block> Phases) {
  for (const Block &Phase : Phases)
    separate(assignedIn(Phase));
  Block Code;
  const size_t Width = Shape.Columns.Points;
  for (size_t First = 0; First < Names.size(); First += Width)
    for (const Block &Phase : Phases)
      for (const Substitution &Its : llvm::ArrayRef(Names).slice(First, Width))
        append(Code, renamed(Phase, Its));
  return Code;
}

Block Points::ifComputing(Block B) const {
  if (Shape.Crews == 1)
    return B;
  return only(
      ifThen(binary(Op::Less, rank(), small(Shape.threads() / Shape.Crews)),
             std::move(B)));
}

Polynomial Points::extreme(Polynomial P, bool IsGreatest) const {
  for (const bool IsOfColumn : {false, true}) {
    if (!IsOfColumn && G.Loops.size() == 1)
      continue;
    const Wide Factor =
        P.factorOf({Nests.Dimensions.end()[IsOfColumn ? -1 : -2]->Counter});
    if ((Factor > 0) == IsGreatest)
      P += Factor * (side(IsOfColumn).length() - 1);
  }
  return P;
}

Expr Points::atCorner(const Expr &E) const {
  return substitute(
      E, {{counter(false), read(Corner[0])}, {counter(true), read(Corner[1])}});
}

Expr opaque(const Expr &Word) {
  return call(Op::Runtime, WordType, "acccc_opaque", {convert(WordType, Word)});
}

Block renamed(Block B, const Substitution &Names) {
  rewriteStmts(B, [&](Stmt S) {
    for (Expr &E : S.Operands)
      E = substitute(E, Names);
    if (S.Target && Names.contains(S.Target))
      S.Target = Names.at(S.Target)->Name;
    return only(std::move(S));
  });
  return B;
}

} // namespace acccc

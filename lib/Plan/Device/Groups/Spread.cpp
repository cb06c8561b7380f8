#include "Plan/Device/Groups/Spread.h"

#include "Analysis/Slice.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"

namespace acccc {
namespace {

using Loops = std::vector<const AffineLoop *>;

const Touch *firstStore(const Statement &S) {
  const auto Found = llvm::find_if(
      S.Touches, [](const Touch &T) { return T.IsWrite && T.Of; });
  return Found == S.Touches.end() ? nullptr : &*Found;
}

bool reduces(const Statement &S, const AffineNest &Nests) {
  const VarSet Assigned = assignedIn(S.Body);
  return llvm::any_of(Nests.Reductions, [&](const Reduction &Each) {
    return Assigned.contains(Each.Target);
  });
}

/// The loops along which S has different effects, the closest in memory last.
Loops spreadingLoops(const Statement &S, const AffineNest &Nests) {
  const Touch *Store = firstStore(S);
  if (!Store && (!reduces(S, Nests) || S.Touches.empty()))
    return {};
  const Touch &Guide = Store ? *Store : S.Touches[0];
  Loops Found;
  for (const bool IsClose : {false, true})
    for (const auto &[L, Step] : llvm::zip_equal(S.Loops, Guide.Moves))
      if ((Step != Move::Still || !Store) &&
          IsClose == (Step == Move::Next || Step == Move::Near))
        Found.push_back(L);
  return Found;
}

/// Each thread could have too much of such work, which is better shared.
bool hasLongWork(const Statement &S) {
  return anyStmt(S.Body, [](const Stmt &Each) {
    return Each.Kind == Stmt::Storage || Each.Kind == Stmt::While ||
           (Each.Kind == Stmt::For &&
            llvm::any_of(Each.Operands,
                         [](const Expr &E) { return E->Kind != Op::Integer; }));
  });
}

/// Whether all points along Dimension compute the same values of an array.
bool isRepeated(Symbol Array, size_t Dimension, const Spread &Nests) {
  return llvm::all_of(Nests.Members, [&](const Spread::Member &M) {
    return (!M.Along[Dimension] && !M.IsPinned) ||
           llvm::none_of(M.Of->Touches, [&](const Touch &T) {
             return T.IsWrite && T.Array == Array;
           });
  });
}

/// Scalars that pass between statements stay at one point, and need no cells.
void restoreScalars(Block &Body, const AffineNest &Nests) {
  const auto ScalarAt = [&](const Expr &Address) -> Var {
    const auto Found = std::ranges::find(
        Nests.Expansions, rootOf(Address)->Name, &Expansion::Address);
    return Found == Nests.Expansions.end() ? nullptr : Found->Scalar;
  };
  rewriteExprs(Body, [&](const Expr &E) {
    const Var V = E->Kind == Op::Load ? ScalarAt(E->Operands[0]) : nullptr;
    return V ? read(V) : nullptr;
  });
  rewriteStmts(Body, [&](Stmt S) {
    const Var V = S.Kind == Stmt::Store ? ScalarAt(S.address()) : nullptr;
    return only(V ? assign(V, S.value(), S.Where) : std::move(S));
  });
}

/// Of a tensor's dimensions, puts next to the last one that makes a product
/// with it. The others count as a batch.
void chooseRows(Spread &Nests) {
  const size_t Last = Nests.Dimensions.size() - 1;
  for (size_t D = Last; D-- > 0;)
    if (Nests.crosses(D, Last)) {
      std::swap(Nests.Dimensions[D], Nests.Dimensions[Last - 1]);
      for (Spread::Member &M : Nests.Members)
        std::swap(M.Along[D], M.Along[Last - 1]);
      return;
    }
}

} // namespace

bool Spread::Member::isFull() const {
  return !llvm::is_contained(Along, nullptr);
}

bool Spread::hasInnerLoop() const {
  return llvm::any_of(Members, std::mem_fn(&Member::Inner));
}

bool Spread::crosses(size_t First, size_t Second) const {
  const auto HasOperand = [&](const AffineLoop *Loop, size_t With, size_t Not) {
    return llvm::any_of(Members, [&](const Member &M) {
      return M.Inner == Loop &&
             llvm::any_of(M.Of->Touches, [&](const Touch &T) {
               const auto Moves = [&](const AffineLoop *L) {
                 return moveAlong(L, T, *M.Of) != Move::Still;
               };
               return !T.IsWrite && Moves(Loop) && Moves(M.Along[With]) &&
                      !Moves(M.Along[Not]);
             });
    });
  };
  return llvm::all_of(Members, [&](const Member &M) {
    return !M.Inner || (HasOperand(M.Inner, First, Second) &&
                        HasOperand(M.Inner, Second, First));
  });
}

Polynomial Spread::onGrid(Polynomial P, const Member &M) const {
  for (const auto &[Own, Common] : llvm::zip_equal(M.Along, Dimensions))
    if (Own)
      P = P.replace(Own->Counter, Polynomial::of(Common->Counter));
  return P;
}

Polyhedra Spread::onGrid(const Polyhedra &Points, const Member &M) const {
  return Points.renamed(M.Of->counters(), [&](Symbol Counter) {
    return onGrid(Polynomial::of(Counter), M).leading().first[0];
  });
}

Expr Spread::valueOf(const Polynomial &P) const {
  Expr Sum = index(0);
  for (const auto &[Product, Factor] : llvm::reverse(P.terms()))
    Sum = binary(
        Op::Add, Sum,
        binary(Op::Mul,
               Product.empty() ? index(1) : read(Nests->Names.at(Product[0])),
               index(Factor)));
  return Sum;
}

Expr Spread::holds(const Condition &C) const {
  Expr Any = boolean(false);
  for (const Facts &Piece : C) {
    Expr All = boolean(true);
    for (const Polynomial &P : Piece) {
      Polynomial Less;
      for (const auto &[Product, Factor] : P.terms())
        Less.add(Product, std::max<Wide>(-Factor, 0));
      All = binary(Op::And, All,
                   binary(Op::LessEqual, valueOf(Less), valueOf(P + Less)));
    }
    Any = binary(Op::Or, Any, All);
  }
  return Any;
}

bool Spread::isWithinPoint(const DependenceGraph &G,
                           const DependenceGraph::Edge &E) const {
  const Member &From = Members[E.From];
  const Member &To = Members[E.To];
  return llvm::all_of(llvm::seq(Dimensions.size()), [&](size_t D) {
    if (isRepeated(E.Array, D, *this))
      return true;
    if (!From.Along[D] || !To.Along[D])
      return From.IsPinned && To.IsPinned && From.Along[D] == To.Along[D];
    Hyperplane H(Members.size());
    H[E.From] = Polynomial::of(From.Along[D]->Counter);
    H[E.To] = Polynomial::of(To.Along[D]->Counter);
    return E.Pairs.impliesZero(G.distance(E, H));
  });
}

void Spread::writeBodies() {
  for (Member &M : Members) {
    Substitution Counters;
    for (const auto &[Own, Common] : llvm::zip_equal(M.Along, Dimensions))
      if (Own)
        Counters[Own->Name] = read(Common->Name);
    M.Body = M.Of->Body;
    restoreScalars(M.Body, *Nests);
    rewriteExprs(M.Body,
                 [&](const Expr &E) { return substitute(E, Counters); });
    if (!M.Inner)
      M.Runs = holds(onGrid(M.Of->Domain, M).pieces());
  }
}

std::optional<Spread> chooseSpread(const AffineNest &Nests) {
  Spread Result{.Nests = &Nests};
  for (const Statement &S : Nests.Statements)
    if (Loops Own = spreadingLoops(S, Nests);
        Own.size() > Result.Dimensions.size())
      Result.Dimensions = std::move(Own);
  const size_t Count = Result.Dimensions.size();
  if (Count == 0)
    return std::nullopt;
  // A loop keeps the dimension that its first statement gives it.
  std::map<const AffineLoop *, size_t> Places;
  for (const Statement &S : Nests.Statements)
    if (const Loops Own = spreadingLoops(S, Nests); Own.size() == Count)
      for (const auto &[D, L] : llvm::enumerate(Own))
        Places.emplace(L, D);

  const AffineLoop *Root = nullptr;
  size_t Stages = 0;
  for (const Statement &S : Nests.Statements) {
    if (S.depth() != 0 && std::exchange(Root, S.Loops[0]) != S.Loops[0])
      ++Stages;
    Spread::Member M{.Of = &S,
                     .Along = Loops(Count),
                     .Stage = std::max<size_t>(Stages, 1) - 1};
    for (const AffineLoop *L : S.Loops)
      if (!Places.contains(L))
        M.Around.push_back(std::exchange(M.Inner, L));
      else if (std::exchange(M.Along[Places[L]], L))
        return std::nullopt;
    std::erase(M.Around, nullptr);
    M.IsPinned = !M.isFull() && firstStore(S);
    if (hasLongWork(S) || (M.IsPinned && (M.Inner || S.depth() == 0)) ||
        (reduces(S, Nests) && (M.Inner || !M.isFull())))
      return std::nullopt;
    Result.Members.push_back(std::move(M));
  }
  constexpr size_t MostFused = 3;
  if (Result.hasInnerLoop())
    chooseRows(Result);
  else if (Count > MostFused)
    return std::nullopt;
  return Result;
}

Move moveAlong(const AffineLoop *L, const Touch &T, const Statement &S) {
  const auto Found = llvm::find(S.Loops, L);
  return Found == S.Loops.end() ? Move::Still
                                : T.Moves[Found - S.Loops.begin()];
}

Polyhedra elementsOf(const Touch &T, const Statement &S) {
  return T.Cells.without(S.counters());
}

void appendMember(Block &Code, const Spread::Member &M) {
  if (Code.empty() || Code.back().Kind != Stmt::If ||
      !same(Code.back().condition(), M.Runs))
    Code.push_back(ifThen(M.Runs, {}, {}, M.Body[0].Where));
  append(Code.back().Body, M.Body);
}

Block withZeroes(Block Code, const VarSet &Except) {
  Block Whole;
  for (const Var V :
       without(common(liveBefore(Code), assignedIn(Code)), Except))
    Whole.push_back(assign(V, number(V->Ty, 0)));
  append(Whole, std::move(Code));
  return Whole;
}

} // namespace acccc

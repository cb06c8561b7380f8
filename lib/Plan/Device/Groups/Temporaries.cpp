#include "Plan/Device/Groups/Temporaries.h"

#include "Analysis/Slice.h"

#include "llvm/ADT/STLExtras.h"

namespace acccc {
namespace {

bool isSureStore(const Touch &T, const Statement &S) {
  return T.IsWrite && T.IsLinear && llvm::any_of(S.Body, [&](const Stmt &Top) {
           return Top.Source.get() == T.Source;
         });
}

/// Whether Gap depends only on loops with fixed bounds inside T's statement.
bool isSmall(const Polynomial &Gap, const Touch &T, const Statement &S) {
  return llvm::all_of(Gap.terms(), [&](const auto &Term) {
    return Term.first.empty() ||
           llvm::any_of(llvm::drop_begin(T.Of->At.Loops, S.depth() + 1),
                        [&](const Level &L) {
                          return Term.first == Monomial{L.Counter};
                        });
  });
}

/// Subscripts are those of the stores. Gives false if U cannot be related to
/// them.
bool findOffsets(Temporary::Use &U, const std::vector<Polynomial> &Subscripts,
                 const Spread &Nests) {
  U.Offsets.resize(Nests.Dimensions.size());
  std::vector<bool> IsSeen(U.Offsets.size());
  for (const auto &[Own, Stored] :
       llvm::zip_equal(U.Access->Subscripts, Subscripts)) {
    Polynomial Gap = Nests.onGrid(Own, *U.By) - Stored;
    if (!isSmall(Gap, *U.Access, *U.By->Of))
      return false;
    bool Moves = false;
    for (const auto &[D, L] : llvm::enumerate(Nests.Dimensions)) {
      const Wide Step = Stored.factorOf({L->Counter});
      if (Step == 0)
        continue;
      if (magnitude(Step) != 1 || std::exchange(Moves, true) || IsSeen[D])
        return false;
      IsSeen[D] = true;
      U.Offsets[D] = std::exchange(Gap, 0) * Step;
    }
    if (!Gap.isZero() || (U.By->Inner && Stored.mentions(U.By->Inner->Counter)))
      return false;
  }
  return !llvm::is_contained(IsSeen, false);
}

bool describe(Temporary &T, const Spread &Nests) {
  const Temporary::Use &First = T.Uses[0];
  if (!First.Access->IsWrite || !First.Access->IsLinear)
    return false;
  std::vector<Polynomial> Subscripts = First.Access->Subscripts;
  for (Polynomial &Each : Subscripts)
    Each = Nests.onGrid(Each, *First.By);
  return llvm::all_of(T.Uses, [&](Temporary::Use &U) {
    return U.By->isFull() && U.Access->Ty == T.Ty &&
           !U.Access->Source->IsUntyped && findOffsets(U, Subscripts, Nests) &&
           (U.isInPlace() ||
            (!U.Access->IsWrite && U.By->Stage != First.By->Stage));
  });
}

} // namespace

bool Temporary::Use::isInPlace() const {
  return llvm::all_of(Offsets, std::mem_fn(&Polynomial::isZero));
}

std::set<Symbol> findSelfMade(const AffineNest &Nests) {
  std::map<Symbol, Polyhedra> Made;
  std::set<Symbol> Given;
  for (const Statement &S : Nests.Statements)
    for (const Touch &T : S.Touches) {
      if (!T.Of || Given.contains(T.Array))
        continue;
      const auto Found = Made.find(T.Array);
      if (isSureStore(T, S))
        Made[T.Array] = Found == Made.end()
                            ? elementsOf(T, S)
                            : (Found->second | elementsOf(T, S)).merged();
      else if (!T.IsWrite && (Found == Made.end() ||
                              !(elementsOf(T, S) - Found->second).isEmpty()))
        Given.insert(T.Array);
    }
  std::set<Symbol> SelfMade;
  for (const Symbol Array : llvm::make_first_range(Made))
    if (!Given.contains(Array))
      SelfMade.insert(Array);
  return SelfMade;
}

std::vector<Temporary> findTemporaries(const Spread &Nests,
                                       const std::set<Symbol> &SelfMade,
                                       const VarSet &Candidates) {
  std::vector<Temporary> All;
  for (const Symbol Array : SelfMade) {
    Temporary T{.Array = Array, .Address = Nests.Nests->N.variableOf(Array)};
    if (!T.Address || !Candidates.contains(T.Address))
      continue;
    for (const Spread::Member &M : Nests.Members)
      for (const Touch &Each : M.Of->Touches)
        if (Each.Array == Array)
          T.Uses.push_back({.By = &M, .Access = &Each});
    T.Name = T.Uses[0].Access->Source->Name;
    T.Ty = T.Uses[0].Access->Ty;
    if (describe(T, Nests))
      All.push_back(std::move(T));
  }
  return All;
}

void keepInVariable(const Temporary &T, Spread &Nests,
                    VariablePool &Variables) {
  const Var Value = Variables.add(T.Address->Name, T.Ty);
  const auto IsOwn = [&](const Expr &Address) {
    return isRead(rootOf(Address), T.Address);
  };
  for (Spread::Member &M : Nests.Members) {
    rewriteExprs(M.Body, [&](const Expr &E) {
      return E->Kind == Op::Load && IsOwn(E->Operands[0]) ? read(Value)
                                                          : nullptr;
    });
    rewriteStmts(M.Body, [&](Stmt S) {
      return only(S.Kind == Stmt::Store && IsOwn(S.address())
                      ? assign(Value, S.value(), S.Where)
                      : std::move(S));
    });
  }
}

} // namespace acccc

// Keeps the accesses through different bases apart.
#include "Analysis/Dependences/Conflicts.h"
#include "Analysis/Guards/Columns.h"
#include "Analysis/Study.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLExtras.h"

namespace acccc {
namespace {

/// Each pair is a test in the guard, which is compared with all before it.
constexpr size_t MostPairs = 5000;

using AccessPair = std::pair<const Access *, const Access *>;

/// Two accesses, one of them a write, whose types let them overlap.
std::optional<AccessPair> findSuspects(const std::vector<const Access *> &As,
                                       const std::vector<const Access *> &Bs) {
  for (const Access *A : As)
    for (const Access *B : Bs)
      if ((A->IsWrite || B->IsWrite) && typesMayAlias(*A, *B))
        return AccessPair(A, B);
  return std::nullopt;
}

class Separator {
public:
  explicit Separator(Study &S) : S(S), N(S.N) {}

  void run() {
    std::vector<std::pair<const Array *, const Array *>> Pairs;
    for (const Array &A : S.Arrays)
      for (const Array &B : S.Arrays)
        if (&A < &B && (A.IsWritten || B.IsWritten) &&
            !areDistinct(A.Base, B.Base))
          Pairs.emplace_back(&A, &B);
    if (Pairs.size() > MostPairs && !S.isAsserted())
      doubtAll(Pairs);
    else
      for (const auto &[A, B] : Pairs)
        separate(*A, *B);
    separateWanderers();
    for (const Array &A : S.Arrays) {
      const bool IsAlone = !HasWanderingWrite && !Entangled.contains(A.Base);
      if (const Var V = N.variableOf(A.Base); V && !S.Assigned.contains(V))
        S.Out.Bases[V] = IsAlone;
      if (const auto Found = N.Carriers.find(A.Base);
          IsAlone && Found != N.Carriers.end() && Found->second.size() == 1)
        S.Out.Restricted.insert(*Found->second.begin());
    }
  }

private:
  void doubtAll(llvm::ArrayRef<std::pair<const Array *, const Array *>> Pairs) {
    for (const auto &[A, B] : Pairs) {
      Entangled.insert({A->Base, B->Base});
      const Access &X = *A->Accesses[0];
      const Access &Y = *B->Accesses[0];
      // Each guess must be withdrawn, but one doubt tells the user enough.
      if (X.isFrozen() || Y.isFrozen() || S.Out.Hindrances.empty())
        S.addDoubt(X, Y);
    }
    S.tie(0, N.Root.Loop->Body.size() - 1);
  }

  bool isSole(Var V) const {
    return V->IsObject || V->IsRestrict || S.Setting.AsRestrict.contains(V);
  }

  /// Notes the pointers that `restrict` would set apart, under Subject.
  void wishApart(const Array &A, const Array &B, const std::string &Subject) {
    const Var X = S.trusted(A.Base);
    const Var Y = S.trusted(B.Base);
    // Several pairs may go by one name, as a record and what it points to do.
    if (!X || !Y || !X->IsOuter || !Y->IsOuter)
      Unsettled.insert(Subject);
    if (Unsettled.contains(Subject)) {
      S.Out.WantsRestrict.erase(Subject);
      return;
    }
    for (const Var V : {X, Y})
      if (!isSole(V))
        S.Out.WantsRestrict[Subject].insert(V);
  }

  bool areDistinct(Symbol A, Symbol B) const {
    const Var X = N.variableOf(A);
    const Var Y = N.variableOf(B);
    if (!X || !Y)
      return false;
    const auto &Checked = S.Around.Bases;
    if (Checked.contains(X) && Checked.contains(Y) &&
        (Checked.at(X) || Checked.at(Y)))
      return true;
    if (!S.trusted(A) || !S.trusted(B))
      return false;
    const auto IsShared = [&](unsigned Origin) {
      return llvm::is_contained(Y->Origins, Origin);
    };
    // Nothing that exists outside can point into what the fragment allocates.
    const auto IsFresh = [](Var V, Var Other) {
      return V->IsObject && !V->IsOuter && Other->IsOuter;
    };
    return S.Setting.PointersAreDistinct || (isSole(X) && isSole(Y)) ||
           IsFresh(X, Y) || IsFresh(Y, X) ||
           (!X->Origins.empty() && !Y->Origins.empty() &&
            llvm::none_of(X->Origins, IsShared));
  }

  /// Whether A and B may as well be one array, as in `add(n, a, a)`.
  bool mayCoincide(const Array &A, const Array &B) const {
    const Access &First = *A.Accesses[0];
    const auto IsAlike = [&](const Access *Each) {
      // The test of the writes among themselves must cover the reads too.
      const Situation &When = Each->At.When;
      return !Each->isFrozen() && !Each->IsAhead &&
             Each->Offset == First.Offset && Each->Ty == First.Ty &&
             Each->At.Loops.back().Loop == First.At.Loops.back().Loop &&
             (!Each->IsWrite ||
              marchesInStep({.Base = Each->Base, .Accesses = {Each}}, N) ||
              (When.Holds.empty() && When.NonZero.empty() &&
               When.Doubts.empty()));
    };
    return S.Out.isParallel() && !S.LoadsEarly && S.Out.Scans.empty() &&
           S.Out.Copies.empty() && !First.At.Loops.empty() &&
           llvm::all_of(A.Accesses, IsAlike) &&
           llvm::all_of(B.Accesses, IsAlike) &&
           llvm::all_of(N.Accesses, [&](const Access &Each) {
             return !N.varies(Each.Base) && N.Symbols.isExact(Each.Offset) &&
                    !Each.BoundOf;
           });
  }

  /// The variables that hold both bases throughout the loop, if there are such.
  VarSet steadyVariablesOf(const Array &A, const Array &B) const {
    const Var X = N.variableOf(A.Base);
    const Var Y = N.variableOf(B.Base);
    return X && Y && !S.Assigned.contains(X) && !S.Assigned.contains(Y)
               ? VarSet{X, Y}
               : VarSet();
  }

  std::optional<Range> addressesOf(const Array &A, bool MayInspect,
                                   bool OnlyWrites = false) {
    std::optional<Range> Extent = S.extentOf(A, MayInspect, OnlyWrites);
    if (Extent) {
      Extent->Low += Polynomial::of(A.Base);
      Extent->High += Polynomial::of(A.Base);
    }
    return Extent;
  }

  void separate(const Array &A, const Array &B) {
    const std::optional<AccessPair> Suspects =
        findSuspects(A.Accesses, B.Accesses);
    if (S.isAsserted()) {
      Entangled.insert({A.Base, B.Base});
      return;
    }
    const bool MayCoincide = mayCoincide(A, B);
    const VarSet Pair = MayCoincide ? steadyVariablesOf(A, B) : VarSet();
    if (MayCoincide)
      Entangled.insert({A.Base, B.Base});
    if (S.Around.Twins.contains(Pair)) {
      S.Out.Twins.insert(Pair);
      return;
    }
    // Programs do break the rule on types, so it serves only to spare an
    // inspection.
    const std::optional<Range> X =
        addressesOf(A, Suspects.has_value(), !B.IsWritten);
    const std::optional<Range> Y =
        X ? addressesOf(B, Suspects.has_value(), !A.IsWritten) : std::nullopt;
    if (!Y) {
      if (!Suspects)
        return;
      S.addDoubt(*Suspects->first, *Suspects->second);
      for (const Array *Each : {&A, &B})
        wishApart(A, B, Each->name());
      return;
    }
    Condition Apart{{Y->Low - X->High - 1}, {X->Low - Y->High - 1}};
    if (MayCoincide) {
      const Polynomial Gap = Polynomial::of(A.Base) - Polynomial::of(B.Base);
      Apart.push_back({Gap, -Gap});
    }
    if (const std::optional<Polynomial> Claim = useDifferentColumns(A, B, S))
      Apart.push_back({*Claim});
    const auto [First, Second] = std::minmax(A.name(), B.name());
    const std::string Check =
        First == Second ? "the parts of " + First +
                              " behind different pointers do not overlap"
                        : First + " and " + Second + " do not overlap";
    wishApart(A, B, Check);
    if (!S.Checks.require(Apart, Check))
      S.addDoubt(*A.Accesses[0], *B.Accesses[0]);
    else if (!Pair.empty())
      S.Out.Twins.insert(Pair);
  }

  /// Finds what conflicts even if all rows are apart. No guard could pass then.
  bool findRowDependences(const std::vector<const Access *> &Wanderers) {
    if (S.Source.Schedule.Assertion == LoopSchedule::Independent)
      return false;
    for (const Access *A : Wanderers)
      for (const Access *B : Wanderers) {
        const auto [Table, X] = asElement(*A, N);
        const auto [Other, Y] = asElement(*B, N);
        if ((!A->IsWrite && !B->IsWrite) || Table != Other || N.varies(Table) ||
            X.Subscripts.size() != Y.Subscripts.size() ||
            findConflict(X, Y, /*InLaterIteration=*/true, N, S.Limit).Kind !=
                Hazard::Proven)
          continue;
        S.tie(0, N.Root.Loop->Body.size() - 1);
        S.Out.Hindrances.push_back({.Kind = Hindrance::Carried,
                                    .Name = A->Source->Name,
                                    .Earlier = A->Source,
                                    .Later = B->Source,
                                    .IsProven = true,
                                    .IsPointer = true});
        return true;
      }
    return false;
  }

  /// Deals with the bases that change while the loop runs, such as rows.
  void separateWanderers() {
    std::vector<const Access *> All;
    All.reserve(N.Accesses.size());
    for (const Access &A : N.Accesses)
      All.push_back(&A);
    std::vector<const Access *> Wanderers;
    for (const Access *A : All)
      if (N.varies(A->Base) && findSuspects({A}, All)) {
        Wanderers.push_back(A);
        HasWanderingWrite |= A->IsWrite;
      }
    if (Wanderers.empty())
      return;
    if (findRowDependences(Wanderers))
      return;
    std::vector<Inspector::Area> Areas;
    bool HasAllAreas = true;
    for (const Array &A : S.Arrays) {
      if (!findSuspects(A.Accesses, Wanderers))
        continue;
      if (S.isAsserted())
        Entangled.insert(A.Base);
      else if (const std::optional<Range> Addresses =
                   addressesOf(A, /*MayInspect=*/true))
        Areas.push_back({*Addresses, A.IsWritten});
      else
        HasAllAreas = false;
    }
    if (S.isAsserted())
      return;
    const std::optional<Polynomial> IsFree =
        HasAllAreas ? S.Inspect.findNoConflict(Wanderers, Areas) : std::nullopt;
    if (IsFree && S.Checks.require(Condition{{*IsFree}},
                                   "the iterations use different rows of " +
                                       Wanderers.back()->Source->Name)) {
      S.Out.IsSpeculative = true;
      return;
    }
    for (const Access *A : Wanderers)
      for (const Access *B : All)
        if (findSuspects({A}, {B}))
          S.addDoubt(*A, *B);
  }

  Study &S;
  Nest &N;
  std::set<Symbol> Entangled;
  std::set<std::string> Unsettled;
  bool HasWanderingWrite = false;
};

} // namespace

void separateArrays(Study &S) { Separator(S).run(); }

} // namespace acccc

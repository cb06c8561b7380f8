#include "Plan/Remarks/Advice.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace acccc {
namespace {

/// From, and the variables of Loop's body that depend on it or pass Test.
VarSet dependants(const Stmt &Loop, VarSet From,
                  llvm::function_ref<bool(const Expr &)> Test) {
  for (size_t Before = -1; Before != From.size();) {
    Before = From.size();
    forEachStmt(Loop.Body, [&](const Stmt &S) {
      if (S.Target && llvm::any_of(S.Operands, [&](const Expr &E) {
            return Test(E) || readsAny(E, From);
          }))
        From.insert(S.Target);
    });
  }
  return From;
}

/// Whether every store to Name goes where Loop's counter has a say. In a time
/// loop it has none, and no assertion could be true.
bool storesFollowCounter(const Stmt &Loop, const std::string &Name) {
  const VarSet Moving =
      dependants(Loop, {Loop.Target}, [](const Expr &) { return false; });
  return !anyStmt(Loop.Body, [&](const Stmt &S) {
    return S.Kind == Stmt::Store && S.Source && S.Source->Name == Name &&
           !readsAny(S.address(), Moving);
  });
}

/// Whether the user may know more of O than the text says. Arithmetic that is
/// merely too hard, as in `a[(i + 1) % n]`, may well always collide.
bool restsOnData(const Stmt &Loop, const Hindrance &O) {
  const auto HasLoad = [](const Expr &E) { return E->HasLoad; };
  const VarSet Loaded = dependants(Loop, {}, HasLoad);
  bool Rests = O.Earlier->Name != O.Later->Name;
  Block Body = Loop.Body;
  redirectAccesses(
      Body, [&](const Expr &Address, Type, const Reference *Source, bool) {
        Rests |= Source && Source->Name == O.Name &&
                 (HasLoad(Address) || readsAny(Address, Loaded));
        return Address;
      });
  return Rests;
}

/// Collects the clauses that one loop needs, all of which make one edit.
class ClauseSearch {
public:
  ClauseSearch(const Stmt &Loop, const LoopFacts &Facts,
               const Surroundings &Around, Planning &P)
      : Loop(Loop), Facts(Facts), Around(Around), P(P), Wanted(*Loop.Loop) {}

  void run() {
    if (!llvm::all_of(Facts.Hindrances,
                      [&](const Hindrance &O) { return addClause(O); }))
      return;
    if (NeedsAssertion) {
      Wanted.Schedule.Assertion = LoopSchedule::Independent;
      add(RemarkKind::FixIndependent, "independent",
          "no iteration uses what another writes");
    }
    Stmt Changed = Loop;
    Changed.Loop = std::make_shared<const LoopSource>(Wanted);
    const LoopFacts Then = analyseLoop(Changed, Around, P.Setting);
    if (Then.isParallel() && Then.Overruled.empty() && Then.NotPrivate.empty())
      P.Told.advise(Loop, Facts.Hindrances[0].Name,
                    {.Kind = Kind,
                     .Arguments = {llvm::join(Conditions, " and "),
                                   llvm::join(Clauses, " ")}});
  }

private:
  void add(RemarkKind Own, std::string Clause, std::string Condition) {
    if (Clauses.empty())
      Kind = Own;
    Clauses.push_back(std::move(Clause));
    Conditions.push_back(std::move(Condition));
  }

  bool addClause(const Hindrance &O) {
    if (!O.Clause.empty())
      return false;
    if (addReduction(O) || addPrivate(O))
      return true;
    NeedsAssertion = true;
    return O.Shown && !O.IsProven && !O.Shown->Meets &&
           O.Shown->Distance.empty() &&
           Wanted.Schedule.Assertion == LoopSchedule::None &&
           storesFollowCounter(Facts.Loop, O.Name) &&
           restsOnData(Facts.Loop, O);
  }

  /// The operator that Name would be reduced with, but for -Kieee.
  std::optional<Op> relaxedOperator(const std::string &Name) {
    if (!Relaxed) {
      AnalysisSetting Setting = P.Setting;
      Setting.StrictFloatingPoint = false;
      Relaxed = analyseLoop(Loop, Around, Setting);
    }
    for (const Reduction &Each : Relaxed->Reductions)
      if (Each.Target->Name == Name)
        return Each.Kind;
    for (const ArrayCopy &Each : Relaxed->Copies)
      if (Each.Name == Name)
        return Each.Combine;
    return std::nullopt;
  }

  bool addReduction(const Hindrance &O) {
    const std::optional<Op> Combine =
        P.Setting.StrictFloatingPoint ? relaxedOperator(O.Name) : std::nullopt;
    if (Combine != Op::Add && Combine != Op::Mul)
      return false;
    const std::string Sign = Combine == Op::Add ? "+" : "*";
    Wanted.Reductions.push_back(O.Name);
    Wanted.ReductionOperators.push_back(Sign);
    add(RemarkKind::FixReduction, "reduction(" + Sign + ":" + itemOf(O) + ")",
        O.Name + " may round differently");
    return true;
  }

  bool addPrivate(const Hindrance &O) {
    if (!O.MayBePrivate)
      return false;
    const bool IsScalar = O.Kind == Hindrance::Scalar;
    if (IsScalar)
      llvm::copy_if(assignedIn(Loop), std::back_inserter(Wanted.PrivateScalars),
                    [&](Var V) { return V->Name == O.Name; });
    else // With no variable for its base, a section goes by its name.
      Wanted.PrivateSections.push_back({.Name = O.Name, .Base = index(0)});
    add(RemarkKind::FixPrivate, "private(" + itemOf(O) + ")",
        IsScalar ? "each iteration assigns " + O.Name + " before it reads it"
                 : "each iteration writes all that it reads of " + O.Name +
                       ", and nothing reads " + O.Name + " afterwards");
    return true;
  }

  /// The front end knows more of a pointer's bounds.
  static std::string itemOf(const Hindrance &O) {
    return O.Name + (O.IsPointer ? "[start:length]" : "");
  }

  const Stmt &Loop;
  const LoopFacts &Facts;
  const Surroundings &Around;
  Planning &P;
  LoopSource Wanted;
  bool NeedsAssertion = false;
  std::optional<LoopFacts> Relaxed;
  RemarkKind Kind = RemarkKind::FixIndependent;
  std::vector<std::string> Clauses;
  std::vector<std::string> Conditions;
};

void tryRestrict(const Stmt &Loop, const LoopFacts &Facts,
                 const Surroundings &Around, Planning &P) {
  AnalysisSetting Setting = P.Setting;
  for (const Hindrance &O : Facts.Hindrances) {
    const auto Found = Facts.WantsRestrict.find(O.Name);
    if (Found == Facts.WantsRestrict.end())
      return;
    Setting.AsRestrict = joined(std::move(Setting.AsRestrict), Found->second);
  }
  if (analyseLoop(Loop, Around, Setting).isParallel())
    P.Told.advise(Loop, Facts.Hindrances[0].Name,
                  restrictAdvice(Setting.AsRestrict, Loop.Where));
}

} // namespace

void adviseOn(const Stmt &Loop, const LoopFacts &Facts,
              const Surroundings &Around, Planning &P) {
  if (Facts.isParallel() || Facts.Loop.Kind != Stmt::For ||
      Loop.Loop->IsInlined || isKeptInOrder(Loop))
    return;
  tryRestrict(Loop, Facts, Around, P);
  ClauseSearch(Loop, Facts, Around, P).run();
}

Remark restrictAdvice(const VarSet &Pointers, const SourceSpan &Where) {
  std::set<std::string> Names;
  for (const Var V : Pointers)
    Names.insert(V->Name);
  const std::string List = llvm::join(Names, ", ");
  return {.Kind = RemarkKind::FixRestrict,
          .Where = Where,
          .Arguments = {Names.size() == 1
                            ? List + " never overlaps the other arrays"
                            : "the arrays never overlap",
                        "restrict", List}};
}

} // namespace acccc

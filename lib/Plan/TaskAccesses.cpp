#include "Plan/TaskAccesses.h"

#include "Analysis/Guards/Guard.h"
#include "Analysis/Tasks/Items.h"

#include "acccc/device_tasks.h"

#include "llvm/ADT/STLExtras.h"

namespace acccc {
namespace {

/// As many as acccc_task_access_box takes.
constexpr size_t MostSides = 3;

/// One inferred access.
struct Inferred {
  Contact Where;
  int Kind;
  /// It is empty unless all of these are at least zero.
  std::set<Polynomial> When;

  Symbol base() const { return Where.Of->Base; }
};

class AccessPlanner {
public:
  AccessPlanner(const TaskModel &Task, Var Handle, bool AreCopied,
                VariablePool &Variables)
      : Known(Task, TaskFacts::Inferring, Variables), N(Known.N),
        Symbols(N.Symbols), Checks(N), Handle(Handle), AreCopied(AreCopied),
        Variables(Variables), Fail(Variables.newLabel()) {}

  AccessPlan run(const std::string &Name) {
    if (!Known.Gaps.empty())
      return {.Culprit = Known.Gaps.front()->Source};
    for (const Assumption &Each : N.Assumptions)
      Checks.requireAssumption(Each);
    for (const Contact &T : Known.Touches)
      if (!add(T))
        return {.Culprit = culpritOf(*T.Of)};
    mergeAll();
    Block Calls;
    for (const Inferred &Each : All)
      Calls.push_back(declare(Each));
    Block Code = Checks.build(Fail, Variables);
    append(Code, std::move(Calls));
    addLoads(Code);
    Out.Accesses = planOf(Name, std::move(Code));
    return std::move(Out);
  }

private:
  std::shared_ptr<const Reference> culpritOf(const Access &A) const {
    Reference Why = *A.Source;
    Why.Text = (N.varies(A.Base) ? "the pointer behind " : "the bounds of ") +
               Why.Text + " cannot be known beforehand,";
    return std::make_shared<const Reference>(std::move(Why));
  }

  /// Whether an explicit clause settles the matter. The user is trusted with
  /// the array whose subscripts the analysis cannot bound.
  bool isClaimed(const Contact &T, bool IsRegular) const {
    const Access &A = *T.Of;
    const Var Root = Known.rootOf(A.Base);
    for (const auto &[C, Item] : llvm::zip(Known.Task.Claims, Known.Claimed)) {
      const bool IsSame = Item.Of && Item.Of->Base == A.Base;
      if (C.IsWeak || (A.IsWrite && !C.Writes))
        continue;
      if (!IsRegular || !T.Bytes) {
        if (IsSame ? !C.IsElement : Root && C.Root == Root->Name && !Item.Of)
          return true;
      } else if (IsSame && Item.Bytes &&
                 (C.IsReduction
                      ? !areApart(*T.Bytes, *Item.Bytes, Symbols, A.At.given())
                      : isWithin(*T.Bytes, *Item.Bytes, Symbols,
                                 A.At.given()))) {
        return true;
      }
    }
    return false;
  }

  bool add(Contact T) {
    const Access &A = *T.Of;
    if (Known.isUnshared(A.Base))
      return true;
    Guard Trial = Checks;
    const bool IsRegular = T.Bytes && T.Bytes->Sides.size() <= MostSides &&
                           Trial.requireNeeds(A.At);
    if (isClaimed(T, IsRegular)) {
      if (IsRegular)
        Checks = std::move(Trial);
      if (A.IsWrite && IsRegular)
        Stores.push_back({T, acccc_inout, conditionsOf(A, Symbols)});
      return true;
    }
    std::set<Polynomial> When;
    if (IsRegular) {
      Checks = std::move(Trial);
      When = conditionsOf(A, Symbols);
    } else if (const Wide Bytes = Known.objectBytes(A.Base)) {
      T.Bytes = Box{.Width = Bytes};
    } else {
      return false;
    }
    const bool IsFull = T.Bytes && T.Bytes->IsFull;
    const int Written = IsFull ? acccc_out : acccc_inout;
    All.push_back({T, A.IsWrite ? Written : acccc_in, std::move(When)});
    if (A.IsWrite)
      Stores.push_back(All.back());
    return true;
  }

  bool merge(Inferred &Into, const Inferred &Other) const {
    std::optional<Box> &Mine = Into.Where.Bytes;
    const std::optional<Box> &Theirs = Other.Where.Bytes;
    if (Into.base() != Other.base() || !Mine || !Theirs ||
        !std::ranges::includes(Other.When, Into.When, std::less()))
      return false;
    const Facts Given(Other.When.begin(), Other.When.end());
    const bool Holds = isWithin(*Theirs, *Mine, Symbols, Given);
    if (Holds && (Into.Kind | Other.Kind) == Into.Kind)
      return true;
    if (Into.When != Other.When)
      return false;
    if (Holds && isWithin(*Mine, *Theirs, Symbols, Given)) {
      Into.Kind |= Other.Kind;
      return true;
    }
    return Into.Kind == Other.Kind && absorb(*Mine, *Theirs, Symbols, Given);
  }

  void mergeAll() {
    for (size_t Before = 0; Before != All.size();) {
      Before = All.size();
      std::vector<Inferred> Merged;
      for (Inferred &Next : All)
        if (llvm::none_of(Merged, [&](Inferred &Old) {
              if (merge(Old, Next))
                return true;
              const bool IsSwallowed = merge(Next, Old);
              if (IsSwallowed)
                Old = Next;
              return IsSwallowed;
            }))
          Merged.push_back(Next);
      All = std::move(Merged);
    }
  }

  /// Only the sign counts, and so no size is too large.
  Expr holds(const std::set<Polynomial> &When, Guard &By) {
    Polynomial Lack = 0;
    for (const Polynomial &Each : When)
      Lack = Symbols.least(Lack, Each);
    return binary(Op::Equal, valueOf(Symbols.greatest(Lack, -1), By), index(0));
  }

  Expr valueOf(const Polynomial &P, Guard &By) {
    if (const std::optional<Wide> Constant = P.asConstant())
      return index(*Constant);
    const Var Into = Variables.add("bound", IndexType);
    By.compute(Into, P);
    return read(Into);
  }

  Expr addressOf(Symbol Base, const Polynomial &Offset, Guard &By) {
    return advance(Symbols[Base].Value, valueOf(Offset, By), 1);
  }

  /// A box as the runtime takes it.
  std::vector<Expr> argumentsOf(const Inferred &I, Guard &By) {
    const Box B = I.Where.Bytes.value_or(Box());
    std::vector<Expr> Arguments{addressOf(I.base(), B.Start, By),
                                valueOf(B.Width, By)};
    for (size_t At = 0; At < MostSides; ++At) {
      const Box::Side Side =
          At < B.Sides.size() ? B.Sides[At] : Box::Side{0, 1};
      Arguments.push_back(valueOf(Side.Stride, By));
      Arguments.push_back(valueOf(Side.Count, By));
    }
    return Arguments;
  }

  /// An object that is not an array stays with the regions' scalars.
  int copyMarksOf(const Inferred &I) const {
    if (!AreCopied)
      return 0;
    const bool IsScalar = Known.objectBytes(I.base()) != 0 &&
                          !Known.Task.Steps.contains(N.variableOf(I.base()));
    return acccc_copied + (IsScalar ? acccc_host_resident : 0);
  }

  Stmt declare(const Inferred &I) {
    const std::string Item = itemOf(I.Where, Known);
    const char *Opening = I.Kind == acccc_in    ? "in("
                          : I.Kind == acccc_out ? "out("
                                                : "inout(";
    if (!llvm::is_contained(Out.Clauses, Opening + Item + ")"))
      Out.Clauses.push_back(Opening + Item + ")");
    std::vector<Expr> Arguments{
        read(Handle), integer(IntType, I.Kind + copyMarksOf(I)), text(Item)};
    llvm::append_range(Arguments, argumentsOf(I, Checks));
    Block Calls;
    if (AreCopied)
      Calls.push_back(effect("acccc_task_box_base",
                             {read(Handle), Symbols[I.base()].Value}));
    Calls.push_back(effect("acccc_task_access_box", std::move(Arguments)));
    return ifThen(holds(I.When, Checks), std::move(Calls));
  }

  /// Declines if a store by way of another base could change what Load finds.
  Block checkOverlap(const Access &Load) {
    Guard Own(N);
    Block Tests;
    for (const Inferred &Each : Stores) {
      if (Each.base() == Load.Base || !Known.mayReach(*Each.Where.Of, Load))
        continue;
      std::vector<Expr> Arguments{addressOf(Load.Base, Load.Offset, Own),
                                  index(Load.Ty.Bytes)};
      llvm::append_range(Arguments, argumentsOf(Each, Own));
      const Expr Meets =
          call(Op::Runtime, BoolType, "acccc_box_may_meet", Arguments);
      Tests.push_back(ifThen(binary(Op::And, holds(Each.When, Own), Meets),
                             only(leave(Fail))));
    }
    Block Code = Own.build(Fail, Variables);
    append(Code, std::move(Tests));
    return Code;
  }

  /// Reads a foreseen value, once its writers have ended.
  Block codeOf(const ForeseenLoad &Each) {
    const Access &Load = N.Accesses[Each.Load];
    Guard Own(N);
    if (!Each.When.empty() || !Load.Offset.asConstant())
      Own.requireNeeds(Load.At);
    const Expr Address = addressOf(Load.Base, Load.Offset, Own);
    Block Then;
    if (!Known.isUnshared(Load.Base)) {
      const std::string &Name = Known.Task.OfLibrary.contains(Load.Source)
                                    ? Load.Source->Name
                                    : Load.Source->Text;
      Then.push_back(effect("acccc_task_await",
                            {Address, index(Load.Ty.Bytes), text(Name)}));
      if (!llvm::is_contained(Out.Awaited, Name))
        Out.Awaited.push_back(Name);
    }
    Then.push_back(assign(Each.Name, load(Load.Ty, Address, Load.Source)));
    Stmt Test = ifThen(holds(Each.When, Own), std::move(Then));
    Block Code = Own.build(Fail, Variables);
    Code.push_back(std::move(Test));
    return Code;
  }

  /// Puts ahead of Code the loads that it rests on. Each rests only on earlier
  /// ones.
  void addLoads(Block &Code) {
    std::vector<const ForeseenLoad *> Distinct;
    std::set<std::pair<unsigned, std::set<Polynomial>>> Seen;
    for (const ForeseenLoad &Each : Known.Foreseen)
      if (Seen.emplace(Each.Name->Id, Each.When).second)
        Distinct.push_back(&Each);
    VarSet Needed = readIn(Code);
    Block Overlaps;
    VarSet Loaded;
    for (size_t Before = -1; Before != Loaded.size();) {
      Before = Loaded.size();
      for (const ForeseenLoad *Each : Distinct) {
        if (!Needed.contains(Each->Name))
          continue;
        Needed.merge(readIn(codeOf(*Each)));
        if (Loaded.insert(Each->Name).second)
          append(Overlaps, checkOverlap(N.Accesses[Each->Load]));
      }
      Needed.merge(readIn(Overlaps));
    }
    Block Loads;
    for (const Var V : Loaded)
      Loads.push_back(assign(V, integer(V->Ty, 0)));
    for (const ForeseenLoad *Each : Distinct)
      if (Loaded.contains(Each->Name))
        append(Loads, codeOf(*Each));
    append(Loads, std::move(Overlaps));
    append(Loads, std::move(Code));
    Code = std::move(Loads);
  }

  Plan planOf(std::string Name, Block Body) const {
    Routine Entry{.Name = std::move(Name), .Body = std::move(Body)};
    for (const Var V : readIn(Entry.Body))
      if (V->IsOuter)
        Entry.Parameters.push_back({.Name = V});
    return {.Routines = {std::move(Entry)}, .DeclineLabel = Fail};
  }

  TaskFacts Known;
  Nest &N;
  SymbolTable &Symbols;
  Guard Checks;
  Var Handle;
  bool AreCopied;
  VariablePool &Variables;
  unsigned Fail;
  std::vector<Inferred> All;
  std::vector<Inferred> Stores;
  AccessPlan Out;
};

} // namespace

AccessPlan planAccesses(const TaskModel &Task, Var Handle, bool AreCopied,
                        const std::string &Name, VariablePool &Variables) {
  return AccessPlanner(Task, Handle, AreCopied, Variables).run(Name);
}

} // namespace acccc

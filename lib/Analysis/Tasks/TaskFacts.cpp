#include "Analysis/Tasks/TaskFacts.h"

#include "Analysis/Guards/Guard.h"
#include "Analysis/Variables/Induction.h"

#include "llvm/ADT/STLExtras.h"

namespace acccc {

/// Guesses that each loop can be counted, and that each load at a fixed address
/// can be foreseen. What turns out wrong is withdrawn, and the rest tried
/// again.
TaskFacts::TaskFacts(const TaskModel &Task, Purpose Use,
                     VariablePool &Variables)
    : Task(Task), Use(Use), Variables(Variables) {
  constexpr unsigned MostAttempts = 8;
  bool Recounts = true;
  for (unsigned Attempts = 1;; ++Attempts) {
    MayForesee = Attempts < MostAttempts;
    if (Recounts || !MayForesee) {
      Code = Task.Body;
      countLoops(Code, {}, {.MaySpeculate = MayForesee, .Excluded = Uncounted},
                 Variables);
      Unforeseen.clear();
    }
    describe();
    if (withdrawLoads())
      Recounts = false;
    else if (Recounts = withdrawCounts(); !Recounts)
      return;
  }
}

void TaskFacts::describe() {
  Foreseen.clear();
  ByAddress.clear();
  N = describeCode(Code, [&](const Access &Load, Nest &Partial) {
    return foresee(Load, Partial);
  });
  sortAccesses();
}

Var TaskFacts::foresee(const Access &Load, Nest &Partial) {
  SymbolTable &Symbols = Partial.Symbols;
  if (!MayForesee || !Load.Ty.isDiscrete() || Partial.varies(Load.Base) ||
      Symbols.varies(Load.Offset) != 0 || Unforeseen.contains(Load.Order) ||
      Partial.variableOf(Load.Base) == Task.Unknown)
    return nullptr;
  std::vector<size_t> &Alike = ByAddress[{Load.Base, Load.Offset, Load.Ty}];
  std::set<Polynomial> When;
  if (Use == Inferring && !isAlwaysReadable(Load.Address, Load.Ty.Bytes, {})) {
    When = conditionsOf(Load, Symbols);
    const auto Earlier = llvm::find_if(Alike, [&](size_t At) {
      return std::ranges::includes(When, Foreseen[At].When, std::less());
    });
    if (Earlier != Alike.end())
      When = Foreseen[*Earlier].When;
    else if (!fillsBox(Load, Symbols) || !Guard(Partial).requireNeeds(Load.At))
      return nullptr;
  }
  const Var Name = Alike.empty()
                       ? Variables.add(Task.OfLibrary.contains(Load.Source)
                                           ? "?"
                                           : Load.Source->Text,
                                       Load.Ty)
                       : Foreseen[Alike.front()].Name;
  if (llvm::none_of(Alike,
                    [&](size_t At) { return Foreseen[At].When == When; }))
    Alike.push_back(Foreseen.size());
  Foreseen.push_back({Name, Load.Order, std::move(When)});
  return Name;
}

void TaskFacts::sortAccesses() {
  Touches.clear();
  Gaps.clear();
  Claimed.assign(Task.Claims.size(), {nullptr, std::nullopt});
  for (const Access &A : N.Accesses) {
    const Var Base = N.variableOf(A.Base);
    const auto Item = llvm::find_if(Task.Claims, [&](const Claim &Each) {
      return Each.Source == A.Source;
    });
    if (Base == Task.Unknown && A.IsWrite)
      Gaps.push_back(&A);
    if (Base == Task.Unknown || Base == Task.Sink ||
        Task.OfCreator.contains(A.Source))
      continue;
    const std::optional<Box> Bytes =
        N.varies(A.Base) ? std::nullopt : boxOf(A, N.Symbols);
    if (Item == Task.Claims.end())
      Touches.push_back({&A, Bytes});
    else if (Bytes)
      Claimed[Item - Task.Claims.begin()] = {&A, Bytes};
  }
}

bool TaskFacts::withdrawLoads() {
  std::map<Symbol, std::vector<const Contact *>> Stores;
  for (const Contact &Each : Touches)
    if (Each.Of->IsWrite)
      Stores[Each.Of->Base].push_back(&Each);
  const size_t Before = Unforeseen.size();
  for (const ForeseenLoad &Each : Foreseen) {
    const Access &Load = N.Accesses[Each.Load];
    const Box Bytes{.Start = Load.Offset, .Width = Load.Ty.Bytes};
    const auto MayChange = [&](const Contact *Store) {
      const Access &A = *Store->Of;
      const bool IsLater =
          A.Order > Load.Order &&
          (A.At.Loops.empty() || Load.At.Loops.empty() ||
           A.At.Loops.front().Loop != Load.At.Loops.front().Loop);
      return !IsLater && typesMayAlias(A, Load) &&
             !(Store->Bytes &&
               areApart(*Store->Bytes, Bytes, N.Symbols, A.At.given()));
    };
    // What one iteration stores, the analysis of the next cannot see.
    const bool MayCarry =
        Task.IsRepeated && llvm::any_of(Touches, [&](const Contact &T) {
          return T.Of->IsWrite && mayReach(*T.Of, Load);
        });
    if (MayCarry || llvm::any_of(Stores[Load.Base], MayChange))
      Unforeseen.insert(Each.Load);
  }
  return Unforeseen.size() != Before;
}

bool TaskFacts::withdrawCounts() {
  const size_t Before = Uncounted.size();
  for (const Assumption &Each : N.Assumptions)
    if (!Guard(N).requireAssumption(Each))
      Uncounted.insert(Each.Loop);
  // A bound that the loop may change is not read just once.
  for (const Access &A : N.Accesses)
    if (A.BoundOf && llvm::none_of(Foreseen, [&](const ForeseenLoad &Each) {
          return Each.Load == A.Order;
        }))
      Uncounted.insert(A.BoundOf->Loop.get());
  return Uncounted.size() != Before;
}

const std::pair<Symbol, Polynomial> *TaskFacts::holderOf(Symbol Base) const {
  const auto Found = N.Rows.find(Base);
  return Found == N.Rows.end() ? nullptr : &Found->second;
}

Var TaskFacts::rootOf(Symbol Base) const {
  while (const auto *Holder = holderOf(Base))
    Base = Holder->first;
  const Var V = N.variableOf(Base);
  return V && V->IsOuter && V != Task.Unknown ? V : nullptr;
}

Wide TaskFacts::objectBytes(Symbol Base) const {
  const Var V = N.variableOf(Base);
  return V && V->IsObject ? V->ObjectBytes : 0;
}

bool TaskFacts::mayReach(const Access &A, const Access &B) const {
  const bool AreDistinct =
      (objectBytes(A.Base) != 0 && objectBytes(B.Base) != 0) ||
      isUnshared(A.Base) || isUnshared(B.Base);
  return (A.Base == B.Base || !AreDistinct) && typesMayAlias(A, B);
}

bool TaskFacts::isUnshared(Symbol Base) const {
  const Var V = N.variableOf(Base);
  return V && Task.Unshared.contains(V);
}

} // namespace acccc

#include "Analysis/Study.h"

#include "llvm/ADT/STLExtras.h"

namespace acccc {

std::vector<Array> arraysOf(const Nest &N) {
  std::vector<Array> Arrays;
  std::map<Symbol, size_t> Places;
  for (const Access &A : N.Accesses)
    if (!N.varies(A.Base)) {
      const auto [Found, IsNew] = Places.try_emplace(A.Base, Arrays.size());
      Array &Home = IsNew ? Arrays.emplace_back(A.Base) : Arrays[Found->second];
      Home.Accesses.push_back(&A);
      Home.IsWritten |= A.IsWrite;
    }
  return Arrays;
}

void Study::tie(size_t First, size_t Last) {
  for (size_t At = std::min(First, Last) + 1; At <= std::max(First, Last); ++At)
    Tied[At] = true;
}

Var Study::trusted(Symbol Base) const {
  const Var V = N.variableOf(Base);
  return V && !Setting.Reassigned.contains(V) ? V : nullptr;
}

bool Study::isObject(Symbol Base) const {
  const Var V = trusted(Base);
  return V && V->IsObject;
}

Wide Study::objectBytes(Symbol Base) const {
  return isObject(Base) ? trusted(Base)->ObjectBytes : 0;
}

std::optional<Range> Study::extentOf(const Array &A, bool MayInspect,
                                     bool OnlyWrites) {
  if (MayInspect) {
    if (std::optional<Range> Known =
            extentOf(A, /*MayInspect=*/false, OnlyWrites))
      return Known;
    // One inspection is enough.
    OnlyWrites = false;
  }
  const auto [Found, IsNew] =
      Extents.try_emplace({A.Base, MayInspect, OnlyWrites});
  if (!IsNew)
    return Found->second;
  const Wide Bytes = objectBytes(A.Base);
  const Guard Before = Checks;
  std::optional<Range> Hull;
  std::set<std::pair<Polynomial, Facts>> Seen;
  const Access *Previous = nullptr;
  for (const Access *Each : A.Accesses) {
    if (OnlyWrites && !Each->IsWrite)
      continue;
    // An update loads from where it stores.
    const Access *Load = std::exchange(Previous, Each);
    if (Load && Each->IsWrite && Load->Site == Each->Site &&
        Load->Ty == Each->Ty && same(Load->Address, Each->Address) &&
        Load->At.When.IsExact && Load->At.given() == Each->At.given() &&
        Each->Site)
      continue;
    if (!Seen.insert({Each->Offset, Each->At.given() + Facts{Each->Ty.Bytes}})
             .second)
      continue;
    std::optional<Range> Own = rangeOf(Each->Offset, Each->At, N.Symbols);
    if (Own && !Checks.requireNeeds(Each->At))
      Own.reset();
    if (!Own && MayInspect && !Each->At.Loops.empty())
      Own = Inspect.rangeOf(*Each);
    if (!Own) {
      Checks = Before;
      return Found->second =
                 Bytes != 0 ? std::optional(Range{0, Bytes - 1}) : std::nullopt;
    }
    Own->High += Each->Ty.Bytes - 1;
    Hull = Hull ? hullOf(*Hull, *Own, N) : *Own;
  }
  return Found->second = Hull;
}

void Study::addDoubt(const Access &X, const Access &Y) {
  const Access &Frozen = X.isFrozen() ? X : Y;
  if (Frozen.Promoted) {
    Withdrawn.Cells.insert(Frozen.Source.get());
    return;
  }
  if (Frozen.BoundOf) {
    Withdrawn.Counts.insert(Frozen.BoundOf->Loop.get());
    return;
  }
  tie(X.Statement, Y.Statement);
  const std::string &Name = (X.IsWrite ? X : Y).Source->Name;
  if (llvm::none_of(Out.Hindrances,
                    [&](const Hindrance &O) { return O.Name == Name; }))
    Out.Hindrances.push_back(
        {.Kind = Hindrance::Complex,
         .Name = Name,
         .Earlier = X.Source,
         .Later = Y.Source,
         .IsPointer = !isObject((X.IsWrite ? X : Y).Base)});
}

bool marchesInStep(const Array &A, const Nest &N) {
  const Polynomial &Offset = A.Accesses[0]->Offset;
  const Wide Step = Offset.factorOf({N.Root.Counter});
  return N.Symbols.varyingPart(Offset) == Polynomial({N.Root.Counter}, Step) &&
         llvm::all_of(A.Accesses, [&](const Access *Each) {
           return Each->Offset == Offset && Each->IsCongruent &&
                  !Each->isFrozen() && magnitude(Step) >= Each->Ty.Bytes;
         });
}

bool mayReorder(const std::string &Name, Type Ty, const LoopSource &Source,
                const AnalysisSetting &Setting) {
  return !Ty.isFloating() || !Setting.StrictFloatingPoint ||
         declaredOperator(Source, Name);
}

bool isUnordered(const LoopSource &Source) {
  using enum ScheduleClause::Level;
  const LoopSchedule &Asked = Source.Schedule;
  // In `serial`, and beside `auto`, a level says nothing of the order.
  return Asked.Assertion != LoopSchedule::None ||
         (!Asked.IsAdvice &&
          (Asked.find(Parallel) || Asked.find(Worker) || Asked.find(Vector)));
}

std::optional<Op> vouchedOperator(const LoopSource &Source,
                                  const std::string &Name, Type Ty) {
  const std::optional<Op> Kind = declaredOperator(Source, Name);
  if (!Kind || !isUnordered(Source) || Ty.isAddress())
    return std::nullopt;
  const bool IsExtreme = Kind == Op::Min || Kind == Op::Max;
  const bool IsBitwise = *Kind >= Op::BitAnd && *Kind <= Op::BitXor;
  return (IsBitwise && Ty.isFloating()) ||
                 (IsExtreme && Ty.Kind == Type::Complex)
             ? std::nullopt
             : Kind;
}

} // namespace acccc

#include "Analysis/Affine/AffineNest.h"

#include "Analysis/Affine/Choices.h"
#include "Analysis/Affine/Describing.h"
#include "Analysis/Affine/Operands.h"
#include "Analysis/Measures/Footprint.h"
#include "Analysis/Slice.h"
#include "Analysis/Study.h"
#include "Analysis/Variables/Induction.h"
#include "Model/Atomics.h"

#include "llvm/ADT/STLExtras.h"

#include <numeric>

namespace acccc {
namespace {

// Far beyond the symbols of any table.
constexpr Symbol FirstElement = 1 << 29;
constexpr Symbol FirstLater = 1 << 30;

/// Writes out the discrete values that are known, such as a row's start, so
/// that no variable has to carry them from one statement to another.
void forwardValues(Block &B, Known Here) {
  for (Stmt &S : B) {
    if (S.Kind != Stmt::While)
      for (Expr &E : S.Operands)
        E = substitute(E, Here.Values);
    forwardValues(S.Other, Here.inOther(S));
    forwardValues(S.Body, Here.inBody(S));
    Here.pass(S);
  }
}

/// A While's counter is set before it. This repeats that at the start of Nests,
/// where it would otherwise seem to come from an earlier run of them.
Block withStarts(const Block &Nests, const Surroundings &Around) {
  Block Whole;
  for (const Var V :
       without(common(liveBefore(Nests), assignedIn(Nests)), Around.After.Next))
    if (Around.OnEntry.Values.contains(V))
      Whole.push_back(assign(V, Around.OnEntry.Values.at(V)));
  append(Whole, Nests);
  return Whole;
}

class Description {
public:
  Description(const Surroundings &Around, const AnalysisSetting &Setting,
              CellSet &InMemory)
      : Result(std::make_unique<AffineNest>(Setting.SolverBudget)),
        Out(*Result), Around(Around), Setting(Setting), InMemory(InMemory) {}

  /// Gives null, with more cells in InMemory, if another try may do better.
  std::unique_ptr<AffineNest>
  run(const Stmt &Once,
      llvm::function_ref<bool(const AffineNest &)> IsPromising,
      bool NeedsCells) {
    if (!count(Once, NeedsCells))
      return nullptr;
    Out.N = describeNest(Out.Code, Cells, Around.OnEntry);
    const std::vector<Array> Arrays = arraysOf(Out.N);
    Describing D{.Out = Out,
                 .Setting = Setting,
                 .Checks = Guard(Out.N),
                 .NeedsCells = NeedsCells};
    const bool IsAffine = areSteady(Arrays, D) && operandsAreUnwritten() &&
                          findStatements(D, Around.After.Next) &&
                          IsPromising(Out) && findElements(D) &&
                          guard(D.Checks, Arrays, *Once.Loop);
    return IsAffine || Out.Limit.isSpent() ? std::move(Result) : nullptr;
  }

private:
  bool count(const Stmt &Once, bool NeedsCells) {
    Out.Code = {Once};
    Cells = promoteCells(Out.Code, InMemory, Setting.Variables);
    const size_t Before = InMemory.size();
    for (const Cell &Each : Cells)
      if (Each.IsWritten)
        InMemory.insert(Each.Source.get());
    if (InMemory.size() != Before)
      return false;
    countLoops(
        Out.Code, Around.OnEntry,
        {.MaySpeculate = true, .Unsure = unsureOf(Cells, Setting.Reassigned)},
        Setting.Variables);
    forwardValues(Out.Code, {});
    if (NeedsCells)
      Sunk = sinkOperands(Out.Code, InMemory);
    removeDeadCode(Out.Code, Around.After.Next);
    if (Out.Code.size() != 1 || Out.Code[0].Kind != Stmt::For)
      return false;
    Traffic = moveCells(Out.Code, Cells, Setting.Reassigned, Setting.Variables);
    InMemory.insert(Traffic.Unreachable.begin(), Traffic.Unreachable.end());
    return Traffic.Unreachable.empty();
  }

  /// Whether A is in a row whose address it loads from a table that stays.
  bool isInTable(const Access &A, const std::vector<Array> &Arrays,
                 Describing &D) {
    const auto Row = Out.N.Rows.find(A.Base);
    if (!D.NeedsCells || Row == Out.N.Rows.end() ||
        rootOf(A.Address)->Kind != Op::Load)
      return false;
    // Arrays has no base that varies, so this rules out tables of tables.
    const auto Table =
        std::ranges::find(Arrays, Row->second.first, &Array::Base);
    if (Table == Arrays.end() || Table->IsWritten)
      return false;
    if (!Out.Tables.contains(Table->Base))
      Out.Tables[Table->Base] = Out.N.Symbols.add({});
    return llvm::all_of(Table->Accesses, [&](const Access *Each) {
      return D.Checks.requireNeeds(Each->At);
    });
  }

  /// Whether each base stays the same, and so does all that was read ahead.
  bool areSteady(const std::vector<Array> &Arrays, Describing &D) {
    bool IsSteady = llvm::all_of(Out.N.Accesses, [&](const Access &A) {
      return !Out.N.varies(A.Base) || isInTable(A, Arrays, D);
    });
    for (const Array &Each : Arrays)
      for (const Access *A : Each.Accesses) {
        IsSteady &= !Each.IsWritten || !A->isFrozen();
        if (Each.IsWritten && A->Promoted)
          InMemory.insert(A->Source.get());
      }
    return IsSteady;
  }

  bool operandsAreUnwritten() {
    std::set<Symbol> Written;
    for (const Access &A : Out.N.Accesses)
      if (A.IsWrite)
        Written.insert(Out.arrayOf(A));
    bool Are = true;
    for (const Access &A : Out.N.Accesses)
      if (Sunk.contains(A.Source.get()) && Written.contains(Out.arrayOf(A))) {
        InMemory.insert(A.Source.get());
        Are = false;
      }
    return Are;
  }

  bool guard(Guard &Checks, const std::vector<Array> &Arrays,
             const LoopSource &Source) {
    Inspector Inspect(Out.Code, Out.N, Setting.Variables, /*PartsRows=*/true);
    LoopFacts Facts;
    Retreat Withdrawn;
    // Any load may come early, so no two arrays may be one.
    Study S{.Setting = Setting,
            .Around = Around,
            .Source = Source,
            .N = Out.N,
            .Checks = Checks,
            .Inspect = Inspect,
            .Limit = Out.Limit,
            .Out = Facts,
            .Withdrawn = Withdrawn,
            .Assigned = assignedIn(Out.Code),
            .Arrays = Arrays,
            .Tied = std::vector<bool>(Out.Code[0].Body.size() + 1),
            .LoadsEarly = true};
    if (!llvm::all_of(Out.N.Assumptions, [&](const Assumption &Each) {
          return Checks.requireAssumption(Each);
        }))
      return false;
    checkDeciders(S, Traffic.Deciders);
    separateArrays(S);
    Out.Loads = std::move(Traffic.Loads);
    Out.Fail = Setting.Variables.newLabel();
    Out.Guard = Checks.build(Out.Fail, Setting.Variables);
    Out.Checks = Checks.reasons();
    for (const Reduction &Each : Out.Reductions)
      if (const Var V = Each.Target; isRealMaximum(Each)) {
        const Expr IsOdd =
            binary(Op::Or, binary(Op::NotEqual, read(V), read(V)),
                   sameBits(read(V), floating(V->Ty, -0.0L)));
        Out.Guard.push_back(ifThen(IsOdd, {leave(Out.Fail)}));
        Out.Checks.push_back(V->Name + " starts as neither a NaN nor -0");
      }
    Out.Restricted.merge(Facts.Restricted);
    return Facts.isParallel() && Withdrawn.size() == 0;
  }

  std::unique_ptr<AffineNest> Result;
  AffineNest &Out;
  const Surroundings &Around;
  const AnalysisSetting &Setting;
  CellSet &InMemory;
  std::vector<Cell> Cells;
  CellTraffic Traffic;
  CellSet Sunk;
};

} // namespace

std::vector<Symbol> Statement::counters() const {
  std::vector<Symbol> All;
  All.reserve(Loops.size());
  for (const AffineLoop *L : Loops)
    All.push_back(L->Counter);
  return All;
}

const Touch *Statement::touchOf(const Reference *Source) const {
  const auto Found = std::ranges::find(Touches, Source, &Touch::Source);
  return Found == Touches.end() ? nullptr : &*Found;
}

Symbol AffineNest::addSymbol(const std::string &Name, VariablePool &Variables) {
  const Var V = Variables.add(Name, IndexType);
  const Symbol S = N.Symbols.parameter(read(V));
  Names[S] = V;
  return S;
}

Symbol AffineNest::arrayOf(const Access &A) const {
  return N.varies(A.Base) ? Tables.at(N.Rows.at(A.Base).first) : A.Base;
}

const Statement &AffineNest::heaviest() const {
  return *std::ranges::max_element(Statements, {}, &Statement::weight);
}

Symbol later(Symbol Counter) { return Counter + FirstLater; }

Polynomial later(Polynomial P, const Statement &S) {
  for (const Symbol Counter : S.counters())
    P = P.replace(Counter, Polynomial::of(later(Counter)));
  return P;
}

Polyhedra later(const Polyhedra &Instances, const Statement &S) {
  return Instances.renamed(S.counters(),
                           [](Symbol Counter) { return later(Counter); });
}

std::vector<Symbol> elementSymbols(size_t Dimensions) {
  std::vector<Symbol> All(Dimensions);
  std::iota(All.begin(), All.end(), FirstElement);
  return All;
}

std::unique_ptr<AffineNest>
describeAffine(const Block &Nests, const Surroundings &Around,
               const AnalysisSetting &Setting,
               llvm::function_ref<bool(const AffineNest &)> IsPromising,
               bool NeedsCells) {
  // Inside a loop, the nests can be described as any other loop's body.
  Stmt Once =
      forLoop(Setting.Variables.add("once", IndexType), index(0), index(1), 1,
              withStarts(Nests, Around),
              std::make_shared<LoopSource>(LoopSource{.IsInlined = true}));
  if (leavesEarly(Once) || hasAtomics(Once))
    return nullptr;
  flattenChoices(Once.Body);
  distinguishAccesses(Once);
  CellSet InMemory;
  for (;;) {
    const size_t Before = InMemory.size();
    std::unique_ptr<AffineNest> Described =
        Description(Around, Setting, InMemory)
            .run(Once, IsPromising, NeedsCells);
    if (Described || InMemory.size() == Before)
      return Described;
  }
}

} // namespace acccc

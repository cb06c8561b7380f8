#ifndef ACCCC_ANALYSIS_STUDY_H
#define ACCCC_ANALYSIS_STUDY_H

#include "Analysis/Addresses/Subscripts.h"
#include "Analysis/Dependences/IntegerSets.h"
#include "Analysis/Guards/Guard.h"
#include "Analysis/Guards/Inspector.h"
#include "Analysis/LoopFacts.h"

namespace acccc {

/// Guesses that an analysis found it could not check. The next goes without.
struct Retreat {
  CellSet Cells;
  std::set<const LoopSource *> Counts;

  size_t size() const { return Cells.size() + Counts.size(); }
};

/// The accesses through one base.
struct Array {
  Symbol Base;
  std::vector<const Access *> Accesses;
  bool IsWritten = false;
  /// Threads work on copies of it.
  bool IsCopied = false;

  const std::string &name() const { return Accesses.back()->Source->Name; }
  bool isAtomic() const {
    return std::ranges::all_of(Accesses, &Access::isAtomic);
  }
};

/// Those whose base does not vary.
std::vector<Array> arraysOf(const Nest &N);

/// What the steps of one loop's analysis share.
struct Study {
  const AnalysisSetting &Setting;
  const Surroundings &Around;
  const LoopSource &Source;
  Nest &N;
  Guard &Checks;
  Inspector &Inspect;
  Budget &Limit;
  LoopFacts &Out;
  Retreat &Withdrawn;

  /// The variables that the loop, or the code ahead of it, assigns.
  VarSet Assigned;
  std::vector<Array> Arrays;
  /// For each statement of the body: whether a dependence ties it to the one
  /// before.
  std::vector<bool> Tied;
  /// Some load is made ahead of the stores that precede it.
  bool LoadsEarly = false;

  bool isAsserted() const {
    return Source.Schedule.Assertion != LoopSchedule::None;
  }
  void tie(size_t First, size_t Last);
  /// The variable that holds a base, if what the front end says of it is true.
  Var trusted(Symbol Base) const;
  bool isObject(Symbol Base) const;
  /// The size of the object that starts at Base; 0 if unknown.
  Wide objectBytes(Symbol Base) const;
  /// The offsets of the bytes that A may touch, or write. Only with MayInspect
  /// does the guard read memory for it.
  std::optional<Range> extentOf(const Array &A, bool MayInspect,
                                bool OnlyWrites = false);
  /// Records that X and Y may conflict, in a way that cannot be pinned down.
  void addDoubt(const Access &X, const Access &Y);

  std::map<std::tuple<Symbol, bool, bool>, std::optional<Range>> Extents;
};

/// All of A's accesses are at one offset that moves by at least their size. No
/// wrapping can make those meet.
bool marchesInStep(const Array &A, const Nest &N);

/// Whether the user allows the operations on Name to be reordered.
bool mayReorder(const std::string &Name, Type Ty, const LoopSource &Source,
                const AnalysisSetting &Setting);

/// Whether the user has said that the loop's iterations may run in any order.
bool isUnordered(const LoopSource &Source);
/// The operator by which such a loop may join private copies of Name, whatever
/// its body does with them.
std::optional<Op> vouchedOperator(const LoopSource &Source,
                                  const std::string &Name, Type Ty);

// The steps, in order.

/// Sorts the variables that Loop assigns, and rewrites its reductions. It may
/// add to Before and After. Gives the variables that hold the loop back.
VarSet classifyScalars(Stmt &Loop, Block &Before, Block &After,
                       const VarSet &LiveAfter, const AnalysisSetting &Setting,
                       LoopFacts &Out);
/// Withdraws the cells whose loading is decided by what the loop may store.
void checkDeciders(
    Study &S,
    const std::multimap<const Reference *, const Reference *> &Deciders);
/// Has the guard check that what a short circuit would skip can be read.
void checkReadsAhead(Study &S);
/// Demotes the scans whose addends the loop itself stores.
void checkScans(Study &S);
/// Finds the dependences within each array.
void findDependences(Study &S);
/// Gives each thread its own copy of A, if it is scratch or a reduction.
bool copyScratch(Study &S, Array &A, const ArrayShape &Shape);
bool copyReduction(Study &S, Array &A);
/// The operator by which the loop updates A, if it does nothing else with it
/// and may reorder those updates.
std::optional<Op> combinerOf(const Study &S, const Array &A);
bool copyDeclared(Study &S, Array &A);
bool isDeclaredPrivate(const Study &S, const Array &A);
/// Finds where the body can be cut.
void findCuts(Study &S, const VarSet &LiveAfter);
/// Shows, or has the guard check, that different bases reach different memory.
void separateArrays(Study &S);

} // namespace acccc

#endif

#ifndef ACCCC_ANALYSIS_LOOPFACTS_H
#define ACCCC_ANALYSIS_LOOPFACTS_H

#include "Analysis/Known.h"
#include "Analysis/Liveness.h"
#include "Analysis/Variables/Reductions.h"

namespace acccc {

/// What shows a dependence to the user, in the user's own names.
struct Evidence {
  /// One of the two accesses.
  struct Side {
    std::string Text;
    unsigned Line = 0;
    bool IsWrite = false;
    /// Such as `i = 1, j = 0`; empty if no two iterations were found.
    std::string Iteration;
    /// Text, with numbers for its subscripts if they could be found.
    std::string Element;
    /// No test of data stands in its way.
    bool IsCertain = false;
  };
  Side Earlier;
  Side Later;
  /// The two do reach one place. Otherwise the data decides.
  bool Meets = false;
  /// They call that place by the same name.
  bool IsOneName = false;
  /// The values that this rests on, such as `k = 1`.
  std::string Given;
  /// Such as `(1, -1)`, and `iterations of (i, j)`.
  std::string Distance;
  std::string Unit;

  bool isFact() const { return Meets && Earlier.IsCertain && Later.IsCertain; }
};

/// Why the iterations of a loop cannot run at once.
struct Hindrance {
  enum Class : std::uint8_t {
    /// One iteration uses memory that another writes.
    Carried,
    /// It may, and neither the compiler nor a guard can tell.
    Complex,
    /// All iterations write an array of which they cannot have copies.
    Scratch,
    Scalar,
    /// A floating-point reduction that has to keep its order.
    StrictOrder,
    NotCountable,
    EarlyExit,
  };
  Class Kind;
  std::string Name;
  SourceSpan Where;
  /// The access of the earlier iteration, and that of the later.
  std::shared_ptr<const Reference> Earlier;
  std::shared_ptr<const Reference> Later;
  /// It runs against the order of the text, and so also rules out vectors.
  bool IsBackward = true;
  bool IsProven = false;
  /// Name points at the memory, rather than being it.
  bool IsPointer = false;
  /// The clause that was to remove it, but cannot be followed. An assertion
  /// counts on that clause, and so does not override this.
  std::string Clause;
  /// If Earlier and Later run with the text: two that run against it.
  std::shared_ptr<const Hindrance> Against;

  // These are found only if the setting asks for explanations.

  std::optional<Evidence> Shown;
  std::optional<Evidence> ShownAgainst;
  /// For all that is known, no iteration reads what another has left in it.
  bool MayBePrivate = false;
};

/// An array of which each thread can have its own copy.
struct ArrayCopy {
  std::string Name;
  /// The variables through which the loop reaches it.
  VarSet Carriers;
  /// The part that the loop touches: Bytes from Start. Both hold once the
  /// guard has passed.
  Expr Start;
  Expr Bytes;
  /// For a scratch array: the last iteration must write the array itself.
  bool KeepsLast = false;
  /// For a reduction into the array: its operator, and the elements' type.
  std::optional<Op> Combine;
  Type Ty;
  /// The updates are atomic, and so must be those that merge the copies.
  bool IsAtomic = false;
  /// As for a Reduction. Each update is still one store of a value made from
  /// the same element, or such a store under a test of that element.
  bool IsOpaque = false;
};

/// A variable that each iteration assigns before it reads it, and that may be
/// read after the loop.
struct LastValue {
  Var Target;
  bool IsConditional = false;
};

/// What the analysis found out about one loop.
struct LoopFacts {
  /// With none, the loop is parallel once its guard has passed.
  std::vector<Hindrance> Hindrances;
  /// Proven dependences that the user has asserted away.
  std::vector<Hindrance> Overruled;
  /// Dependences of the loop as written that a prefix sum takes the place of.
  std::vector<Hindrance> Overcome;
  /// Reductions that a `private` clause names by mistake.
  std::vector<std::string> NotPrivate;
  bool IsOverBudget = false;

  // This code, in this order, does what the loop does, unless Guard leaves to
  // Fail; nothing has changed then. Loop is a For, as are the countable loops
  // in it. Variables stand in it for the memory cells that Loads reads and
  // Stores writes.
  Block Loads;
  Block Guard;
  Block Before;
  Stmt Loop{.Kind = Stmt::While};
  Block After;
  Block Stores;
  unsigned Fail = 0;
  /// What Guard checks, for the user.
  std::vector<std::string> Checks;
  /// The checks that `restrict` would settle, and the hindrances by their
  /// names, each with the pointers that need it.
  std::map<std::string, VarSet> WantsRestrict;
  /// Guard asks of the data what many a right program does not meet.
  bool IsSpeculative = false;

  std::vector<Reduction> Reductions;
  /// Reductions whose running value is used: prefix sums.
  std::vector<Reduction> Scans;
  std::vector<Selection> Selections;
  std::vector<LastValue> LastValues;
  std::vector<ArrayCopy> Copies;
  /// Loads that `&&` or `||` would skip once its result is known, each with
  /// what stands in the way if it cannot be made.
  std::map<const Reference *, Hindrance> ReadsAhead;
  /// Whether the loop writes memory other than through Copies.
  bool HasSharedStores = false;
  /// What the loop updates atomically, for the user, and those of them that
  /// have become reductions.
  std::set<std::string> Atomics, GatheredAtomics;

  /// The addresses that Loop's accesses are offsets from. What is written
  /// through one marked true is reached through no other, and the converse.
  std::map<Var, bool, VarOrder> Bases;
  VarSet Restricted;
  /// Pairs of those addresses that are equal, or else reach different memory.
  std::set<VarSet> Twins;

  /// The deepest accesses, by how far they move in one iteration.
  struct {
    unsigned Still = 0;
    unsigned Contiguous = 0;
    /// By a few elements, as through an array of records.
    unsigned Near = 0;
    unsigned Far = 0;
  } Strides;
  /// How the work of an iteration changes.
  enum Balance : std::uint8_t { Even, Sloped, Uneven } Work = Even;

  /// Where Loop's body can be cut, to run each part as a loop of its own:
  /// before these statements. A part recomputes the earlier statements in
  /// Repeatable.
  std::vector<size_t> Cuts;
  std::set<size_t> Repeatable;

  bool isParallel() const { return Hindrances.empty(); }
  /// It is parallel with no more than its scalar reductions.
  bool isPlainlyParallel() const {
    return isParallel() && Copies.empty() && Scans.empty() &&
           Selections.empty() && LastValues.empty();
  }
  bool isVectorizable() const;
  bool isGuarded() const { return !Checks.empty(); }
};

/// What holds of a whole fragment, and the user's choices.
struct AnalysisSetting {
  VariablePool &Variables;
  /// What the front end says of these addresses holds only on entry.
  VarSet Reassigned;
  /// Addresses that are used for more than their own loads and stores.
  VarSet Copied;
  bool StrictFloatingPoint = false;
  bool PointersAreDistinct = false;
  /// Atomic updates are cheap there, and the host must not apply them.
  bool IsForDevice = false;
  std::uint64_t SolverBudget = 0;
  /// Each hindrance gets its evidence.
  bool Explains = false;
  /// Pointers to take as `restrict`, to see what that would gain.
  VarSet AsRestrict;
};

/// What holds around one loop.
struct Surroundings {
  Known OnEntry;
  Liveness After;
  /// As in the facts of a loop around this one, whose guard has passed.
  std::map<Var, bool, VarOrder> Bases;
  std::set<VarSet> Twins;
};

/// Decides on Loop alone. The loops around it only give it its surroundings.
LoopFacts analyseLoop(const Stmt &Loop, const Surroundings &Around,
                      const AnalysisSetting &Setting);

} // namespace acccc

#endif

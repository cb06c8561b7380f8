#ifndef ACCCC_PASSES_TUNING_REQUESTS_H
#define ACCCC_PASSES_TUNING_REQUESTS_H

#include "Passes/Tuning/Passes.h"

#include "llvm/Analysis/LoopInfo.h"

#include <deque>

namespace acccc {

/// A call of acccc_control, after it has been removed. Loops name it in their
/// metadata. Accesses do so by an access group, which LLVM hands on to their
/// vector forms.
struct Request {
  /// Without its name.
  LoopControl Control;
  bool IsGenerated = false;
  bool IsNamed = false;
  llvm::MDNode *Group = nullptr;
  /// What stood in its way, if that is known.
  std::string Obstacle;

  bool is(LoopControl::Request Kind) const { return Control.Kind == Kind; }
  bool wantsVectors() const {
    return is(LoopControl::Ivdep) || is(LoopControl::Simd) ||
           is(LoopControl::Always);
  }
  bool isOnAccesses() const {
    return Control.Kind >= LoopControl::Stream &&
           Control.Kind <= LoopControl::NoPrefetch;
  }
};

/// The requests of one module.
class Requests {
public:
  explicit Requests(ControlOutcomes *Outcomes) : Outcomes(Outcomes) {}

  /// Replaces the calls of acccc_control by metadata. Clang's code is not yet
  /// optimised, so an access still shows the variable that it goes through.
  void readMarkers(llvm::Module &M);

  bool empty() const { return All.empty(); }
  std::deque<Request> &all() { return All; }
  llvm::SmallVector<Request *> on(const llvm::Loop &L);
  llvm::SmallVector<Request *> on(const llvm::Instruction &I);
  /// The request that has I bypass the caches, or null.
  Request *streamOf(const llvm::Instruction &I);

  /// Of all that is said of a pragma, the best counts, and of equals the first.
  void report(const Request &R, ControlOutcome::Fate Result, std::string Text);

private:
  void read(llvm::CallBase &Marker, llvm::Loop &L);

  std::deque<Request> All;
  llvm::DenseMap<const llvm::Metadata *, Request *> ByGroup;
  ControlOutcomes *Outcomes;
};

/// The address of a load or store, masked or not; else null.
llvm::Value *addressOf(const llvm::Instruction &I);
/// The type that such an access moves.
llvm::Type *typeMovedBy(const llvm::Instruction &I);
/// Those in L and in the loops inside it that may touch memory.
llvm::SmallVector<llvm::Instruction *> accessesIn(const llvm::Loop &L);
bool hasVectors(const llvm::Loop &L);
void addToGroup(llvm::Instruction &I, llvm::MDNode *Group);
void addProperty(llvm::Loop &L, llvm::StringRef Name,
                 llvm::ArrayRef<llvm::Metadata *> Values = {});

} // namespace acccc

#endif

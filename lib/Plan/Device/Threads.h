#ifndef ACCCC_PLAN_DEVICE_THREADS_H
#define ACCCC_PLAN_DEVICE_THREADS_H

#include "Plan/Plan.h"

#include <array>

namespace acccc {

constexpr std::int64_t WarpThreads = 32;
constexpr std::int64_t MostThreads = 1024;
/// For arrays. It leaves room within CUDA's 48 KiB to join a kernel's results.
constexpr std::int64_t MostSharedBytes = 40 << 10;

/// Places within a block are counted in int.
inline Expr small(std::int64_t Value) { return integer(IntType, Value); }

inline Expr plus(const Expr &X, std::int64_t Step) {
  return binary(Op::Add, X, integer(X->Ty, Step));
}

/// The threads of a block along x, y and z.
using BlockShape = std::array<std::int64_t, 3>;

/// A kernel while it is planned, and its threads' view of themselves.
class Threads {
public:
  Threads(BlockShape Shape, VariablePool &Variables)
      : Shape(Shape), Variables(Variables) {}

  std::int64_t perBlock() const { return Shape[0] * Shape[1] * Shape[2]; }
  /// These three have IndexType.
  static Expr threadAlong(size_t Axis);
  static Expr blockAlong(size_t Axis);
  static Expr blocksAlong(size_t Axis);
  /// The thread's number in its block, of IntType.
  Expr rank() const;
  /// The block's number in the grid, and the number of blocks.
  static Expr block();
  static Expr blocks();
  /// The thread's number in the grid.
  Expr globalRank() const;
  static Stmt barrier();

  /// The address of memory that the threads of a block share.
  Var addShared(const std::string &Name, std::int64_t Bytes);
  bool hasRoomFor(std::int64_t Bytes) const;
  /// Has the block's threads share the values of Counter from 0 up to Count.
  Block forEach(Var Counter, const Expr &Count, Block Body) const;

  const BlockShape Shape;
  VariablePool &Variables;
  std::vector<SharedArray> Shared;
};

/// Runs Body with Counter from First, in steps of Step, while it is below End.
Block stride(Var Counter, const Expr &First, const Expr &End, const Expr &Step,
             Block Body, const SourceSpan &Where = {});
Expr divideUp(const Expr &Count, const Expr &Size);

} // namespace acccc

#endif

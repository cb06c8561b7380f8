#include "Plan/Device/Threads.h"

namespace acccc {
namespace {

Expr builtin(const std::string &Name, size_t Axis) {
  return convert(IndexType, call(Op::Builtin, {Type::Unsigned, 4},
                                 Name + "." + char('x' + Axis), {}));
}

} // namespace

Expr Threads::threadAlong(size_t Axis) { return builtin("threadIdx", Axis); }
Expr Threads::blockAlong(size_t Axis) { return builtin("blockIdx", Axis); }
Expr Threads::blocksAlong(size_t Axis) { return builtin("gridDim", Axis); }

Expr Threads::rank() const {
  Expr Rank = integer(IntType, 0);
  for (size_t Axis = Shape.size(); Axis-- > 0;)
    if (Shape.at(Axis) > 1)
      Rank = binary(Op::Add,
                    binary(Op::Mul, Rank, integer(IntType, Shape.at(Axis))),
                    convert(IntType, threadAlong(Axis)));
  return Rank;
}

Expr Threads::block() {
  return call(Op::Runtime, IndexType, "acccc_block_number", {});
}

Expr Threads::blocks() {
  return call(Op::Runtime, IndexType, "acccc_block_count", {});
}

Expr Threads::globalRank() const {
  return binary(Op::Add, binary(Op::Mul, block(), index(perBlock())),
                convert(IndexType, rank()));
}

Stmt Threads::barrier() { return effect("acccc_barrier", {}); }

Var Threads::addShared(const std::string &Name, std::int64_t Bytes) {
  return Shared.emplace_back(Variables.add(Name, AddressType), Bytes).Address;
}

bool Threads::hasRoomFor(std::int64_t Bytes) const {
  for (const SharedArray &Each : Shared)
    Bytes += Each.Bytes;
  return Bytes <= MostSharedBytes;
}

Block Threads::forEach(Var Counter, const Expr &Count, Block Body) const {
  const Type Ty = Counter->Ty;
  return stride(Counter, convert(Ty, rank()), convert(Ty, Count),
                integer(Ty, perBlock()), std::move(Body));
}

Block stride(Var Counter, const Expr &First, const Expr &End, const Expr &Step,
             Block Body, const SourceSpan &Where) {
  Body.push_back(assign(Counter, binary(Op::Add, read(Counter), Step), Where));
  Block Code{assign(Counter, First, Where)};
  Code.push_back(
      whileLoop({}, binary(Op::Less, read(Counter), End), std::move(Body)));
  Code.back().Where = Where;
  return Code;
}

Expr divideUp(const Expr &Count, const Expr &Size) {
  return binary(Op::Div,
                binary(Op::Add, Count, binary(Op::Sub, Size, index(1))), Size);
}

} // namespace acccc

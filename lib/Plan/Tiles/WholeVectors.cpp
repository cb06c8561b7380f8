// The end vectors are computed before the loop and stored after it. So each
// lane sees the memory that its iteration sees, even in an update in place.
#include "Plan/Tiles/WholeVectors.h"

#include "Plan/Fallback.h"
#include "Plan/Lanes/Vectorize.h"
#include "Plan/Tiles/Straight.h"
#include "Plan/Vectors/Strides.h"
#include "Plan/Vectors/Widen.h"

#include "llvm/ADT/STLExtras.h"

namespace acccc {
namespace {

class VectorWriter {
public:
  VectorWriter(const Stmt &Loop, const DependenceGraph &G, Tiler &T)
      : Loop(Loop), G(G), T(T), Own(assignedIn(Loop.Body)),
        Uses(memoryUsesOf(Loop.Body)), Lanes(lanesFor(Loop, T.P.Target)) {}

  bool canWrite() {
    return isStraight(Loop.Body) && llvm::any_of(Loop.Body, hasStore) &&
           !carriesScalars(Loop.Body) &&
           llvm::all_of(Uses, [&](const MemoryUse &Use) { return suits(Use); });
  }

  Block write() {
    Block Code;
    const Expr Low = T.valueOf(T.define("first", Loop.begin(), Code));
    const Expr End = T.valueOf(T.define("end", Loop.end(), Code));
    const Expr Last = plus(End, -Wide(Lanes));
    Block Long;
    Block Ends;
    for (const Expr &Start : {Low, Last})
      compute(Start, Long, Ends);

    const MemoryUse &Write =
        *llvm::find_if(Uses, [](const MemoryUse &Use) { return Use.IsStore; });
    const Expr Behind =
        binary(Op::BitAnd,
               divideDown(convert(IndexType, substitute(Write.Address,
                                                        {{Loop.Target, Low}})),
                          index(Write.Ty.Bytes)),
               index(Lanes - 1));
    Block Body;
    Block Stores;
    compute(read(Loop.Target), Body, Stores);
    append(Body, std::move(Stores));
    Long.push_back(forLoop(Loop.Target, minus(plus(Low, Lanes), Behind), Last,
                           Lanes, std::move(Body)));
    Long.back().Where = Loop.Where;
    Long.back().Vector.Kind = VectorHint::Never;
    append(Long, std::move(Ends));
    Code.push_back(
        ifThen(binary(Op::LessEqual, Low, Last), std::move(Long),
               keptPlain(only(forLoop(Loop.Target, Low, End, 1, Loop.Body)))));
    T.P.Told.vectorized(Loop, Lanes, /*HasReductions=*/false);
    return Code;
  }

private:
  std::optional<Wide> strideOf(const Expr &Address) {
    const std::optional<Polynomial> Bytes =
        Steps.along(Address, Loop.Target, Own);
    return Bytes && !Address->HasLoad ? Bytes->asConstant() : std::nullopt;
  }

  std::optional<Symbol> arrayOf(const MemoryUse &Use) const {
    for (const DependenceGraph::Part &Part : G.Parts)
      if (const Touch *Found = Part.Of->touchOf(Use.Source.get()))
        return Found->Array;
    return std::nullopt;
  }

  bool suits(const MemoryUse &Use) {
    const std::optional<Wide> Stride = strideOf(Use.Address);
    if (Use.Ty == BoolType ||
        (Stride != Use.Ty.Bytes && (Stride != 0 || Use.IsStore)))
      return false;
    // What the iteration has stored must be plain to see.
    return std::all_of(
        std::as_const(Uses).data(), &Use, [&](const MemoryUse &Earlier) {
          if (!Earlier.IsStore || (arrayOf(Use) && arrayOf(Earlier) &&
                                   arrayOf(Use) != arrayOf(Earlier)))
            return true;
          const std::optional<Wide> Gap =
              Steps.between(Earlier.Address, Use.Address);
          return Earlier.Ty == Use.Ty && Gap && *Gap % Use.Ty.Bytes == 0;
        });
  }

  /// Adds to Values the vector of iterations from Start, but for its Stores.
  void compute(const Expr &Start, Block &Values, Block &Stores) {
    Substitution Vectors;
    std::vector<std::pair<Expr, Expr>> Stored;
    const auto At = [&](const Expr &E) {
      return substitute(E, {{Loop.Target, Start}});
    };
    const auto Leaf = [&](const Expr &E) -> Expr {
      if (isRead(E, Loop.Target)) {
        std::vector<Expr> Numbers;
        Numbers.reserve(Lanes);
        for (unsigned Lane = 0; Lane < Lanes; ++Lane)
          Numbers.push_back(index(Lane));
        return plus(broadcast(Start, Lanes), makeVector(std::move(Numbers)));
      }
      if (E->Kind == Op::Read && Vectors.contains(E->Name))
        return Vectors.at(E->Name);
      if (E->Kind != Op::Load)
        return nullptr;
      for (const auto &[Address, Value] : llvm::reverse(Stored))
        if (Steps.between(Address, E->Operands[0]) == 0)
          return Value;
      return strideOf(E->Operands[0]) == 0
                 ? broadcast(At(E), Lanes)
                 : load(E->Ty.times(Lanes), At(E->Operands[0]), E->Source);
    };
    for (const Stmt &S : Loop.Body) {
      Expr Value = widen(S.value(), Lanes, Leaf);
      const Var Holder =
          T.P.Variables.add(S.Target ? S.Target->Name : "value", Value->Ty);
      Values.push_back(assign(Holder, std::move(Value), S.Where));
      if (S.Target) {
        Vectors[S.Target] = read(Holder);
        continue;
      }
      Stored.emplace_back(S.address(), read(Holder));
      Stores.push_back(store(At(S.address()), read(Holder), S.Source, S.Where));
    }
  }

  const Stmt &Loop;
  const DependenceGraph &G;
  Tiler &T;
  VarSet Own;
  std::vector<MemoryUse> Uses;
  unsigned Lanes;
  Strides Steps;
};

} // namespace

std::optional<Block> inWholeVectors(const Stmt &Loop, const DependenceGraph &G,
                                    Tiler &T) {
  VectorWriter Writer(Loop, G, T);
  return Writer.canWrite() ? std::optional(Writer.write()) : std::nullopt;
}

} // namespace acccc

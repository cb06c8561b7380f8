#include "Plan/Lanes/Extremes.h"

#include "Analysis/Slice.h"
#include "Analysis/Variables/Cells.h"
#include "Analysis/Variables/Induction.h"
#include "Plan/Lanes/Arrange.h"

#include "llvm/ADT/STLExtras.h"

namespace acccc {
namespace {

constexpr std::int64_t StripTrips = 128;

bool isUpdate(const Stmt &S, const Selection &Best) {
  return S.Kind == Stmt::If && same(S.condition(), Best.Takes);
}

/// What Body does to Best, with Key as the value of its key.
Block updatesOf(const Block &Body, const Selection &Best, const Expr &Key,
                VariablePool &Variables) {
  const auto UseKey = [&](const Stmt &S, Stmt &Copy) {
    if (S.Target == Best.Key)
      Copy.Operands = {Key};
    return Block();
  };
  return slice(Body, UseKey, joined(Best.Companions, {Best.Target}), Variables);
}

} // namespace

bool canFoldInStrips(const Stmt &Loop, const LoopFacts &Facts) {
  return llvm::all_of(Facts.Selections, [&](const Selection &Best) {
    size_t Updates = 0;
    forEachStmt(Loop.Body,
                [&](const Stmt &S) { Updates += isUpdate(S, Best); });
    Block Rest = Loop.Body;
    rewriteStmts(Rest, [&](Stmt S) {
      return S.Target == Best.Key || S.Kind == Stmt::Store ? Block()
                                                           : only(std::move(S));
    });
    removeDeadCode(Rest, joined(Best.Companions, {Best.Target}));
    const bool ReadsMemory = anyStmt(Rest, [](const Stmt &S) {
      return llvm::any_of(S.Operands, [](const Expr &E) { return E->HasLoad; });
    });
    return Updates == 1 && !(ReadsMemory && hasStore(Loop)) &&
           llvm::any_of(Loop.Body,
                        [&](const Stmt &S) { return isUpdate(S, Best); });
  });
}

Block foldInStrips(Stmt Loop, const LoopFacts &Facts, VariablePool &Variables) {
  Stmt Strips = stripMine(Loop, StripTrips, Variables);
  const Block Body = Loop.Body;
  std::vector<std::pair<Var, Type>> Buffers;
  Block Folds;
  for (const Selection &Best : Facts.Selections) {
    const Type Ty = Best.Key->Ty;
    const Var Keys =
        Buffers.emplace_back(Variables.add("candidates", AddressType), Ty)
            .first;
    const Expr Slot = advance(read(Keys), tripsSoFar(Loop), Ty.Bytes);
    // As wide as the key, so that the lanes of the two line up.
    const Type Mask{Type::Signed, std::max(Ty.Bytes, IntType.Bytes)};
    const Var Hits = Variables.add("hits", Mask);
    Expr Changes = Best.Takes;
    if (Best.Companions.empty())
      Changes =
          binary(Op::BitAnd, Changes,
                 unary(Op::Not, sameBits(read(Best.Key), read(Best.Target))));
    const auto Update = llvm::find_if(
        Loop.Body, [&](const Stmt &S) { return isUpdate(S, Best); });
    *Update =
        assign(Hits, binary(Op::BitOr, read(Hits), convert(Mask, Changes)),
               Update->Where);
    Loop.Body.insert(Update, store(Slot, read(Best.Key), nullptr));
    if (Loop.Vector.Kind == VectorHint::Independent)
      Loop.Vector.Reductions.emplace_back(Op::BitOr, Hits);
    Strips.Body.push_back(assign(Hits, integer(Mask, 0)));
    Folds.push_back(ifThen(
        convert(BoolType, read(Hits)),
        {forLoop(Loop.Target, Loop.begin(), Loop.end(), Loop.Step,
                 updatesOf(Body, Best, load(Ty, Slot, nullptr), Variables))}));
  }
  Strips.Body.push_back(std::move(Loop));
  append(Strips.Body, std::move(Folds));
  for (const auto &[Keys, Ty] : Buffers)
    Strips =
        storage(Keys, index(StripTrips * Ty.Bytes), only(std::move(Strips)));
  return only(std::move(Strips));
}

} // namespace acccc

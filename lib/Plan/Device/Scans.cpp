#include "Plan/Device/Scans.h"

#include "Analysis/Slice.h"
#include "Plan/Device/Results.h"

namespace acccc {

Scans planScans(const LoopFacts &Facts, const Grid &G, const Block &Body,
                const Block &Setup, VariablePool &Variables) {
  if (Facts.Scans.empty())
    return {};
  Threads Team(G.Shape, Variables);
  Results Sums(Team);
  for (const Reduction &Each : Facts.Scans)
    Sums.addReduction(Each);
  // Each block has a slot for each thread, and then one for itself.
  const std::int64_t Slot = Sums.partBytes();
  Scans Out{.Totals = Variables.add("totals", AddressType),
            .BytesPerBlock = (Team.perBlock() + 1) * Slot};
  const auto SlotOf = [&](const Expr &Number, const Expr &Rank) {
    return advance(advance(read(Out.Totals), Number, Out.BytesPerBlock), Rank,
                   Slot);
  };
  const Expr Own = index(Team.perBlock());
  const Parcel Layout(Sums.parts());

  Block Iterations = Setup;
  append(Iterations, forEachIteration(G, Body, {}, Variables));
  rewriteStmts(Iterations, [](Stmt S) {
    return S.Kind == Stmt::Effect ? Block() : only(std::move(S));
  });
  Out.FirstPass = Sums.Clear;
  append(Out.FirstPass,
         slice(
             Iterations, [](const Stmt &, Stmt &) { return Block(); },
             Sums.parts(), Variables));
  append(Out.FirstPass, Layout.pack(SlotOf(Threads::block(), Team.rank())));
  append(Out.FirstPass, Sums.foldInBlock());
  Out.FirstPass.push_back(ifThen(unary(Op::Not, convert(BoolType, Team.rank())),
                                 Layout.pack(SlotOf(Threads::block(), Own))));
  Out.Shared = Team.Shared;

  const Var Other = Variables.add("earlier", IndexType);
  Out.Start = {forLoop(Other, index(0), Threads::block(), 1,
                       Sums.foldFrom(SlotOf(read(Other), Own))),
               forLoop(Other, index(0), convert(IndexType, Team.rank()), 1,
                       Sums.foldFrom(SlotOf(Threads::block(), read(Other))))};
  return Out;
}

Expr mostBlocksInRuns(const LoopFacts &Facts, const Expr &Blocks) {
  constexpr std::int64_t MostBlocks = 1 << 16;
  if (Facts.Scans.empty())
    return index(MostBlocks);
  // Each thread adds up the totals before it, which its run has to repay.
  constexpr std::int64_t LeastRun = 32;
  constexpr std::int64_t MostTotals = 1024;
  return binary(Op::Min, divideUp(Blocks, index(LeastRun)), index(MostTotals));
}

} // namespace acccc

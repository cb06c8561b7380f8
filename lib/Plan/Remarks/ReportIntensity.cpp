#include "Plan/Remarks/ReportIntensity.h"

#include "Analysis/Measures/Intensity.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace acccc {
namespace {

std::string unitOf(const LoopIntensity &Counts) {
  const std::string Sides =
      llvm::join(llvm::map_range(Counts.Tile, llvm::itostr), " x ");
  std::string Unit = Counts.Tile.empty()       ? "in one iteration"
                     : Counts.Tile.size() == 1 ? "in a strip of " + Sides
                                               : "in a tile of " + Sides;
  if (Counts.IsGuess)
    Unit += ", if inner loops of unknown length run " +
            llvm::itostr(GuessedTrips) + " times";
  return Unit;
}

std::string ratioOf(const LoopIntensity &Counts) {
  if (Counts.Words == 0 && Counts.Operations != 0)
    return "infinite";
  return llvm::formatv("{0:f2}",
                       Counts.Operations / std::max(Counts.Words, 1.0));
}

} // namespace

void reportIntensity(Planning &P, Remarks &Out) {
  if (!P.Options.CountsIntensity)
    return;
  auto Sides = P.Told.sides();
  if (!P.Options.Transform && !P.Setting.IsForDevice)
    Sides.clear();
  for (const LoopIntensity &Counts :
       measureIntensity(P.F.Body, Sides, P.Variables))
    if (!Counts.Loop->IsInlined)
      Out.push_back({.Kind = RemarkKind::Intensity,
                     .Where = Counts.Loop->Where,
                     .Arguments = {ratioOf(Counts),
                                   llvm::formatv("{0:f0}", Counts.Operations),
                                   llvm::formatv("{0:f0}", Counts.Words),
                                   unitOf(Counts)}});
}

} // namespace acccc

#include "tasks/Pieces.h"

namespace acccc::runtime::tasks {

Pieces::Position Pieces::insert(Position Before, const Piece &New) {
  constexpr std::uint32_t LongestRun = 32;
  if (std::vector<Piece> &Full = Runs[Before.Run]; Full.size() == LongestRun) {
    // Addresses mostly rise, and then nothing more comes to the lower part.
    const std::uint32_t Half = std::max(LongestRun / 2, Before.Index);
    std::vector<Piece> Upper;
    Upper.reserve(LongestRun);
    Upper.assign(Full.begin() + Half, Full.end());
    Full.resize(Half);
    Ends.insert(Ends.begin() + Before.Run, Full.back().High);
    Runs.insert(Runs.begin() + Before.Run + 1, std::move(Upper));
    if (Before.Index >= Half)
      Before = {Before.Run + 1, Before.Index - Half};
  }
  std::vector<Piece> &Run = Runs[Before.Run];
  Run.push_back(Run.back());
  for (std::size_t I = Run.size() - 2; I > Before.Index; --I)
    Run[I] = Run[I - 1];
  Run[Before.Index] = New;
  ++Count;
  return Before;
}

Pieces::Position Pieces::erase(Position At) {
  std::vector<Piece> &Run = Runs[At.Run];
  Run.erase(Run.begin() + At.Index);
  --Count;
  if (Run.empty()) {
    Runs.erase(Runs.begin() + At.Run);
    Ends.erase(Ends.begin() + At.Run);
    return At;
  }
  Ends[At.Run] = Run.back().High;
  return At.Index < Run.size() ? At : Position{At.Run + 1, 0};
}

void Pieces::dropEmptyRuns() {
  std::erase_if(Runs, [](const std::vector<Piece> &R) { return R.empty(); });
  Ends.clear();
  for (const std::vector<Piece> &Run : Runs)
    Ends.push_back(Run.back().High);
}

} // namespace acccc::runtime::tasks

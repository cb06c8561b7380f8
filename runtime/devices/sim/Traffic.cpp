#include "devices/sim/Traffic.h"

#include <algorithm>
#include <cinttypes>
#include <cstdio>

namespace acccc::runtime::sim {

void Traffic::Counts::add(const Counts &More) {
  Requests += More.Requests;
  Sectors += More.Sectors;
  Least += More.Least;
}

void Traffic::record(unsigned Thread, const Access &What) {
  Open[{{What.Instruction, What.Kind}, Thread / WarpSize}][Thread % WarpSize]
      .emplace_back(What.Start, What.Start + What.Bytes);
}

Traffic::Counts Traffic::countRequest(std::vector<Span> &Spans) {
  constexpr std::uintptr_t SectorBytes = 32;
  const auto SectorsUpTo = [](std::uintptr_t End) {
    return (End + SectorBytes - 1) / SectorBytes;
  };
  std::ranges::sort(Spans);
  std::uint64_t Bytes = 0;
  std::uint64_t Sectors = 0;
  std::uintptr_t Covered = 0;
  for (const auto &[Start, End] : Spans) {
    if (End <= Covered)
      continue;
    Bytes += End - std::max(Start, Covered);
    Sectors +=
        SectorsUpTo(End) - std::max(Start / SectorBytes, SectorsUpTo(Covered));
    Covered = End;
  }
  return {1, Sectors, SectorsUpTo(Bytes)};
}

void Traffic::closeRequests() {
  std::vector<Span> Request;
  for (const auto &[Key, Warp] : Open)
    for (std::size_t Nth = 0;; ++Nth) {
      Request.clear();
      for (const std::vector<Span> &Lane : Warp)
        if (Nth < Lane.size())
          Request.push_back(Lane[Nth]);
      if (Request.empty())
        break;
      OfLaunch[Key.first].add(countRequest(Request));
    }
  Open.clear();
}

void Traffic::closeLaunch(const Module &Code, const Kernel &Launched) {
  closeRequests();
  for (const auto &[From, Counted] : OfLaunch) {
    const auto [Line, IsNew] = Lines.try_emplace(From.first);
    if (IsNew)
      Line->second = Code.lineOf(From.first);
    Totals[{Launched.Name, Line->second, From.second}].add(Counted);
  }
  OfLaunch.clear();
}

void Traffic::print() const {
  constexpr std::array Kinds = {"loads", "stores", "atomics"};
  for (const auto &[Key, Counted] : Totals) {
    const auto &[Name, Line, Kind] = Key;
    // Consecutive elements that start inside a sector take one more.
    const bool IsCoalesced =
        Counted.Sectors <= Counted.Least + Counted.Requests;
    std::fprintf(stderr,
                 "sim: %s: %s: %s: %" PRIu64 " requests, %" PRIu64
                 " sectors, %" PRIu64 " least, %s\n",
                 Name.c_str(), Line.text().c_str(), Kinds[int(Kind)],
                 Counted.Requests, Counted.Sectors, Counted.Least,
                 IsCoalesced ? "coalesced" : "scattered");
  }
}

} // namespace acccc::runtime::sim

// The run-time dependence test for rows that are found through pointers or
// offsets in memory.
#include <acccc/generated.h>

#include <algorithm>
#include <memory>
#include <vector>

namespace {

class Spans {
public:
  void write(long Low, long High, long Iteration) {
    Writes.push_back({.Low = Low, .High = High, .Iteration = Iteration});
  }

  void read(long Low, long High, long Iteration) {
    seal();
    if (Writes.empty() || High <= Writes.front().Low ||
        Writes.back().High <= Low)
      return;
    for (size_t At = firstEndingAfter(Low);
         At < Writes.size() && Writes[At].Low < High && !HasConflict; ++At)
      HasConflict = Iteration < 0 || Writes[At].Iteration != Iteration;
  }

  bool isFreeOfConflict() {
    seal();
    return !HasConflict;
  }

private:
  struct Span {
    long Low;
    long High;
    long Iteration;
  };

  /// Sorts the writes and joins those that overlap.
  void seal() {
    if (IsSealed || Writes.empty())
      return;
    IsSealed = true;
    if (!std::ranges::is_sorted(Writes, {}, &Span::Low))
      std::ranges::sort(Writes, {}, &Span::Low);
    size_t Last = 0;
    for (size_t At = 1; At < Writes.size(); ++At) {
      const Span Next = Writes[At];
      if (Next.Low >= Writes[Last].High) {
        Writes[++Last] = Next;
        continue;
      }
      HasConflict |=
          Next.Iteration < 0 || Next.Iteration != Writes[Last].Iteration;
      Writes[Last].High = std::max(Writes[Last].High, Next.High);
    }
    Writes.resize(Last + 1);
  }

  size_t firstEndingAfter(long Address) {
    // Rows are mostly read in the order of their addresses.
    for (size_t At = Finger; At < std::min(Finger + 2, Writes.size()); ++At)
      if (Writes[At].High > Address && At > 0 && Writes[At - 1].High <= Address)
        return Finger = At;
    return Finger = std::ranges::upper_bound(Writes, Address, {}, &Span::High) -
                    Writes.begin();
  }

  std::vector<Span> Writes;
  size_t Finger = 0;
  bool IsSealed = false;
  bool HasConflict = false;
};

} // namespace

void *acccc_spans_open() { return std::make_unique<Spans>().release(); }

void acccc_spans_write(void *Opened, long Low, long High, long Iteration) {
  if (Low < High)
    static_cast<Spans *>(Opened)->write(Low, High, Iteration);
}

void acccc_spans_read(void *Opened, long Low, long High, long Iteration) {
  if (Low < High)
    static_cast<Spans *>(Opened)->read(Low, High, Iteration);
}

bool acccc_spans_close(void *Opened) {
  const std::unique_ptr<Spans> Noted(static_cast<Spans *>(Opened));
  return Noted->isFreeOfConflict();
}

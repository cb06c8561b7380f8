#ifndef ACCCC_RUNTIME_PROFILE_RECORD_TIMELINE_H
#define ACCCC_RUNTIME_PROFILE_RECORD_TIMELINE_H

#include "profile/record/Recording.h"

#include <atomic>
#include <memory>

namespace acccc::runtime {

/// How many more spans all timelines may hold. It is negative once one is lost.
using SpanBudget = std::atomic<std::int64_t>;

/// One thread at a time adds to it, and any other may read it meanwhile.
class Timeline {
public:
  explicit Timeline(SpanBudget &Budget) : Budget(Budget) {}

  /// Gives false if there is no room.
  bool add(const TimeSpan &New) {
    if (Used == Last->Room && !grow())
      return false;
    Last->Spans[Used] = New;
    Last->Count.store(++Used, std::memory_order_release);
    return true;
  }
  std::vector<TimeSpan> all() const;

private:
  struct Chunk {
    std::size_t Room = 0;
    std::unique_ptr<TimeSpan[]> Spans;
    std::atomic<std::size_t> Count = 0;
    /// Never freed.
    std::atomic<Chunk *> Next = nullptr;
  };
  bool grow();

  SpanBudget &Budget;
  Chunk First;
  Chunk *Last = &First;
  std::size_t Used = 0;
};

/// Makes Spans fit a Track. Unless they may nest, each starts no earlier than
/// the one before it ends.
void arrangeSpans(std::vector<TimeSpan> &Spans, bool MayNest);

} // namespace acccc::runtime

#endif

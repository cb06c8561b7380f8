#ifndef ACCCC_RUNTIME_TASKS_DEVICES_CACHE_H
#define ACCCC_RUNTIME_TASKS_DEVICES_CACHE_H

#include "data/Context.h"
#include "tasks/devices/Coherence.h"
#include "tasks/devices/Spans.h"

namespace acccc::runtime::tasks {

/// The buffers of one device. When it is full, the one that was used longest
/// ago goes.
class Cache {
public:
  /// It allocates from On's pool, as regions do.
  Cache(Place Home, Context &On, Coherence &Data, const Options &Asked)
      : Home(Home), On(On), Data(Data), Asked(Asked) {}

  enum Answer : std::uint8_t { Granted, Later, Never };
  /// Finds a buffer for each span. `Later` means once some step has ended.
  Answer reserve(std::span<const Span> Spans, const acccc_task_site &For,
                 std::vector<BufferPointer> &Out);
  /// Ends a reservation.
  void release(std::span<const BufferPointer> Taken);
  /// Gives up the buffers that hold nothing.
  void sweep();

  /// For a region that has run out of memory: evicts about so much, and keeps
  /// less from then on. Gives false if there was nothing to give.
  bool shrink(std::size_t Bytes);
  /// Whether the buffers that it has dropped are free.
  bool isSettled() const { return HeldBytes == LiveBytes; }

  /// Says why the answer was `Never`.
  std::string shortage(std::span<const Span> Spans);

private:
  using ByAddress = std::multimap<Address, BufferPointer>;

  std::size_t budget();
  BufferPointer find(const Span &S);
  BufferPointer allocate(Range Host, const Item &Named,
                         const acccc_task_site &For);
  void take(const BufferPointer &Chosen);
  bool evictOldest(const acccc_task_site &For);
  void drop(Buffer &Old);
  Answer tryToReserve(std::span<const Span> Spans, const acccc_task_site &For,
                      bool IsFrugal, std::vector<BufferPointer> &Out);

  const Place Home;
  Context &On;
  Coherence &Data;
  const Options &Asked;

  ByAddress Buffers;
  std::map<std::uint64_t, Buffer *> ByLastUse;
  std::uint64_t Uses = 0;
  /// The bytes of Buffers, and of those and the dropped ones that steps hold.
  std::size_t LiveBytes = 0;
  std::size_t HeldBytes = 0;
  /// Those of the buffers that have users.
  std::size_t UsedBytes = 0;
  /// Learnt when it is first needed, and anew after the cache was empty.
  std::optional<std::size_t> Budget;
};

} // namespace acccc::runtime::tasks

#endif

#include "devices/sim/Memory.h"

#include "devices/sim/Serving.h"
#include "devices/sim/Turn.h"
#include "profile/Messages.h"

#include <algorithm>
#include <optional>
#include <sys/mman.h>

namespace acccc::runtime::sim {
namespace {

constexpr std::size_t Alignment = 256;
constexpr std::size_t PageBytes = 4096;
/// Between allocations, so that an overrun lands in none.
constexpr std::size_t GapBytes = PageBytes;

std::size_t roundUp(std::size_t Value, std::size_t Unit) {
  return (Value + Unit - 1) / Unit * Unit;
}

/// Negative where the processor has none.
int protectionKey() {
  static const int Key = pkey_alloc(0, PKEY_DISABLE_ACCESS);
  return Key;
}

void setRights(unsigned Rights) {
  if (protectionKey() >= 0)
    pkey_set(protectionKey(), Rights);
}

} // namespace

void poison(std::uintptr_t Start, std::size_t Bytes) {
  const std::uintptr_t End = Start + Bytes;
  const auto PoisonOne = [](std::uintptr_t At) {
    *reinterpret_cast<std::uint8_t *>(At) = std::uint8_t(Poison >> At % 8 * 8);
  };
  for (; Start < End && Start % 8; ++Start)
    PoisonOne(Start);
  std::fill_n(reinterpret_cast<std::uint64_t *>(Start), (End - Start) / 8,
              Poison);
  for (Start += (End - Start) / 8 * 8; Start < End; ++Start)
    PoisonOne(Start);
}

void *reservePages(std::size_t Bytes, std::uintptr_t Hint) {
  void *Pages =
      mmap(reinterpret_cast<void *>(Hint), Bytes, PROT_READ | PROT_WRITE,
           MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  return Pages == MAP_FAILED ? nullptr : Pages;
}

HostSide::HostSide() { setRights(PKEY_DISABLE_ACCESS); }
HostSide::~HostSide() { setRights(0); }

DeviceSide::DeviceSide() { setRights(0); }
DeviceSide::~DeviceSide() { setRights(PKEY_DISABLE_ACCESS); }

Status Memory::reserve(std::size_t Bytes) {
  constexpr std::size_t RoomForGaps = std::size_t(1) << 30;
  const std::size_t Span = roundUp(2 * Bytes, PageBytes) + RoomForGaps;
  void *Pages = reservePages(Span, nextMemoryAddress());
  if (nextMemoryAddress())
    nextMemoryAddress() += Span;
  void *Bits = reservePages(Bitmap::storageFor(Span));
  if (!Pages || !Bits)
    return {format("there is no address space for a simulated device of %zu "
                   "bytes; set ACCCC_SIM_MEMORY to less",
                   Bytes)};
  if (protectionKey() >= 0)
    pkey_mprotect(Pages, Span, PROT_READ | PROT_WRITE, protectionKey());
  Capacity = Bytes;
  InUse = {reinterpret_cast<std::uintptr_t>(Pages), Span,
           static_cast<std::uint8_t *>(Bits)};
  Cursor = InUse.Start + GapBytes;
  return {};
}

DeviceAddress Memory::findRoom(DeviceAddress From, std::size_t Bytes) const {
  for (auto Next = Allocations.lower_bound(From);
       Next != Allocations.end() && From + Bytes + GapBytes > Next->first;
       ++Next)
    From = Next->first + roundUp(Next->second, Alignment) + GapBytes;
  return InUse.covers(From + Bytes + GapBytes) ? From : 0;
}

Status Memory::allocate(std::size_t Bytes, DeviceAddress &Out) {
  Bytes = std::max<std::size_t>(Bytes, 1);
  const std::size_t Rounded = roundUp(Bytes, Alignment);
  Out = 0;
  if (Bytes <= freeBytes() && Rounded <= freeBytes()) {
    Out = findRoom(Cursor, Rounded);
    if (!Out)
      Out = findRoom(InUse.Start + GapBytes, Rounded);
  }
  if (!Out)
    return {format("the simulated device is out of memory: %zu of %zu bytes "
                   "are free",
                   freeBytes(), Capacity),
            true};
  Cursor = Out + Rounded + GapBytes;
  Allocated += Rounded;
  Allocations[Out] = Bytes;
  Untouched.insert(Out);
  return {};
}

std::size_t Memory::release(DeviceAddress Start) {
  const auto Found = Allocations.extract(Start);
  if (!Found)
    return 0;
  const std::size_t Bytes = Found.mapped();
  Allocated -= roundUp(Bytes, Alignment);
  Untouched.erase(Start);
  InUse.assign(Start, roundUp(Bytes, Alignment), false);
  // The gaps keep other allocations off these pages.
  const std::uintptr_t Page = Start / PageBytes * PageBytes;
  madvise(reinterpret_cast<void *>(Page), Start + Bytes - Page, MADV_DONTNEED);
  return Bytes;
}

void Memory::expectMark(DeviceAddress Start, std::size_t Bytes, bool IsInUse) {
  auto Found = Untouched.upper_bound(Start);
  if (Found == Untouched.begin())
    return;
  const std::size_t Whole = Allocations[*--Found];
  if (Start < *Found + Whole && (IsInUse || Bytes >= Whole))
    Untouched.erase(Found);
}

void Memory::mark(DeviceAddress Start, std::size_t Bytes, bool IsInUse) {
  if (!owns(Start) || !owns(Start + Bytes))
    return;
  inUse();
  InUse.assign(Start, Bytes, IsInUse);
  if (!IsInUse)
    return;
  std::optional<Pause> Writing;
  if (Bytes > PageBytes)
    Writing.emplace();
  poison(Start, Bytes);
}

const Bitmap &Memory::inUse() {
  for (const DeviceAddress Start : Untouched) {
    InUse.assign(Start, Allocations[Start], true);
    poison(Start, Allocations[Start]);
  }
  Untouched.clear();
  return InUse;
}

void Memory::expose(std::uintptr_t Start, std::size_t Bytes) {
  const std::scoped_lock Held(ExposedLock);
  Exposed[Start] = Bytes;
}

void Memory::hide(std::uintptr_t Start) {
  const std::scoped_lock Held(ExposedLock);
  Exposed.erase(Start);
}

bool Memory::isExposed(std::uintptr_t Start, std::size_t Bytes) const {
  const std::scoped_lock Held(ExposedLock);
  auto Found = Exposed.upper_bound(Start);
  if (Found == Exposed.begin())
    return false;
  const std::size_t Offset = Start - (--Found)->first;
  return Offset <= Found->second && Bytes <= Found->second - Offset;
}

std::string Memory::describe(std::uintptr_t Start, std::size_t Bytes) const {
  constexpr std::uintptr_t Near = 1 << 20;
  if (Start < Near)
    return "outside device memory: the pointer is null";
  if (Start - Poison + Near < 2 * Near)
    return "outside device memory: the pointer was never written";
  if (!owns(Start))
    return "outside device memory";
  if (const std::size_t Good = InUse.runLength(Start, Bytes))
    return format("outside device memory: it runs %zu bytes past the end of "
                  "an allocation",
                  Bytes - Good);
  for (std::size_t Away = 1; Away <= GapBytes / 2; ++Away) {
    if (InUse.hasFew(Start - Away, 1))
      return format("outside device memory: %zu bytes after an allocation",
                    Away - 1);
    if (InUse.hasFew(Start + Away, 1))
      return format("outside device memory: %zu bytes before an allocation",
                    Away);
  }
  return "outside device memory: it was freed, or never allocated";
}

} // namespace acccc::runtime::sim

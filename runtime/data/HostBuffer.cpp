#include "data/HostBuffer.h"

#include "cores/HugePages.h"
#include "profile/Messages.h"

#include <cstdlib>
#include <cstring>
#include <sys/mman.h>

namespace acccc::runtime {
namespace {

constexpr std::size_t CacheLine = 64;

std::size_t bytesFor(Range Covered) { return Covered.size() + CacheLine; }
bool isLarge(Range Covered) { return Covered.size() >= 1 << 20; }

#ifdef __x86_64__
/// With masked stores of bytes, this loop keeps up with the bus.
__attribute__((target("avx512bw"))) void storeMasked(std::byte *Host,
                                                     std::byte *Old,
                                                     const std::byte *New,
                                                     std::size_t Bytes) {
#pragma omp simd
  for (std::size_t At = 0; At < Bytes; ++At)
    if (Old[At] != New[At])
      Host[At] = Old[At] = New[At];
}
#endif

} // namespace

HostBuffer::HostBuffer(Range Covered, const Label &What) : Covered(Covered) {
  Start = isLarge(Covered)
              ? mmap(nullptr, bytesFor(Covered), PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0)
              : std::calloc(bytesFor(Covered), 1);
  if (!Start || Start == MAP_FAILED)
    fail(What.Where,
         format("out of host memory: a copy of '%s' needs %zu bytes", What.Name,
                Covered.size()));
  Shift = (addressOf(Start) - Covered.Low + CacheLine - 1) & -CacheLine;
}

void HostBuffer::expectFilling(Range Part) const {
  constexpr std::size_t HugePage = 2 << 20;
  const Range Inside = {(Part.Low + Shift + HugePage - 1) & -HugePage,
                        (Part.High + Shift) & -HugePage};
  if (!Inside.empty() && Covered.size() >= leastHugeBuffer())
    madvise(bytesAt(Inside.Low), Inside.size(), MADV_HUGEPAGE);
}

HostBuffer::~HostBuffer() {
  if (isLarge(Covered))
    munmap(Start, bytesFor(Covered));
  else
    std::free(Start);
}

void storeChanges(std::byte *Host, std::byte *Old, const std::byte *New,
                  std::size_t Bytes) {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx512bw"))
    return storeMasked(Host, Old, New, Bytes);
#endif
  constexpr std::size_t Step = 64;
  for (std::size_t Low = 0; Low < Bytes; Low += Step) {
    const std::size_t High = std::min(Bytes, Low + Step);
    if (std::memcmp(Old + Low, New + Low, High - Low) == 0)
      continue;
    for (std::size_t At = Low; At < High; ++At) {
      // The spare byte takes the other stores, which saves a branch that no
      // processor could predict.
      std::byte Spare;
      *(Old[At] != New[At] ? Host + At : &Spare) = New[At];
    }
    std::memcpy(Old + Low, New + Low, High - Low);
  }
}

bool isMapped(Range Bytes) {
  const auto IsReadable = [](Address At) {
    return acccc_is_readable(long(At), long(At + 1));
  };
  // An old Linux finds nothing readable.
  return Bytes.empty() ||
         (IsReadable(Bytes.Low) && IsReadable(Bytes.High - 1)) ||
         !IsReadable(addressOf(&Bytes));
}

} // namespace acccc::runtime

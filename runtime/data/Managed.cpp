#include "data/Managed.h"

#include <acccc/managed.h>

#include <array>
#include <atomic>
#include <bit>
#include <cerrno>
#include <cstdlib>
#include <dlfcn.h>
#include <sys/mman.h>

// glibc's allocator, under the names that nothing replaces.
extern "C" {
void *libraryMalloc(std::size_t) __asm__("__libc_malloc");
void *libraryCalloc(std::size_t, std::size_t) __asm__("__libc_calloc");
void *libraryRealloc(void *, std::size_t) __asm__("__libc_realloc");
void *libraryMemalign(std::size_t, std::size_t) __asm__("__libc_memalign");
void libraryFree(void *) __asm__("__libc_free");
}

namespace acccc::runtime {
namespace {

/// A bit for each address at which a block may start. It serves malloc, so it
/// takes no lock, allocates by mmap, and needs no constructor.
class BlockStarts {
public:
  void *add(void *Block) {
    const Address At = addressOf(Block);
    if (Leaf *Part = Block ? leafOf(At, true) : nullptr) {
      Part->wordOf(At).fetch_or(bitOf(At), std::memory_order_relaxed);
      if (!Part->wasUsed(At))
        Part->wasUsed(At) = true;
    }
    return Block;
  }
  void remove(void *Block) {
    const Address At = addressOf(Block);
    if (Leaf *Part = leafOf(At, false))
      Part->wordOf(At).fetch_and(~bitOf(At), std::memory_order_relaxed);
  }
  bool contains(Address At) {
    Leaf *Part = At % Grain == 0 ? leafOf(At, false) : nullptr;
    return Part && (Part->wordOf(At) & bitOf(At)) != 0;
  }

  /// The highest that is at most At, or 0.
  Address lastUpTo(Address At) {
    // No block is larger.
    constexpr Address Reach = 1UL << 41;
    const Address Lowest = At - std::min(At, Reach);
    for (std::uint64_t Mask = (bitOf(At) * 2) - 1; At >= Lowest && At < Limit;
         Mask = ~0UL) {
      Leaf *Part = leafOf(At, false);
      Address Span = Part ? GroupSpan : LeafSpan;
      if (Part && Part->wasUsed(At)) {
        Span = WordSpan;
        if (const std::uint64_t Set = Part->wordOf(At) & Mask)
          return (At & -Span) + ((std::bit_width(Set) - 1) * Grain);
      }
      At = (At & -Span) - 1;
    }
    return 0;
  }

private:
  static constexpr Address Grain = 16;
  static constexpr Address WordSpan = Grain * 64;
  static constexpr Address GroupSpan = 1UL << 20;
  static constexpr Address LeafSpan = 1UL << 30;
  static constexpr Address Limit = 1UL << 47;

  struct Leaf {
    std::array<std::atomic<bool>, LeafSpan / GroupSpan> Groups;
    std::array<std::atomic<std::uint64_t>, LeafSpan / WordSpan> Words;

    std::atomic<bool> &wasUsed(Address At) {
      return Groups[At % LeafSpan / GroupSpan];
    }
    std::atomic<std::uint64_t> &wordOf(Address At) {
      return Words[At % LeafSpan / WordSpan];
    }
  };

  static std::uint64_t bitOf(Address At) {
    return 1UL << (At % WordSpan / Grain);
  }

  Leaf *leafOf(Address At, bool Creates) {
    if (At >= Limit)
      return nullptr;
    std::atomic<Leaf *> &Slot = Leaves[At / LeafSpan];
    Leaf *Known = Slot;
    if (Known || !Creates)
      return Known;
    void *New = mmap(nullptr, sizeof(Leaf), PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (New != MAP_FAILED &&
        !Slot.compare_exchange_strong(Known, static_cast<Leaf *>(New)))
      munmap(New, sizeof(Leaf));
    return Slot;
  }

  std::array<std::atomic<Leaf *>, Limit / LeafSpan> Leaves = {};
};

struct SharedMemory {
  std::atomic<int> Extent = 0;
  BlockStarts Starts;
};

SharedMemory &shared() {
  static constinit SharedMemory Only;
  return Only;
}

Range blockFrom(Address Start) {
  return {Start, Start + acccc_heap_usable_size(bytesAt(Start))};
}

} // namespace

bool sharesMemory() { return shared().Extent != 0; }

bool isShared(Address At) {
  return shared().Extent == acccc_shares_everything ||
         !heapBlockAround(At).empty();
}

Range heapBlockAround(Address At) {
  const Address Start = sharesMemory() ? shared().Starts.lastUpTo(At) : 0;
  const Range Block = Start ? blockFrom(Start) : Range();
  return Block.contains(At) ? Block : Range();
}

Range heapBlockAt(Address Start) {
  return sharesMemory() && shared().Starts.contains(Start) ? blockFrom(Start)
                                                           : Range();
}

} // namespace acccc::runtime

using namespace acccc::runtime;

void acccc_share_memory(int Extent) {
  if (shared().Extent >= Extent)
    return;
  void *volatile Probe = std::malloc(1);
  // Then no memory can be told from the heap. Sharing more is always right.
  if (!shared().Starts.contains(addressOf(Probe)))
    Extent = acccc_shares_everything;
  std::free(Probe);
  shared().Extent = Extent;
}

void *acccc_heap_malloc(unsigned long Bytes) {
  return shared().Starts.add(libraryMalloc(Bytes));
}

void *acccc_heap_calloc(unsigned long Count, unsigned long Bytes) {
  return shared().Starts.add(libraryCalloc(Count, Bytes));
}

void *acccc_heap_realloc(void *Block, unsigned long Bytes) {
  // Once it has moved, its address may be another thread's.
  shared().Starts.remove(Block);
  void *Moved = libraryRealloc(Block, Bytes);
  shared().Starts.add(Moved || Bytes == 0 ? Moved : Block);
  return Moved;
}

void *acccc_heap_memalign(unsigned long Alignment, unsigned long Bytes) {
  return shared().Starts.add(libraryMemalign(Alignment, Bytes));
}

int acccc_heap_posix_memalign(void **Block, unsigned long Alignment,
                              unsigned long Bytes) {
  if (Alignment < sizeof(void *) || !std::has_single_bit(Alignment))
    return EINVAL;
  void *New = acccc_heap_memalign(Alignment, Bytes);
  if (!New)
    return ENOMEM;
  *Block = New;
  return 0;
}

void acccc_heap_free(void *Block) {
  shared().Starts.remove(Block);
  libraryFree(Block);
}

unsigned long acccc_heap_usable_size(void *Block) {
  static const auto Library = reinterpret_cast<std::size_t (*)(void *)>(dlsym(
      dlopen("libc.so.6", RTLD_LAZY | RTLD_NOLOAD), "malloc_usable_size"));
  return Library(Block);
}

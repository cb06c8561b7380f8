// The scratch memory of generated code.
#include "cores/HugePages.h"

#include <acccc/aligned.h>
#include <acccc/generated.h>

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <malloc.h>
#include <pthread.h>
#include <vector>

// Null unless the program has AddressSanitizer.
extern "C" [[gnu::weak]] void addressSanitizer() __asm__("__asan_init");

namespace {

/// Smaller blocks come cheaply from malloc. Larger ones it gives back to the
/// system, and each use would fault their pages in again.
constexpr std::size_t LeastKept = 64 << 10;

/// The blocks that one thread has released, the latest last.
class Shelf {
public:
  Shelf() = default;
  Shelf(const Shelf &) = delete;
  Shelf &operator=(const Shelf &) = delete;
  ~Shelf() {
    for (const Block &Each : Blocks)
      std::free(Each.Address);
  }

  /// The smallest block that will do, or null.
  void *take(std::size_t Bytes) {
    auto Best = Blocks.end();
    for (auto At = Blocks.begin(); At != Blocks.end(); ++At)
      if (At->Bytes >= Bytes &&
          (Best == Blocks.end() || At->Bytes <= Best->Bytes))
        Best = At;
    if (Best == Blocks.end())
      return nullptr;
    void *Address = Best->Address;
    remove(Best);
    return Address;
  }

  void keep(void *Address, std::size_t Bytes) {
    if (Bytes > MostBytes)
      return std::free(Address);
    while (Blocks.size() == MostBlocks || Total + Bytes > MostBytes) {
      std::free(Blocks.front().Address);
      remove(Blocks.begin());
    }
    Blocks.push_back({.Address = Address, .Bytes = Bytes});
    Total += Bytes;
  }

private:
  static constexpr std::size_t MostBlocks = 8;
  static constexpr std::size_t MostBytes = 64 << 20;

  struct Block {
    void *Address;
    std::size_t Bytes;
  };

  void remove(std::vector<Block>::iterator At) {
    Total -= At->Bytes;
    Blocks.erase(At);
  }

  std::vector<Block> Blocks;
  std::size_t Total = 0;
};

/// Unlike a thread_local object, it still works while the program exits.
Shelf &ownShelf() {
  static const pthread_key_t Key = [] {
    pthread_key_t Made = 0;
    pthread_key_create(&Made, [](void *S) { delete static_cast<Shelf *>(S); });
    return Made;
  }();
  if (!pthread_getspecific(Key))
    pthread_setspecific(Key, new Shelf);
  return *static_cast<Shelf *>(pthread_getspecific(Key));
}

} // namespace

std::size_t acccc::runtime::leastHugeBuffer() {
  // A block for the second cache gains too: on small pages, its lines fall
  // unevenly on the cache's sets.
  constexpr std::size_t Default = 256 << 10;
  return acccc_huge_pages_from(Default);
}

void *acccc_allocate(long Bytes) {
  constexpr std::size_t CacheLine = 64;
  const std::size_t Size = std::max(Bytes, 1L);
  // The sanitizer is to see each block's true ends.
  const std::size_t LeastHuge =
      addressSanitizer ? SIZE_MAX : acccc::runtime::leastHugeBuffer();
  void *Address =
      Size >= std::min(LeastKept, LeastHuge) ? ownShelf().take(Size) : nullptr;
  if (!Address)
    Address = acccc_aligned_block(Size, CacheLine, LeastHuge);
  if (!Address) {
    std::fprintf(stderr,
                 "acccc: error: no memory for a private array of %ld bytes\n",
                 Bytes);
    std::abort();
  }
  return Address;
}

void acccc_release(void *Pointer) {
  void *Address = *static_cast<void **>(Pointer);
  const std::size_t Bytes = addressSanitizer ? 0 : malloc_usable_size(Address);
  if (Bytes >= LeastKept)
    ownShelf().keep(Address, Bytes);
  else
    std::free(Address);
}

#include <acccc/generated.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>

void *acccc_allocate(long Bytes) {
  constexpr size_t CacheLine = 64;
  void *Address = nullptr;
  if (posix_memalign(&Address, CacheLine, std::max(Bytes, 1L)) != 0) {
    std::fprintf(stderr,
                 "acccc: error: no memory for a private array of %ld bytes\n",
                 Bytes);
    std::abort();
  }
  return Address;
}

void acccc_release(void *Pointer) { std::free(*static_cast<void **>(Pointer)); }

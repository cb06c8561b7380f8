#include "devices/sim/Fibers.h"

#include "devices/sim/Memory.h"

#include <sys/mman.h>

namespace acccc::runtime::sim {

std::uintptr_t Stacks::take() {
  if (!Free.empty()) {
    const std::uintptr_t Top = Free.back();
    Free.pop_back();
    return Top;
  }
  constexpr std::size_t PageBytes = 4096;
  constexpr std::size_t Total = PageBytes + Bytes;
  void *Pages = reservePages(Total);
  if (!Pages || mprotect(Pages, PageBytes, PROT_NONE) != 0)
    return 0;
  // Tops at one offset in their pages would compete for a few cache sets.
  const std::size_t Skew = All.size() * 320 % (PageBytes - 1024);
  return All.emplace_back(reinterpret_cast<std::uintptr_t>(Pages) + Total -
                          Skew);
}

} // namespace acccc::runtime::sim

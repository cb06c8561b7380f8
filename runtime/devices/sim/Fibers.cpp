#include "devices/sim/Fibers.h"

#include "devices/sim/Memory.h"

#include <sys/mman.h>

// swapcontext makes a system call, which costs more than most threads run.
#define SUSPEND_INTO_FIRST_ARGUMENT                                            \
  "push %rbp; push %rbx; push %r12; push %r13; push %r14; push %r15\n"         \
  "mov %rsp, (%rdi)\n"

namespace acccc::runtime::sim {

__attribute__((naked)) void switchContext(Context *, Context) {
  asm(SUSPEND_INTO_FIRST_ARGUMENT
      "mov %rsi, %rsp\n"
      "pop %r15; pop %r14; pop %r13; pop %r12; pop %rbx; pop %rbp\n"
      "ret");
}

// The null return address ends a debugger's backtrace.
__attribute__((naked)) void startContext(Context *, std::uintptr_t,
                                         void (*)(void *), void *) {
  asm(SUSPEND_INTO_FIRST_ARGUMENT "mov %rsi, %rsp\n"
                                  "mov %rcx, %rdi\n"
                                  "push $0\n"
                                  "jmp *%rdx");
}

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

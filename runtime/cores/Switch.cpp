#include "cores/Switch.h"

// swapcontext makes a system call, which costs more than most threads run.
#define SUSPEND_INTO_FIRST_ARGUMENT                                            \
  "push %rbp; push %rbx; push %r12; push %r13; push %r14; push %r15\n"         \
  "mov %rsp, (%rdi)\n"

namespace acccc::runtime {

__attribute__((naked)) void switchContext(void **, void *) {
  asm(SUSPEND_INTO_FIRST_ARGUMENT
      "mov %rsi, %rsp\n"
      "pop %r15; pop %r14; pop %r13; pop %r12; pop %rbx; pop %rbp\n"
      "ret");
}

// The null return address ends a debugger's backtrace.
__attribute__((naked)) void startContext(void **, std::uintptr_t,
                                         void (*)(void *), void *) {
  asm(SUSPEND_INTO_FIRST_ARGUMENT "mov %rsi, %rsp\n"
                                  "mov %rcx, %rdi\n"
                                  "push $0\n"
                                  "jmp *%rdx");
}

} // namespace acccc::runtime

#include "devices/sim/Faults.h"

#include "devices/HostCall.h"
#include "devices/sim/Simulator.h"
#include "profile/Messages.h"

#include <cstdio>
#include <ucontext.h>
#include <unistd.h>

namespace acccc::runtime::sim {
namespace {

// The signal comes from the kernel's own instruction, so no lock of the C
// library is held.
[[noreturn]] void reportInKernel(int Signal, const ucontext_t &Registers) {
  const auto *Instruction =
      reinterpret_cast<const void *>(Registers.uc_mcontext.gregs[REG_RIP]);
  const std::string Message = Executor::running()->threads().describeFailure(
      Instruction, Signal == SIGFPE
                       ? "an integer division by zero, or one that overflows"
                       : "the thread overran its 512 KiB of local memory, or "
                         "used a bad address");
  fail(Message);
}

void reportInHostCode(const void *Address) {
  constexpr const char *Complaint =
      "host code used the device address %p; only kernels and copies may";
  if (const HostCall *Task = HostCall::running())
    fail(describeTask(Task->Where, Task->Label) + ": " +
         format(Complaint, Address));
  dprintf(STDERR_FILENO, "acccc: error: %s\n",
          format(Complaint, Address).c_str());
}

} // namespace

void FaultReporter::handle(int Signal, siginfo_t *Info, void *Registers) {
  if (Executor::running())
    reportInKernel(Signal, *static_cast<ucontext_t *>(Registers));
  Simulator &Self = simulator();
  const struct sigaction &Earlier = Signal == SIGFPE
                                        ? Self.Faults.EarlierForArithmetic
                                        : Self.Faults.EarlierForAccess;
  if (Signal == SIGSEGV &&
      Self.ownerOf(reinterpret_cast<std::uintptr_t>(Info->si_addr)))
    reportInHostCode(Info->si_addr);
  if (Earlier.sa_handler == SIG_DFL || Earlier.sa_handler == SIG_IGN) {
    sigaction(Signal, &Earlier, nullptr);
    raise(Signal);
  } else if (Earlier.sa_flags & SA_SIGINFO) {
    Earlier.sa_sigaction(Signal, Info, Registers);
  } else {
    Earlier.sa_handler(Signal);
  }
}

void FaultReporter::install() {
  struct sigaction Action{};
  Action.sa_sigaction = handle;
  Action.sa_flags = SA_SIGINFO | SA_ONSTACK;
  sigaction(SIGSEGV, &Action, &EarlierForAccess);
  sigaction(SIGFPE, &Action, &EarlierForArithmetic);
}

void catchStackOverflow() {
  thread_local const bool HasStack = [] {
    constexpr std::size_t Bytes = std::size_t(256) * 1024;
    stack_t Stack{};
    if (sigaltstack(nullptr, &Stack) == 0 && !(Stack.ss_flags & SS_DISABLE))
      return true;
    Stack = {.ss_sp = reservePages(Bytes), .ss_size = Bytes};
    return Stack.ss_sp && sigaltstack(&Stack, nullptr) == 0;
  }();
  static_cast<void>(HasStack);
}

} // namespace acccc::runtime::sim

#include "devices/remote/guards/Guards.h"

#include "devices/remote/guards/Fence.h"
#include "devices/remote/guards/Globals.h"
#include "devices/remote/guards/Image.h"
#include "devices/remote/guards/Strays.h"
#include "devices/sim/Executor.h"
#include "devices/sim/Faults.h"
#include "profile/Messages.h"

#include <csignal>
#include <cstring>
#include <unistd.h>

namespace acccc::runtime::remote::guards {
namespace {

constexpr int Signals[] = {SIGSEGV, SIGTRAP, SIGBUS, SIGFPE, SIGILL, SIGABRT};

struct Watch {
  Stop OnFault;
  std::once_flag Armed;
  std::vector<Global> Globals;
  Fence AroundGlobals;
  Strays Pointers;
  std::array<struct sigaction, NSIG> Earlier{};
  /// Keeps one body from using the moment in which another has the fence open.
  std::mutex OneBody;

  /// A thread that a body starts, or a copy that it queues, has no task.
  std::mutex LatestLock;
  std::string LatestTask;
};

/// Never destroyed, since a fault may come during exit.
Watch &watch() {
  static Watch &Only = *new Watch;
  return Only;
}

[[noreturn]] void stop(const std::string &Cause) {
  Watch &Self = watch();
  std::string Message;
  if (const HostCall *Call = HostCall::running()) {
    Message = describeTask(Call->Where, Call->Label) + ": host code";
  } else {
    const std::lock_guard Held(Self.LatestLock);
    Message = Self.LatestTask + ", or one before it: work begun by host code";
  }
  Message += " on a server " + Cause;
  Self.OnFault(Message);
  fail(Message);
}

[[noreturn]] void stopForGlobal(const Global &Used, const ucontext_t &Thread) {
  // The program's own allocator may need its globals from here on.
  watch().AroundGlobals.remove();
  constexpr greg_t ByWrite = 2;
  const char *Verb =
      Thread.uc_mcontext.gregs[REG_ERR] & ByWrite ? "writes" : "reads";
  if (Used.Name.empty())
    stop(format("%s what may be a mutable global, of which the server has only "
                "its own copy; to tell, it needs a program that is not "
                "stripped of its symbols",
                Verb));
  stop(format("%s the mutable global '%s', of which the server has only its "
              "own copy; give the task the value as an argument, or make it a "
              "compile-time constant",
              Verb, Used.Name.c_str()));
}

/// Gives false if the fault is not the fence's.
bool passFence(Address At, ucontext_t &Thread) {
  const Watch &Self = watch();
  if (!Self.AroundGlobals.covers(At))
    return false;
  for (const Global &Each : Self.Globals)
    if (Each.Bytes.contains(At))
      stopForGlobal(Each, Thread);
  Self.AroundGlobals.beginStep(Thread);
  return true;
}

void stopIfHostCode(int Signal, const siginfo_t &Info) {
  if (Signal == SIGSEGV)
    if (const std::string Stray =
            watch().Pointers.describe(addressOf(Info.si_addr));
        !Stray.empty())
      stop("followed a pointer: " + Stray);
  if (!HostCall::running())
    return;
  if (Signal != SIGSEGV)
    stop(format("ended with signal %d (%s)", Signal, strsignal(Signal)));
  stop(format("followed the address %p, where it has no host memory; it may be "
              "the device's, or a pointer of the client's within a structure",
              Info.si_addr));
}

void passOn(int Signal, siginfo_t *Info, void *Thread) {
  const struct sigaction &Earlier = watch().Earlier[Signal];
  if (Earlier.sa_handler == SIG_DFL || Earlier.sa_handler == SIG_IGN) {
    std::signal(Signal, SIG_DFL);
    std::raise(Signal);
    return;
  }
  // On this processor, a handler that takes one argument may be given three.
  Earlier.sa_sigaction(Signal, Info, Thread);
}

void handle(int Signal, siginfo_t *Info, void *Registers) {
  auto &Thread = *static_cast<ucontext_t *>(Registers);
  if (Signal == SIGTRAP && watch().AroundGlobals.endStep(Thread))
    return;
  // A simulated kernel may run on the thread of a body that waits for it.
  if (!sim::Executor::running()) {
    if (Signal == SIGSEGV && passFence(addressOf(Info->si_addr), Thread))
      return;
    stopIfHostCode(Signal, *Info);
  }
  passOn(Signal, Info, Registers);
}

/// Left until the first body: by then the device has installed its own handler,
/// and a server that runs only regions is spared.
void arm() {
  Watch &Self = watch();
  Self.Globals = findGlobals();
  struct sigaction Action{};
  Action.sa_sigaction = handle;
  Action.sa_flags = SA_SIGINFO | SA_ONSTACK;
  for (const int Signal : Signals)
    sigaction(Signal, &Action, &Self.Earlier[Signal]);
  std::vector<Range> Bytes;
  Bytes.reserve(Self.Globals.size());
  for (const Global &Each : Self.Globals)
    Bytes.push_back(Each.Bytes);
  Self.AroundGlobals.raise(Bytes);
}

} // namespace

void start(Stop OnFault) { watch().OnFault = std::move(OnFault); }

void finish() { watch().AroundGlobals.remove(); }

void call(Device &On, HostCall &What, Queue Where,
          std::string_view ClientImage) {
  Watch &Self = watch();
  {
    const std::lock_guard Held(Self.LatestLock);
    Self.LatestTask = describeTask(What.Where, What.Label);
  }
  std::call_once(Self.Armed, arm);
  sim::catchStackOverflow();
  What.Untranslated = [&](Address Pointer, const char *Name) {
    if (On.owns(Pointer))
      return Pointer;
    const std::optional<Address> Own = relocate(Pointer, ClientImage);
    return Own ? *Own : Self.Pointers.disarm(Pointer, Name);
  };
  std::unique_lock Alone(Self.OneBody, std::defer_lock);
  if (Self.AroundGlobals.opensToAll())
    Alone.lock();
  On.call(What, Where);
  What.Untranslated = nullptr;
}

std::string explain(const std::string &Message) {
  const std::string Stray = watch().Pointers.describe(Message);
  return Stray.empty() ? Message : Message + "; " + Stray;
}

} // namespace acccc::runtime::remote::guards

#include "devices/remote/server/LastWords.h"

#include "profile/Messages.h"

#include <csignal>
#include <cstdlib>
#include <cstring>

namespace acccc::runtime::remote {
namespace {

/// How long a client or the launcher gets to end the job.
constexpr std::chrono::seconds Patience(10);

struct Dying {
  Post *Mail = nullptr;
  std::atomic<bool> HasSpoken = false;
};

Dying &dying() {
  static Dying Only;
  return Only;
}

/// If this returns, the server prints the message itself.
void forward(const std::string &Text) {
  Post &Mail = *dying().Mail;
  if (Mail.Line.isOwnThread())
    return;
  // The thread that failed may hold a lock that sending needs.
  alarm(2 * Patience.count());
  if (!dying().HasSpoken.exchange(true))
    Mail.send(currentClient(),
              Failure{format("%s\nacccc: note: on the server on rank %d",
                             Text.c_str(), Mail.Line.Place.Own)});
  std::this_thread::sleep_for(Patience);
}

[[noreturn]] void failFor(const std::string &Cause) {
  if (const HostCall *Call = HostCall::running())
    fail(describeTask(Call->Where, Call->Label) + ": host code on a server " +
         Cause);
  fail("a server " + Cause);
}

} // namespace

void forwardLastWords(Post &Mail) {
  dying().Mail = &Mail;
  failureHook() = forward;
  on_exit([](int Code, void *) { failFor(format("called exit(%d)", Code)); },
          nullptr);
  struct sigaction Action = {.sa_flags = SA_ONSTACK};
  Action.sa_handler = [](int Signal) {
    alarm(2 * Patience.count());
    failFor(format("ended with signal %d (%s)", Signal, strsignal(Signal)));
  };
  for (const int Signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT})
    sigaction(Signal, &Action, nullptr);
}

int &currentClient() {
  thread_local int Rank = 0;
  return Rank;
}

void followClient() {
  std::this_thread::sleep_for(Patience / 2);
  std::_Exit(EXIT_FAILURE);
}

} // namespace acccc::runtime::remote

#include "devices/remote/server/LastWords.h"

#include "devices/remote/server/Library.h"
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
  std::mutex Lock;
  std::list<const Mention *> Unfinished;
};

Dying &dying() {
  static Dying &Only = *new Dying;
  return Only;
}

/// Adds the tasks that may be the cause, unless it names one.
std::string withSuspects(const std::string &Text) {
  const std::scoped_lock Guard(dying().Lock);
  std::string Notes;
  for (const Mention *Each : dying().Unfinished) {
    const std::string Task = describeTask(siteOf(*Each), Each->Name.c_str());
    if (Text.starts_with(Task))
      return Text;
    if (Notes.find(Task) == std::string::npos)
      Notes += "\nacccc: note: " + Task + " had not finished";
  }
  return Text + Notes;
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
                             withSuspects(Text).c_str(), Mail.Line.Place.Own)});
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

std::shared_ptr<void> noteUnfinished(const Mention &Task) {
  const std::scoped_lock Guard(dying().Lock);
  dying().Unfinished.push_back(&Task);
  return {nullptr, [Entry = std::prev(dying().Unfinished.end())](void *) {
            const std::scoped_lock Again(dying().Lock);
            dying().Unfinished.erase(Entry);
          }};
}

void followClient() {
  std::this_thread::sleep_for(Patience / 2);
  std::_Exit(EXIT_FAILURE);
}

} // namespace acccc::runtime::remote

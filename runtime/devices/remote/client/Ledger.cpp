#include "devices/remote/client/Ledger.h"

#include "profile/record/Clock.h"

#include <numeric>

namespace acccc::runtime::remote {
namespace {

constexpr unsigned SerialBits = 42;
/// As on a GPU, the host cannot get ahead without limit.
constexpr Event MostPending = 2048;

} // namespace

Ledger::Account &Ledger::accountOf(Queue Where) {
  Account *&Known = ByQueue[Where];
  if (!Known)
    Known = &Accounts.emplace_back(Where, Accounts.size() << SerialBits);
  return *Known;
}

Ledger::Account &Ledger::accountWith(Event End) {
  return Accounts[End >> SerialBits];
}

void Ledger::ask(Account &Own, const Completion &Done) {
  Own.Asked = Own.Sent;
  const auto Take = [this, &Own, End = Own.Sent, Done](const Answer &Given) {
    std::unique_lock Guard(Lock);
    Own.Passed = std::max(Own.Passed, End);
    if (!Own.Error.failed())
      Own.Error = Given.status();
    const Status Result = Own.Error;
    Guard.unlock();
    Moved.notify_all();
    if (Done)
      Done(Result);
  };
  Mail.send(Server, Report{Mail.expect(Take)}, heading(Own.Where));
}

/// The server reads its clock about halfway through the quickest round trip. If
/// every answer fits one clock for both, they are taken to share it.
std::int64_t Ledger::measureLead() {
  constexpr int Trips = 8;
  Nanoseconds Least = INT64_MIN;
  Nanoseconds Most = INT64_MAX;
  for (int Trip = 0; Trip < Trips; ++Trip) {
    const Later<Answer> Reply;
    const Nanoseconds Asked = steadyNow();
    Mail.send(Server, ReadClock{Mail.expect(Reply)}, heading());
    const Nanoseconds Theirs = Reply.wait().Start;
    Least = std::max(Least, Theirs - steadyNow());
    Most = std::min(Most, Theirs - Asked);
  }
  return Least <= 0 && 0 <= Most ? 0 : std::midpoint(Least, Most);
}

Event Ledger::send(Content Work, Queue Where, const Timer &Timed) {
  Heading Head = heading(Where);
  if (Timed) {
    std::call_once(HasLead, [this] { Lead = measureLead(); });
    Head.Times = Mail.expect([this, Timed](const Answer &Given) {
      Timed(Given.Start - Lead, Given.End - Lead);
    });
  }
  std::unique_lock Guard(Lock);
  Account &Own = accountOf(Where);
  Moved.wait(Guard, [&] { return Own.Sent - Own.Passed < MostPending; });
  Mail.send(Server, std::move(Work), Head);
  if (++Own.Sent - Own.Asked >= MostPending / 4)
    ask(Own);
  return Own.Sent;
}

void Ledger::noteError(Queue Where, const Status &Result) {
  const std::scoped_lock Guard(Lock);
  if (Account &Own = accountOf(Where); !Own.Error.failed())
    Own.Error = Result;
}

void Ledger::order(Queue Where, Event Awaited) {
  std::unique_lock Guard(Lock);
  if (Awaited == 0 || accountWith(Awaited).Passed >= Awaited)
    return;
  const Queue Other = accountWith(Awaited).Where;
  Guard.unlock();
  send(Follow{Other}, Where);
}

bool Ledger::hasPassed(Event Awaited) {
  if (Awaited == 0)
    return true;
  const std::scoped_lock Guard(Lock);
  Account &Own = accountWith(Awaited);
  if (Own.Asked < Awaited)
    ask(Own);
  return Own.Passed >= Awaited;
}

Status Ledger::wait(Event Awaited) {
  if (Awaited == 0)
    return {};
  hasPassed(Awaited);
  std::unique_lock Guard(Lock);
  const Account &Own = accountWith(Awaited);
  Moved.wait(Guard, [&] { return Own.Passed >= Awaited; });
  return Own.Error;
}

void Ledger::whenDone(Queue Where, const Completion &Done) {
  const std::scoped_lock Guard(Lock);
  ask(accountOf(Where), Done);
}

} // namespace acccc::runtime::remote

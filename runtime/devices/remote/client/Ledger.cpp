#include "devices/remote/client/Ledger.h"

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

Event Ledger::send(Content Work, Queue Where) {
  std::unique_lock Guard(Lock);
  Account &Own = accountOf(Where);
  Moved.wait(Guard, [&] { return Own.Sent - Own.Passed < MostPending; });
  Mail.send(Server, std::move(Work), heading(Where));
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

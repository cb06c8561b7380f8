#ifndef ACCCC_RUNTIME_DEVICES_REMOTE_CLIENT_LEDGER_H
#define ACCCC_RUNTIME_DEVICES_REMOTE_CLIENT_LEDGER_H

#include "devices/remote/wire/Post.h"

#include <condition_variable>

namespace acccc::runtime::remote {

/// What has been sent to the queues of one remote device, and how far they are
/// known to have got. A server tells that only when it is asked.
class Ledger {
public:
  Ledger(Post &Mail, int Server, unsigned Device)
      : Mail(Mail), Server(Server), Device(Device) {}

  Heading heading(Queue Where = 0) const {
    return {Mail.Line.Place.Own, Device, Where};
  }

  /// Waits if the queue is far behind. Timed may be empty.
  Event send(Content Work, Queue Where, const Timer &Timed = nullptr);
  /// For the client's part of the work on a queue.
  void noteError(Queue Where, const Status &Result);

  void order(Queue Where, Event Awaited);
  Status wait(Event Awaited);
  bool hasPassed(Event Awaited);
  void whenDone(Queue Where, const Completion &Done);

private:
  /// The counts are events: the account's number, then a serial number.
  struct Account {
    Queue Where;
    Event Sent;
    Event Asked = Sent;
    Event Passed = Sent;
    Status Error;
  };

  /// How far the server's clock is ahead of this process's.
  std::int64_t measureLead();

  // Callers hold the lock.
  Account &accountOf(Queue Where);
  Account &accountWith(Event End);
  void ask(Account &Own, const Completion &Done = nullptr);

  Post &Mail;
  const int Server;
  const unsigned Device;
  std::once_flag HasLead;
  std::int64_t Lead = 0;
  std::mutex Lock;
  std::condition_variable Moved;
  std::deque<Account> Accounts;
  std::map<Queue, Account *> ByQueue;
};

} // namespace acccc::runtime::remote

#endif

// The events of <acc_callback.h>. With no tool, each costs the test of one
// flag.
#ifndef ACCCC_RUNTIME_PROFILE_CALLBACKS_H
#define ACCCC_RUNTIME_PROFILE_CALLBACKS_H

#include "profile/Messages.h"
#include "profile/Profile.h"
#include "profile/Watchers.h"

#include <acc_callback.h>

namespace acccc::runtime {

struct EventCause {
  /// The events within it have this parent too. If it is empty, the event
  /// belongs to the construct that the thread is in.
  std::optional<acc_construct_t> Construct;
  bool IsHost = false;
};

struct EventData {
  const char *Name;
  std::size_t Bytes;
  std::uintptr_t OnHost;
  DeviceAddress OnDevice;
};

/// Announces a start, and the matching end when it dies.
class EventSpan {
public:
  EventSpan(acc_event_t Start, const Origin &From, const EventCause &Cause) {
    if (hasCallbacks())
      begin(Start, From, Cause);
  }
  template <class Work> EventSpan(const Origin &From, const Work &What) {
    if (hasCallbacks())
      begin(From, What);
  }
  EventSpan(const EventSpan &) = delete;
  EventSpan &operator=(const EventSpan &) = delete;
  ~EventSpan() {
    if (Open)
      end();
  }

  bool isHeard() const { return Open != nullptr; }

  struct Record;

private:
  void begin(acc_event_t Start, const Origin &From, const EventCause &Cause);
  void begin(const Origin &From, const Copy &What);
  void begin(const Origin &From, const Launch &What);
  void end();

  Record *Open = nullptr;
};

void announce(acc_event_t Event, const Origin &From, const EventCause &Cause);
/// Memory with no host address is only allocated or freed. Any other is also
/// created or deleted.
void announceMemory(const Origin &From, bool IsFreed, const EventData &Data);
void announceError(ErrorCode Code, const Site &Where, const std::string &Text);

/// For what OpenACC calls an error, but other compilers let pass. It stops only
/// a program that has an error callback; any other is warned of what happens
/// Instead.
void objectTo(ErrorCode Code, const Site &Where, const std::string &Message,
              const char *Instead = "the call is ignored");

} // namespace acccc::runtime

#endif

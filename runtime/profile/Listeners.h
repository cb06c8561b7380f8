#ifndef ACCCC_RUNTIME_PROFILE_LISTENERS_H
#define ACCCC_RUNTIME_PROFILE_LISTENERS_H

#include <acc_callback.h>

#include <array>
#include <mutex>
#include <vector>

namespace acccc::runtime {

/// The callbacks that tools have registered.
class Listeners {
public:
  /// Is never destroyed, since there are events while the program exits.
  static Listeners &get();

  /// Registers or enables if IsOn, and else does the opposite.
  void change(acc_event_t Event, acc_callback Callback, acc_register_t How,
              bool IsOn);
  /// Those to call on this thread, the oldest first. The first call loads the
  /// tools: any earlier, their own constructors might not have run.
  std::vector<acc_callback> of(acc_event_t Event);

private:
  struct Entry {
    acc_callback Callback;
    long Registrations = 0;
    bool IsOn = true;
  };
  struct List {
    std::vector<Entry> Entries;
    bool IsOn = true;
  };

  Listeners() = default;

  /// A tool registers while it is being loaded.
  std::recursive_mutex Lock;
  bool HasLoadedTools = false;
  /// That of acc_ev_none has the switch for all.
  std::array<List, acc_ev_last> Lists;
};

} // namespace acccc::runtime

#endif

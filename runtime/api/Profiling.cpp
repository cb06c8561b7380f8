// The calls of <acc_callback.h>.

#include "api/Runtime.h"
#include "profile/Callbacks.h"
#include "profile/Listeners.h"

#include <cstdlib>
#include <dlfcn.h>

using namespace acccc::runtime;

namespace {

/// The devices keep their data, since later exit handlers may still use it.
void announceExit() {
  std::vector<Context *> Devices = Runtime::get().known();
  Devices.push_back(&Runtime::get().host());
  for (const Context *Each : Devices)
    if (Each->isStarted())
      const EventSpan Ending(acc_ev_device_shutdown_start,
                             Each->origin(Origin::Call, {}, acccc_sync),
                             {.IsHost = Each->Kind == DeviceKind::Host});
  announce(acc_ev_runtime_shutdown, {.Lane = acccc_sync}, {.IsHost = true});
}

} // namespace

void acc_callback_register(acc_event_t Event, acc_callback Callback,
                           acc_register_t How) {
  // From now on, so that it runs before the destructors of the tool's objects.
  [[maybe_unused]] static const int Once = std::atexit(announceExit);
  Listeners::get().change(Event, Callback, How, true);
}

void acc_callback_unregister(acc_event_t Event, acc_callback Callback,
                             acc_register_t How) {
  Listeners::get().change(Event, Callback, How, false);
}

void acc_prof_register(acc_event_t Event, acc_callback Callback,
                       acc_register_t How) {
  acc_callback_register(Event, Callback, How);
}

void acc_prof_unregister(acc_event_t Event, acc_callback Callback,
                         acc_register_t How) {
  acc_callback_unregister(Event, Callback, How);
}

acc_query_fn acc_prof_lookup(const char *Name) {
  if (!Name || !std::string_view(Name).starts_with("acc_"))
    return nullptr;
  return reinterpret_cast<acc_query_fn>(dlsym(RTLD_DEFAULT, Name));
}

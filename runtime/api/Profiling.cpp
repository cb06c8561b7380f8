// The calls of <acc_callback.h>, and the events that generated code causes.

#include "api/Runtime.h"
#include "profile/Callbacks.h"
#include "profile/Listeners.h"

#include <cstdlib>
#include <dlfcn.h>

using namespace acccc::runtime;

static_assert(int(acccc_parallel) == acc_construct_parallel &&
              int(acccc_kernels) == acc_construct_kernels &&
              int(acccc_serial) == acc_construct_serial);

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

void *acccc_construct_begin(int Kind, const char *Function, const char *File,
                            int Line) {
  Context &On = Runtime::get().current();
  On.start();
  return new EventSpan(acc_ev_compute_construct_start,
                       On.origin(Origin::Compute, {File, Function, Line},
                                 Runtime::thread().Lane),
                       {.Construct = acc_construct_t(Kind),
                        .IsHost = On.Kind == DeviceKind::Host});
}

void acccc_construct_end(void *Construct) {
  delete static_cast<EventSpan *>(Construct);
}

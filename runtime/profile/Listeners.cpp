#include "profile/Listeners.h"

#include "profile/Messages.h"
#include "profile/Watchers.h"

#include <algorithm>
#include <cstdlib>
#include <dlfcn.h>
#include <ranges>
#include <string_view>
#include <utility>

// Null unless the program, or a library that it starts with, is a tool.
#pragma weak acc_register_library

int acccc_watchers = 0;

namespace acccc::runtime {
namespace {

std::string_view toolPaths() {
  const char *Paths = std::getenv("ACC_PROFLIB");
  return Paths ? Paths : "";
}

__attribute__((constructor)) void noticeTools() {
  if (acc_register_library || !toolPaths().empty())
    startWatching(ByCallbacks);
}

void loadTools() {
  using Entry = decltype(&acc_register_library);
  std::vector<Entry> Tools;
  if (acc_register_library)
    Tools.push_back(acc_register_library);
  for (const auto Part : std::views::split(toolPaths(), ';')) {
    const std::string Path(Part.begin(), Part.end());
    if (Path.empty())
      continue;
    void *Library = dlopen(Path.c_str(), RTLD_NOW);
    const auto Found = reinterpret_cast<Entry>(
        Library ? dlsym(Library, "acc_register_library") : nullptr);
    if (!Found)
      warn(format("a library of ACC_PROFLIB is ignored: %s", dlerror()));
    else if (std::ranges::find(Tools, Found) == Tools.end())
      Tools.push_back(Found);
  }
  for (const Entry Each : Tools)
    Each(acc_callback_register, acc_callback_unregister, acc_prof_lookup);
}

bool &isThreadOn() {
  static thread_local bool IsOn = true;
  return IsOn;
}

} // namespace

Listeners &Listeners::get() {
  static Listeners &Only = *new Listeners;
  return Only;
}

void Listeners::change(acc_event_t Event, acc_callback Callback,
                       acc_register_t How, bool IsOn) {
  const bool IsForAll = Event == acc_ev_none;
  const bool IsValid =
      unsigned(Event) < acc_ev_last &&
      (How == acc_reg      ? Callback && !IsForAll
       : How == acc_toggle ? !Callback || !IsForAll
                           : How == acc_toggle_per_thread && IsForAll);
  if (!IsValid)
    return warn(
        format("%s: these arguments mean nothing; the call is ignored",
               IsOn ? "acc_callback_register" : "acc_callback_unregister"));
  if (How == acc_toggle_per_thread) {
    isThreadOn() = IsOn;
    return;
  }
  const std::scoped_lock Guard(Lock);
  std::vector<Entry> &Entries = Lists[Event].Entries;
  const auto Found = std::ranges::find(Entries, Callback, &Entry::Callback);
  if (!Callback) {
    Lists[Event].IsOn = IsOn;
  } else if (Found == Entries.end()) {
    if (How == acc_reg && IsOn) {
      Entries.push_back({Callback, 1});
      startWatching(ByCallbacks);
    }
  } else if (How == acc_toggle) {
    Found->IsOn = IsOn;
  } else {
    Found->Registrations += IsOn ? 1 : -1;
    if (Found->Registrations == 0)
      Entries.erase(Found);
  }
}

std::vector<acc_callback> Listeners::of(acc_event_t Event) {
  const std::scoped_lock Guard(Lock);
  if (!std::exchange(HasLoadedTools, true))
    loadTools();
  std::vector<acc_callback> Callbacks;
  if (isThreadOn() && Lists[acc_ev_none].IsOn && Lists[Event].IsOn)
    for (const Entry &Each : Lists[Event].Entries)
      if (Each.IsOn)
        Callbacks.push_back(Each.Callback);
  return Callbacks;
}

} // namespace acccc::runtime

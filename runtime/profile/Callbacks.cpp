#include "profile/Callbacks.h"

#include "profile/Listeners.h"

#include <acccc/directives.h>

#include <algorithm>
#include <cstddef>
#include <utility>

namespace acccc::runtime {
namespace {

constexpr int Version = 202211;

struct ThreadEvents {
  acc_construct_t Parent = acc_construct_runtime_api;
  /// What a callback itself causes is not announced.
  bool IsInCallback = false;
  int Number = 0;
};

ThreadEvents &threadEvents() {
  static std::atomic<int> Threads = 0;
  static thread_local ThreadEvents Own{.Number = ++Threads};
  return Own;
}

const char *orNull(const char *Text) { return *Text ? Text : nullptr; }

} // namespace

struct EventSpan::Record {
  Record(const Origin &From, const EventCause &Cause) {
    const acc_device_t Type =
        Cause.IsHost ? acc_device_host : acc_device_nvidia;
    Info = {.valid_bytes = sizeof Info,
            .version = Version,
            .device_type = Type,
            .device_number = From.DeviceNumber,
            .thread_id = threadEvents().Number,
            .async = From.Lane,
            .async_queue = From.Lane,
            .src_file = orNull(From.Where.File),
            .func_name = orNull(From.Where.Function),
            .line_no = From.Where.Line ? From.Where.Line : -1,
            .end_line_no = -1,
            .func_line_no = -1,
            .func_end_line_no = -1};
    Details.other_event = {.valid_bytes = sizeof(acc_other_event_info),
                           .parent_construct = Cause.Construct.value_or(Outer)};
    Api = {.device_api =
               Cause.IsHost ? acc_device_api_none : acc_device_api_cuda,
           .valid_bytes = offsetof(acc_api_info, device_handle),
           .device_type = Type,
           .vendor = -1};
  }

  /// What a region moves without a clause is implicit.
  void describe(const Origin &From, const EventData &Data) {
    Details.data_event = {
        .valid_bytes = sizeof(acc_data_event_info),
        .parent_construct = Outer,
        .implicit = From.What == Origin::Compute || From.What == Origin::Task,
        .var_name = Data.Name,
        .bytes = Data.Bytes,
        .host_ptr = reinterpret_cast<const void *>(Data.OnHost),
        .device_ptr = reinterpret_cast<const void *>(Data.OnDevice)};
  }

  void send(acc_event_t Next, bool IsEnd = false) {
    Event = Next;
    bool &IsBusy = threadEvents().IsInCallback;
    if (std::exchange(IsBusy, true))
      return;
    std::vector<acc_callback> Callbacks = Listeners::get().of(Event);
    if (IsEnd)
      std::ranges::reverse(Callbacks);
    for (const acc_callback Each : Callbacks) {
      Info.event_type = Details.event_type = Event;
      Each(&Info, &Details, &Api);
    }
    IsBusy = false;
  }

  acc_event_t Event = acc_ev_none;
  acc_construct_t Outer = threadEvents().Parent;
  acc_prof_info Info;
  acc_event_info Details;
  acc_api_info Api;
  std::array<std::size_t, 3> Gangs = {};
};

void EventSpan::begin(acc_event_t Start, const Origin &From,
                      const EventCause &Cause) {
  Open = new Record(From, Cause);
  threadEvents().Parent = Open->Details.other_event.parent_construct;
  Open->send(Start);
}

void EventSpan::begin(const Origin &From, const Copy &What) {
  if (What.Way == Copy::WithinDevice)
    return;
  const bool IsUp = What.Way == Copy::ToDevice;
  Open = new Record(From, {});
  Open->describe(From,
                 {What.Name, What.RowBytes * What.Rows,
                  IsUp ? What.From : What.To, IsUp ? What.To : What.From});
  Open->send(IsUp ? acc_ev_enqueue_upload_start
                  : acc_ev_enqueue_download_start);
}

void EventSpan::begin(const Origin &From, const Launch &What) {
  Open = new Record(From, {});
  std::ranges::copy(What.Grid, Open->Gangs.begin());
  Open->Details.launch_event = {
      .valid_bytes = sizeof(acc_launch_event_info),
      .parent_construct = Open->Outer,
      .kernel_name = What.Kernel.c_str(),
      .num_gangs = Open->Gangs[0] * Open->Gangs[1] * Open->Gangs[2],
      .num_workers = std::size_t(What.Block[1]) * What.Block[2],
      .vector_length = What.Block[0],
      .num_gangs_per_dim = Open->Gangs.data()};
  Open->send(acc_ev_enqueue_launch_start);
}

void EventSpan::end() {
  const std::unique_ptr<Record> Ending(Open);
  Ending->send(acc_event_t(Ending->Event + 1), true);
  threadEvents().Parent = Ending->Outer;
}

void announce(acc_event_t Event, const Origin &From, const EventCause &Cause) {
  EventSpan::Record(From, Cause).send(Event);
}

void announceMemory(const Origin &From, bool IsFreed, const EventData &Data) {
  EventSpan::Record Told(From, {});
  Told.describe(From, Data);
  if (!IsFreed)
    Told.send(acc_ev_alloc);
  if (Data.OnHost)
    Told.send(IsFreed ? acc_ev_delete : acc_ev_create);
  if (IsFreed)
    Told.send(acc_ev_free);
}

void announceError(ErrorCode Code, const Site &Where, const std::string &Text) {
  if (!hasCallbacks())
    return;
  EventSpan::Record Told({.Where = Where, .Lane = acccc_sync}, {});
  // An error may come before there is a device.
  Told.Info.device_type = Told.Api.device_type = acc_device_current;
  Told.Info.device_number = -1;
  Told.Details.error_event = {.valid_bytes = sizeof(acc_error_event_info),
                              .parent_construct = Told.Outer,
                              .error_code = acc_error_t(Code),
                              .error_message = Text.c_str()};
  Told.send(acc_ev_error);
}

void objectTo(ErrorCode Code, const Site &Where, const std::string &Message,
              const char *Instead) {
  if (hasCallbacks() && !Listeners::get().of(acc_ev_error).empty())
    fail(Code, Where, Message);
  warn(describe(Where) + ": " + Message + "; " + Instead);
}

} // namespace acccc::runtime

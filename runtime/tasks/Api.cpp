#include "api/Runtime.h"
#include "cores/Settings.h"
#include "profile/Messages.h"
#include "tasks/Worker.h"
#include "tasks/devices/Needs.h"

#include <acccc/divisions.h>

using namespace acccc::runtime;
using namespace acccc::runtime::tasks;

namespace {

Task &taskOf(acccc_task *Handle) { return *reinterpret_cast<Task *>(Handle); }

std::uintptr_t addressOf(const volatile void *Pointer) {
  return reinterpret_cast<std::uintptr_t>(Pointer);
}

[[noreturn]] void stop(const acccc_task_site &At, const std::string &Message) {
  fail({At.file, At.function ? At.function : "", At.line},
       At.label ? format("task '%s': %s", At.label, Message.c_str()) : Message);
}

[[noreturn, gnu::cold]] void badSize(const Task &T, const char *Text,
                                     long Size) {
  stop(*T.Site, Size < 0 ? format("'%s' has a negative size, %ld", Text, Size)
                         : format("'%s' lies outside the address space", Text));
}

bool expectsDevices() {
  return tasks::Pool::get().ExpectsDevices.load(std::memory_order_relaxed);
}

Offer &offerOf(Task &T) {
  if (!T.has(HasOffer))
    T.Offered = new Offer;
  T.Traits |= HasOffer;
  return *T.Offered;
}

[[gnu::noinline]] void addUnusual(Task &T, Access New, const char *Text) {
  constexpr std::uint32_t AllMarks =
      acccc_copied | acccc_only_copied | acccc_host_resident;
  const std::uint32_t Marks = New.Kind & AllMarks;
  New.Kind &= ~AllMarks;
  if (Marks && !New.isWeak() && expectsDevices()) {
    Item &Copy = offerOf(T).Copies.emplace_back(itemOf(New, Text));
    Copy.Base = T.Offered->Base;
    Copy.IsHostResident = (Marks & acccc_host_resident) != 0;
  }
  if (Marks & acccc_only_copied)
    return;
  // The children of two such tasks could update one datum in two memories.
  if (New.Kind >= (acccc_weak | acccc_concurrent) && expectsDevices())
    New.Kind = acccc_weak | acccc_inout;
  T.Accesses.add() = New;
  T.Traits |= New.isWeak()          ? HasWeakAccess
              : New.isCommutative() ? IsCommutative
                                    : 0;
}

[[gnu::always_inline]] inline void add(Task &T, const Access New,
                                       const char *Text) {
  if (New.Kind > acccc_concurrent)
    addUnusual(T, New, Text);
  else
    T.Accesses.add() = New;
}

/// Rows that touch are one row, so a section of whole rows costs no more than
/// an element.
void addRows(Task &T, std::uint32_t Kind, std::uintptr_t Low,
             std::span<const acccc_task_dimension> Outer, long RowBytes,
             const char *Text) {
  for (; !Outer.empty(); Outer = Outer.first(Outer.size() - 1)) {
    const auto &[Start, Length, Stride] = Outer.back();
    if (Length > 1 && Stride > RowBytes)
      break;
    RowBytes += (Length - 1) * Stride;
  }
  if (Outer.size() <= 1 && (Outer.empty() || Outer[0].length <= UINT32_MAX)) {
    const auto Rows = Outer.empty() ? acccc_task_dimension{0, 1, 0} : Outer[0];
    add(T,
        {Low, std::size_t(RowBytes), std::size_t(Rows.stride),
         std::uint32_t(Rows.length), Kind},
        Text);
    return;
  }
  for (long I = 0; I < Outer[0].length; ++I)
    addRows(T, Kind, Low + I * Outer[0].stride, Outer.subspan(1), RowBytes,
            Text);
}

} // namespace

acccc_task *acccc_task_open(const acccc_task_site *Site, unsigned Traits,
                            int Priority) {
  return reinterpret_cast<acccc_task *>(
      &Worker::current().open(Site, Traits, Priority));
}

void acccc_task_access(acccc_task *Handle, int Kind, const volatile void *Start,
                       long Bytes, const char *Text) {
  const std::uintptr_t Low = addressOf(Start);
  if (Bytes < 0 || std::uintptr_t(Bytes) > UINTPTR_MAX - Low)
    badSize(taskOf(Handle), Text, Bytes);
  if (Bytes != 0)
    add(taskOf(Handle), {Low, std::size_t(Bytes), 0, 1, std::uint32_t(Kind)},
        Text);
}

void acccc_task_access_section(acccc_task *Handle, int Kind,
                               const volatile void *Base, int Rank,
                               const acccc_task_dimension *Dimensions,
                               const char *Text) {
  Task &T = taskOf(Handle);
  const std::span All(Dimensions, Rank);
  __int128 Low = addressOf(Base);
  __int128 Extent = All.back().stride;
  bool IsEmpty = false;
  for (const auto &[Start, Length, Stride] : All) {
    if (Length < 0 || Stride < 0)
      badSize(T, Text, std::min(Length, Stride));
    IsEmpty |= Length == 0 || Stride == 0;
    Low += __int128(Start) * Stride;
    Extent += __int128(Length - 1) * Stride;
  }
  if (IsEmpty)
    return;
  if (Low < 0 || Extent > LONG_MAX || Low + Extent > UINTPTR_MAX)
    badSize(T, Text, 0);
  addRows(T, Kind, std::uintptr_t(Low), All, All.back().stride, Text);
}

void acccc_task_capture_next(acccc_task *Handle) {
  Worker::current().Capturing = &taskOf(Handle);
}

void acccc_task_on_ready(acccc_task *Handle, acccc_task *Callback) {
  taskOf(Handle).Traits |= HasCallback;
  taskOf(Handle).Callback = &taskOf(Callback);
}

void acccc_task_submit(acccc_task *Handle) {
  Worker::current().submit(taskOf(Handle));
}

void acccc_task_wait_on(acccc_task *Handle) {
  taskOf(Handle).Traits |= acccc_task_undeferred;
  acccc_task_submit(Handle);
}

void acccc_task_release(acccc_task *Handle) {
  Worker::current().release(taskOf(Handle));
}

void acccc_taskwait() {
  if (Worker *Me = Worker::ifAttached())
    Me->waitAndFlush();
}

void acccc_taskwait_noflush() {
  if (Worker *Me = Worker::ifAttached()) {
    Me->waitForChildren();
    Me->frame().CreatedAtNoFlush = Me->frame().Created;
  }
}

void acccc_taskwait_at_end() {
  if (Worker *Me = Worker::ifAttached())
    Me->waitAtEnd();
}

void acccc_expect_device_tasks(unsigned Targets) {
  if (!(Targets & (acccc_for_nvidia | acccc_for_sim)))
    return;
  Runtime::get().notice(Targets & acccc_for_nvidia, Targets & acccc_for_sim,
                        Targets & acccc_for_host);
  tasks::Pool::get().ExpectsDevices = true;
}

void acccc_task_base(acccc_task *Handle, const volatile void *Base) {
  if (expectsDevices())
    offerOf(taskOf(Handle)).Base = addressOf(Base);
}

void acccc_task_add_version(acccc_task *Handle, int Kind, const char *Name,
                            const char *WhyLocal) {
  offerOf(taskOf(Handle)).Versions.push_back({Kind, Name, WhyLocal});
  taskOf(Handle).Traits |= HasVersions;
}

void acccc_task_cost(acccc_task *Handle, double Cost) {
  if (expectsDevices())
    offerOf(taskOf(Handle)).Cost = Cost > 0 ? Cost : 0;
}

int acccc_in_final() {
  const Worker *Me = Worker::ifAttached();
  return Me && Me->frame().IsFinal;
}

int acccc_task_threads() { return settings().Cores; }

int acccc_environment_division(long *Size) {
  const Schedule &Asked = settings().Sharing;
  *Size = Asked.Kind == Schedule::Auto ? 0 : Asked.Chunk;
  if (Asked.Kind == Schedule::Static)
    return acccc_by_grain;
  return Asked.Kind == Schedule::Guided ? acccc_by_remainder
                                        : acccc_by_small_grain;
}

int acccc_task_thread() {
  const Worker *Me = Worker::ifAttached();
  return Me && Me->slot() < Me->pool().size() ? Me->slot() : 0;
}

void acccc_task_escaped(const acccc_task_site *Site, const char *What) {
  stop(*Site, std::string("an exception left the task") + (What ? ": " : "") +
                  (What ? What : ""));
}

void acccc_task_error(const acccc_task_site *Site, const char *Message) {
  stop(*Site, Message);
}

void acccc_critical_enter(void **Cache, const char *Name,
                          const acccc_task_site *Site) {
  Worker &Me = Worker::current();
  const std::atomic_ref Known(*Cache);
  if (!Known.load(std::memory_order_acquire))
    Known.store(&Me.pool().Sections.named(Name), std::memory_order_release);
  if (!static_cast<Critical *>(Known.load())->enter(Me))
    stop(*Site, "a critical section inside another of the same name would "
                "wait for itself");
}

void acccc_critical_leave(void **Cache) {
  static_cast<Critical *>(std::atomic_ref(*Cache).load())
      ->leave(Worker::current());
}

void *acccc_reduction_target(const volatile void *Address) {
  std::uintptr_t Where = addressOf(Address);
  for (const ReductionCopy *Each = Worker::current().frame().Copies; Each;
       Each = Each->Next)
    if (Where - Each->Start < Each->Bytes)
      return reinterpret_cast<void *>(Where - Each->Start + Each->Target);
  return reinterpret_cast<void *>(Where);
}

void acccc_reduction_begin(void *Copy, void *Target, long Bytes) {
  ReductionCopy *&First = Worker::current().frame().Copies;
  First = new ReductionCopy{addressOf(Copy), addressOf(Target),
                            std::size_t(Bytes), First};
}

void acccc_reduction_end(void *Copy) {
  Worker &Me = Worker::current();
  Frame &Own = Me.frame();
  ReductionCopy **Link = &Own.Copies;
  while ((*Link)->Start != addressOf(Copy))
    Link = &(*Link)->Next;
  const std::unique_ptr<ReductionCopy> Ended(
      std::exchange(*Link, (*Link)->Next));
  if (!Own.HasChildren || Own.liveChildren() == 0)
    return;
  acccc_task *Wait = acccc_task_open(nullptr, 0, 0);
  acccc_task_access(Wait, acccc_inout, Copy, long(Ended->Bytes), "");
  acccc_task_wait_on(Wait);
}

void acccc_reduction_lock(void *Target, long Bytes) {
  Worker::current().pool().Reductions.lock(addressOf(Target), Bytes);
}

void acccc_reduction_unlock(void *Target, long Bytes) {
  Worker::current().pool().Reductions.unlock(addressOf(Target), Bytes);
}

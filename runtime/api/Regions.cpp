// What generated code tells callbacks and the profile of its regions.

#include "api/Runtime.h"
#include "profile/Callbacks.h"
#include "profile/record/Activity.h"

#include <acccc/counting.h>

#include <utility>

using namespace acccc::runtime;

static_assert(int(acccc_parallel) == acc_construct_parallel &&
              int(acccc_kernels) == acc_construct_kernels &&
              int(acccc_serial) == acc_construct_serial);

namespace {

struct Construct {
  std::optional<EventSpan> Events;
  std::optional<Activity> Run;
};

/// Stands for a construct that nobody watches.
constinit char Unwatched = 0;

/// Under -Mconcur, the program's own malloc or signal handler may have regions.
bool &isBusy() {
  static thread_local bool IsBusy = false;
  return IsBusy;
}

/// The region that figures are about, or null. Its count ends here.
Activity *countedRegion() {
  Activity *Region = Activity::region();
  if (Region)
    Region->stopCounting();
  return Region;
}

} // namespace

void *acccc_construct_begin(int Kind, const char *Function, const char *File,
                            int Line) {
  const bool IsAnnounced = Kind != acccc_unannounced && hasCallbacks();
  bool &IsBusy = isBusy();
  if ((!IsAnnounced && !isRecording()) || std::exchange(IsBusy, true))
    return &Unwatched;
  auto *Opened = new Construct;
  if (IsAnnounced) {
    Context &On = Runtime::get().current();
    On.start();
    Opened->Events.emplace(acc_ev_compute_construct_start,
                           On.origin(Origin::Compute, {File, Function, Line},
                                     Runtime::thread().Lane),
                           EventCause{.Construct = acc_construct_t(Kind),
                                      .IsHost = On.Kind == DeviceKind::Host});
  }
  if (isRecording())
    Opened->Run.emplace(SiteName{SiteKind::Region, {File, Function, Line}},
                        CallSite{std::uintptr_t(__builtin_dwarf_cfa()),
                                 __builtin_return_address(0)});
  IsBusy = false;
  return Opened;
}

void acccc_construct_end(void *Opened) {
  if (Opened == &Unwatched)
    return;
  auto *Ending = static_cast<Construct *>(Opened);
  // A user's fiber may have moved, and the log of its old thread still has it.
  if (Ending->Run && !Ending->Run->isOfThisThread())
    return Ending->Events.reset();
  bool &IsBusy = isBusy();
  IsBusy = true;
  delete Ending;
  IsBusy = false;
}

void acccc_count_fragment(double Iterations, double Operations, double Bytes,
                          int Traits) noexcept {
  if (Activity *Region = countedRegion())
    Traits == acccc_count_follows
        ? Region->startCounting()
        : Region->startFragment({Iterations, Operations, Bytes}, Traits);
}

void acccc_count_kernel(double Iterations, double Operations,
                        double Bytes) noexcept {
  countedRegion();
  if (isRecording())
    ThreadLog::own().OfNextKernel = {Iterations, Operations, Bytes};
}

void acccc_count_failure() noexcept {
  if (Activity *Region = Activity::region())
    Region->noteFailure();
}

void acccc_loop_begin(double Iterations, double Operations, double Bytes,
                      const char *File, int Line, bool HasFailed) noexcept {
  if (Activity *Region = countedRegion())
    Region->beginLoop({std::max(Iterations, 0.0), Operations, Bytes}, File,
                      Line, HasFailed);
}

void acccc_loop_end(bool IsAtMeeting) noexcept {
  if (Activity *Region = Activity::region())
    IsAtMeeting ? Region->endLoopAtMeeting() : Region->endLoop();
}

#include "cores/Team.h"

#include "cores/Settings.h"
#include "profile/record/Activity.h"

#include <algorithm>
#include <cerrno>
#include <memory>
#include <omp.h>
#include <pthread.h>
#include <vector>

using namespace acccc::runtime;

namespace {

void clear(Member::Board &Board) {
  acccc_release(static_cast<void *>(&Board.Data));
  Board = {};
}

struct Team {
  explicit Team(int Threads) : Members(Threads) {}
  Team(const Team &) = delete;
  Team &operator=(const Team &) = delete;
  ~Team() {
    for (Member &Each : Members)
      std::ranges::for_each(Each.Boards, clear);
  }

  std::vector<Member> Members;
  int Threads = 1;
  /// The program's, while libomp's system calls overwrite it.
  int ErrorNumber = 0;
};

/// Holds each thread's last team for its next region. Unlike a thread_local
/// object, it still works for regions that run while the program exits.
pthread_key_t spareTeam() {
  static const pthread_key_t Key = [] {
    pthread_key_t Made = 0;
    pthread_key_create(&Made, [](void *T) { delete static_cast<Team *>(T); });
    return Made;
  }();
  return Key;
}

/// A function with an `omp` pragma starts libomp on entry, which a team of one
/// has no need of.
[[gnu::noinline]] void waitForTeam() {
#pragma omp barrier
}

Activity *recordedRegion() {
  return isRecording() ? Activity::region() : nullptr;
}

[[gnu::noinline]] void meetOnce(int Threads) {
#pragma omp parallel num_threads(Threads)
  waitForTeam();
}

/// Otherwise the first region to have threads would look like the hottest.
void startThreadsUntimed(int Threads) {
  static thread_local int Started = 1;
  Activity *Region = recordedRegion();
  if (!Region || Threads <= Started)
    return;
  const Ticks Before = ThreadLog::own().Clock.now();
  if (omp_in_parallel())
    return;
  Started = Threads;
  meetOnce(Threads);
  Region->discount(Before);
}

} // namespace

std::atomic<bool (*)()> &acccc::runtime::liveTaskProbe() {
  static constinit std::atomic<bool (*)()> Probe = nullptr;
  return Probe;
}

int acccc_cores() {
  const int Cores = settings().Cores;
  const auto TasksAreLive = liveTaskProbe().load(std::memory_order_relaxed);
  if (Cores == 1 || (TasksAreLive && TasksAreLive()))
    return 1;
  const int ErrorNumber = errno;
  startThreadsUntimed(Cores);
  const bool IsNested = omp_in_parallel();
  errno = ErrorNumber;
  return IsNested ? 1 : Cores;
}

int acccc_threads(double Work, double Meetings) {
  // A meeting costs up to a microsecond, about 4,000 operations. Each thread
  // should have at least as much to do from one to the next.
  constexpr double WorkPerMeeting = 4000;
  const double Paying = Work / (WorkPerMeeting * (Meetings + 1));
  return Paying >= 2 ? int(std::min<double>(Paying, acccc_cores())) : 1;
}

void *acccc_team_open(int Threads) {
  std::unique_ptr<Team> T(
      static_cast<Team *>(pthread_getspecific(spareTeam())));
  pthread_setspecific(spareTeam(), nullptr);
  if (!T || std::ssize(T->Members) < Threads)
    T = std::make_unique<Team>(Threads);
  if (T->Threads != Threads)
    T->Threads = Threads;
  if (T->ErrorNumber != errno)
    T->ErrorNumber = errno;
  if (Activity *Region = recordedRegion())
    Region->noteTeam();
  return T.release();
}

void *acccc_team_join(void *Opened) {
  Team &T = *static_cast<Team *>(Opened);
  // Alone, the caller may be a thread of the user's own OpenMP team.
  const bool IsAlone = T.Threads == 1;
  const int Rank = IsAlone ? 0 : omp_get_thread_num();
  Member &Me = T.Members[Rank];
  Me.Rank = Rank;
  Me.Size = IsAlone ? 1 : omp_get_num_threads();
  Me.Side = 0;
  Me.Work.Epoch = 0;
  return &Me;
}

void acccc_team_close(void *Opened) {
  constexpr long MostKept = 4L << 20;
  if (Activity *Region = recordedRegion())
    Region->endLoop();
  std::unique_ptr<Team> T(static_cast<Team *>(Opened));
  const bool SharedOnDemand = T->Members[0].Work.Epoch != 0;
  for (int Rank = 0; Rank < T->Threads; ++Rank) {
    Member &Each = T->Members[Rank];
    if (SharedOnDemand)
      Each.Taken.store(0, std::memory_order_relaxed);
    for (Member::Board &Board : Each.Boards)
      if (Board.Bytes > MostKept)
        clear(Board);
  }
  errno = T->ErrorNumber;
  if (!pthread_getspecific(spareTeam()))
    pthread_setspecific(spareTeam(), T.release());
}

int acccc_rank(void *Me) { return memberAt(Me).Rank; }
int acccc_team_size(void *Me) { return memberAt(Me).Size; }

void acccc_barrier(void *Me) {
  if (memberAt(Me).Size > 1)
    waitForTeam();
  if (Activity *Region = recordedRegion())
    Region->noteMeeting();
}

void *acccc_post(void *Address, long Bytes) {
  Member &Me = memberAt(Address);
  Me.Side ^= 1;
  Member::Board &Board = Me.Boards[Me.Side];
  if (Board.Bytes < Bytes) {
    clear(Board);
    Board.Bytes = Bytes + long(Apart);
    Board.Data = acccc_allocate(Board.Bytes);
  }
  return Board.Data;
}

void *acccc_posted(void *Address, int Rank) {
  Member &Me = memberAt(Address);
  return Me.colleague(Rank).Boards[Me.Side].Data;
}

#include "devices/remote/wire/Bells.h"

#include <algorithm>
#include <cerrno>
#include <linux/futex.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace acccc::runtime::remote {
namespace {

void makeRobust(pthread_mutex_t &Lock) {
  pthread_mutexattr_t Attributes;
  pthread_mutexattr_init(&Attributes);
  pthread_mutexattr_setpshared(&Attributes, PTHREAD_PROCESS_SHARED);
  pthread_mutexattr_setrobust(&Attributes, PTHREAD_MUTEX_ROBUST);
  pthread_mutex_init(&Lock, &Attributes);
  pthread_mutexattr_destroy(&Attributes);
}

/// A window need not be aligned.
template <class T> T *alignedIn(void *Window) {
  const auto Start = reinterpret_cast<std::uintptr_t>(Window);
  return reinterpret_cast<T *>((Start + alignof(T) - 1) & -alignof(T));
}

} // namespace

Bells::Bells(MPI_Comm All) {
  int Count = 0;
  int Rank = 0;
  PMPI_Comm_size(All, &Count);
  PMPI_Comm_rank(All, &Rank);
  OfRank.resize(Count);

  MPI_Comm Near = MPI_COMM_NULL;
  PMPI_Comm_split_type(All, MPI_COMM_TYPE_SHARED, Rank, MPI_INFO_NULL, &Near);
  PMPI_Comm_set_errhandler(Near, MPI_ERRORS_RETURN);
  constexpr MPI_Aint Room = 128;
  static_assert(sizeof(Bell) + alignof(Bell) <= Room);
  // It lasts until MPI_Finalize.
  MPI_Win Window = MPI_WIN_NULL;
  void *Start = nullptr;
  if (PMPI_Win_allocate_shared(Room, 1, MPI_INFO_NULL, Near,
                               static_cast<void *>(&Start),
                               &Window) != MPI_SUCCESS)
    return;
  Own = new (alignedIn<Bell>(Start)) Bell;
  makeRobust(Own->Life);

  PMPI_Comm_size(Near, &Count);
  std::vector<int> NearRanks(Count);
  PMPI_Allgather(&Rank, 1, MPI_INT, NearRanks.data(), 1, MPI_INT, Near);
  for (int Index = 0; Index < Count; ++Index) {
    MPI_Aint Bytes = 0;
    int Unit = 0;
    PMPI_Win_shared_query(Window, Index, &Bytes, &Unit,
                          static_cast<void *>(&Start));
    OfRank[NearRanks[Index]] = alignedIn<Bell>(Start);
  }
}

bool Bells::areAllNear() const {
  return std::ranges::find(OfRank, nullptr) == OfRank.end();
}

// All accesses are sequentially consistent: either the sleeper sees the new
// count, or the ringer sees that it sleeps.
void Bells::ring(Bell &Rung) {
  ++Rung.Rings;
  if (Rung.IsAsleep.exchange(false))
    syscall(SYS_futex, &Rung.Rings, FUTEX_WAKE, 1);
}

void Bells::announce(int Rank) {
  if (!isNear(Rank))
    return;
  ++OfRank[Rank]->Announced;
  ring(*OfRank[Rank]);
}

void Bells::sleep(std::uint32_t Heard, std::chrono::nanoseconds Longest) {
  const timespec Limit = {Longest.count() / std::nano::den,
                          Longest.count() % std::nano::den};
  Own->IsAsleep = true;
  syscall(SYS_futex, &Own->Rings, FUTEX_WAIT, Heard, &Limit);
  Own->IsAsleep = false;
}

bool Bells::isKnownDead(int Rank) {
  if (!isNear(Rank))
    return false;
  const int Result = pthread_mutex_trylock(&OfRank[Rank]->Life);
  if (Result == 0 || Result == EOWNERDEAD)
    pthread_mutex_unlock(&OfRank[Rank]->Life);
  return Result == EOWNERDEAD || Result == ENOTRECOVERABLE;
}

} // namespace acccc::runtime::remote

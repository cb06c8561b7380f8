#ifndef ACCCC_RUNTIME_DEVICES_REMOTE_WIRE_BELLS_H
#define ACCCC_RUNTIME_DEVICES_REMOTE_WIRE_BELLS_H

#include <atomic>
#include <chrono>
#include <mpi.h>
#include <pthread.h>
#include <vector>

namespace acccc::runtime::remote {

/// MPI can only wait by spinning. So each rank sleeps on a bell, which its own
/// threads ring, and so do the ranks that share its machine's memory.
class Bells {
public:
  /// All ranks of the communicator make theirs at once.
  explicit Bells(MPI_Comm All);

  /// Whether every rank can ring this one.
  bool areAllNear() const;
  void ringOwn() { ring(*Own); }
  /// Tells a rank, if it is near, that a batch is on its way.
  void announce(int Rank);

  // The rest is for the one thread that sleeps.

  /// How many batches have been announced to it, and whether a rank does that.
  std::uint64_t announced() const { return Own->Announced; }
  bool isNear(int Rank) const { return OfRank[Rank] != nullptr; }
  std::uint32_t rings() const { return Own->Rings; }
  /// Returns at once if it has rung since rings() gave Heard.
  void sleep(std::uint32_t Heard, std::chrono::nanoseconds Longest);

  /// Between these two, near ranks can tell if this process ends.
  void beginLife() { pthread_mutex_lock(&Own->Life); }
  void endLife() { pthread_mutex_unlock(&Own->Life); }
  bool isKnownDead(int Rank);

private:
  struct Bell {
    std::atomic<std::uint32_t> Rings = 0;
    std::atomic<bool> IsAsleep = false;
    std::atomic<std::uint64_t> Announced = 0;
    /// Linux marks it when its holder dies.
    pthread_mutex_t Life = PTHREAD_MUTEX_INITIALIZER;
  };

  static void ring(Bell &Rung);

  /// For when MPI has no memory to share.
  Bell Private;
  Bell *Own = &Private;
  std::vector<Bell *> OfRank;
};

} // namespace acccc::runtime::remote

#endif

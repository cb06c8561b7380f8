#ifndef ACCCC_RUNTIME_DEVICES_REMOTE_WIRE_WIRE_H
#define ACCCC_RUNTIME_DEVICES_REMOTE_WIRE_WIRE_H

#include "devices/remote/wire/Bells.h"
#include "devices/remote/wire/Pieces.h"

#include <deque>
#include <functional>
#include <list>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <unistd.h>

namespace acccc::runtime::remote {

/// The clients come first.
struct Ranks {
  int Own = 0;
  int Clients = 0;
  int All = 0;

  bool isClient(int Rank) const { return 0 <= Rank && Rank < Clients; }
  bool isServer(int Rank) const { return Clients <= Rank && Rank < All; }
};

/// One end of a large copy.
struct Route {
  int Rank;
  /// Above zero, and that of no other copy under way in this direction.
  int Tag;
  bool IsOutward;
};

/// Moves bytes between ranks. One thread makes all its MPI calls, and calls all
/// the functions that it is given; those must not block.
class Wire {
public:
  struct Listener {
    /// The batches of one rank come in order.
    std::function<void(int Rank, std::string_view Batch)> OnBatch;
    /// Only a rank on this machine is seen to die, and only by the other side.
    std::function<void(int Rank)> OnDeath;
  };

  /// All ranks make theirs at once.
  explicit Wire(const Ranks &Place);

  void start(Listener Given);
  /// Sends what it has, drops all that it is given later, and ends its thread.
  void stop();
  bool isOwnThread() const {
    return std::this_thread::get_id() == Pump.get_id();
  }

  /// Lets Write add to the next batch for a rank. A batch is all that has
  /// gathered by the time that the thread gets to it.
  void append(int Rank, const std::function<void(std::string &)> &Write);
  /// Sends or receives rows in place. Those of one route keep their order if
  /// each is a single piece.
  void transfer(Route Way, const Rows &Bytes, std::function<void()> Done);

  const Ranks Place;

private:
  using Clock = std::chrono::steady_clock;

  struct Transfer {
    Route Way;
    Pieces Parts;
    std::function<void()> Done;
    std::size_t Started = 0;
    std::size_t Ended = 0;
  };
  struct Arrival {
    std::string Batch;
    bool IsWhole = false;
  };

  void run();
  bool takeOrders();
  bool takeArrivals();
  bool takeCompletions();
  void rest(std::uint32_t Heard, Clock::duration Quiet);
  void lookForDeaths();

  void sendBatch(int Rank, std::string Batch);
  void deliver(int Rank);
  void advance(std::list<Transfer>::iterator Moving);
  MPI_Request *track(std::function<void()> Then);
  bool admits() const;

  MPI_Comm Channel;
  Bells Bell;
  const bool IsAlwaysRung = Bell.areAllNear();
  const pid_t Process = getpid();
  Listener Calls;
  std::thread Pump;

  /// Guards what other threads ask for.
  std::mutex Lock;
  std::map<int, std::string> Outgoing;
  std::list<Transfer> Ordered;
  std::optional<std::thread::id> Stopper;

  // The rest is the thread's own.
  bool IsStopping = false;
  std::vector<MPI_Request> Requests;
  /// What to do when each of those has ended.
  std::vector<std::function<void()>> Sequels;
  std::list<Transfer> Transfers;
  std::map<int, std::deque<Arrival>> Arrivals;
  std::size_t UnsentBatches = 0;
  std::uint64_t NearArrivals = 0;
  Clock::time_point NextLook;
};

} // namespace acccc::runtime::remote

#endif

// How a process joins the job, and leaves it.

#include "devices/remote/client/Client.h"
#include "devices/remote/server/Server.h"
#include "devices/sim/Serving.h"
#include "profile/Messages.h"
#include "profile/Objects.h"

#include <acccc/app_communicator.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <unistd.h>

namespace acccc::runtime::remote {
namespace {

/// What all ranks must agree on. Its layout is the same in every build.
struct Identity {
  std::uint64_t Runtime;
  std::uint64_t Program;
  std::uint64_t Servers;
};

class Rank final : public Job {
public:
  explicit Rank(int Servers);

  bool isServer() const override { return Place.Own >= Place.Clients; }
  [[noreturn]] void serve() override;
  Status addDevices(DeviceKind Kind, Devices &Own) override {
    return AsClient->addDevices(Kind, Own);
  }
  bool isWorld(std::uintptr_t Communicator) const override {
    // Where a handle is an int, the rest of the word means nothing.
    return std::memcmp(&Communicator, static_cast<const void *>(&World),
                       sizeof(MPI_Comm)) == 0;
  }

  MPI_Comm ownSide() const { return OwnSide; }
  void leave();

private:
  void startMpi();
  [[noreturn]] void failTogether(int Speaker, const std::string &Message) const;
  void compareBuilds(int Servers) const;
  void placeSimulatedMemory() const;

  const MPI_Comm World = MPI_COMM_WORLD; // NOLINT(misc-misplaced-const)
  const pid_t Process = getpid();
  Ranks Place;
  /// All clients, or all servers.
  MPI_Comm OwnSide = MPI_COMM_NULL;
  std::unique_ptr<Post> Mail;
  std::unique_ptr<Client> AsClient;
  int ExitStatus = 0;
};

/// Null until it has joined.
Rank *&thisRank() {
  static Rank *Joined = nullptr;
  return Joined;
}

Rank::Rank(int Servers) {
  startMpi();
  compareBuilds(Servers);
  Clients = Place.Clients = Place.All - Servers;
  if (Place.Clients <= 0)
    failTogether(0,
                 format("ACCCC_SERVERS is %d, which leaves none of the "
                        "job's %d ranks to run the program; start %ld or more",
                        Servers, Place.All, Servers + 1L));
  PMPI_Comm_split(World, isServer(), Place.Own, &OwnSide);
  Mail = std::make_unique<Post>(Place);
  if (isServer()) {
    placeSimulatedMemory();
    return;
  }
  AsClient = std::make_unique<Client>(*Mail);
  on_exit([](int Code,
             void *Self) { static_cast<Rank *>(Self)->ExitStatus = Code; },
          this);
}

void Rank::startMpi() {
  int HasStarted = 0;
  PMPI_Initialized(&HasStarted);
  if (HasStarted)
    PMPI_Query_thread(&ThreadLevel);
  else
    PMPI_Init_thread(nullptr, nullptr, MPI_THREAD_MULTIPLE, &ThreadLevel);
  PMPI_Comm_rank(World, &Place.Own);
  PMPI_Comm_size(World, &Place.All);
  if (ThreadLevel < MPI_THREAD_MULTIPLE)
    failTogether(0, "remote devices need MPI_THREAD_MULTIPLE, which this MPI "
                    "does not give");
}

/// For what all ranks find out at once, so that it is said once.
void Rank::failTogether(int Speaker, const std::string &Message) const {
  if (Place.Own == Speaker)
    std::fprintf(stderr, "acccc: error: %s\n", Message.c_str());
  std::fflush(nullptr);
  PMPI_Finalize();
  std::_Exit(EXIT_FAILURE);
}

void Rank::compareBuilds(int Servers) const {
  const auto IdentityOf = [](auto *Function) {
    return objectAt(reinterpret_cast<Address>(Function)).identity();
  };
  const Identity Own = {IdentityOf(&job) ^ IdentityOf(&thisRank),
                        loadedObjects().front().identity(),
                        std::uint64_t(Servers)};
  std::vector<Identity> All(Place.All);
  PMPI_Allgather(&Own, sizeof Own, MPI_BYTE, All.data(), sizeof Own, MPI_BYTE,
                 World);
  const int Last = Place.All - 1;
  for (int Other = 0; Other < Last; ++Other) {
    if (All[Other].Servers != All[Last].Servers)
      failTogether(Last,
                   format("ACCCC_SERVERS is %lu on rank %d, but %lu on "
                          "rank %d",
                          All[Other].Servers, Other, All[Last].Servers, Last));
    const bool IsRuntime = All[Other].Runtime != All[Last].Runtime;
    if (IsRuntime || All[Other].Program != All[Last].Program)
      failTogether(Last,
                   format("the server on rank %d refuses rank %d, which runs "
                          "another build of %s",
                          Last, Other,
                          IsRuntime ? "acccc's runtime" : "the program"));
  }
}

/// Each server gets a share of addresses that Linux gives to nobody unasked.
void Rank::placeSimulatedMemory() const {
  constexpr Range Unused = {Address(32) << 40, Address(80) << 40};
  constexpr Address Step = Address(1) << 30;
  const Address Share = Unused.size() / (Place.All - Place.Clients) / Step;
  sim::nextMemoryAddress() =
      Unused.Low + (Place.Own - Place.Clients) * Share * Step;
}

void Rank::serve() {
  // Its threads may still be at work for a client that left early.
  (new Server(*Mail))->run();
  std::fflush(nullptr);
  PMPI_Finalize();
  // The program's destructors and exit handlers belong to the clients.
  std::_Exit(EXIT_SUCCESS);
}

void Rank::leave() {
  if (getpid() != Process || isServer())
    return;
  // Other clients may be waiting for this one. When a rank ends without
  // MPI_Finalize, the launcher ends them all, as it would with no servers.
  if (Place.Clients > 1 && (ExitStatus != 0 || Program == Stage::Initialized))
    return;
  std::fflush(nullptr);
  AsClient->leave();
  PMPI_Finalize();
}

/// Comes after the program's exit handlers and destructors, and before MPI's.
__attribute__((destructor)) void leaveJob() {
  if (thisRank())
    thisRank()->leave();
}

} // namespace
} // namespace acccc::runtime::remote

using namespace acccc::runtime::remote;

Job *acccc_remote_join(int Servers) { return thisRank() = new Rank(Servers); }

MPI_Comm acccc_app_communicator() {
  return job() ? thisRank()->ownSide() : MPI_COMM_WORLD;
}

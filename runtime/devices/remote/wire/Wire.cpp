#include "devices/remote/wire/Wire.h"

#include "devices/sim/Memory.h"
#include "profile/Messages.h"

#include <utility>

namespace acccc::runtime::remote {
namespace {

using namespace std::chrono_literals;

constexpr int BatchTag = 0;

void check(int Code) {
  if (Code == MPI_SUCCESS)
    return;
  std::array<char, MPI_MAX_ERROR_STRING> Text = {};
  int Length = 0;
  PMPI_Error_string(Code, Text.data(), &Length);
  fail(format("the link between a client and a server broke: %s", Text.data()));
}

/// A communicator that the program's own messages cannot get into.
MPI_Comm openChannel() {
  MPI_Comm Channel = MPI_COMM_NULL;
  PMPI_Comm_dup(MPI_COMM_WORLD, &Channel);
  return Channel;
}

/// MPI gathers and scatters strided rows as it sends them.
void startPiece(MPI_Comm Channel, Route Way, const Rows &Part,
                MPI_Request *Out) {
  MPI_Datatype Type = MPI_BYTE;
  int Count = int(Part.Bytes * Part.Count);
  if (Part.Count > 1 && Part.Stride != Part.Bytes) {
    check(PMPI_Type_create_hvector(int(Part.Count), int(Part.Bytes),
                                   MPI_Aint(Part.Stride), MPI_BYTE, &Type));
    check(PMPI_Type_commit(&Type));
    Count = 1;
  }
  void *Start = bytesAt(Part.Low);
  check(Way.IsOutward
            ? PMPI_Isend(Start, Count, Type, Way.Rank, Way.Tag, Channel, Out)
            : PMPI_Irecv(Start, Count, Type, Way.Rank, Way.Tag, Channel, Out));
  if (Type != MPI_BYTE)
    PMPI_Type_free(&Type);
}

/// Any MPI call may go on with a copy in a simulated device's memory.
template <class Function, class... Values>
void withRights(Function Call, Values... Arguments) {
  const sim::DeviceSide Rights;
  check(Call(Arguments...));
}

} // namespace

Wire::Wire(const Ranks &Place)
    : Place(Place), Channel(openChannel()), Bell(Channel) {
  PMPI_Comm_set_errhandler(Channel, MPI_ERRORS_RETURN);
}

void Wire::start(Listener Given) {
  Calls = std::move(Given);
  // The thread may ask at once whether it is the one.
  const std::scoped_lock Guard(Lock);
  Pump = std::thread([this] { run(); });
}

void Wire::stop() {
  {
    const std::scoped_lock Guard(Lock);
    Stopper = std::this_thread::get_id();
    Bell.ringOwn();
  }
  Pump.join();
}

/// Other threads just stand still while the process exits.
bool Wire::admits() const {
  if (Stopper == std::this_thread::get_id())
    fail("a remote device is used after the servers have stopped, by the "
         "destructor of a shared library");
  return !Stopper;
}

void Wire::append(int Rank, const std::function<void(std::string &)> &Write) {
  if (getpid() != Process)
    fail("the child of a fork cannot use remote devices");
  const std::scoped_lock Guard(Lock);
  if (!admits())
    return;
  Write(Outgoing[Rank]);
  Bell.ringOwn();
}

void Wire::transfer(Route Way, const Rows &Bytes, std::function<void()> Done) {
  const std::scoped_lock Guard(Lock);
  if (!admits())
    return;
  Ordered.push_back({Way, Pieces(Bytes), std::move(Done)});
  Bell.ringOwn();
}

void Wire::run() {
  pthread_setname_np(pthread_self(), "acccc-wire");
  Bell.beginLife();
  Clock::time_point LastWork = Clock::now();
  while (!IsStopping || UnsentBatches > 0) {
    const std::uint32_t Heard = Bell.rings();
    bool HasWorked = takeOrders();
    HasWorked |= takeArrivals();
    HasWorked |= takeCompletions();
    if (HasWorked)
      LastWork = Clock::now();
    else
      rest(Heard, Clock::now() - LastWork);
  }
  Bell.endLife();
}

/// Sleeps for longer, the longer nothing has happened. Where no bell will ring,
/// that delays a message by a sixteenth of the time that it was waited for.
void Wire::rest(std::uint32_t Heard, Clock::duration Quiet) {
  // A piece of a large copy moves only while both ends call MPI.
  if (!Transfers.empty() && Quiet < 3ms)
    return std::this_thread::yield();
  // About what it costs to fall asleep and be woken.
  if (Quiet < 20us)
    return;
  lookForDeaths();
  const bool MustPoll =
      !IsAlwaysRung || !Requests.empty() || Bell.announced() > NearArrivals;
  // Even then, MPI may have the end of a message to push out.
  Bell.sleep(Heard, MustPoll
                        ? std::clamp<Clock::duration>(Quiet / 16, 10us, 2ms)
                        : std::clamp<Clock::duration>(Quiet * 4, 1ms, 50ms));
}

void Wire::lookForDeaths() {
  if (Clock::now() < NextLook)
    return;
  NextLook = Clock::now() + 50ms;
  for (int Rank = 0; Rank < Place.All; ++Rank)
    if (Place.isClient(Rank) != Place.isClient(Place.Own) &&
        Bell.isKnownDead(Rank))
      Calls.OnDeath(Rank);
}

MPI_Request *Wire::track(std::function<void()> Then) {
  Sequels.push_back(std::move(Then));
  return &Requests.emplace_back(MPI_REQUEST_NULL);
}

bool Wire::takeOrders() {
  std::unique_lock Guard(Lock);
  std::map<int, std::string> Batches = std::exchange(Outgoing, {});
  std::list<Transfer> New = std::exchange(Ordered, {});
  IsStopping = Stopper.has_value();
  Guard.unlock();
  const bool HasAny = !Batches.empty() || !New.empty();
  for (auto &[Rank, Batch] : Batches)
    sendBatch(Rank, std::move(Batch));
  while (!New.empty()) {
    Transfers.splice(Transfers.begin(), New, New.begin());
    advance(Transfers.begin());
  }
  return HasAny;
}

void Wire::sendBatch(int Rank, std::string Batch) {
  if (Batch.size() > INT_MAX)
    fail("a request to a server has more than 2 GiB of code or arguments");
  const auto Kept = std::make_shared<std::string>(std::move(Batch));
  ++UnsentBatches;
  withRights(PMPI_Isend, Kept->data(), int(Kept->size()), MPI_BYTE, Rank,
             BatchTag, Channel, track([this, Kept] { --UnsentBatches; }));
  Bell.announce(Rank);
}

void Wire::advance(std::list<Transfer>::iterator Moving) {
  const std::size_t Count = Moving->Parts.size();
  if (Moving->Ended == Count) {
    Moving->Done();
    Transfers.erase(Moving);
    return;
  }
  const sim::DeviceSide Rights;
  while (Moving->Started < std::min(Count, Moving->Ended + Pieces::Window))
    startPiece(Channel, Moving->Way, Moving->Parts[Moving->Started++],
               track([this, Moving] {
                 ++Moving->Ended;
                 advance(Moving);
               }));
}

bool Wire::takeArrivals() {
  int HasCome = 0;
  MPI_Message Handle = MPI_MESSAGE_NULL;
  MPI_Status Facts;
  // A probe that fails lets MPI take in what the next one will find.
  for (int Try = 0; Try < 2 && !HasCome; ++Try)
    withRights(PMPI_Improbe, MPI_ANY_SOURCE, BatchTag, Channel, &HasCome,
               &Handle, &Facts);
  if (!HasCome)
    return false;
  const int Rank = Facts.MPI_SOURCE;
  int Bytes = 0;
  PMPI_Get_count(&Facts, MPI_BYTE, &Bytes);
  NearArrivals += Bell.isNear(Rank);
  Arrival &Next = Arrivals[Rank].emplace_back(std::string(Bytes, '\0'));
  withRights(PMPI_Imrecv, Next.Batch.data(), Bytes, MPI_BYTE, &Handle,
             track([this, Rank, &Next] {
               Next.IsWhole = true;
               deliver(Rank);
             }));
  return true;
}

/// A short batch may be whole before a long one that was sent first.
void Wire::deliver(int Rank) {
  std::deque<Arrival> &Line = Arrivals[Rank];
  for (; !Line.empty() && Line.front().IsWhole; Line.pop_front())
    Calls.OnBatch(Rank, Line.front().Batch);
}

bool Wire::takeCompletions() {
  if (Requests.empty())
    return false;
  int Count = 0;
  std::vector<int> Ended(Requests.size());
  withRights(PMPI_Testsome, int(Requests.size()), Requests.data(), &Count,
             Ended.data(), MPI_STATUSES_IGNORE);
  std::vector<std::function<void()>> Due;
  for (const int Index : std::span(Ended).first(Count))
    Due.push_back(std::exchange(Sequels[Index], nullptr));
  std::erase(Requests, MPI_REQUEST_NULL);
  std::erase(Sequels, nullptr);
  for (const std::function<void()> &Each : Due)
    Each();
  return Count > 0;
}

} // namespace acccc::runtime::remote

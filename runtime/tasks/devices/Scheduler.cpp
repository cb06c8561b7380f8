#include "tasks/devices/Scheduler.h"

#include "cores/Settings.h"

#include <cmath>
#include <ranges>

namespace acccc::runtime::tasks {
namespace {

/// Sizes within a factor of about 1.4 count as one.
int classOf(double Size) { return int(2 * std::log2(std::max(Size, 1.0))); }

template <class Map>
void change(Map &Counts, const typename Map::key_type &Of, long By) {
  Counts[Of] += By;
  if (Counts[Of] == 0)
    Counts.erase(Of);
}

} // namespace

Scheduler::Scheduler(Engine &Devices, Directory &Known, const Options &Asked)
    : Devices(Devices), Known(Known), Asked(Asked) {
  Stations.push_back({.Kind = {true, false}, .Width = settings().Cores});
  for (Place Each = 0; Each < Devices.size(); ++Each)
    Stations.push_back({.Kind = {false, Devices.isRemote(Each)}});
}

double Scheduler::Station::secondsOf(
    const std::map<const Timings *, long> &Counts) const {
  double Sum = 0;
  for (const auto &[Times, Count] : Counts)
    Sum += double(Count) * Times->seconds(Times->choose(Kind).value_or(0));
  return Sum / Width;
}

std::optional<int> Scheduler::versionAt(const Job &J, Place Where) {
  return J.TooSmall.contains(Where) ? std::nullopt
                                    : J.Times->choose(at(Where).Kind);
}

/// What is written counts more, since the tasks that follow are likely to want
/// it where it was, with the data around it.
double Scheduler::bytesToMove(const Item &What, Place Where) {
  constexpr double ForLeaving = 2;
  double Sum = 0;
  std::size_t Unknown = What.Bytes.size();
  for (const Patch *P : Known.within(What.Bytes)) {
    Unknown -= P->Bytes.size();
    const bool Leaves = What.Writes && !P->isAt(TheHost);
    if (!P->isAt(Where))
      Sum += double(P->Bytes.size()) *
             (What.Reads ? 1 + (Leaves * ForLeaving) : Leaves);
  }
  return Sum + (What.Reads && Where != TheHost ? double(Unknown) : 0);
}

double Scheduler::bytesToMove(const Job &J, Place Where) {
  double Sum = 0;
  for (const Item &Each : J.offer().Copies)
    Sum += bytesToMove(Each, Where);
  return Sum;
}

/// In bytes. An input that a queued job will bring anyway is free, which groups
/// the jobs that share inputs. Data that is written on a device for the first
/// time is likely to stay there, so a long queue counts against that.
double Scheduler::priceOfQueueing(const Job &J, Place Where) {
  constexpr double JobsForACopy = 4;
  const Station &There = at(Where);
  const auto Length = double(There.Queue.size()) + There.TakenCount;
  const auto IsOnHost = [](const Patch *P) { return P->isAt(TheHost); };
  double Price = 0;
  for (const Item &Each : J.offer().Copies) {
    if (Each.Writes || !There.Wanted.contains(Each.Bytes))
      Price += bytesToMove(Each, Where);
    if (Each.Writes && std::ranges::all_of(Known.within(Each.Bytes), IsOnHost))
      Price += double(Each.Bytes.size()) * Length / JobsForACopy;
  }
  return Price;
}

std::optional<Place> Scheduler::chooseDevice(const Job &J) {
  std::optional<Place> Best;
  std::pair<double, double> Least;
  for (int Tried = 0; Tried < Devices.size(); ++Tried) {
    const Place Each = (NextInTurn + Tried) % Devices.size();
    if (!versionAt(J, Each))
      continue;
    if (Asked.IsRoundRobin) {
      NextInTurn = Each + 1;
      return Each;
    }
    const std::pair Own(priceOfQueueing(J, Each), at(Each).backlog());
    if (!Best || Own < Least) {
      Best = Each;
      Least = Own;
    }
  }
  return Best;
}

bool Scheduler::prefersHost(const Job &J, Place Device) {
  // Data that has moved tends to serve several tasks.
  constexpr double Reuses = 8;
  const std::optional<int> OnHost = versionAt(J, TheHost);
  const int OnDevice = versionAt(J, Device).value_or(0);
  if (!OnHost || Asked.Versions != Options::Measured)
    return OnHost && Asked.Versions == Options::OnHost;
  if (J.Times->wantsTrial(OnDevice) || !J.Times->isKnown(OnDevice))
    return false;
  if (!J.Times->isKnown(*OnHost) || J.Times->wantsTrial(*OnHost))
    return J.Times->wantsTrial(*OnHost) && at(TheHost).Queue.empty();
  const auto EndAt = [&](Place Where, int Version) {
    return at(Where).backlog() + J.Times->seconds(Version) +
           (Devices.secondsToMove(bytesToMove(J, Where)) / Reuses);
  };
  return EndAt(TheHost, *OnHost) < EndAt(Device, OnDevice);
}

bool Scheduler::add(Job &New) {
  const Offer &Offered = New.offer();
  double Bytes = 0;
  for (const Item &Each : Offered.Copies)
    Bytes += double(Each.Bytes.size());
  New.Serial = ++Serial;
  New.Times =
      &Kinds
           .try_emplace({New.Of.Site, classOf(Bytes), classOf(Offered.Cost)},
                        Offered.Versions)
           .first->second;
  const std::optional<Place> Device = chooseDevice(New);
  if (!Device && !versionAt(New, TheHost))
    return false;
  Station &Chosen =
      at(Device && !prefersHost(New, *Device) ? *Device : TheHost);
  Chosen.Queue.insert(&New);
  change(Chosen.Waiting, New.Times, 1);
  for (const Item &Each : Offered.Copies)
    change(Chosen.Wanted, Each.Bytes, 1);
  ++Queued;
  return true;
}

/// A device has the inputs of one job on their way while another runs. Of
/// short jobs it takes enough to outlast the news of their end.
bool Scheduler::hasRoom(Place Where) {
  constexpr int Least = 2;
  constexpr int Most = 16;
  constexpr double EnoughSeconds = 5e-4;
  const Station &Own = at(Where);
  if (Where == TheHost)
    return Own.TakenCount < Own.Width;
  return Own.TakenCount < Least ||
         (Own.TakenCount < Most && Own.secondsOf(Own.Taken) < EnoughSeconds);
}

Job *Scheduler::take(Job &J, Place From, Place To) {
  at(From).Queue.erase(&J);
  change(at(From).Waiting, J.Times, -1);
  for (const Item &Each : J.offer().Copies)
    change(at(From).Wanted, Each.Bytes, -1);
  change(at(To).Taken, J.Times, 1);
  ++at(To).TakenCount;
  --Queued;
  J.Version = versionAt(J, To).value_or(0);
  J.Times->start(J.Version);
  return &J;
}

Job *Scheduler::takeOwn(Place For) {
  const Station &Own = at(For);
  return Own.Queue.empty() || !hasRoom(For)
             ? nullptr
             : take(**Own.Queue.begin(), For, For);
}

Job *Scheduler::steal(Place For) {
  constexpr std::size_t MostVictims = 4;
  constexpr int MostCandidates = 32;
  // A theft tends to draw further copies after it. On Cholesky, this factor
  // saves up to 7% of the bytes, and a higher one costs time.
  constexpr double Reluctance = 4;
  const bool MayChangeKind = Asked.Versions == Options::Measured;
  if (Asked.IsRoundRobin || !hasQueued() || !at(For).Queue.empty() ||
      !hasRoom(For) || (For == TheHost && !MayChangeKind))
    return nullptr;
  std::vector<std::pair<double, Place>> Victims;
  for (Place Each = MayChangeKind ? TheHost : 0; Each < Devices.size(); ++Each)
    if (!at(Each).Queue.empty())
      Victims.emplace_back(at(Each).backlog(), Each);
  std::ranges::sort(Victims, std::greater());
  const double Free = at(For).backlog();
  Job *Best = nullptr;
  Place BestFrom = For;
  double LeastBytes = 0;
  for (const auto &[Backlog, From] : Victims | std::views::take(MostVictims))
    for (Job *Each : at(From).Queue | std::views::take(MostCandidates)) {
      const std::optional<int> Version = versionAt(*Each, For);
      if (!Version || (For == TheHost && !Each->Times->isKnown(*Version) &&
                       !Each->Times->wantsTrial(*Version)))
        continue;
      const double Bytes = bytesToMove(*Each, For) - bytesToMove(*Each, From);
      // Until a job has been timed, it is taken to outweigh its copies.
      const double Delay =
          Each->Times->isKnown(*Version)
              ? Reluctance * Devices.secondsToMove(std::max(Bytes, 0.0))
              : 0;
      if ((!Best || Bytes < LeastBytes) &&
          Free + Each->Times->seconds(*Version) + Delay < Backlog) {
        Best = Each;
        BestFrom = From;
        LeastBytes = Bytes;
      }
    }
  return Best ? take(*Best, BestFrom, For) : nullptr;
}

void Scheduler::end(Job &Done, Place Where, std::optional<double> Seconds) {
  change(at(Where).Taken, Done.Times, -1);
  --at(Where).TakenCount;
  Done.Times->end(Done.Version, Seconds);
}

} // namespace acccc::runtime::tasks

#include "tasks/devices/Coherence.h"

namespace acccc::runtime::tasks {
namespace {

BufferPointer keep(Buffer *In) { return In ? In->shared_from_this() : nullptr; }

/// Patches that follow each other in memory go in one copy.
void join(std::vector<Move::Part> &Parts) {
  std::ranges::sort(Parts, {}, &Move::Part::Bytes);
  std::vector<Move::Part> Joined;
  for (const Move::Part &Each : Parts) {
    Rows *Last = Joined.empty() ? nullptr : &Joined.back().Bytes;
    if (Last && Last->Count == Each.Bytes.Count &&
        Last->Stride == Each.Bytes.Stride &&
        Last->Low + Last->Bytes == Each.Bytes.Low)
      *Last = Rows::of(Last->Low, Last->Bytes + Each.Bytes.Bytes, Last->Stride,
                       Last->Count);
    else
      Joined.push_back(Each);
  }
  Parts = std::move(Joined);
}

} // namespace

/// Gathers patches into steps: one for each source, target and earlier step.
/// With one earlier step each, no two can come to wait for each other.
class Coherence::Batch {
public:
  Batch(Coherence &Owner, const acccc_task_site &For)
      : Owner(Owner), For(For) {}
  Batch(const Batch &) = delete;
  Batch &operator=(const Batch &) = delete;

  ~Batch() {
    for (Entry &Each : Entries) {
      join(Each.What.Parts);
      Each.Work->IsTransfer = true;
      Each.Work->End = [&Load = Owner.Outgoing[Each.What.From],
                        Bytes = Each.What.bytes(),
                        Held = std::move(Each.Held)] { Load -= Bytes; };
      Each.Work->Start = [&Devices = Owner.Devices,
                          What = std::move(Each.What)](const StepPointer &S) {
        Devices.move(What, S);
      };
      Owner.Flow.letGo(Each.Work);
    }
  }

  StepPointer add(const Replica &Source, Buffer *Target, const Move::Part &Part,
                  bool IsRelayed) {
    const auto [At, IsNew] = Index.try_emplace(
        {Source.In, Target,
         isPending(Source.Arrival) ? Source.Arrival.get() : nullptr, IsRelayed},
        Entries.size());
    if (IsNew) {
      Entries.push_back({{.From = placeOf(Source.In),
                          .To = placeOf(Target),
                          .FromShift = Source.In ? Source.In->Shift : 0,
                          .ToShift = Target ? Target->Shift : 0,
                          .IsRelayed = IsRelayed,
                          .For = For},
                         std::make_shared<Step>(),
                         {keep(Source.In), keep(Target)}});
      follow(Entries.back().Work, Source.Arrival);
    }
    Entry &Own = Entries[At->second];
    Own.What.Parts.push_back(Part);
    Owner.Outgoing[Own.What.From] += Part.Bytes.size();
    return Own.Work;
  }

private:
  struct Entry {
    Move What;
    StepPointer Work;
    std::array<BufferPointer, 2> Held;
  };

  Coherence &Owner;
  const acccc_task_site &For;
  std::vector<Entry> Entries;
  std::map<std::tuple<Buffer *, Buffer *, Step *, bool>, std::size_t> Index;
};

/// The same device is best. Then comes the source that can start first, so that
/// data that many need spreads as a tree; and of those, a device.
const Replica &Coherence::bestSource(const Patch &P,
                                     const Buffer *Target) const {
  const Place To = placeOf(Target);
  const std::size_t Bytes = P.Bytes.size();
  return *std::ranges::min_element(P.Replicas, {}, [&](const Replica &Each) {
    const Place From = placeOf(Each.In);
    const auto Load = Outgoing.find(From);
    return std::tuple(From != To, !Devices.connects(From, To),
                      (Load == Outgoing.end() ? 0 : Load->second) +
                          (isPending(Each.Arrival) ? Bytes : 0),
                      From == TheHost);
  });
}

/// Gives the step after which Target has the patch.
StepPointer Coherence::fetch(Patch &P, Buffer *Target, const char *Name,
                             Batch &Moves) {
  if (const Replica *There = P.replicaIn(Target))
    return There->Arrival;
  Replica Source = bestSource(P, Target);
  const bool IsRelayed = !Devices.connects(placeOf(Source.In), placeOf(Target));
  if (IsRelayed)
    Source = {nullptr, fetch(P, nullptr, Name, Moves)};
  StepPointer Arrival = Moves.add(Source, Target, {P.Bytes, Name}, IsRelayed);
  P.add({Target, Arrival});
  P.addReader(Arrival);
  return Arrival;
}

void Coherence::stage(std::span<const Item> Items, Buffer *Target,
                      const StepPointer &User, const acccc_task_site &For) {
  const auto PatchesOf = [&](const Item &Each) {
    return Target ? Known.cover(Each.Bytes) : Known.within(Each.Bytes);
  };
  Batch Moves(*this, For);
  // Items may overlap, and what is read must be found before it is replaced.
  for (const Item &Each : Items)
    if (Each.Reads)
      for (Patch *P : PatchesOf(Each)) {
        follow(User, fetch(*P, Target, Each.Name, Moves));
        if (Target)
          P->addReader(User);
      }
  for (const Item &Each : Items)
    if (Each.Writes)
      for (Patch *P : PatchesOf(Each)) {
        for (const StepPointer &Reader : std::exchange(P->Readers, {}))
          follow(User, Reader);
        for (const Replica &Old : P->Replicas)
          follow(User, Old.Arrival);
        P->replaceAllBy({Target, User});
      }
}

void Coherence::vacate(Buffer &Old, const acccc_task_site &For) {
  Batch Moves(*this, For);
  while (!Old.Patches.empty()) {
    Patch &P = *Old.Patches.begin()->second;
    if (P.Replicas.size() == 1)
      Known.resolveDoubt(P);
    if (!P.replicaIn(&Old))
      continue;
    if (P.Replicas.size() == 1)
      fetch(P, nullptr, "(evicted)", Moves);
    P.remove(&Old);
  }
}

} // namespace acccc::runtime::tasks

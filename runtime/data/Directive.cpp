#include "data/Directive.h"

#include "compare/Ledger.h"
#include "data/HostBuffer.h"
#include "data/Managed.h"
#include "data/Pointers.h"
#include "profile/Callbacks.h"
#include "profile/record/DeviceWork.h"

namespace acccc::runtime {
namespace {

bool copiesIn(const DataClause &C) {
  return C.Action == acccc_copy || C.Action == acccc_copyin;
}
bool copiesOut(const DataClause &C) {
  return C.Action == acccc_copy || C.Action == acccc_copyout;
}
bool creates(const DataClause &C) {
  return copiesIn(C) || copiesOut(C) || C.Action == acccc_create;
}

bool namesPointers(const DataClause &C) {
  return C.Action == acccc_attach || C.Action == acccc_detach;
}

bool needsCopy(const DataClause &C) {
  return !C.IsIfPresent &&
         (C.Action == acccc_present || C.Action == acccc_update_device ||
          C.Action == acccc_update_host);
}

/// The clauses of a compute construct count as a data construct around it.
EventCause causeOf(int Kind, const Origin &From) {
  if (!*From.Where.File)
    return {acc_construct_runtime_api};
  switch (Kind) {
  case acccc_enter_directive:
    return {acc_construct_enter_data};
  case acccc_exit_directive:
    return {acc_construct_exit_data};
  case acccc_update_directive:
    return {acc_construct_update};
  case acccc_declare_directive:
    return {acc_construct_declare};
  default:
    return {acc_construct_data};
  }
}

Origin originOf(const Context &On, int Kind, Queue Lane, const Site &Where) {
  Origin From =
      On.origin(Kind == acccc_update_directive ? Origin::Update : Origin::Data,
                Where, Lane);
  From.IsForRegion = Kind == acccc_compute_construct;
  return From;
}

/// A wrong length should not end in a bare segmentation fault.
void requireMapped(Range Bytes, const Label &What) {
  if (!isMapped(Bytes))
    fail(ErrorCode::InvalidSection, What.Where,
         format("the %zu bytes of '%s' reach outside the program's memory",
                Bytes.size(), What.Name));
}

} // namespace

void DataClause::addSectionTo(IntervalSet &Bytes) const {
  const Range Bounds = hull();
  Rows Plane = FirstPlane;
  for (std::size_t Index = 0; Index < Planes; ++Index, Plane.Low += PlaneStride)
    for (std::size_t Row = 0; Row < Plane.Count; ++Row)
      Bytes.add(Plane.row(Row).clip(Bounds));
}

DataDirective::DataDirective(Context &On, int Kind, Queue Lane,
                             const Site &Where)
    : On(On), Kind(Kind), From(originOf(On, Kind, Lane, Where)) {}

bool DataDirective::isStructured() const {
  return Kind == acccc_data_construct || Kind == acccc_compute_construct ||
         Kind == acccc_declare_directive;
}

void DataDirective::doubtTail(std::size_t Bytes) {
  if (!IsLastIgnored)
    Clauses.back().Doubted = std::min(Bytes, Clauses.back().hull().size());
}

void DataDirective::noteElements(std::size_t Bytes) {
  if (!IsLastIgnored)
    Clauses.back().ElementBytes = Bytes;
}

void DataDirective::expandAsHeld() {
  for (DataClause &C : std::exchange(Clauses, {})) {
    if (!C.IsAsHeld) {
      Clauses.push_back(C);
      continue;
    }
    const std::vector<HeldPointer> Reached = On.Table.reachedBy(C.Base);
    // A pointer to shared memory need not point inside it.
    if (Reached.empty() && needsCopy(C) && !On.Target->owns(C.Base) &&
        !sharesMemory())
      failAbsent(labelOf(C), {C.Base}, {}, On.Table);
    for (const HeldPointer &Each : Reached) {
      C.FirstPlane = Rows::of(Each->Host);
      Clauses.push_back(C);
    }
  }
}

/// Leaves out the doubted bytes that cannot be the array's.
void DataDirective::settleTails() {
  std::multimap<Address, Address> BaseByStart;
  for (const DataClause &C : Clauses) {
    On.Table.yieldTail(C.body(), C.Base);
    BaseByStart.emplace(C.FirstPlane.Low, C.Base);
  }
  for (DataClause &C : Clauses) {
    if (C.Doubted == 0)
      continue;
    const Range Tail = {C.body().High, C.hull().High};
    const HeldPointer Met = On.Table.firstIn(C.hull());
    const bool IsAnothers = std::any_of(
        BaseByStart.lower_bound(Tail.Low), BaseByStart.lower_bound(Tail.High),
        [&](const auto &Other) { return Other.second != C.Base; });
    if (Met ? !Met->Host.contains(C.hull()) : IsAnothers || !isMapped(Tail))
      C.LeftOut = std::exchange(C.Doubted, 0);
  }
  std::erase_if(Clauses, [](const DataClause &C) { return C.hull().empty(); });
}

/// Device memory needs no copy, so it gives null too.
HeldPointer DataDirective::find(const DataClause &C) const {
  HeldPointer Found = On.Table.firstIn(C.hull());
  if (Found && Found->IsDeviceMemory)
    return nullptr;
  if (Found && !Found->Host.contains(C.hull()))
    failPartlyHeld(labelOf(C), C.hull(), *Found);
  if (!Found && needsCopy(C) && !On.Target->owns(C.hull().Low))
    failAbsent(labelOf(C), {C.Base, C.ElementBytes}, C.hull(), On.Table);
  return Found;
}

/// It may be the allocator's or another thread's, so only changes go back.
void DataDirective::moveTail(Held &Kept, Copy::Direction Way,
                             const Label &What) {
  const Range Tail = Kept.Tail;
  const auto MoveWith = [&](std::vector<std::byte> &Values) {
    const Address Shift = addressOf(Values.data()) - Tail.Low;
    return On.Work.move(From, {Way, Kept.shift(), What, Shift}, {Tail});
  };
  if (Way == Copy::ToDevice) {
    On.Work.wait(Kept.TailUpload);
    On.Work.settleHost(Tail);
    Kept.TailValues.assign(bytesAt(Tail.Low), bytesAt(Tail.High));
    LastMove = Kept.TailUpload = MoveWith(Kept.TailValues);
    Kept.Users.add(LastMove);
    Kept.Defined.add(Tail);
    Kept.noteWrite(Tail, this);
    Kept.IsTailWritten = false;
  } else if (std::exchange(Kept.IsTailWritten, false)) {
    std::vector<std::byte> Fetched(Tail.size());
    On.Work.wait(MoveWith(Fetched));
    storeChanges(bytesAt(Tail.Low), Kept.TailValues.data(), Fetched.data(),
                 Tail.size());
  }
}

void DataDirective::move(Held &Kept, Copy::Direction Way, IntervalSet Bytes,
                         const Label &What) {
  leaveOutDevicePointers(Kept, Bytes);
  if (!Bytes.empty())
    On.Work.order(From.Lane, Kept.awaitedBy(From.Lane));
  if (Bytes.overlaps(Kept.Tail))
    moveTail(Kept, Way, What);
  std::vector<Range> Parts =
      Bytes.within({Kept.Host.Low, Kept.Host.High - Kept.Tail.size()});
  if (Way == Copy::ToDevice) {
    for (const Range Each : Parts) {
      Kept.Defined.add(Each);
      Kept.noteWrite(Each, this);
    }
  } else {
    std::vector<Range> Defined;
    for (const Range Each : Parts)
      std::ranges::copy(Kept.Defined.within(Each), std::back_inserter(Defined));
    Parts = std::move(Defined);
  }
  if (Parts.empty())
    return;
  const Range Hull = Parts.front().hull(Parts.back());
  if (From.Lane == acccc_sync)
    On.Work.settleHost(Hull);
  if (From.Lane == acccc_sync && Way == Copy::ToDevice)
    for (const Range Each : Parts)
      Kept.noteUpload(Each, 0);
  LastMove = compare::follow(On, Kept, Way, Parts, [&] {
    return On.Work.move(From, {Way, Kept.shift(), What}, Parts);
  });
  Kept.Users.add(LastMove);
  On.Work.noteHostAccess(From.Lane, Hull);
}

/// A device can only copy, so the zeros double until there are enough.
void DataDirective::clear(Held &Kept, const IntervalSet &Bytes) {
  static const std::array<std::byte, 4096> Zeros = {};
  if (Bytes.empty())
    return;
  On.Work.order(From.Lane, Kept.awaitedBy(From.Lane));
  for (const Range Each : Bytes.within()) {
    const Address Start = Each.Low + Kept.shift();
    for (std::size_t Done = 0, Step = 0; Done < Each.size(); Done += Step) {
      Step = std::min(Done != 0 ? Done : Zeros.size(), Each.size() - Done);
      LastMove = On.Work.copy(
          From, {.Way = Done != 0 ? Copy::WithinDevice : Copy::ToDevice,
                 .To = Start + Done,
                 .From = Done != 0 ? Start : addressOf(Zeros.data()),
                 .RowBytes = Step,
                 .Name = "(zeros)",
                 .Where = From.Where});
    }
    Kept.Defined.add(Each);
    compare::forget(Each);
  }
  Kept.Users.add(LastMove);
}

void DataDirective::create(std::span<DataClause *const> Group, Range Hull) {
  const auto New = std::make_shared<Held>();
  New->Host = Hull;
  New->What = labelOf(*Group.front());
  New->Tail = Hull;
  New->Named = {Group.front()->Base, Group.front()->ElementBytes};
  IntervalSet Incoming;
  IntervalSet Cleared;
  for (const DataClause *C : Group) {
    New->Tail.Low = std::max(New->Tail.Low, C->body().High);
    if (copiesIn(*C) || copiesOut(*C))
      requireMapped(C->hull(), labelOf(*C));
    if (copiesIn(*C))
      C->addSectionTo(Incoming);
    if ((C->Modifiers & acccc_zero) != 0)
      C->addSectionTo(Cleared);
  }
  Incoming.add(New->Tail);
  New->Memory =
      On.Memory.allocate({Hull.size(), New->What, Hull.Low}, From.Lane);
  New->Users = New->Memory.Earlier;
  On.Log.notifyMemory(From, "allocate", New->What.Name, Hull.size(), Hull.Low,
                      New->Memory.Used.Low);
  On.Table.insert(New);
  Fresh.insert(New.get());
  clear(*New, Cleared);
  move(*New, Copy::ToDevice, Incoming, New->What);
}

/// Sections that overlap, or that touch within one array, get one copy.
void DataDirective::createMissing() {
  std::vector<DataClause *> Missing;
  for (DataClause &C : Clauses)
    if (creates(C) && !find(C) && !On.Target->owns(C.hull().Low))
      Missing.push_back(&C);
  std::ranges::sort(Missing, {},
                    [](const DataClause *C) { return C->FirstPlane.Low; });
  for (auto First = Missing.begin(); First != Missing.end();) {
    Range Hull = (*First)->hull();
    auto End = First + 1;
    for (; End != Missing.end(); ++End) {
      const Range Next = (*End)->hull();
      const bool IsSameArray = (*End)->Base == End[-1]->Base;
      if (Next.Low >= Hull.High + (IsSameArray ? 1 : 0))
        break;
      Hull = Hull.hull(Next);
    }
    create({First, End}, Hull);
    First = End;
  }
}

void DataDirective::moveSection(const DataClause &C, Held &Kept,
                                Copy::Direction Way) {
  IntervalSet Section;
  C.addSectionTo(Section);
  move(Kept, Way, std::move(Section), labelOf(C));
}

void DataDirective::attachAll() {
  for (DataClause &C : Clauses) {
    if (C.Action != acccc_attach)
      continue;
    C.Kept = find(C);
    if (!C.Kept)
      continue;
    IntervalSet Pointers;
    C.addSectionTo(Pointers);
    attach(On, From, *C.Kept, Pointers, Fresh.contains(C.Kept.get()));
  }
}

void DataDirective::detachAll() {
  for (DataClause &C : Clauses) {
    if (!namesPointers(C) || (isStructured() && !C.Kept))
      continue;
    if (const HeldPointer Found = find(C)) {
      IntervalSet Pointers;
      C.addSectionTo(Pointers);
      detach(On, From, *Found, Pointers, C.Finalizes);
    }
  }
  std::erase_if(Clauses, namesPointers);
}

void DataDirective::enter() {
  createMissing();
  for (DataClause &C : Clauses) {
    if (!creates(C) && C.Action != acccc_present && C.Action != acccc_no_create)
      continue;
    C.Kept = find(C);
    if (!C.Kept)
      continue;
    ++(isStructured() ? C.Kept->Structured : C.Kept->Dynamic);
    On.Table.addBase(C.Kept, C.Base);
    // Another thread may have made the copy, and still be waiting for its
    // bytes.
    for (const Point User : C.Kept->Users)
      if (User.Lane == acccc_sync && From.Lane != acccc_sync)
        On.Work.wait(User);
      else if (User.Lane == acccc_sync && User.Serial > LastMove.Serial)
        LastMove = User;
    if ((C.Modifiers & acccc_always_in) != 0 && !Fresh.contains(C.Kept.get()))
      moveSection(C, *C.Kept, Copy::ToDevice);
  }
  attachAll();
}

/// All counts fall first, so that the order of clauses on one copy does not
/// decide what comes back.
void DataDirective::leave() {
  detachAll();
  for (DataClause &C : Clauses) {
    if (!isStructured())
      C.Kept = find(C);
    if (C.Kept && isStructured())
      --C.Kept->Structured;
    else if (C.Kept && C.Kept->Dynamic > 0)
      C.Kept->Dynamic = C.Finalizes ? 0 : C.Kept->Dynamic - 1;
  }
  std::map<Address, std::pair<HeldPointer, IntervalSet>> Ending;
  for (const DataClause &C : Clauses) {
    if (!C.Kept)
      continue;
    if (C.Kept->Structured > 0 || C.Kept->Dynamic > 0) {
      if ((C.Modifiers & acccc_always_out) != 0)
        moveSection(C, *C.Kept, Copy::FromDevice);
      continue;
    }
    auto &[Old, Outgoing] = Ending[C.Kept->Host.Low];
    Old = C.Kept;
    // Any kernel may have reached it by its device address.
    if (Old->IsExposed)
      Old->Users.add(On.Work.endOfAll());
    if (copiesOut(C))
      C.addSectionTo(Outgoing);
  }
  for (const auto &[Low, Each] : Ending)
    move(*Each.first, Copy::FromDevice, Each.second,
         {Each.first->What.Name, From.Where});
  for (const auto &[Low, Each] : Ending)
    On.drop(From, Each.first);
}

void DataDirective::update() {
  for (const DataClause &C : Clauses) {
    if (C.Action != acccc_update_device && C.Action != acccc_update_host)
      continue;
    if (const HeldPointer Found = find(C))
      moveSection(C, *Found,
                  C.Action == acccc_update_device ? Copy::ToDevice
                                                  : Copy::FromDevice);
  }
}

void DataDirective::finish() {
  if (From.Lane == acccc_sync)
    On.Work.wait(LastMove);
}

void DataDirective::start() {
  std::unique_lock Guard(On.TableLock);
  std::erase_if(Clauses, [](const DataClause &C) {
    return !C.IsSeparate && isShared(C.IsAsHeld ? C.Base : C.FirstPlane.Low);
  });
  expandAsHeld();
  settleTails();
  if (Clauses.empty())
    return;
  On.Log.enter(From);
  std::optional<Activity> Recorded;
  if (isRecording())
    Recorded.emplace(siteNameOf(From), /*IsCall=*/!From.IsForRegion);
  const EventSpan Moving(Kind == acccc_exit_directive ? acc_ev_exit_data_start
                         : Kind == acccc_update_directive
                             ? acc_ev_update_start
                             : acc_ev_enter_data_start,
                         From, causeOf(Kind, From));
  if (Kind == acccc_exit_directive)
    leave();
  else
    enter();
  update();
  Guard.unlock();
  finish();
}

void DataDirective::close() {
  if (Clauses.empty() || !isStructured())
    return;
  std::optional<Activity> Recorded;
  if (isRecording())
    Recorded.emplace(siteNameOf(From), /*IsCall=*/false);
  const EventSpan Moving(acc_ev_exit_data_start, From, causeOf(Kind, From));
  std::unique_lock Guard(On.TableLock);
  leave();
  Guard.unlock();
  finish();
  On.Log.leave(From);
}

} // namespace acccc::runtime

#include "data/Pointers.h"

#include "data/Managed.h"

#include <cstring>

namespace acccc::runtime {
namespace {

/// New values for pointers, by their addresses.
using Changes = std::map<Address, Address>;

Range pointerAt(Address At) { return {At, At + sizeof(Address)}; }

Address valueAt(Address At) {
  Address Value = 0;
  std::memcpy(&Value, bytesAt(At), sizeof Value);
  return Value;
}

template <class Visitor>
void forEachPointer(const IntervalSet &Pointers, Visitor Visit) {
  for (const Range Run : Pointers.within())
    for (Address At = Run.Low; At < Run.High; At += sizeof(Address))
      Visit(At);
}

void send(Context &On, const Origin &From, Held &Kept, Changes Wanted) {
  std::erase_if(Wanted, [&](const auto &Change) {
    return Kept.Attachments[Change.first].OnDevice == Change.second;
  });
  if (Wanted.empty())
    return;
  const HostBuffer Values(
      {Wanted.begin()->first, pointerAt(Wanted.rbegin()->first).High},
      Kept.What);
  IntervalSet Parts;
  for (const auto &[At, Value] : Wanted) {
    std::memcpy(Values.at(At), &Value, sizeof Value);
    Parts.add(pointerAt(At));
    Kept.Defined.add(pointerAt(At));
    Kept.noteWrite(pointerAt(At), &Wanted);
    Kept.noteUpload(pointerAt(At), Values.shift());
    Kept.Attachments[At].OnDevice = Value;
  }
  On.Work.order(From.Lane, Kept.awaitedBy(From.Lane));
  On.Work.wait(On.Work.move(From,
                            {Copy::ToDevice,
                             Kept.shift(),
                             {"(pointers)", From.Where},
                             Values.shift()},
                            Parts.within()));
}

/// The copy that a clause on Base made, or else the one that it points into.
HeldPointer copyOf(Address Base, const PresentTable &Table) {
  const std::vector<HeldPointer> Reached = Table.reachedBy(Base);
  if (Reached.empty())
    return nullptr;
  return Reached.front()->Host.Low == Base ? Reached.front() : Reached.back();
}

void expose(Context &On, const Origin &From, Held &Kept);

Address translate(Context &On, const Origin &From, Address Base) {
  const HeldPointer Found = Base ? copyOf(Base, On.Table) : nullptr;
  if (!Found)
    return Base;
  expose(On, From, *Found);
  return Base + Found->shift();
}

void expose(Context &On, const Origin &From, Held &Kept) {
  if (Kept.IsExposed)
    return;
  Kept.expose();
  Changes Wanted;
  for (const auto &[At, Pointer] : Kept.Attachments)
    if (Pointer.Count > 0)
      Wanted[At] = translate(On, From, Pointer.Target);
  send(On, From, Kept, std::move(Wanted));
}

Address handOut(Context &On, const HeldPointer &Found, Address Host) {
  if (!Found)
    return isShared(Host) ? Host : 0;
  expose(On, On.origin(Origin::Call, Found->What.Where, acccc_sync), *Found);
  return Host + Found->shift();
}

} // namespace

Address deviceAddressOf(Context &On, Address Host) {
  const std::scoped_lock Guard(On.TableLock);
  return handOut(On, On.Table.firstIn({Host, Host + 1}), Host);
}

Address deviceBaseOf(Context &On, Address Base) {
  const std::scoped_lock Guard(On.TableLock);
  return handOut(On, copyOf(Base, On.Table), Base);
}

void attach(Context &On, const Origin &From, Held &Kept,
            const IntervalSet &Pointers, bool IsFresh) {
  Changes Wanted;
  forEachPointer(Pointers, [&](Address At) {
    Attachment &Pointer = Kept.Attachments[At];
    const Address Target = valueAt(At);
    if (IsFresh && Pointer.Count == 0 && Kept.Defined.contains(pointerAt(At)))
      Pointer.OnDevice = Target;
    Pointer.Count = Pointer.Target == Target ? Pointer.Count + 1 : 1;
    Pointer.Target = Target;
    Wanted[At] = Kept.IsExposed ? translate(On, From, Target) : Target;
  });
  send(On, From, Kept, std::move(Wanted));
}

void detach(Context &On, const Origin &From, Held &Kept,
            const IntervalSet &Pointers, bool Finalizes) {
  Changes Wanted;
  forEachPointer(Pointers, [&](Address At) {
    const auto Found = Kept.Attachments.find(At);
    if (Found == Kept.Attachments.end() || Found->second.Count == 0)
      return;
    long &Count = Found->second.Count;
    Count = Finalizes ? 0 : Count - 1;
    if (Count == 0)
      Wanted[At] = valueAt(At);
  });
  send(On, From, Kept, std::move(Wanted));
}

void leaveOutDevicePointers(const Held &Kept, IntervalSet &Bytes) {
  if (Kept.IsExposed)
    for (const auto &[At, Pointer] : Kept.Attachments)
      if (Pointer.Count > 0)
        Bytes.remove(pointerAt(At));
}

} // namespace acccc::runtime

#include "data/HeldCache.h"

#include <cstring>

namespace acccc::runtime {
namespace {

/// Unknown device memory is shadowed in pieces of this size.
constexpr std::size_t ForeignPiece = 1 << 30;

/// Appends the runs of flags that are set in Bounds, and clears them.
void takeFlags(const HostBuffer &Flags, Range Bounds, std::vector<Range> &Out) {
  std::byte *const End = Flags.at(Bounds.High);
  const auto IsSet = [](std::byte Flag) { return Flag != std::byte(); };
  for (std::byte *At = Flags.at(Bounds.Low); At != End;) {
    std::byte *const First = std::find_if(At, End, IsSet);
    At = std::find_if_not(First, End, IsSet);
    if (First == At)
      break;
    Out.push_back(
        {addressOf(First) - Flags.shift(), addressOf(At) - Flags.shift()});
    std::memset(First, 0, At - First);
  }
}

} // namespace

HeldCache::Shadow &HeldCache::shadowOf(const HeldPointer &Kept, Range Covered) {
  const auto [At, IsNew] = Shadows.try_emplace({Covered.Low, Kept.get()});
  Shadow &S = At->second;
  if (IsNew) {
    S.Kept = Kept;
    S.What = {Kept ? Kept->What.Name : "(device memory)", From.Where};
    S.DeviceShift = Kept ? Kept->shift() : 0;
    // The program's own kernels may write what acc_malloc gave, unseen.
    if (Kept && !Kept->IsDeviceMemory && !Kept->IsExposed) {
      std::swap<HostView>(S, Kept->View);
      Kept->Viewer = this;
      Cached.add(Covered);
    }
    if (!S.Values.exists())
      S.Values = HostBuffer(Covered, S.What);
  }
  return S;
}

void HeldCache::awaitUsers(const Shadow &S) {
  if (S.Kept)
    On.Work.order(From.Lane, S.Kept->awaitedBy(From.Lane));
  else if (From.Lane == acccc_sync)
    On.Work.order(From.Lane, On.Work.endOfAll());
}

Window HeldCache::open(const HeldPointer &Kept, Range Bytes, std::size_t Nearby,
                       bool Writes) {
  // An access that starts in a piece may end after it.
  const Address Piece = Bytes.Low & -ForeignPiece;
  const Range Covered =
      Kept ? Kept->Host : Range{Piece, Piece + (2 * ForeignPiece)};
  Shadow &S = shadowOf(Kept, Covered);
  // Where unknown memory ends is not known, so no more of it is read.
  const Range Block = Kept ? Bytes.alignedTo(Nearby).clip(Kept->Host) : Bytes;
  if (const std::vector<Range> Absent = S.Valid.missing(Block);
      !Absent.empty()) {
    awaitUsers(S);
    // Another queue may yet change the bytes nearby.
    if (Kept && From.Lane != acccc_sync && Kept->Viewer == this &&
        !std::ranges::all_of(Kept->Users, [&](Point User) {
          return User.Lane == From.Lane || On.Work.isKnownPast(User);
        }))
      Kept->Viewer = nullptr;
    On.Work.wait(On.Work.move(
        From, {Copy::FromDevice, S.DeviceShift, S.What, S.Values.shift()},
        Absent));
    S.Valid.add(Block);
    Cached.add(Block);
  }
  if (!Writes)
    return {Block, S.Values.shift()};
  if (!S.Flags.exists())
    S.Flags = HostBuffer(Covered, S.What);
  S.Writable.add(Block);
  HasStores = true;
  return {Block, S.Values.shift(), S.Flags.shift(), true};
}

void HeldCache::writeBack(Shadow &S) {
  std::vector<Range> Stored;
  for (const Range Each : S.Writable.within())
    takeFlags(S.Flags, Each, Stored);
  S.Writable = {};
  if (Stored.empty())
    return;
  std::unique_lock Guard(On.TableLock);
  awaitUsers(S);
  if (S.Kept)
    for (const Range Each : Stored) {
      S.Kept->Defined.add(Each);
      S.Kept->noteWrite(Each, this);
    }
  const Point End = On.Work.move(
      From, {Copy::ToDevice, S.DeviceShift, S.What, S.Values.shift()}, Stored);
  if (S.Kept)
    S.Kept->Users.add(End);
  Guard.unlock();
  On.Work.wait(End);
}

void HeldCache::writeBack() {
  if (!std::exchange(HasStores, false))
    return;
  for (auto &[Key, S] : Shadows)
    writeBack(S);
}

void HeldCache::close() {
  if (Shadows.empty())
    return;
  writeBack();
  const std::scoped_lock Guard(On.TableLock);
  for (auto &[Key, S] : Shadows)
    if (S.Kept && S.Kept->Viewer == this) {
      std::swap<HostView>(S, S.Kept->View);
      S.Kept->Viewer = nullptr;
    }
}

void HeldCache::invalidate(Range Bytes) {
  if (!Cached.overlaps(Bytes))
    return;
  Cached.remove(Bytes);
  for (auto &[Key, S] : Shadows)
    S.Valid.remove(Bytes);
}

} // namespace acccc::runtime

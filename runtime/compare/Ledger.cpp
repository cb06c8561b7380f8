#include "compare/Ledger.h"

#include "compare/LedgerPages.h"
#include "compare/Tolerance.h"
#include "profile/Messages.h"

#include <bit>
#include <cstring>

namespace acccc::runtime::compare {
namespace {

using enum Standing;

struct Ledger {
  LedgerPages Pages;
  std::mutex DroppedLock;
  /// The copies that have left orphans, by the pointer that their clause named.
  std::map<Address, Range> Dropped;
  std::atomic<bool> HasDropped = false;
};

/// Null unless copies are followed. It is never destroyed.
std::atomic<Ledger *> Only = nullptr;

template <class Function>
void visit(Range Bytes, LedgerPages::Wanted Which, Function Use) {
  if (Ledger *const All = Only.load(std::memory_order_acquire))
    All->Pages.visit(Bytes, Which, Use);
}

/// Calls Use with each byte's place in P.
template <class Function>
void forEachByte(const LedgerPage &P, Range Piece, Function Use) {
  for (Address At = Piece.Low; At < Piece.High; ++At)
    Use(At - P.Start);
}

std::byte hostByte(const LedgerPage &P, std::size_t Index) {
  return *bytesAt(P.Start + Index);
}

/// What P has of the element of a stale byte.
Range elementAt(const LedgerPage &P, std::size_t Index) {
  return P.Names[P.Writers[Index] - 1]
      .around(P.Start + Index)
      .clip({P.Start, P.Start + PageBytes});
}

void takeFromHost(LedgerPage &P, Range Piece) {
  forEachByte(P, Piece, [&](std::size_t Index) {
    if (P.Standings[Index] == Unknown)
      return;
    P.set(Index, P.Standings[Index] == Orphan ? Unknown : HostNewer);
    P.Seen[Index] = hostByte(P, Index);
  });
}

/// Finds the stores that nobody has told of. They may have left some bytes of
/// an element as they were.
void refresh(LedgerPage &P, Range Piece) {
  const auto HasChanged = [&](Range Bytes) {
    bool Has = false;
    forEachByte(P, Bytes, [&](std::size_t Index) {
      Has |=
          P.Standings[Index] != Unknown && P.Seen[Index] != hostByte(P, Index);
    });
    return Has;
  };
  if (P.Stale > 0)
    for (Address At = Piece.Low; At < Piece.High; ++At) {
      if (!LedgerPage::isStale(P.Standings[At - P.Start]))
        continue;
      const Range Whole = elementAt(P, At - P.Start);
      if (HasChanged(Whole))
        takeFromHost(P, Whole);
      At = Whole.High - 1;
    }
  if (HasChanged(Piece))
    for (Address At = Piece.Low; At < Piece.High; ++At)
      if (HasChanged({At, At + 1}))
        takeFromHost(P, {At, At + 1});
}

/// Gives whether P's bytes are followed on that device.
bool claim(LedgerPage &P, const Context &On) {
  if (P.Owner && P.Owner != &On && !P.IsShared) {
    P.IsShared = true;
    P.Standings.fill(Unknown);
    P.Stale = 0;
  }
  P.Owner = &On;
  return !P.IsShared;
}

/// Gives 0 if there is no room.
std::uint16_t enter(LedgerPage &P, const Element &Writer) {
  if (P.Stale == 0)
    P.Names.clear();
  const auto Found = std::ranges::find_if(
      P.Names, [&](const Element &Each) { return Each.isLike(Writer); });
  if (Found != P.Names.end())
    return Found - P.Names.begin() + 1;
  if (P.Names.size() == PageBytes)
    return 0;
  P.Names.push_back(Writer);
  return P.Names.size();
}

void setRight(LedgerPage &P, std::size_t Index, std::byte Right,
              std::uint16_t Writer) {
  P.Seen[Index] = hostByte(P, Index);
  P.Other[Index] = Right;
  P.Writers[Index] = Writer;
  P.set(Index, Right == P.Seen[Index] ? Same : Writer ? HostStale : Unknown);
}

void noteUpload(LedgerPage &P, Range Piece, bool IsExposed) {
  forEachByte(P, Piece, [&](std::size_t Index) {
    // The stale value that now goes over the right one matters once it is read.
    if (LedgerPage::isStale(P.Standings[Index]) && !IsExposed)
      P.set(Index, HostStale);
    else
      setRight(P, Index, hostByte(P, Index), 0);
  });
}

/// For a value of the host's own, which a copy from the device has replaced.
Element namesOf(const Held &Kept) {
  static std::mutex Lock;
  static auto &Patterns = *new std::set<std::string>;
  const std::size_t Stride = Kept.Named.ElementBytes;
  const std::scoped_lock Guard(Lock);
  const std::string &Pattern =
      *Patterns.insert(std::string(Kept.What.Name) + (Stride ? "[]" : ""))
           .first;
  return {.Pattern = Pattern.c_str(),
          .Shape = {long(Stride)},
          .Base = Kept.Named.Base};
}

void noteDownload(LedgerPage &P, Range Piece, const Held &Kept) {
  std::uint16_t Writer = 0;
  forEachByte(P, Piece, [&](std::size_t Index) {
    const bool IsLost = P.Standings[Index] == HostNewer && !Kept.IsExposed &&
                        P.Seen[Index] != hostByte(P, Index);
    if (IsLost && (Writer == 0 || P.Stale == 0))
      Writer = enter(P, namesOf(Kept));
    setRight(P, Index, IsLost ? P.Seen[Index] : hostByte(P, Index), Writer);
  });
}

std::string adviceOn(const LedgerPage &P, std::size_t Index) {
  const Site &Stored = P.Names[P.Writers[Index] - 1].Where;
  if (Stored.Line == 0)
    return "the host stored that, and then got the device's older value; an "
           "'update device' is missing";
  return "the device stored that at " + describe(Stored) +
         (P.Standings[Index] == Orphan
              ? ", and it was never copied out; an 'update self', a 'copy' or "
                "a 'copyout' is missing"
              : "; an 'update self' is missing");
}

} // namespace

bool followsCopies() { return Only.load(std::memory_order_relaxed); }

void startFollowingCopies() {
  static std::once_flag Once;
  std::call_once(Once, [] {
    if (choices().ChecksUpdates)
      Only = new Ledger;
  });
}

void noteHostRead(Range Bytes, int Kind, const Site &Where) {
  std::optional<Element> Names;
  Address Found = 0;
  std::string Advice;
  visit(Bytes, LedgerPages::WithStale, [&](LedgerPage &P, Range Piece) {
    forEachByte(P, Piece, [&](std::size_t Index) {
      if (Names || !LedgerPage::isStale(P.Standings[Index]))
        return;
      refresh(P, elementAt(P, Index));
      if (!LedgerPage::isStale(P.Standings[Index]))
        return;
      Names = P.Names[P.Writers[Index] - 1];
      Found = P.Start + Index;
      Advice = adviceOn(P, Index);
    });
  });
  if (!Names)
    return;
  if (Names->Kind == acccc_bytes && Kind != acccc_bytes &&
      std::has_single_bit(Bytes.size()) && Bytes.size() <= sizeof(Value)) {
    Names->Kind = Kind;
    Names->Bytes = Bytes.size();
    Names->Phase = Bytes.Low;
  }
  const Range Whole = Names->around(Found);
  Value Right = {};
  readSequential(Whole, Right.data());
  fail(Where, format("autocompare: the host reads %s = %s, but the sequential "
                     "program reads %s\nacccc: note: %s",
                     Names->name(Whole.Low).c_str(),
                     Names->show(bytesAt(Whole.Low)).c_str(),
                     Names->show(Right.data()).c_str(), Advice.c_str()));
}

void noteHostWrite(Range Bytes) {
  visit(Bytes, LedgerPages::Existing, [](LedgerPage &P, Range Piece) {
    // Of a library's store, only the start may be known.
    if (const std::size_t Last = Piece.High - 1 - P.Start;
        LedgerPage::isStale(P.Standings[Last]))
      Piece = Piece.hull(elementAt(P, Last));
    takeFromHost(P, Piece);
  });
}

void forget(Range Bytes) {
  visit(Bytes, LedgerPages::Existing, [](LedgerPage &P, Range Piece) {
    forEachByte(P, Piece, [&](std::size_t Index) { P.set(Index, Unknown); });
  });
}

void noteFree(Address Start) {
  Ledger *const All = Only.load(std::memory_order_acquire);
  if (!All || !All->HasDropped)
    return;
  // `new[]` may put a count ahead of the elements.
  constexpr std::size_t MostHeader = 16;
  const std::scoped_lock Guard(All->DroppedLock);
  const auto Found = All->Dropped.lower_bound(Start);
  if (Found == All->Dropped.end() || Found->first - Start > MostHeader)
    return;
  forget(Found->second);
  All->Dropped.erase(Found);
}

bool mayBeStale(Address Page, const std::byte *Values) {
  bool May = false;
  visit({Page, Page + PageBytes}, LedgerPages::Existing,
        [&](LedgerPage &P, Range Piece) {
          if (addressOf(Values) == Page) {
            May = P.Stale > 0;
            return;
          }
          if (!isMapped(Piece)) {
            P.Standings.fill(Unknown);
            P.Stale = 0;
            return;
          }
          refresh(P, Piece);
          forEachByte(P, Piece, [&](std::size_t Index) {
            const Standing S = P.Standings[Index];
            May |= S > Same &&
                   Values[Index] !=
                       (S == HostNewer ? P.Seen[Index] : P.Other[Index]);
          });
        });
  return May;
}

std::string judgeDeviceRead(Range Bytes, const std::byte *Values,
                            const HeldPart &Of) {
  std::string Found;
  visit(Bytes, LedgerPages::Existing, [&](LedgerPage &P, Range Piece) {
    // The program's own kernels and copies may have written exposed memory.
    if (Of.IsExposed &&
        std::memcmp(Values, &P.Other[Piece.Low - P.Start], Piece.size()) != 0)
      return;
    forEachByte(P, Piece, [&](std::size_t Index) {
      const std::byte Is = Values[P.Start + Index - Piece.Low];
      if (P.Standings[Index] == HostNewer && Is != P.Seen[Index])
        Found = "the host has changed its copy; an 'update device' is missing";
      else if (P.Standings[Index] == HostStale && Is != P.Other[Index] &&
               Is == P.Seen[Index])
        Found = adviceOn(P, Index);
    });
  });
  return Found;
}

void noteDeviceWrite(const Context &On, Range Bytes, const std::byte *Values,
                     const Element &Writer) {
  visit(Bytes, LedgerPages::All, [&](LedgerPage &P, Range Piece) {
    if (!claim(P, On))
      return;
    const std::uint16_t Number = enter(P, Writer);
    forEachByte(P, Piece, [&](std::size_t Index) {
      setRight(P, Index, Values[P.Start + Index - Piece.Low], Number);
    });
  });
}

void readSequential(Range Bytes, std::byte *To) {
  peek(To, Bytes);
  visit(Bytes, LedgerPages::WithStale, [&](LedgerPage &P, Range Piece) {
    forEachByte(P, Piece, [&](std::size_t Index) {
      if (LedgerPage::isStale(P.Standings[Index]))
        To[P.Start + Index - Bytes.Low] = P.Other[Index];
    });
  });
}

void startMove(const std::vector<Range> &Parts) {
  for (const Range Each : Parts)
    visit(Each, LedgerPages::Existing, refresh);
}

void endMove(const Context &On, const Held &Kept, Copy::Direction Way,
             const std::vector<Range> &Parts) {
  for (const Range Each : Parts)
    visit(Each, LedgerPages::All, [&](LedgerPage &P, Range Piece) {
      if (!claim(P, On))
        return;
      if (Way == Copy::ToDevice)
        noteUpload(P, Piece, Kept.IsExposed);
      else
        noteDownload(P, Piece, Kept);
    });
}

void noteDrop(const Held &Old) {
  bool HasOrphans = false;
  visit(Old.Host, LedgerPages::Existing, [&](LedgerPage &P, Range Piece) {
    forEachByte(P, Piece, [&](std::size_t Index) {
      const bool IsStale = LedgerPage::isStale(P.Standings[Index]);
      P.set(Index, IsStale ? Orphan : Unknown);
      HasOrphans |= IsStale;
    });
    if (std::ranges::all_of(P.Standings, [](Standing S) {
          return S == Unknown || S == Orphan;
        }))
      P.Owner = nullptr;
  });
  if (!HasOrphans)
    return;
  Ledger &All = *Only;
  const std::scoped_lock Guard(All.DroppedLock);
  const Address Base = Old.Named.Base ? Old.Named.Base : Old.Host.Low;
  Range &Left = All.Dropped.try_emplace(Base, Old.Host).first->second;
  Left = Left.hull(Old.Host);
  All.HasDropped = true;
}

void forgetHeld(Context &On) {
  if (!followsCopies())
    return;
  const std::scoped_lock Guard(On.TableLock);
  for (const HeldPointer &Kept : On.Table.overlapping(Range::everything()))
    forget(Kept->Host);
}

} // namespace acccc::runtime::compare

#ifndef ACCCC_RUNTIME_COMPARE_LEDGERPAGES_H
#define ACCCC_RUNTIME_COMPARE_LEDGERPAGES_H

#include "compare/View.h"

namespace acccc::runtime::compare {

/// What is known of a byte's two copies.
enum class Standing : std::uint8_t {
  Unknown,
  Same,
  /// The host has stored to it; Other is what the device had then.
  HostNewer,
  /// The right value is Other, and the host does not have it.
  HostStale,
  /// Likewise, and no device holds it any more.
  Orphan
};

struct LedgerPage {
  Address Start = 0;
  /// The device that holds its bytes, or null.
  const Context *Owner = nullptr;
  /// Several do, each maybe with values of its own, so nothing is known.
  bool IsShared = false;
  /// How many bytes are HostStale or Orphan.
  std::size_t Stale = 0;
  std::array<Standing, PageBytes> Standings = {};
  /// The host's bytes when they were last looked at. A change shows a store by
  /// code that does not tell of its stores.
  std::array<std::byte, PageBytes> Seen = {};
  std::array<std::byte, PageBytes> Other = {};
  /// For a stale byte, its place in Names, from 1.
  std::array<std::uint16_t, PageBytes> Writers = {};
  std::vector<Element> Names;

  static bool isStale(Standing S) { return S >= Standing::HostStale; }
  void set(std::size_t Index, Standing New) {
    Stale += std::size_t(isStale(New)) - isStale(Standings[Index]);
    Standings[Index] = New;
  }
};

/// The ledger's pages by their address. Any thread may use it, and one that has
/// no business with a page finds that out without a lock.
class LedgerPages {
public:
  enum Wanted : std::uint8_t { WithStale, Existing, All };

  /// Calls Use(page, piece) under the page's lock, for each piece of Bytes.
  template <class Function>
  void visit(Range Bytes, Wanted Which, Function Use) {
    forEachPiece(Bytes, [&](Range Piece) {
      Entry *const Slot = find(Piece.Low, Which == All);
      const auto IsWanted = [&] {
        const Address Word = Slot->load(std::memory_order_relaxed);
        return Which == All ||
               (Which == Existing ? Word : Word & HasStale) != 0;
      };
      if (!Slot || !IsWanted())
        return;
      const std::scoped_lock Guard(Locks[Piece.Low / PageBytes % Locks.size()]);
      if (!IsWanted())
        return;
      auto *P = reinterpret_cast<LedgerPage *>(
          Slot->load(std::memory_order_relaxed) & ~HasStale);
      if (!P)
        P = new LedgerPage{.Start = pageOf(Piece.Low)};
      Use(*P, Piece);
      if (!P->Owner && !P->IsShared && P->Stale == 0)
        delete std::exchange(P, nullptr);
      Slot->store(addressOf(P) | (P && P->Stale > 0 ? HasStale : 0),
                  std::memory_order_relaxed);
    });
  }

private:
  using Entry = std::atomic<Address>;
  static constexpr Address HasStale = 1;
  /// Two levels cover 48 bits.
  static constexpr std::size_t Fan = 1 << 18;

  Entry *find(Address At, bool Creates) {
    const Address Number = At / PageBytes;
    if (Number / Fan >= Fan)
      return nullptr;
    std::atomic<Entry *> &Slot = Tables[Number / Fan];
    Entry *Table = Slot.load(std::memory_order_acquire);
    if (!Table && Creates) {
      auto *const New = new Entry[Fan]();
      if (Slot.compare_exchange_strong(Table, New))
        Table = New;
      else
        delete[] New;
    }
    return Table ? &Table[Number % Fan] : nullptr;
  }

  std::array<std::atomic<Entry *>, Fan> Tables = {};
  std::array<std::mutex, 64> Locks;
};

} // namespace acccc::runtime::compare

#endif

#include "compare/Shadow.h"

#include "compare/Ledger.h"

#include <cstring>

namespace acccc::runtime::compare {

void ShadowPage::split(unsigned Finer) {
  for (std::vector<std::uint32_t> *Plane :
       {&Writers, &Bounds, &Written, &Read}) {
    Plane->resize(Plane->size() << (Shift - Finer));
    for (std::size_t Cell = Plane->size(); Cell-- > 0;)
      (*Plane)[Cell] = (*Plane)[Cell >> (Shift - Finer)];
  }
  Shift = Finer;
}

const HeldPart *ShadowPage::heldAt(Address At) const {
  const auto Found = std::ranges::find_if(
      Held, [&](const HeldPart &Part) { return Part.Bytes.contains(At); });
  return Found == Held.end() ? nullptr : &*Found;
}

ShadowPage &Shadow::find(Address At) {
  const auto [Found, IsNew] = Pages.try_emplace(pageOf(At));
  ShadowPage &P = Found->second;
  if (!IsNew)
    return P;
  P.Start = pageOf(At);
  P.Values = bytesAt(P.Start);
  P.IsForeign = Real.isForeign(At);
  P.Held = Real.heldIn(P.bytes());
  if (P.IsForeign || !P.Held.empty()) {
    P.Own.resize(PageBytes);
    P.Values = P.Own.data();
  }
  if (P.IsForeign) {
    for (const HeldPart &Part : std::exchange(P.Held, {}))
      fetch(P, Part.Bytes);
  } else {
    if (!P.Held.empty())
      Real.read(P.bytes(), P.Values, &P.Undefined);
    P.IsSuspect =
        IsFollowed && (!P.Undefined.empty() || mayBeStale(P.Start, P.Values));
  }
  return P;
}

void Shadow::fetch(ShadowPage &P, Range Piece) const {
  if (P.Fetched.contains(Piece))
    return;
  for (const Range Each : P.Fetched.missing(Piece))
    Real.read(Each, P.at(Each.Low));
  P.Fetched.add(Piece);
}

void Shadow::prepareToWrite(ShadowPage &P) {
  P.need(P.Writers);
  if (P.Own.empty()) {
    P.Own.resize(PageBytes);
    peek(P.Own.data(), P.bytes());
    P.Values = P.Own.data();
  }
  Written.push_back(&P);
}

void Shadow::read(Range Bytes, std::byte *To) {
  forEachPiece(Bytes, [&](Range Piece) {
    ShadowPage &P = page(Piece.Low);
    if (P.IsForeign)
      fetch(P, Piece);
    std::memcpy(To + (Piece.Low - Bytes.Low), P.at(Piece.Low), Piece.size());
  });
}

Address Shadow::storage(std::size_t Number, std::size_t Bytes) {
  if (Number >= Arrays.size())
    Arrays.resize(Number + 1);
  Range &Array = Arrays[Number];
  if (Array.empty() || Array.size() < Bytes) {
    const std::size_t Room =
        pageOf(std::max(Bytes, 2 * Array.size())) + PageBytes;
    const Address Start = pageOf(
        addressOf(Blocks.emplace_back(Room + PageBytes).data()) + PageBytes);
    Array = {Start, Start + Room};
    forEachPiece(Array, [&](Range Piece) {
      ShadowPage &P = Pages[Piece.Low];
      P.Start = Piece.Low;
      P.Values = bytesAt(Piece.Low);
      P.IsScratch = true;
      P.need(P.Writers);
    });
  }
  forEachPiece({Array.Low, Array.Low + Bytes}, [&](Range Piece) {
    ShadowPage &P = page(Piece.Low);
    for (auto *Plane : {&P.Writers, &P.Bounds, &P.Written, &P.Read})
      if (!Plane->empty())
        std::fill_n(Plane->begin(), P.cellOf(Piece.High - 1) + 1, 0);
  });
  return Array.Low;
}

void Shadow::clearStamps() {
  for (auto &[Start, P] : Pages) {
    P.Written.clear();
    P.Read.clear();
  }
}

} // namespace acccc::runtime::compare

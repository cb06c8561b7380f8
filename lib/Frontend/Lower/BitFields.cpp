// A bit-field is reached through the bytes that hold it. Fields that share a
// byte then conflict, and a store leaves all other members' bytes alone.

#include "Frontend/Lower/Builder.h"

#include <bit>

namespace acccc::lowering {
namespace {

constexpr unsigned ByteBits = 8;
constexpr Type WordType{Type::Unsigned, 8};

/// Some of a bit-field's bytes, as one unsigned number.
struct Piece {
  Expr Address;
  Type Ty;
  /// The field's lowest bit, counted from the piece's. It may be negative.
  int Shift = 0;
};

std::vector<Piece> piecesOf(const Expr &Address, BitRange Bits) {
  std::vector<Piece> Pieces;
  const unsigned End =
      Bits.Width == 0 ? 0 : llvm::divideCeil(Bits.Start + Bits.Width, ByteBits);
  for (unsigned At = 0; At < End; At += Pieces.back().Ty.Bytes)
    Pieces.push_back(
        {.Address = field(Address, At),
         .Ty = {Type::Unsigned, std::uint8_t(std::bit_floor(End - At))},
         .Shift = int(Bits.Start) - int(At * ByteBits)});
  return Pieces;
}

/// Upwards for a positive Count.
Expr shifted(const Expr &X, int Count) {
  return Count == 0 ? X
                    : binary(Count > 0 ? Op::ShiftLeft : Op::ShiftRight, X,
                             integer(IntType, std::abs(Count)));
}

Expr maskOf(BitRange Bits) {
  return integer(WordType, (Wide(1) << Bits.Width) - 1);
}

} // namespace

Expr Builder::fetchBits(const Place &P, Type Ty) {
  const BitRange Bits = P.Bits.value_or(BitRange());
  Expr Word;
  for (const Piece &Each : piecesOf(P.Address, Bits)) {
    const Expr Part = shifted(
        convert(WordType, load(Each.Ty, Each.Address, P.Source)), -Each.Shift);
    Word = Word ? binary(Op::BitOr, Word, Part) : Part;
  }
  if (!Word)
    return number(Ty, 0);
  if (Ty.Kind != Type::Signed)
    return convertNumber(Ty, binary(Op::BitAnd, Word, maskOf(Bits)));
  const int Spare = int((WordType.Bytes * ByteBits) - Bits.Width);
  return convert(Ty, shifted(convert(IndexType, shifted(Word, Spare)), -Spare));
}

void Builder::putBits(const Place &P, const Expr &V) {
  const BitRange Bits = P.Bits.value_or(BitRange());
  const Expr New =
      freeze(binary(Op::BitAnd, convert(WordType, V), maskOf(Bits)));
  for (const Piece &Each : piecesOf(freeze(P.Address), Bits)) {
    const Expr Others = unary(Op::BitNot, shifted(maskOf(Bits), Each.Shift));
    const Expr Kept = binary(Op::BitAnd, load(Each.Ty, Each.Address, P.Source),
                             convert(Each.Ty, Others));
    emit(store(
        Each.Address,
        binary(Op::BitOr, Kept, convert(Each.Ty, shifted(New, Each.Shift))),
        P.Source));
  }
}

} // namespace acccc::lowering

#ifndef ACCCC_MODEL_TYPE_H
#define ACCCC_MODEL_TYPE_H

#include <compare>
#include <cstdint>

namespace acccc {

/// Wide enough for any value of a program's integer types, and for the sums
/// and products that guards form from them.
using Wide = __int128;

/// The type of a value. A program has only scalars: arrays and records are
/// memory, reached through an untyped address. A plan also has vectors.
struct Type {
  enum Class : std::uint8_t {
    Void,
    Bool,
    Signed,
    Unsigned,
    Real,    // 4, 8 or 16 bytes; the last is the target's extended precision.
    Complex, // Bytes covers both parts.
    Address,
  };

  Class Kind = Void;
  std::uint8_t Bytes = 0;
  /// A power of two. Kind and Bytes are those of one lane.
  std::uint8_t Lanes = 1;

  bool isVector() const { return Lanes > 1; }
  Type times(unsigned Count) const {
    return {Kind, Bytes, std::uint8_t(Count)};
  }
  Type lane() const { return times(1); }

  bool isInteger() const {
    return Kind == Bool || Kind == Signed || Kind == Unsigned;
  }
  bool isAddress() const { return Kind == Address; }
  bool isDiscrete() const { return isInteger() || isAddress(); }
  bool isFloating() const { return Kind == Real || Kind == Complex; }

  /// The range of a discrete type. WideType's is cut to leave headroom.
  Wide lowest() const { return Kind == Signed ? -highest() - 1 : 0; }
  Wide highest() const {
    if (Kind == Bool)
      return 1;
    const int Bits = Bytes > 8 ? 125 : (Bytes * 8) - (Kind == Signed ? 1 : 0);
    return (Wide(1) << Bits) - 1;
  }
  /// Whether every value of the discrete type Other is also one of this.
  bool holds(Type Other) const {
    return lowest() <= Other.lowest() && Other.highest() <= highest();
  }

  auto operator<=>(const Type &) const = default;
};

constexpr Type VoidType{Type::Void, 0};
constexpr Type BoolType{Type::Bool, 1};
constexpr Type IntType{Type::Signed, 4};
constexpr Type IndexType{Type::Signed, 8};
constexpr Type FloatType{Type::Real, 4};
constexpr Type DoubleType{Type::Real, 8};
constexpr Type AddressType{Type::Address, 8};
/// For guards only: the front end gives no value this type.
constexpr Type WideType{Type::Signed, 16};

} // namespace acccc

#endif

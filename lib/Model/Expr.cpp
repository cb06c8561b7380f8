#include "Model/Expr.h"

#include "llvm/ADT/Hashing.h"
#include "llvm/ADT/STLExtras.h"

#include <cassert>
#include <cmath>

namespace acccc {
namespace {

Expr make(ExprNode Node) {
  constexpr unsigned MostSize = 1U << 30;
  llvm::hash_code Hash = llvm::hash_combine(
      Node.Kind, Node.Ty.Kind, Node.Ty.Bytes, std::int64_t(Node.Value),
      Node.Name ? Node.Name->Id : 0);
  Node.HasLoad = Node.Kind == Op::Load;
  for (const Expr &Operand : Node.Operands) {
    Hash = llvm::hash_combine(Hash, Operand->Hash);
    Node.Size = std::min(MostSize, Node.Size + Operand->Size);
    Node.HasLoad |= Operand->HasLoad;
  }
  Node.Hash = Hash;
  return std::make_shared<const ExprNode>(std::move(Node));
}

Wide wrap(Type Ty, Wide Value) {
  if (Ty.Kind == Type::Bool)
    return Value != 0;
  if (Ty.Bytes > 8)
    return Value;
  const Wide Modulus = Wide(1) << (Ty.Bytes * 8);
  Value &= Modulus - 1;
  return Value > Ty.highest() ? Value - Modulus : Value;
}

std::optional<Wide> fold(Op Kind, Type Ty, Wide X, Wide Y) {
  using Bits = unsigned __int128;
  const bool CanShift = Y >= 0 && Y < Wide(Ty.Bytes) * 8;
  switch (Kind) {
  case Op::Add:
    return X + Y;
  case Op::Sub:
    return X - Y;
  case Op::Mul:
    return Wide(Bits(X) * Bits(Y));
  case Op::Div:
    return Y ? std::optional(X / Y) : std::nullopt;
  case Op::Rem:
    return Y ? std::optional(X % Y) : std::nullopt;
  case Op::ShiftLeft:
    return CanShift ? std::optional(Wide(Bits(X) << Y)) : std::nullopt;
  case Op::ShiftRight:
    return CanShift ? std::optional(X >> Y) : std::nullopt;
  case Op::BitAnd:
  case Op::And:
    return X & Y;
  case Op::BitOr:
  case Op::Or:
    return X | Y;
  case Op::BitXor:
    return X ^ Y;
  case Op::Min:
    return std::min(X, Y);
  case Op::Max:
    return std::max(X, Y);
  case Op::Less:
    return X < Y;
  case Op::LessEqual:
    return X <= Y;
  case Op::Greater:
    return X > Y;
  case Op::GreaterEqual:
    return X >= Y;
  case Op::Equal:
    return X == Y;
  case Op::NotEqual:
    return X != Y;
  default:
    return std::nullopt;
  }
}

/// The operand that X Kind Y comes to, or null.
Expr identity(Op Kind, const Expr &X, const Expr &Y) {
  switch (Kind) {
  case Op::Add:
    if (isInteger(X, 0))
      return Y;
    [[fallthrough]];
  case Op::Sub:
    return isInteger(Y, 0) ? X : nullptr;
  case Op::Mul:
    if (isInteger(X, 1) || isInteger(Y, 0))
      return Y;
    return isInteger(Y, 1) || isInteger(X, 0) ? X : nullptr;
  case Op::Div:
    return isInteger(Y, 1) ? X : nullptr;
  case Op::Min:
  case Op::Max:
    return same(X, Y) ? X : nullptr;
  case Op::And:
  case Op::Or: {
    const Wide Neutral = Kind == Op::And;
    if (isInteger(X, Neutral) || isInteger(Y, !Neutral))
      return Y;
    return isInteger(Y, Neutral) || isInteger(X, !Neutral) ? X : nullptr;
  }
  default:
    return nullptr;
  }
}

} // namespace

Expr integer(Type Ty, Wide Value) {
  assert(Ty.isDiscrete());
  return make({.Kind = Op::Integer, .Ty = Ty, .Value = wrap(Ty, Value)});
}
Expr index(Wide Value) { return integer(IndexType, Value); }
Expr boolean(bool Value) { return integer(BoolType, Value); }
Expr floating(Type Ty, long double Number) {
  assert(Ty.Kind == Type::Real);
  return make({.Kind = Op::Floating, .Ty = Ty, .Number = Number});
}

Expr number(Type Ty, int Value) {
  if (Ty.isDiscrete())
    return integer(Ty, Value);
  if (Ty.Kind == Type::Real)
    return floating(Ty, Value);
  const Type Part{Type::Real, std::uint8_t(Ty.Bytes / 2)};
  return binary(Op::MakeComplex, floating(Part, Value), floating(Part, 0));
}

Expr read(Var V) { return make({.Kind = Op::Read, .Ty = V->Ty, .Name = V}); }

Expr load(Type Ty, Expr Address, std::shared_ptr<const Reference> Source) {
  assert(Address->Ty.isAddress());
  return make({.Kind = Op::Load,
               .Ty = Ty,
               .Operands = {std::move(Address)},
               .Source = std::move(Source)});
}

Expr advance(Expr Address, Expr Count, std::int64_t Bytes) {
  assert(Address->Ty.isAddress() && Count->Ty.isInteger());
  if (isInteger(Count, 0))
    return Address;
  return make(
      {.Kind = Op::Advance,
       .Ty = AddressType,
       .Operands = {std::move(Address), convert(IndexType, std::move(Count))},
       .Value = Bytes});
}

Expr field(Expr Record, std::int64_t Offset) {
  assert(Record->Ty.isAddress());
  if (Record->Kind == Op::Field)
    return field(Record->Operands[0], std::int64_t(Record->Value) + Offset);
  return make({.Kind = Op::Field,
               .Ty = AddressType,
               .Operands = {std::move(Record)},
               .Value = Offset});
}

Expr convert(Type Ty, Expr X) {
  if (X->Ty == Ty)
    return X;
  if (X->Kind == Op::Integer && Ty.isDiscrete())
    return integer(Ty, X->Value);
  if (X->Kind == Op::Convert && X->Ty.isInteger() && Ty.isInteger()) {
    const Expr &Inner = X->Operands[0];
    if (Inner->Ty.isInteger() && X->Ty.holds(Inner->Ty))
      return convert(Ty, Inner);
  }
  return make({.Kind = Op::Convert, .Ty = Ty, .Operands = {std::move(X)}});
}

Expr unary(Op Kind, Expr X) {
  Type Ty = X->Ty;
  if (Kind == Op::RealPart || Kind == Op::ImagPart) {
    assert(Ty.Kind == Type::Complex);
    if (X->Kind == Op::MakeComplex)
      return X->Operands[Kind == Op::ImagPart];
    Ty = {Type::Real, std::uint8_t(Ty.Bytes / 2)};
  } else if (X->Kind == Op::Integer) {
    if (Kind == Op::Not)
      return boolean(!X->Value);
    return integer(Ty, Kind == Op::Negate ? -X->Value : ~X->Value);
  } else if (Kind == Op::Not) {
    assert(Ty.lane() == BoolType);
    if (X->Kind == Op::Not)
      return X->Operands[0];
    if (isComparison(X->Kind) && X->Operands[0]->Ty.isDiscrete())
      return binary(opposite(X->Kind), X->Operands[0], X->Operands[1]);
  }
  return make({.Kind = Kind, .Ty = Ty, .Operands = {std::move(X)}});
}

Expr binary(Op Kind, Expr X, Expr Y) {
  assert((X->Ty == Y->Ty || Kind == Op::ShiftLeft || Kind == Op::ShiftRight ||
          X->Ty.Kind == Type::Complex || Y->Ty.Kind == Type::Complex) &&
         "conversions are explicit");
  Type Ty = Y->Ty.Kind == Type::Complex ? Y->Ty : X->Ty;
  if (isComparison(Kind))
    Ty = BoolType.times(Ty.Lanes);
  else if (Kind == Op::MakeComplex)
    Ty = {Type::Complex, std::uint8_t(Ty.Bytes * 2)};
  if (X->Kind == Op::Integer && Y->Kind == Op::Integer)
    if (const std::optional<Wide> Value = fold(Kind, Ty, X->Value, Y->Value))
      return integer(Ty, *Value);
  if (Ty.isDiscrete())
    if (Expr Simple = identity(Kind, X, Y))
      return Simple;
  return make(
      {.Kind = Kind, .Ty = Ty, .Operands = {std::move(X), std::move(Y)}});
}

Expr select(Expr Condition, Expr X, Expr Y) {
  assert(Condition->Ty.lane() == BoolType && X->Ty == Y->Ty);
  // Choosing a product now could leave it next to a sum, to be fused.
  const Expr &Chosen = Condition->Value ? X : Y;
  if (Condition->Kind == Op::Integer &&
      (Chosen->Ty.isDiscrete() || Chosen->Operands.empty()))
    return Chosen;
  const Type Ty = X->Ty;
  return make({.Kind = Op::Select,
               .Ty = Ty,
               .Operands = {std::move(Condition), std::move(X), std::move(Y)}});
}

Expr call(Op Kind, Type Ty, std::string Callee, std::vector<Expr> Operands) {
  return make({.Kind = Kind,
               .Ty = Ty,
               .Operands = std::move(Operands),
               .Callee = std::move(Callee)});
}

Expr text(std::string Characters) {
  return call(Op::Text, AddressType, std::move(Characters), {});
}

Expr broadcast(Expr X, unsigned Lanes) {
  const Type Ty = X->Ty.times(Lanes);
  return make({.Kind = Op::MakeVector, .Ty = Ty, .Operands = {std::move(X)}});
}

Expr makeVector(std::vector<Expr> Lanes) {
  const Type Ty = Lanes[0]->Ty.times(Lanes.size());
  return make({.Kind = Op::MakeVector, .Ty = Ty, .Operands = std::move(Lanes)});
}

Expr laneOf(Expr Vector, unsigned Lane) {
  const Type Ty = Vector->Ty.lane();
  return make({.Kind = Op::Lane,
               .Ty = Ty,
               .Operands = {std::move(Vector)},
               .Value = Lane});
}

Expr shuffle(Expr X, Expr Y, const std::vector<unsigned> &Lanes) {
  ExprNode Node{.Kind = Op::Shuffle, .Ty = X->Ty.times(Lanes.size())};
  Node.Operands = {std::move(X), std::move(Y)};
  for (const unsigned Lane : Lanes)
    Node.Operands.push_back(integer(IntType, Lane));
  return make(std::move(Node));
}

Expr withOperands(const Expr &E, std::vector<Expr> Operands) {
  if (Operands == E->Operands)
    return E;
  switch (E->Kind) {
  case Op::Load:
    return load(E->Ty, Operands[0], E->Source);
  case Op::Advance:
    return advance(Operands[0], Operands[1], std::int64_t(E->Value));
  case Op::Field:
    return field(Operands[0], std::int64_t(E->Value));
  case Op::Convert:
    return convert(E->Ty, Operands[0]);
  case Op::Select:
    return select(Operands[0], Operands[1], Operands[2]);
  case Op::Maths:
  case Op::PureCall:
  case Op::Runtime:
    return call(E->Kind, E->Ty, E->Callee, std::move(Operands));
  case Op::MakeVector:
  case Op::Lane:
  case Op::Shuffle:
    return make({.Kind = E->Kind,
                 .Ty = E->Ty,
                 .Operands = std::move(Operands),
                 .Value = E->Value});
  default:
    return Operands.size() == 1 ? unary(E->Kind, Operands[0])
                                : binary(E->Kind, Operands[0], Operands[1]);
  }
}

Op mirrored(Op Comparison) {
  switch (Comparison) {
  case Op::Less:
    return Op::Greater;
  case Op::LessEqual:
    return Op::GreaterEqual;
  case Op::Greater:
    return Op::Less;
  case Op::GreaterEqual:
    return Op::LessEqual;
  default:
    return Comparison;
  }
}

Op opposite(Op Comparison) {
  switch (Comparison) {
  case Op::Less:
    return Op::GreaterEqual;
  case Op::LessEqual:
    return Op::Greater;
  case Op::Greater:
    return Op::LessEqual;
  case Op::GreaterEqual:
    return Op::Less;
  case Op::Equal:
    return Op::NotEqual;
  default:
    return Op::Equal;
  }
}

std::optional<Op> extremeOf(const Expr &E) {
  const Expr &Test = E->Operands[0];
  if (!E->Ty.isInteger() || Test->Kind < Op::Less ||
      Test->Kind > Op::GreaterEqual)
    return std::nullopt;
  const bool IsLess = Test->Kind <= Op::LessEqual;
  for (const size_t First : {0, 1})
    if (same(Test->Operands[First], E->Operands[1]) &&
        same(Test->Operands[1 - First], E->Operands[2]))
      return IsLess == (First == 0) ? Op::Min : Op::Max;
  return std::nullopt;
}

bool same(const Expr &A, const Expr &B) {
  if (A == B)
    return true;
  return A->Hash == B->Hash && A->Kind == B->Kind && A->Ty == B->Ty &&
         A->Value == B->Value && A->Number == B->Number &&
         std::signbit(A->Number) == std::signbit(B->Number) &&
         A->Name == B->Name && A->Callee == B->Callee &&
         std::ranges::equal(A->Operands, B->Operands, same);
}

void forEachNode(const Expr &E, llvm::function_ref<void(const Expr &)> Visit) {
  for (const Expr &Operand : E->Operands)
    forEachNode(Operand, Visit);
  Visit(E);
}

bool anyNode(const Expr &E, llvm::function_ref<bool(const Expr &)> Test) {
  return Test(E) || llvm::any_of(E->Operands, [&](const Expr &Operand) {
           return anyNode(Operand, Test);
         });
}

bool reads(const Expr &E, Var V) {
  return anyNode(E, [&](const Expr &Node) { return isRead(Node, V); });
}

bool readsAny(const Expr &E, const VarSet &Vars) {
  return anyNode(E, [&](const Expr &Node) {
    return Node->Kind == Op::Read && Vars.contains(Node->Name);
  });
}

void addReads(const Expr &E, VarSet &Out) {
  forEachNode(E, [&](const Expr &Node) {
    if (Node->Kind == Op::Read)
      Out.insert(Node->Name);
  });
}

Expr rewrite(const Expr &E, llvm::function_ref<Expr(const Expr &)> Replace) {
  if (Expr Replacement = Replace(E))
    return Replacement;
  std::vector<Expr> Operands;
  Operands.reserve(E->Operands.size());
  for (const Expr &Operand : E->Operands)
    Operands.push_back(rewrite(Operand, Replace));
  return withOperands(E, std::move(Operands));
}

Expr substitute(const Expr &E, const Substitution &Values) {
  return rewrite(E, [&](const Expr &Node) -> Expr {
    if (Node->Kind != Op::Read)
      return nullptr;
    const auto Found = Values.find(Node->Name);
    return Found == Values.end() ? nullptr : Found->second;
  });
}

} // namespace acccc

#include "Analysis/Variables/Reductions.h"

#include "Analysis/Known.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSwitch.h"

#include <limits>

namespace acccc {
namespace {

bool contains(const Expr &E, const Expr &Part) {
  return anyNode(E, [&](const Expr &Node) { return same(Node, Part); });
}

bool isBitwise(Op Kind) { return Kind >= Op::BitAnd && Kind <= Op::BitXor; }

bool isWidenedBool(const Expr &E) {
  return E->Kind == Op::Convert && E->Operands[0]->Ty == BoolType;
}

/// Follows the one path from E down to Accumulator, and notes its operator.
bool isChain(const Expr &E, const Expr &Accumulator, std::optional<Op> &Kind) {
  if (same(E, Accumulator))
    return true;
  const Type Ty = Accumulator->Ty;
  // A narrower step would lose what the other order of the steps keeps.
  if (E->Ty.Bytes < Ty.Bytes ||
      (Ty.isInteger() ? !E->Ty.isInteger() : E->Ty.Kind != Ty.Kind) ||
      (E->Ty == BoolType && Ty != BoolType))
    return false;
  const std::vector<Expr> &X = E->Operands;
  if (E->Kind == Op::Select)
    return !contains(X[0], Accumulator) && isChain(X[1], Accumulator, Kind) &&
           isChain(X[2], Accumulator, Kind);
  const auto Holds = [&](const Expr &Operand) {
    return contains(Operand, Accumulator);
  };
  if (llvm::count_if(X, Holds) != 1)
    return false;
  const size_t Side = llvm::find_if(X, Holds) - X.begin();
  if (E->Kind == Op::Convert)
    return isChain(X[0], Accumulator, Kind);
  Op Mine = E->Kind;
  if ((Mine == Op::Sub && Side == 0) ||
      (Mine == Op::Maths && Side == 2 &&
       (E->Callee == "fma" || E->Callee == "fmaf")))
    Mine = Op::Add;
  const bool IsAssociative =
      Mine == Op::Add || Mine == Op::Mul || isBitwise(Mine) ||
      ((Mine == Op::Min || Mine == Op::Max) && E->Ty == Ty);
  if (!IsAssociative || Kind.value_or(Mine) != Mine ||
      (Ty == BoolType && (!isBitwise(Mine) ||
                          (E->Ty != BoolType && !isWidenedBool(X[1 - Side])))))
    return false;
  Kind = Mine;
  return isChain(X[Side], Accumulator, Kind);
}

/// Whether a load's address rests on another load.
bool hasIndirection(const Expr &E) {
  return anyNode(E, [](const Expr &Node) {
    return Node->Kind == Op::Load && Node->Operands[0]->HasLoad;
  });
}

/// Whether E tests V against zero, perhaps after C's promotions.
bool isTruthOf(Expr E, Var V) {
  if (E->Kind == Op::NotEqual &&
      same(E->Operands[1], number(E->Operands[1]->Ty, 0)))
    E = Expr(E->Operands[0]);
  if (E->Kind == Op::Convert &&
      (E->Ty == BoolType ||
       (E->Ty.isInteger() && V->Ty.isInteger() && E->Ty.holds(V->Ty))))
    E = Expr(E->Operands[0]);
  return isRead(E, V);
}

/// For `V && c` or `c || V` and their like, the operator and c.
std::optional<std::pair<Op, Expr>>
logicalUpdate(const Stmt &S, std::vector<const Reference *> &Skipped) {
  Expr E = S.value();
  while (E->Kind == Op::Convert)
    E = Expr(E->Operands[0]);
  if (E->Kind != Op::And && E->Kind != Op::Or)
    return std::nullopt;
  std::vector<Expr> Parts{E};
  Expr Rest = boolean(E->Kind == Op::And);
  unsigned Uses = 0;
  while (!Parts.empty()) {
    const Expr Part = Parts.back();
    Parts.pop_back();
    if (Part->Kind == E->Kind) {
      Parts.insert(Parts.end(), Part->Operands.rbegin(), Part->Operands.rend());
    } else if (isTruthOf(Part, S.Target)) {
      ++Uses;
    } else {
      // What V no longer cuts short has to be harmless.
      const Expr Unloaded = rewrite(Part, [](const Expr &Node) {
        return Node->Kind == Op::Load ? call(Op::Runtime, Node->Ty, "", {})
                                      : nullptr;
      });
      if (reads(Part, S.Target) ||
          (Uses != 0 && (hasIndirection(Part) || mayTrap(Unloaded))))
        return std::nullopt;
      forEachNode(Part, [&](const Expr &Node) {
        if (Uses != 0 && Node->Kind == Op::Load)
          Skipped.push_back(Node->Source.get());
      });
      Rest = binary(E->Kind, Rest, Part);
    }
  }
  return Uses == 1 ? std::optional(std::pair(E->Kind, Rest)) : std::nullopt;
}

} // namespace

std::optional<Op> updateOperator(const Expr &Value, const Expr &Accumulator) {
  std::optional<Op> Kind;
  return isChain(Value, Accumulator, Kind) ? Kind : std::nullopt;
}

Expr identityOf(Op Kind, Type Ty) {
  constexpr long double Infinity = std::numeric_limits<long double>::infinity();
  if ((Kind == Op::Min || Kind == Op::Max) && Ty.Kind == Type::Real)
    return floating(Ty, Kind == Op::Min ? Infinity : -Infinity);
  if (Kind == Op::Min || Kind == Op::Max)
    return integer(Ty, Kind == Op::Min ? Ty.highest() : Ty.lowest());
  if (Kind == Op::Add && Ty.Kind == Type::Complex) {
    const Expr Part =
        identityOf(Kind, {Type::Real, std::uint8_t(Ty.Bytes / 2)});
    return binary(Op::MakeComplex, Part, Part);
  }
  if (Kind == Op::Add && Ty.Kind == Type::Real)
    return floating(Ty, -0.0L);
  return number(Ty, Kind == Op::Mul || Kind == Op::And ? 1
                    : Kind == Op::BitAnd               ? -1
                                                       : 0);
}

Expr reduce(Op Kind, const Expr &X, const Expr &Y) {
  if ((Kind == Op::Min || Kind == Op::Max) && X->Ty.Kind == Type::Real)
    return select(binary(Kind == Op::Min ? Op::Less : Op::Greater, Y, X), Y, X);
  if (X->Ty == BoolType && (Kind == Op::Add || Kind == Op::Mul))
    Kind = Kind == Op::Add ? Op::Or : Op::And;
  if (Kind == Op::And || Kind == Op::Or) {
    const Expr Zero = number(X->Ty, 0);
    return select(binary(Kind, binary(Op::NotEqual, X, Zero),
                         binary(Op::NotEqual, Y, Zero)),
                  number(X->Ty, 1), Zero);
  }
  const bool MayOverflow =
      X->Ty.Kind == Type::Signed && (Kind == Op::Add || Kind == Op::Mul);
  const Type Ty = MayOverflow ? Type{Type::Unsigned, X->Ty.Bytes} : X->Ty;
  return convert(X->Ty, binary(Kind, convert(Ty, X), convert(Ty, Y)));
}

std::optional<Op> declaredOperator(const LoopSource &Source,
                                   llvm::StringRef Name) {
  for (const auto &[Whole, Sign] : llvm::reverse(
           llvm::zip_equal(Source.Reductions, Source.ReductionOperators)))
    if (llvm::StringRef Rest = Name;
        Rest.consume_front(Whole) &&
        (Rest.empty() || llvm::StringRef(".[-").contains(Rest.front())))
      return llvm::StringSwitch<Op>(Sign)
          .Case("*", Op::Mul)
          .Case("max", Op::Max)
          .Case("min", Op::Min)
          .Case("&", Op::BitAnd)
          .Case("|", Op::BitOr)
          .Case("^", Op::BitXor)
          .Case("&&", Op::And)
          .Case("||", Op::Or)
          .Default(Op::Add);
  return std::nullopt;
}

std::optional<Op> commonOperator(const Block &Body, Var V) {
  std::optional<Op> Kind;
  const Expr Accumulator = read(V);
  const bool HasOther = anyStmt(Body, [&](const Stmt &S) {
    return S.Target == V && !isChain(S.value(), Accumulator, Kind);
  });
  return HasOther ? std::nullopt : Kind;
}

bool isOnlyUpdated(const Block &Body, Var V) {
  return !anyStmt(Body, [&](const Stmt &S) {
    return S.Target != V &&
           llvm::any_of(S.Operands, [&](const Expr &E) { return reads(E, V); });
  });
}

std::optional<Reduction>
recogniseLogical(Block &Body, Var V, Block &Before, Block &After,
                 std::vector<const Reference *> &Skipped,
                 VariablePool &Variables) {
  std::optional<Op> Kind;
  if ((!V->Ty.isInteger() && V->Ty.Kind != Type::Real) ||
      !isOnlyUpdated(Body, V) || anyStmt(Body, [&](const Stmt &S) {
        if (S.Target != V)
          return false;
        const auto Update = logicalUpdate(S, Skipped);
        return !Update ||
               std::exchange(Kind, Update->first).value_or(Update->first) !=
                   Update->first;
      }))
    return std::nullopt;
  // Which truth values came up. With none, V keeps even a value such as 5.
  enum Outcome : std::uint8_t { WasFalse = 1, WasTrue = 2 };
  const Var Seen = Variables.add(V->Name, IntType);
  rewriteStmts(Body, [&](Stmt S) {
    if (S.Target != V)
      return only(std::move(S));
    const Expr Bit =
        select(logicalUpdate(S, Skipped)->second, integer(IntType, WasTrue),
               integer(IntType, WasFalse));
    return only(assign(Seen, binary(Op::BitOr, read(Seen), Bit), S.Where));
  });
  const bool IsAnd = Kind == Op::And;
  const Expr Verdict = binary(IsAnd ? Op::Equal : Op::GreaterEqual, read(Seen),
                              integer(IntType, WasTrue));
  Before.push_back(assign(Seen, integer(IntType, 0)));
  After.insert(
      After.begin(),
      ifThen(convert(BoolType, read(Seen)),
             {assign(V, convert(V->Ty, binary(*Kind, convert(BoolType, read(V)),
                                              Verdict)))}));
  return Reduction{Seen, Op::BitOr, Kind};
}

} // namespace acccc

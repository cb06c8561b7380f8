#include "Plan/Compare/Rounding.h"

#include "Analysis/Liveness.h"
#include "Plan/Compare/Calls.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

#include <cfloat>

namespace acccc::compare {
namespace {

/// A vector function may differ by 4 ulp, and a few of a GPU's by up to this.
constexpr int LastPlacesOfMaths = 16;

Expr real(long double Number) { return floating(DoubleType, Number); }

/// Twice what one rounding may lose, since both runs round.
double unitOf(Type Ty) {
  const unsigned Part = Ty.Kind == Type::Complex ? Ty.Bytes / 2 : Ty.Bytes;
  const double Unit = Part == FloatType.Bytes ? FLT_EPSILON : DBL_EPSILON;
  return Ty.Kind == Type::Complex ? 4 * Unit : Unit;
}

Expr sizeOf(const Expr &X) {
  if (X->Ty.Kind == Type::Complex)
    return binary(Op::Add, sizeOf(unary(Op::RealPart, X)),
                  sizeOf(unary(Op::ImagPart, X)));
  return call(Op::Maths, DoubleType, "fabs", {convert(DoubleType, X)});
}

// On bounds, of which null is zero.
Expr plus(const Expr &X, const Expr &Y) {
  return X && Y ? binary(Op::Add, X, Y) : X ? X : Y;
}
Expr times(const Expr &X, const Expr &Y) {
  return X && Y ? binary(Op::Mul, X, Y) : nullptr;
}
Expr isInexact(const Expr &Bound) {
  return binary(Op::NotEqual, Bound, real(0));
}
Expr sumOfBounds(llvm::ArrayRef<Bounded> All) {
  Expr Sum;
  for (const Bounded &Each : All)
    Sum = plus(Sum, Each.Bound);
  return Sum;
}

bool isOneOf(const Expr &E, std::initializer_list<llvm::StringRef> Stems) {
  const llvm::StringRef Name = E->Callee;
  return llvm::any_of(Stems, [&](llvm::StringRef Stem) {
    return Name == Stem || Name == Stem.str() + "f" || Name == Stem.str() + "l";
  });
}

/// Whether two libraries may give it different values.
bool isApproximate(const Expr &E) {
  if (E->Kind == Op::Mul || E->Kind == Op::Div)
    return E->Ty.Kind == Type::Complex;
  return E->Kind == Op::Maths && E->Ty.isFloating() &&
         !isOneOf(E, {"fabs", "sqrt", "fmin", "fmax", "floor", "ceil", "trunc",
                      "round", "rint", "nearbyint", "copysign", "fma"});
}

std::vector<Expr> valuesOf(llvm::ArrayRef<Bounded> Operands) {
  std::vector<Expr> Values;
  for (const Bounded &Each : Operands)
    Values.push_back(Each.Value);
  return Values;
}

/// E, with one Real operand at an end of its bound.
Expr atEnd(const Expr &E, llvm::ArrayRef<Bounded> Operands, std::size_t Which,
           Op Way) {
  std::vector<Expr> Values = valuesOf(Operands);
  Values[Which] = binary(Way, Values[Which],
                         convert(Values[Which]->Ty, Operands[Which].Bound));
  return withOperands(E, std::move(Values));
}

/// Such a function may be called only as the program does.
bool canMove(const Expr &E, const Bounded &Operand) {
  return E->Kind != Op::PureCall && Operand.Value->Ty.Kind == Type::Real;
}

} // namespace

Expr orZero(const Expr &Bound) { return Bound ? Bound : real(0); }

Rounding::Rounding(Fragment &F, bool RoundsFreely)
    : Variables(F.Variables), RoundsFreely(RoundsFreely),
      Assigned(assignedIn(F.Body)) {
  forEachStmt(F.Body, [&](const Stmt &S) {
    if (S.Kind == Stmt::Store && S.Source)
      StoredTexts.insert(S.Source->Text);
    if (!S.isLoop())
      return;
    for (const Var V : common(liveBefore(S), assignedIn(S)))
      if (V->Ty.isFloating())
        Totals.insert(V);
  });
  IsNeeded = RoundsFreely || !Totals.empty();
  forEachStmt(F.Body, [&](const Stmt &S) {
    for (const Expr &Operand : S.Operands)
      forEachNode(Operand, [&](const Expr &E) {
        IsNeeded |= isApproximate(E) ||
                    (E->Kind == Op::Load && !totalOf(E, &S).empty());
      });
  });
}

Var Rounding::boundOf(Var V) {
  if (!IsNeeded || !V->Ty.isFloating() || !Assigned.contains(V))
    return nullptr;
  Var &Bound = Bounds[V];
  if (!Bound)
    Bound = Variables.add("bound_of_" + V->Name, DoubleType);
  return Bound;
}

Bounded Rounding::ofVariable(Var V) {
  const Var Bound = boundOf(V);
  return {read(V), Bound ? read(Bound) : nullptr,
          Totals.contains(V) ? llvm::utostr(V->Id) : ""};
}

std::string Rounding::totalOf(const Expr &Load, const Stmt *Store) const {
  const Reference *Source = Load->Source.get();
  const bool IsTotal =
      Load->Ty.isFloating() && Source &&
      (StoredTexts.contains(Source->Text) ||
       (Store && Store->Source && Store->Source->Name == Source->Name));
  return IsTotal ? "*" + Source->Name : "";
}

Expr Rounding::hold(const Expr &E, Block &Code) {
  if (!E || E->Operands.empty())
    return E;
  const Var Held = Variables.add("t", E->Ty);
  Code.push_back(assign(Held, E));
  return read(Held);
}

/// In another order, a partial sum may be as large as all the terms together,
/// however they cancel in this one.
Expr Rounding::boundOfSum(llvm::ArrayRef<Bounded> Terms, const Expr &Result,
                          const Expr &Carried, Block &Code) {
  const bool IsFirst = !Terms[0].Total.empty();
  const Bounded &Total = Terms[IsFirst ? 0 : 1];
  auto &[Last, Sizes] = Sums[Total.Total];
  if (!Last) {
    Last = Variables.add("last_total", DoubleType);
    Sizes = Variables.add("sum_of_sizes", DoubleType);
  }
  const Expr Old = hold(sizeOf(Total.Value), Code);
  const Expr GoesOn = binary(Op::And, binary(Op::Equal, Old, read(Last)),
                             isInexact(orZero(Total.Bound)));
  Code.push_back(assign(Sizes, plus(select(GoesOn, read(Sizes), Old),
                                    sizeOf(Terms[IsFirst ? 1 : 0].Value))));
  Code.push_back(assign(Last, sizeOf(Result)));
  return plus(Carried, times(read(Sizes), real(unitOf(Result->Ty))));
}

/// The function's own values at the ends of its operands' bounds.
Expr Rounding::boundOfCall(const Expr &E, llvm::ArrayRef<Bounded> Operands,
                           const Expr &Result, Block &Code) {
  Expr Sum;
  for (const auto [Which, Each] : llvm::enumerate(Operands)) {
    if (!Each.Bound)
      continue;
    Expr Moved = real(std::numeric_limits<double>::infinity());
    if (canMove(E, Each)) {
      const auto Change = [&](Op Way) {
        return sizeOf(binary(Op::Sub, atEnd(E, Operands, Which, Way), Result));
      };
      // Below zero a root is no number, and a sine may come round again.
      Moved = isOneOf(E, {"sqrt"})
                  ? call(Op::Maths, DoubleType, "fmax",
                         {times(Change(Op::Add), real(2)), Change(Op::Sub)})
              : isOneOf(E, {"sin", "cos"})
                  ? Each.Bound
                  : plus(Change(Op::Add), Change(Op::Sub));
    }
    Sum = plus(Sum, select(isInexact(Each.Bound), Moved, real(0)));
  }
  return hold(Sum, Code);
}

/// Whether the plan may get another value for the discrete E.
Expr Rounding::mayTurn(const Expr &E, llvm::ArrayRef<Bounded> Operands) const {
  const Expr Bound = sumOfBounds(Operands);
  if (isComparison(E->Kind)) {
    const Expr Gap =
        sizeOf(binary(Op::Sub, Operands[0].Value, Operands[1].Value));
    return binary(Op::And, isInexact(Bound),
                  unary(Op::Not, binary(Op::Greater, Gap, Bound)));
  }
  const Bounded &X = Operands[0];
  if (Operands.size() > 1 || !canMove(E, X))
    return isInexact(Bound);
  Expr Turns;
  if (E->Kind == Op::Convert) {
    // The ends of the bound may not fit the integer.
    const Expr Value = convert(DoubleType, X.Value);
    const auto Whole = [&](Op Way) {
      return call(Op::Maths, DoubleType, "trunc", {binary(Way, Value, Bound)});
    };
    Turns = E->Ty == BoolType
                ? unary(Op::Not, binary(Op::Greater, sizeOf(Value), Bound))
                : binary(Op::NotEqual, Whole(Op::Add), Whole(Op::Sub));
  } else {
    Turns = binary(Op::NotEqual, atEnd(E, Operands, 0, Op::Add),
                   atEnd(E, Operands, 0, Op::Sub));
  }
  return binary(Op::And, isInexact(Bound), Turns);
}

Bounded Rounding::apply(const Expr &E, llvm::ArrayRef<Bounded> Operands,
                        const SourceSpan &Where, Block &Code) {
  Expr Result = withOperands(E, valuesOf(Operands));
  Expr Carried = sumOfBounds(Operands);
  if (!IsNeeded)
    return {Result};
  if (!E->Ty.isFloating()) {
    if (Carried)
      Code.push_back(
          ifThen(mayTurn(E, Operands),
                 {tell("doubt", {text(Where.File), small(Where.Line)})}));
    return {Result};
  }
  // A product must stay an operand of its sum, to be fused as it is in the
  // plan.
  if (E->Kind != Op::Mul && E->Kind != Op::Negate)
    Result = hold(Result, Code);
  const Bounded *const Total = llvm::find_if(
      Operands, [](const Bounded &Each) { return !Each.Total.empty(); });
  const std::string Name = Total == Operands.end() ? "" : Total->Total;
  const Bounded &X = Operands.front();
  const Bounded &Y = Operands.back();
  double Unit = unitOf(E->Ty);
  bool Arises = RoundsFreely || isApproximate(E);
  switch (E->Kind) {
  case Op::Add:
  case Op::Sub:
    if (!Name.empty())
      return {Result, hold(boundOfSum(Operands, Result, Carried, Code), Code),
              Name};
    break;
  case Op::Mul:
    Carried = plus(times(X.Bound, plus(sizeOf(Y.Value), Y.Bound)),
                   times(Y.Bound, sizeOf(X.Value)));
    Arises |= !Name.empty();
    break;
  case Op::Div:
    if (Carried)
      Carried = call(
          Op::Runtime, DoubleType, "acccc_divided",
          {orZero(X.Bound), sizeOf(Result), sizeOf(Y.Value), orZero(Y.Bound)});
    break;
  case Op::Convert:
    if (!X.Value->Ty.isFloating() || Unit <= unitOf(X.Value->Ty))
      return {Result, Carried, Name};
    Arises = false;
    break;
  case Op::Maths:
  case Op::PureCall:
    if (isOneOf(E, {"fabs", "fmin", "fmax"}))
      return {Result, hold(Carried, Code)};
    Carried = boundOfCall(E, Operands, Result, Code);
    Unit *= isApproximate(E) ? LastPlacesOfMaths : 1;
    Arises |= isOneOf(E, {"fma"}) && !Name.empty();
    break;
  default:
    return {Result, hold(Carried, Code), Name};
  }
  if (Arises)
    Carried = plus(Carried, times(sizeOf(Result), real(Unit)));
  else if (Carried)
    Carried = call(Op::Runtime, DoubleType, "acccc_rounded",
                   {Carried, sizeOf(Result), real(Unit)});
  return {Result, hold(Carried, Code)};
}

} // namespace acccc::compare

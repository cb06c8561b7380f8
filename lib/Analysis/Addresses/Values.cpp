#include "Analysis/Addresses/Values.h"

#include "Analysis/Known.h"

#include "llvm/ADT/STLExtras.h"

namespace acccc {
namespace {

/// Keeps the arithmetic on polynomials far from overflow.
bool isModerate(const Polynomial &P) {
  constexpr size_t MostTerms = 24;
  constexpr size_t MostDegree = 8;
  return P.terms().size() <= MostTerms &&
         llvm::all_of(P.terms(), [](const auto &Term) {
           return Term.first.size() <= MostDegree &&
                  magnitude(Term.second) <=
                      Wide(1) << (Term.first.empty() ? 66 : 44);
         });
}

Polynomial numberOf(const Value &V) {
  return V.Base ? Polynomial::of(*V.Base) + V.Poly : V.Poly;
}

Value combined(const Value &X, const Value &Y, Polynomial Poly) {
  Value Result{.Poly = std::move(Poly),
               .Needed = X.Needed,
               .Varies = X.Varies | Y.Varies};
  addNeeds(Result.Needed, Y.Needed);
  return Result;
}

/// E on the operands' entry values, in a form that cannot trap.
Expr entryOf(const Expr &E, const std::vector<Value> &X) {
  std::vector<Expr> Operands;
  for (const Value &Each : X) {
    if (!Each.Entry)
      return nullptr;
    Operands.push_back(Each.Entry);
  }
  Expr Entry = withOperands(E, Operands);
  if ((E->Kind == Op::Div || E->Kind == Op::Rem) && E->Ty.isInteger() &&
      (Operands[1]->Kind != Op::Integer || Operands[1]->Value <= 0)) {
    const auto Is = [&](const Expr &Y, Wide Number) {
      return binary(Op::Equal, Y, integer(E->Ty, Number));
    };
    Expr Traps = Is(Operands[1], 0);
    if (E->Ty.Kind == Type::Signed)
      Traps = binary(Op::Or, Traps,
                     binary(Op::And, Is(Operands[1], -1),
                            Is(Operands[0], E->Ty.lowest())));
    Entry = select(Traps, integer(E->Ty, 0), Entry);
  }
  constexpr unsigned MostNodes = 400;
  return Entry->Size <= MostNodes && E->Kind != Op::PureCall ? Entry : nullptr;
}

} // namespace

void addNeeds(Needs &To, const Needs &From) {
  for (const Need &Each : From)
    if (!llvm::is_contained(To, Each))
      To.push_back(Each);
}

void Situation::add(const Situation &More) {
  Holds = std::move(Holds) + More.Holds;
  llvm::append_range(NonZero, More.NonZero);
  IsExact &= More.IsExact;
  addNeeds(Needed, More.Needed);
}

Value Evaluator::parameter(const Expr &Entry) {
  Value V{.Entry = Entry};
  if (Entry->Ty.isAddress())
    V.Base = Symbols.parameter(Entry);
  else if (Entry->Kind == Op::Integer)
    V.Poly = Entry->Value;
  else if (Entry->Ty.isInteger())
    V.Poly = Polynomial::of(Symbols.parameter(Entry));
  if (Entry->Kind != Op::Integer && Entry->Ty == Type{Type::Unsigned, 8})
    V.Modulus = 64;
  return V;
}

Value Evaluator::unknown(Type Ty, LoopMask Varies) {
  Value V{.Varies = Varies | loopBit(0)};
  if (!Ty.isDiscrete())
    return V;
  const Symbol S = Symbols.add(
      {.Varies = V.Varies, .Static = Interval::of(Ty), .IsExact = false});
  if (Ty.isAddress())
    V.Base = S;
  else
    V.Poly = Polynomial::of(S);
  return V;
}

Value Evaluator::valueOf(Var V) {
  const auto Found = Variables.find(V);
  return Found == Variables.end() ? parameter(read(V)) : Found->second;
}

void Evaluator::escape(const Value &V) {
  numberOf(V).anySymbol([&](Symbol S) {
    Escaped.insert(S);
    return false;
  });
}

Value Evaluator::exact(Value V, Type Ty) {
  if (std::exchange(V.Modulus, 0) == 0)
    return V;
  const Facts Given = given();
  const Wide Highest = std::min(Ty.highest(), IndexType.highest());
  Needs Open;
  for (const Polynomial &Claim : {V.Poly - Ty.lowest(), Highest - V.Poly})
    if (!Symbols.proves(Claim, Given))
      Open.push_back(
          {.Claim = Claim, .Bounds = Bounds, .Conditions = Now.Holds});
  if (Open.empty())
    return V;
  // A guard cannot bound what is opaque, and a hash is meant to wrap.
  const Interval Range = Symbols.intervalOf(V.Poly);
  const Wide Width = Range.High - Range.Low;
  const bool IsMeantToWrap =
      V.Poly.asConstant() ||
      (Ty.Bytes < IntType.Bytes && Width > 4 * Highest &&
       Width < Wide(1) << 30) ||
      llvm::any_of(Symbols.varyingPart(V.Poly).terms(), [&](const auto &Term) {
        return magnitude(Term.second) > Wide(1) << ((Ty.Bytes * 6) - 3);
      });
  constexpr size_t MostNeeds = 24;
  if (Symbols.isExact(V.Poly) && !IsMeantToWrap &&
      V.Needed.size() < MostNeeds) {
    addNeeds(V.Needed, Open);
    return V;
  }
  escape(V);
  if (V.Entry)
    if (Value Whole = parameter(convert(Ty, V.Entry)); Whole.Modulus == 0)
      return Whole;
  return unknown(Ty, V.Varies);
}

Value Evaluator::bounded(Value From, Type Ty, const Polynomial &Highest) {
  Value V = unknown(Ty, From.Varies);
  V.Needed = std::move(From.Needed);
  SymbolInfo &Info = Symbols[V.Poly.leading().first[0]];
  Info.Kind = SymbolInfo::Derived;
  Info.Lowers = {0};
  Info.Uppers = {Highest};
  Info.Holds = {V.Poly, Highest - V.Poly};
  Info.Static = {0, std::max<Wide>(0, Symbols.intervalOf(Highest).High)};
  return V;
}

std::optional<Value> Evaluator::converted(const Value &X, Type From, Type To) {
  if (!From.isDiscrete() || !To.isInteger() || To == BoolType)
    return std::nullopt;
  if (From.isAddress())
    return combined(X, X, numberOf(X));
  Value V = To.Bytes > From.Bytes ? exact(X, From) : X;
  const Interval Range = Symbols.intervalOf(V.Poly);
  const bool Fits = V.Modulus == 0 &&
                    (To.holds(From) ||
                     (To.lowest() <= Range.Low && Range.High <= To.highest()));
  V.Modulus = Fits ? 0 : To.Bytes * 8;
  V.Outcomes.clear();
  return V;
}

std::optional<Value> Evaluator::arithmetic(Op Kind, Type Ty, Value X, Value Y) {
  const bool Wraps = Ty.Kind == Type::Unsigned;
  for (Value *Each : {&X, &Y}) {
    const std::optional<Wide> Constant = Each->Poly.asConstant();
    if (Wraps && Constant && *Constant > Ty.highest() / 2)
      Each->Poly -= Ty.highest() + 1;
    if (!isModerate(Each->Poly))
      return std::nullopt;
  }
  constexpr Wide MostFactor = Wide(1) << 50;
  if (Kind == Op::Mul && ((Symbols.varies(X.Poly) && Symbols.varies(Y.Poly)) ||
                          magnitude(X.Poly.factorOf({})) > MostFactor ||
                          magnitude(Y.Poly.factorOf({})) > MostFactor))
    return std::nullopt;
  Value V = combined(X, Y,
                     Kind == Op::Add   ? X.Poly + Y.Poly
                     : Kind == Op::Sub ? X.Poly - Y.Poly
                                       : X.Poly * Y.Poly);
  V.Modulus = Wraps || X.Modulus != 0 || Y.Modulus != 0 ? Ty.Bytes * 8 : 0;
  return isModerate(V.Poly) ? std::optional(V) : std::nullopt;
}

std::optional<Value> Evaluator::divided(Op Kind, Type Ty, Value X, Value Y) {
  std::optional<Wide> Divisor =
      Y.Modulus == 0 ? Y.Poly.asConstant() : std::nullopt;
  if (Kind == Op::BitAnd) {
    if (!Divisor || *Divisor < 0 || X.Varies == 0)
      return std::nullopt;
    const bool IsRemainder = (*Divisor & (*Divisor + 1)) == 0 &&
                             X.Modulus == 0 && Symbols.proves(X.Poly, given());
    if (!IsRemainder)
      return bounded({.Varies = X.Varies}, Ty, *Divisor);
    ++*Divisor;
  }
  X = exact(std::move(X), Ty);
  const Facts Given = given();
  const bool IsNatural = Symbols.proves(X.Poly, Given);
  if (Kind == Op::ShiftRight) {
    if (!IsNatural || !Divisor || *Divisor < 0 || *Divisor > 40)
      return std::nullopt;
    Divisor = Wide(1) << *Divisor;
  }
  const bool WantsQuotient = Kind == Op::Div || Kind == Op::ShiftRight;
  if (!Divisor || *Divisor <= 0 || *Divisor > Wide(1) << 40) {
    if (WantsQuotient || !IsNatural || X.Varies == 0 || Y.Varies != 0)
      return std::nullopt;
    Y = exact(std::move(Y), Ty);
    return bounded(combined(X, Y, 0), Ty,
                   Symbols.greatest(Y.Poly, -Y.Poly, Given) - 1);
  }
  const Polynomial Quotient = Symbols.quotient(X.Poly, *Divisor, Given);
  const Polynomial Left = X.Poly - (Quotient * *Divisor);
  if (WantsQuotient || Symbols.varies(Left) == 0)
    return combined(X, Y, WantsQuotient ? Quotient : Left);
  Value V = IsNatural ? bounded(X, Ty, *Divisor - 1) : unknown(Ty, X.Varies);
  V.Needed = X.Needed;
  SymbolInfo &Info = Symbols[V.Poly.leading().first[0]];
  Info.Holds = Info.Holds + Facts{V.Poly - Left, Left - V.Poly};
  Info.IsExact = Symbols.isExact(Left);
  return V;
}

Value Evaluator::extreme(Op Kind, Type Ty, Value X, Value Y) {
  X = exact(std::move(X), Ty);
  Y = exact(std::move(Y), Ty);
  const bool IsMin = Kind == Op::Min;
  if (Symbols.varies(X.Poly) == 0 && Symbols.varies(Y.Poly) == 0)
    return combined(X, Y,
                    IsMin ? Symbols.least(X.Poly, Y.Poly)
                          : Symbols.greatest(X.Poly, Y.Poly));
  const Polynomial Lead = IsMin ? Y.Poly - X.Poly : X.Poly - Y.Poly;
  if (Symbols.proves(Lead, given()))
    return X;
  if (Symbols.proves(-Lead, given()))
    return Y;
  const Value Test{.Outcomes = {{.Holds = {-Lead}}, {.Holds = {Lead}}}};
  Value V = choose(Test, X, Y, Ty);
  SymbolInfo &Info = Symbols[V.Poly.leading().first[0]];
  (IsMin ? Info.Uppers : Info.Lowers) = {X.Poly, Y.Poly};
  return V;
}

Value Evaluator::choose(const Value &Condition, const Value &X, const Value &Y,
                        Type Ty) {
  const LoopMask Varies = Condition.Varies | X.Varies | Y.Varies;
  if (X.Base && Condition.Entry && X.Entry && Y.Entry) {
    // The result is a base of its own.
    escape(X);
    escape(Y);
  }
  if (Condition.Entry && X.Entry && Y.Entry)
    if (const Expr Entry = select(Condition.Entry, X.Entry, Y.Entry);
        isPlain(Entry))
      return parameter(Entry);
  if (!Ty.isDiscrete() || X.Base != Y.Base) {
    escape(X);
    escape(Y);
    return unknown(Ty, Varies);
  }
  Value V{.Base = X.Base, .Varies = Varies | loopBit(0)};
  SymbolInfo Info{.Kind = SymbolInfo::Derived,
                  .Varies = V.Varies,
                  .Static = {Interval::Far, -Interval::Far}};
  for (const bool IsTrue : {true, false}) {
    const Situation When = outcome(Condition, IsTrue);
    const Situation Outside = Now;
    Now.add(When);
    const Value Arm = exact(IsTrue ? X : Y, Ty);
    Now = Outside;
    addNeeds(V.Needed, When.Needed);
    addNeeds(V.Needed, Arm.Needed);
    const Interval Range = Symbols.intervalOf(Arm.Poly);
    Info.Static = {std::min(Info.Static.Low, Range.Low),
                   std::max(Info.Static.High, Range.High)};
    Info.IsExact &=
        When.IsExact && When.NonZero.empty() && Symbols.isExact(Arm.Poly);
    Info.Cases.push_back({.Value = Arm.Poly, .When = When.Holds});
  }
  V.Poly = Polynomial::of(Symbols.add(std::move(Info)));
  return V;
}

Situation Evaluator::outcome(const Value &Condition, bool IsTrue) const {
  if (Condition.Outcomes.empty())
    return {.IsExact = false};
  Situation When = Condition.Outcomes[IsTrue];
  // A test such as `i - 1 < n` may be meant to wrap.
  if (llvm::any_of(When.Needed, [&](const Need &Each) {
        return Symbols.varies(Each.Claim) != 0 &&
               !llvm::is_contained(Now.Needed, Each);
      }))
    return {.IsExact = false};
  const Facts Given = given();
  std::erase_if(When.NonZero, [&](const Polynomial &P) {
    const bool IsPositive = Symbols.proves(P, Given);
    if (!IsPositive && !Symbols.proves(-P, Given))
      return false;
    When.Holds.push_back((IsPositive ? P : -P) - 1);
    return true;
  });
  return When;
}

std::vector<Situation> Evaluator::outcomesOf(const Expr &E,
                                             const std::vector<Value> &X) {
  if (E->Kind == Op::Not)
    return {X[0].Outcomes.rbegin(), X[0].Outcomes.rend()};
  if (E->Kind == Op::And || E->Kind == Op::Or) {
    const bool Both = E->Kind == Op::And;
    std::vector<Situation> Outcomes(2, {.IsExact = false});
    Outcomes[Both] = outcome(X[0], Both);
    Outcomes[Both].add(outcome(X[1], Both));
    return Outcomes;
  }
  const bool IsTest = E->Kind == Op::Convert;
  if ((!IsTest && !isComparison(E->Kind)) || !E->Operands[0]->Ty.isDiscrete())
    return {};
  const Type Ty = E->Operands[0]->Ty;
  const Value Left = exact(X[0], Ty);
  const Value Right = IsTest ? Value() : exact(X[1], Ty);
  const Value Gap = combined(Left, Right, numberOf(Left) - numberOf(Right));
  escape(Gap);

  const auto When = [&](Op Kind) -> Situation {
    Situation S{.IsExact = Symbols.isExact(Gap.Poly), .Needed = Gap.Needed};
    if (Kind == Op::NotEqual)
      S.NonZero = {Gap.Poly};
    if (Kind == Op::Less || Kind == Op::LessEqual || Kind == Op::Equal)
      S.Holds.push_back(-Gap.Poly - Wide(Kind == Op::Less));
    if (Kind == Op::Greater || Kind == Op::GreaterEqual || Kind == Op::Equal)
      S.Holds.push_back(Gap.Poly - Wide(Kind == Op::Greater));
    return S;
  };
  const Op Kind = IsTest ? Op::NotEqual : E->Kind;
  return {When(opposite(Kind)), When(Kind)};
}

Value Evaluator::evaluateIf(const Situation &When, const Expr &E) {
  const Situation Outside = Now;
  Now.add(When);
  Value V = evaluate(E);
  Now = Outside;
  return V;
}

std::optional<Value> Evaluator::compute(const Expr &E,
                                        const std::vector<Value> &X) {
  if (E->Kind == Op::Field || E->Kind == Op::Advance) {
    const Value Count =
        E->Kind == Op::Field ? Value{.Poly = 1} : exact(X[1], IndexType);
    Value V = combined(X[0], Count, X[0].Poly + (Count.Poly * E->Value));
    V.Base = X[0].Base;
    if (!isModerate(V.Poly))
      V.Poly = unknown(IndexType, V.Varies).Poly;
    return V;
  }
  if (E->Kind == Op::Select) {
    const std::optional<Op> Kind = extremeOf(E);
    return Kind ? extreme(*Kind, E->Ty, X[1], X[2])
                : choose(X[0], X[1], X[2], E->Ty);
  }
  if (!E->Ty.isInteger() || E->Ty == BoolType)
    return std::nullopt;
  switch (E->Kind) {
  case Op::Convert:
    return converted(X[0], E->Operands[0]->Ty, E->Ty);
  case Op::Negate:
    return arithmetic(Op::Sub, E->Ty, {}, X[0]);
  case Op::Add:
  case Op::Sub:
  case Op::Mul:
    return arithmetic(E->Kind, E->Ty, X[0], X[1]);
  case Op::ShiftLeft:
    if (const Expr &Count = E->Operands[1];
        Count->Kind == Op::Integer && Count->Value >= 0 && Count->Value < 31)
      return arithmetic(Op::Mul, E->Ty, X[0],
                        {.Poly = Wide(1) << Count->Value});
    return std::nullopt;
  case Op::Div:
  case Op::Rem:
  case Op::ShiftRight:
  case Op::BitAnd:
    return divided(E->Kind, E->Ty, X[0], X[1]);
  case Op::Min:
  case Op::Max:
    return extreme(E->Kind, E->Ty, X[0], X[1]);
  default:
    return std::nullopt;
  }
}

Value Evaluator::evaluate(const Expr &E) {
  if (E->Kind == Op::Read)
    return valueOf(E->Name);
  if (E->Kind == Op::Integer || E->Kind == Op::Floating)
    return parameter(E);
  const bool IsLazy =
      E->Kind == Op::And || E->Kind == Op::Or || E->Kind == Op::Select;
  std::vector<Value> X;
  LoopMask Varies = 0;
  for (const Expr &Operand : E->Operands) {
    X.push_back(
        IsLazy && !X.empty()
            ? evaluateIf(outcome(X[0], X.size() == 1 && E->Kind != Op::Or),
                         Operand)
            : evaluate(Operand));
    Varies |= X.back().Varies;
  }
  if (E->Kind == Op::Load)
    return loadFrom(E, X[0]);
  const Expr Entry = entryOf(E, X);
  std::optional<Value> V = compute(E, X);
  if (!V) {
    if (!isComparison(E->Kind))
      for (const Value &Each : X)
        escape(Each);
    V = Entry && E->Ty != WideType ? parameter(Entry) : unknown(E->Ty, Varies);
  }
  if (E->Ty == BoolType)
    V->Outcomes = outcomesOf(E, X);
  V->Entry = Entry;
  return *V;
}

} // namespace acccc

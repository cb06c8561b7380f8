#include "Analysis/Guards/Guard.h"

#include "Analysis/Addresses/Ranges.h"

#include "llvm/ADT/STLExtras.h"

namespace acccc {
namespace {

/// The same inequality, with no common divisor left in its terms.
Polynomial reduced(const Polynomial &P) {
  const Wide Constant = P.factorOf({});
  const Wide Divisor = (P - Constant).content();
  if (Divisor <= 1)
    return P;
  const Wide Floor = (Constant / Divisor) - (Constant % Divisor < 0 ? 1 : 0);
  return (P - Constant).multiplesOf({}, Divisor) + Floor;
}

Expr combine(const SymbolInfo &Info, const Expr &X, const Expr &Y) {
  return binary(Info.Kind == SymbolInfo::Quotient ? Op::Div
                : Info.Kind == SymbolInfo::Least  ? Op::Min
                                                  : Op::Max,
                X, Y);
}

/// Writes a guard's code. It tracks how large each value can be, and computes
/// in as many bits as that takes.
class GuardWriter {
public:
  GuardWriter(const SymbolTable &Symbols, unsigned Fail,
              VariablePool &Variables)
      : Symbols(Symbols), Fail(Fail), Variables(Variables) {}

  void check(const Condition &C) {
    Expr Any = boolean(false);
    for (const Facts &Alternative : C) {
      Expr All = boolean(true);
      for (const Polynomial &P : Alternative) {
        Polynomial Below;
        for (const auto &[Product, Factor] : P.terms())
          Below.add(Product, std::max<Wide>(-Factor, 0));
        const Sized Low = value(Below);
        All = binary(Op::And, All,
                     apply(Op::LessEqual, Low, value(P + Below), 0).E);
      }
      Any = binary(Op::Or, Any, All);
    }
    Code.push_back(ifThen(unary(Op::Not, Any), {leave(Fail)}));
  }

  void compute(Var Into, const Polynomial &P) {
    Code.push_back(assign(Into, narrowed(value(P)).E));
  }

  Block Code;

private:
  /// An expression, and a bound on its magnitude.
  struct Sized {
    Expr E;
    double Most;
  };
  static constexpr double IndexLimit = 0x1p62;
  static constexpr double WideLimit = 0x1p116;

  static Sized constant(Wide Number) {
    const auto Most = double(magnitude(Number));
    return {integer(Most < IndexLimit ? IndexType : WideType, Number), Most};
  }

  static Sized apply(Op Kind, const Sized &X, const Sized &Y, double Most) {
    const bool IsWide =
        Most >= IndexLimit || X.E->Ty == WideType || Y.E->Ty == WideType;
    const Type Ty = IsWide ? WideType : IndexType;
    return {binary(Kind, convert(Ty, X.E), convert(Ty, Y.E)), Most};
  }

  Sized named(const Sized &X) {
    if (X.E->Size <= 2)
      return X;
    const Var V = Variables.add("extent", X.E->Ty);
    Code.push_back(assign(V, X.E));
    return {read(V), X.Most};
  }

  /// No array spans more than this, so the guard may as well fail beyond it.
  Sized narrowed(Sized X) {
    constexpr Wide Most = Wide(1) << 56;
    if (X.Most > double(Most)) {
      X = named(X);
      Code.push_back(
          ifThen(binary(Op::Or, apply(Op::Less, X, constant(-Most), 0).E,
                        apply(Op::Greater, X, constant(Most), 0).E),
                 {leave(Fail)}));
    }
    return {convert(IndexType, X.E), std::min(X.Most, double(Most))};
  }

  Sized times(Sized X, Sized Y) {
    if (X.Most * Y.Most >= WideLimit) {
      X = narrowed(X);
      Y = narrowed(Y);
    }
    return apply(Op::Mul, X, Y, X.Most * Y.Most);
  }

  Sized value(const Monomial &Product) {
    if (const auto Found = Products.find(Product); Found != Products.end())
      return Found->second;
    Sized Result = constant(1);
    if (Product.size() == 1) {
      Result = value(Symbols[Product[0]]);
    } else if (!Product.empty()) {
      const Sized Front = value(Monomial(Product.begin(), Product.end() - 1));
      Result = times(Front, value(Monomial{Product.back()}));
    }
    return Products[Product] = named(Result);
  }

  Sized value(const SymbolInfo &Info) {
    std::vector<Sized> X;
    X.reserve(Info.Operands.size());
    for (const Polynomial &Operand : Info.Operands)
      X.push_back(value(Operand));
    if (Info.Kind == SymbolInfo::Parameter) {
      if (!Info.Inspection.empty())
        Code.push_back({.Kind = Stmt::Invoke, .Body = Info.Inspection});
      // No processor has a larger address space.
      if (Info.Value->Ty.isAddress())
        return {convert(IndexType, Info.Value), 0x1p58};
      return {convert(IndexType, Info.Value),
              double(std::max(magnitude(Info.Static.Low),
                              magnitude(Info.Static.High)))};
    }
    const Type Ty = std::max(X[0].E->Ty, X[1].E->Ty);
    return {combine(Info, convert(Ty, X[0].E), convert(Ty, X[1].E)),
            std::max(X[0].Most, X[1].Most)};
  }

  Sized value(const Polynomial &P) {
    Sized Sum = constant(0);
    for (const auto &[Product, Factor] : llvm::reverse(P.terms())) {
      const Sized Term = times(value(Product), constant(magnitude(Factor)));
      Sum = apply(Factor < 0 ? Op::Sub : Op::Add, Sum, Term,
                  Sum.Most + Term.Most);
      if (Sum.Most >= WideLimit * 16)
        Sum = narrowed(Sum);
    }
    return Sum;
  }

  const SymbolTable &Symbols;
  unsigned Fail;
  VariablePool &Variables;
  std::map<Monomial, Sized> Products;
};

/// The newest inspection that P needs; 0 if it needs none.
Symbol lastInspection(const Polynomial &P, const SymbolTable &Symbols) {
  Symbol Last = 0;
  P.anySymbol([&](Symbol S) {
    if (!Symbols[S].Inspection.empty())
      Last = std::max(Last, S + 1);
    for (const Polynomial &Operand : Symbols[S].Operands)
      Last = std::max(Last, lastInspection(Operand, Symbols));
    return false;
  });
  return Last;
}

} // namespace

bool Guard::require(Condition C, const std::string &Why) {
  return require(std::move(C), Why, N->Context);
}

bool Guard::require(Condition C, const std::string &Why, const Facts &Given) {
  const auto IsTrue = [&](const Polynomial &P) {
    return N->Symbols.proves(P, Given);
  };
  for (Facts &Alternative : C) {
    std::ranges::transform(Alternative, Alternative.begin(), reduced);
    std::erase_if(Alternative, IsTrue);
    if (Alternative.empty())
      return true;
  }
  std::erase_if(C, [&](const Facts &Alternative) {
    return llvm::any_of(Alternative,
                        [&](const Polynomial &P) { return IsTrue(-P - 1); });
  });
  if (C.empty())
    return false;
  if (!llvm::is_contained(Reasons, Why))
    Reasons.push_back(Why);
  const auto IsSingle = [](const Condition &Each) {
    return Each.size() == 1 && Each[0].size() == 1;
  };
  for (Condition &Old : Required) {
    if (Old == C)
      return true;
    if (IsSingle(Old) && IsSingle(C))
      if (const std::optional<Wide> Slack =
              (Old[0][0] - C[0][0]).asConstant()) {
        Old[0][0] -= std::max<Wide>(*Slack, 0);
        return true;
      }
  }
  Required.push_back(std::move(C));
  return true;
}

bool Guard::require(const std::vector<Condition> &All, const std::string &Why) {
  Guard Trial = *this;
  if (!llvm::all_of(All,
                    [&](const Condition &C) { return Trial.require(C, Why); }))
    return false;
  *this = std::move(Trial);
  return true;
}

bool Guard::requireEverywhere(const Polynomial &Claim, const Point &At) {
  if (N->Symbols.proves(Claim, At.given()))
    return true;
  const std::optional<Polynomial> Lowest = lowestOf(Claim, At, N->Symbols);
  return Lowest && require(Condition{{*Lowest}},
                           "counters and subscripts do not wrap", /*Given=*/{});
}

bool Guard::requireNeeds(const Point &At) {
  return llvm::all_of(At.When.Needed, [&](const Need &Each) {
    return requireEverywhere(
        Each.Claim,
        {.Bounds = Each.IsForOffset ? At.Bounds : Each.Bounds,
         .When = {.Holds = Each.Conditions +
                           (Each.IsForOffset ? At.When.Holds : Facts())}});
  });
}

bool Guard::requireAssumption(const Assumption &A) {
  Point At = A.At;
  addNeeds(At.When.Needed, A.Claim.Needed);
  const bool IsComplete = !A.Claim.Holds.empty() && A.Claim.NonZero.empty();
  return IsComplete && requireNeeds(At) &&
         llvm::all_of(A.Claim.Holds, [&](const Polynomial &Claim) {
           return requireEverywhere(Claim, At);
         });
}

Block Guard::build(unsigned Fail, VariablePool &Variables) const {
  // An inspection reads memory that the checks before it vouch for.
  std::multimap<Symbol, const Condition *> InOrder;
  for (const Condition &C : Required) {
    Symbol Stage = 0;
    for (const Facts &Alternative : C)
      for (const Polynomial &P : Alternative)
        Stage = std::max(Stage, lastInspection(P, N->Symbols));
    InOrder.emplace(Stage, &C);
  }
  GuardWriter Writer(N->Symbols, Fail, Variables);
  for (const auto &[Stage, C] : InOrder)
    Writer.check(*C);
  for (const auto &[Into, P] : Results)
    Writer.compute(Into, P);
  return std::move(Writer.Code);
}

Expr expressionOf(const Polynomial &P, const SymbolTable &Symbols) {
  constexpr Type Bits{Type::Unsigned, 8};
  Expr Sum = integer(Bits, 0);
  for (const auto &[Product, Factor] : P.terms()) {
    Expr Term = integer(Bits, Factor);
    for (const Symbol S : Product) {
      const SymbolInfo &Info = Symbols[S];
      const Expr Value =
          Info.Kind == SymbolInfo::Parameter
              ? Info.Value
              : combine(Info, expressionOf(Info.Operands[0], Symbols),
                        expressionOf(Info.Operands[1], Symbols));
      Term = binary(Op::Mul, Term, convert(Bits, Value));
    }
    Sum = binary(Op::Add, Sum, Term);
  }
  return convert(IndexType, Sum);
}

} // namespace acccc

#include "Analysis/Affine/Describing.h"

#include "llvm/ADT/STLExtras.h"

namespace acccc {

std::optional<Polynomial> Describing::linear(const Polynomial &P) {
  // With this much headroom, no loop bound overflows.
  constexpr Wide MostFactor = 1 << 10;
  constexpr Wide MostValue = Wide(1) << 44;
  Polynomial Result;
  for (const auto &[Product, Factor] : P.terms()) {
    const Polynomial Term(Product, 1);
    const bool Varies = Out.N.Symbols.varies(Term) != 0;
    if ((Varies && Product.size() > 1) ||
        magnitude(Factor) > (Product.empty() ? MostValue : MostFactor))
      return std::nullopt;
    if (Varies || Product.empty()) {
      Result.add(Product, Factor);
      continue;
    }
    if (!Parameters.contains(Product)) {
      if (!Checks.require(Condition{{MostValue - Term, Term + MostValue}},
                          "counters and subscripts do not wrap"))
        return std::nullopt;
      const Expr &Value = Out.N.Symbols[Product[0]].Value;
      const bool IsNamed =
          Product.size() == 1 && Value && Value->Kind == Op::Read;
      const Symbol S = Parameters[Product] = Out.addSymbol(
          IsNamed ? Value->Name->Name : "size", Setting.Variables);
      Checks.compute(Out.Names[S], Term);
    }
    Result.add({Parameters[Product]}, Factor);
  }
  return Result;
}

Polyhedra Describing::solve(const Facts &All, llvm::ArrayRef<Symbol> Kept,
                            bool &IsExact) {
  std::vector<Symbol> Hidden;
  const auto Constrain = [&](const Facts &Each) {
    Facts Linear;
    for (const Polynomial &P : Each) {
      const std::optional<Polynomial> Fact = linear(P);
      IsExact &= Fact.has_value();
      if (!Fact)
        continue;
      Linear.push_back(*Fact);
      P.anySymbol([&](Symbol S) {
        if (Out.N.varies(S) && !llvm::is_contained(Kept, S) &&
            !llvm::is_contained(Hidden, S))
          Hidden.push_back(S);
        return false;
      });
    }
    return Polyhedra(Out.Limit, Linear);
  };
  Polyhedra Result = Constrain(All);
  // A symbol's definition may mention more of them.
  for (size_t Done = 0; Done != Hidden.size();) {
    const Symbol S = Hidden[Done++];
    const SymbolInfo &Info = Out.N.Symbols[S];
    IsExact &= Info.IsExact && Info.Kind != SymbolInfo::Counter;
    Result = Result & Constrain(Info.Holds);
    if (Info.Cases.empty())
      continue;
    Polyhedra Any(Out.Limit, {-1});
    for (const auto &[Value, When] : Info.Cases)
      Any = Any | Constrain(When + equal(Polynomial::of(S), Value));
    Result = Result & Any;
  }
  return Result.without(Hidden).merged();
}

} // namespace acccc

#include "Analysis/Addresses/Ranges.h"

#include "llvm/ADT/STLExtras.h"

namespace acccc {
namespace {

/// What each varying symbol of P is multiplied by. None is multiplied by
/// another that varies.
std::map<Symbol, Polynomial> multipliersOf(const Polynomial &P,
                                           const SymbolTable &Symbols) {
  std::map<Symbol, Polynomial> Multipliers;
  P.anySymbol([&](Symbol S) {
    if (Symbols[S].Varies != 0 && !Multipliers.contains(S))
      Multipliers[S] = P.multiplesOf({S});
    return false;
  });
  return Multipliers;
}

/// Finds upper bounds by replacing varying symbols, newest first, with theirs.
class Maximiser {
public:
  Maximiser(const Point &At, SymbolTable &Symbols)
      : Symbols(Symbols), Given(At.given()) {}

  std::optional<Polynomial> highest(const Polynomial &P,
                                    const Facts &Conditions) {
    if (Symbols.varies(P) == 0)
      return P;
    if (Fuel == 0)
      return std::nullopt;
    --Fuel;
    // Adding what is at least zero gives an upper bound, perhaps a tighter one.
    Polynomial Cut = P;
    for (const Polynomial &Fact : Conditions)
      Cut += Fact * timesToCancel(Cut, Fact);
    const std::optional<Polynomial> Plain = byParts(P, Conditions);
    return Cut == P ? Plain : lesser(Plain, byParts(Cut, Conditions));
  }

private:
  /// How many of Fact remove all its varying terms from P; 0 if none do.
  Wide timesToCancel(const Polynomial &P, const Polynomial &Fact) const {
    const Polynomial Part = Symbols.varyingPart(Fact);
    if (Part.isZero())
      return 0;
    const Wide Times =
        -P.factorOf(Part.leading().first) / Part.leading().second;
    const bool Cancels = llvm::all_of(Part.terms(), [&](const auto &Term) {
      return P.factorOf(Term.first) == -Times * Term.second;
    });
    return Times > 0 && Cancels ? Times : 0;
  }

  std::optional<Polynomial> lesser(const std::optional<Polynomial> &A,
                                   const std::optional<Polynomial> &B) {
    return A && B ? Symbols.least(*A, *B, Given) : A ? A : B;
  }

  std::optional<Polynomial> byParts(Polynomial P, const Facts &Conditions) {
    const std::vector<Polynomial> Strides = stridesOf({P}, Symbols);
    if (Strides.empty())
      return P;
    if (Strides.size() == 1 && Strides[0] == 1)
      return bySymbol(P, Conditions);
    Polynomial Sum;
    for (const Polynomial &Stride : Strides) {
      const Polynomial Subscript = takeSubscript(P, Stride, Symbols);
      std::optional<Polynomial> Best;
      for (const Wide Sign : {1, -1}) {
        if (Symbols.proves(Stride * -Sign, Given) && (Best || Sign > 0))
          continue;
        const std::optional<Polynomial> End =
            highest(Subscript * Sign, Conditions);
        if (!End)
          return std::nullopt;
        const Polynomial Part = *End * Stride * Sign;
        Best = Best ? Symbols.greatest(*Best, Part, Given) : Part;
      }
      Sum += *Best;
    }
    return Sum + P;
  }

  std::optional<Polynomial> bySymbol(const Polynomial &P,
                                     const Facts &Conditions) {
    const auto [Product, Times] = Symbols.varyingPart(P).leading();
    const Symbol S = Product[0];
    const SymbolInfo &Info = Symbols[S];
    std::optional<Polynomial> Best;
    if (Info.Kind == SymbolInfo::Quotient) {
      const Wide Sign = Times > 0 ? 1 : -1;
      const std::optional<Polynomial> End =
          highest(Info.Operands[0] * Sign, Conditions);
      if (!End)
        return std::nullopt;
      return highest(
          P.replace(
              S, Symbols.quotient(*End * Sign, Info.Operands[1].factorOf({}))),
          Conditions);
    }
    for (const Polynomial &Bound : Times > 0 ? Info.Uppers : Info.Lowers)
      Best = lesser(Best, highest(P.replace(S, Bound), Conditions));
    if (Best)
      return Best;
    for (const SymbolInfo::Case &Case : Info.Cases) {
      Facts Now = Case.When;
      for (const Polynomial &Fact : Conditions)
        Now.push_back(Fact.replace(S, Case.Value));
      const std::optional<Polynomial> End =
          highest(P.replace(S, Case.Value), Now);
      if (!End)
        return std::nullopt;
      Best = Best ? Symbols.greatest(*Best, *End, Given) : End;
    }
    return Best;
  }

  SymbolTable &Symbols;
  Facts Given;
  unsigned Fuel = 400;
};

} // namespace

std::optional<Polynomial> lowestOf(const Polynomial &P, const Point &At,
                                   SymbolTable &Symbols) {
  // A bound that ties several counters together cuts as a condition does.
  Facts Conditions = At.When.Holds;
  for (const Polynomial &Bound : At.Bounds)
    if (llvm::any_of(Symbols.varyingPart(Bound).terms(),
                     [](const auto &Term) { return Term.first.size() > 1; }))
      Conditions.push_back(Bound);
  const std::optional<Polynomial> End =
      Maximiser(At, Symbols).highest(-P, Conditions);
  return End ? std::optional(-*End) : std::nullopt;
}

std::optional<Range> rangeOf(const Polynomial &P, const Point &At,
                             SymbolTable &Symbols) {
  const std::optional<Polynomial> Low = lowestOf(P, At, Symbols);
  const std::optional<Polynomial> High =
      Low ? lowestOf(-P, At, Symbols) : std::nullopt;
  return High ? std::optional(Range{*Low, -*High}) : std::nullopt;
}

Range hullOf(const Range &A, const Range &B, Nest &N) {
  return {N.Symbols.least(A.Low, B.Low, N.Context),
          N.Symbols.greatest(A.High, B.High, N.Context)};
}

std::vector<Polynomial> stridesOf(std::vector<Polynomial> Offsets,
                                  const SymbolTable &Symbols) {
  std::vector<Polynomial> Strides;
  for (;;) {
    // Of the multipliers with the highest leading term, take the shortest.
    std::vector<Polynomial> Leaders;
    for (const Polynomial &Offset : Offsets)
      for (const auto &[S, Multiplier] : multipliersOf(Offset, Symbols)) {
        if (!Leaders.empty() && MonomialOrder()(Leaders[0].leading().first,
                                                Multiplier.leading().first))
          Leaders.clear();
        if (Leaders.empty() ||
            Leaders[0].leading().first == Multiplier.leading().first)
          Leaders.push_back(Multiplier.multiplesOf(
              {}, Multiplier.content() *
                      (Multiplier.leading().second > 0 ? 1 : -1)));
      }
    if (Leaders.empty())
      return Strides;
    Polynomial Stride = std::ranges::min(Leaders, {}, [](const Polynomial &P) {
      return std::pair(P.terms().size(), P.factorOf({}));
    });
    const auto [Product, Factor] = Stride.leading();
    if (llvm::any_of(Leaders, [&](const Polynomial &P) {
          return P.leading().second % Factor != 0;
        }))
      Stride = {Product, 1};
    for (Polynomial &Offset : Offsets)
      takeSubscript(Offset, Stride, Symbols);
    Strides.push_back(std::move(Stride));
  }
}

Polynomial takeSubscript(Polynomial &Offset, const Polynomial &Stride,
                         const SymbolTable &Symbols) {
  const auto &[Product, Factor] = Stride.leading();
  Polynomial Subscript;
  for (const auto &[S, Multiplier] : multipliersOf(Offset, Symbols))
    Subscript.add({S}, Multiplier.factorOf(Product) / Factor);
  Offset -= Subscript * Stride;
  return Subscript;
}

} // namespace acccc

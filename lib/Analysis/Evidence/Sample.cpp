#include "Analysis/Evidence/Sample.h"

#include "llvm/ADT/STLExtras.h"

namespace acccc {
namespace {

using Column = Problem::Column;

IntegerSet within(const IntegerSet &Points, Problem &P,
                  std::vector<Problem::Row> Rows) {
  return Points & P.solve({.Clauses = {{std::move(Rows)}}});
}

bool hasPoint(const IntegerSet &Points) {
  return !Points.isNull() && !Points.isEmpty();
}

class Sampler {
public:
  Sampler(Problem &P, const Nest &N) : P(P), N(N) {}

  std::optional<SamplePoint> run(Problem::Formula F, const Facts &Wishes) {
    for (const Polynomial &Wish : Wishes)
      F.add(P.domain({}, 0, {Wish}));
    addFactors(F);
    Points = P.solve(F);
    if (!hasPoint(Points))
      return std::nullopt;
    for (const Column &C : P.columns())
      if (C.second.size() == 1 &&
          N.Symbols[C.second[0]].Kind == SymbolInfo::Parameter)
        narrow({P.row(Polynomial::of(C.second[0]), 0)});
    for (const Polynomial &Wish : Wishes)
      narrow({P.row(Wish, 0)});
    for (const Symbol S : Factors)
      if (!fixFactor(S))
        return std::nullopt;
    // Parameters come first, and then the counters from the outside in.
    for (const Column &C : P.columns())
      if (C.second.size() == 1 && !Result.Values.contains(C) && !fix(C))
        return std::nullopt;
    return std::move(Result);
  }

private:
  /// Gives each product a column for every step of fixing its factors.
  void addFactors(Problem::Formula &F) {
    for (size_t Before = 0; Before != P.columns().size();) {
      Before = P.columns().size();
      for (const auto &[Instance, Product] : std::set(P.columns())) {
        if (Product.size() == 1)
          continue;
        for (const Symbol S : Product) {
          F.add(P.domain({}, std::max(Instance, 0), {Polynomial::of(S)}));
          if (N.varies(S))
            continue;
          Factors.insert(S);
          P.row(Polynomial(Product, 1).multiplesOf({S}), Instance);
        }
      }
    }
  }

  bool narrow(std::vector<Problem::Row> Rows) {
    const IntegerSet Fewer = within(Points, P, std::move(Rows));
    if (hasPoint(Fewer))
      Points = Fewer;
    return hasPoint(Fewer);
  }

  void addZero(const Polynomial &Zero, int Instance,
               std::vector<Problem::Row> &Rows) {
    Rows.push_back(P.row(Zero, Instance));
    Rows.push_back(P.row(-Zero, Instance));
  }

  /// The value nearest zero, and if possible not below it.
  std::optional<Wide> smallest(const Column &C) {
    const Polynomial Self(C.second, 1);
    const PairSum Value = C.first == 1 ? PairSum{0, Self} : PairSum{Self, 0};
    return narrow({P.row(Self, C.first)}) ? leastIn(Points, P, Value)
                                          : greatestIn(Points, P, Value);
  }

  bool fix(const Column &C) {
    const std::optional<Wide> Value = smallest(C);
    if (!Value)
      return false;
    std::vector<Problem::Row> Rows;
    addZero(Polynomial(C.second, 1) - *Value, C.first, Rows);
    Result.Values[C] = *Value;
    return narrow(std::move(Rows));
  }

  /// With S fixed, the products that have it are linear in what is left.
  bool fixFactor(Symbol S) {
    const Column Own{-1, {S}};
    const std::optional<Wide> First = smallest(Own);
    constexpr Wide Tries = 16;
    for (Wide Step = 0; First && Step < Tries; ++Step) {
      // Zero comes last, since it leaves the other factors no say.
      const Wide Value = *First + (*First == 0 ? (Step + 1) % Tries : Step);
      std::vector<Problem::Row> Rows;
      for (const auto &[Instance, Product] : P.columns())
        if (const Polynomial Whole(Product, 1); Whole.mentions(S))
          addZero(Whole - (Whole.multiplesOf({S}) * Value), Instance, Rows);
      if (narrow(std::move(Rows))) {
        Result.Values[Own] = Value;
        return true;
      }
    }
    return false;
  }

  Problem &P;
  const Nest &N;
  std::set<Symbol> Factors;
  IntegerSet Points;
  SamplePoint Result;
};

} // namespace

std::optional<Wide> leastIn(const IntegerSet &Points, Problem &P,
                            const PairSum &Value) {
  const auto GetsDownTo = [&](Wide Bound) {
    return hasPoint(
        within(Points, P, {P.row(Bound - Value.First, 0, -Value.Second, 1)}));
  };
  // Past this, only the range of a type sets a limit.
  constexpr Wide Far = Wide(1) << 30;
  if (GetsDownTo(-Far) || !GetsDownTo(Far))
    return std::nullopt;
  Wide Low = -1;
  Wide High = 0;
  while (High < Far && !GetsDownTo(High))
    Low = std::exchange(High, (2 * High) + 1);
  while (Low < 0 && Low > -Far && GetsDownTo(Low))
    High = std::exchange(Low, 2 * Low);
  while (High - Low > 1) {
    const Wide Middle = Low + ((High - Low) / 2);
    (GetsDownTo(Middle) ? High : Low) = Middle;
  }
  return High;
}

std::optional<Wide> greatestIn(const IntegerSet &Points, Problem &P,
                               const PairSum &Value) {
  const std::optional<Wide> Least =
      leastIn(Points, P, {-Value.First, -Value.Second});
  return Least ? std::optional(-*Least) : std::nullopt;
}

std::optional<Wide> SamplePoint::valueOf(Symbol S, int Instance) const {
  for (const int Each : {Instance, -1})
    if (const auto Found = Values.find({Each, {S}}); Found != Values.end())
      return Found->second;
  return std::nullopt;
}

std::optional<SamplePoint> findSample(Problem &P, Problem::Formula F,
                                      const Facts &Wishes, const Nest &N) {
  return Sampler(P, N).run(std::move(F), Wishes);
}

} // namespace acccc

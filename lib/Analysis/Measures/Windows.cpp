#include "Analysis/Measures/Windows.h"

#include "Analysis/Guards/Guard.h"
#include "Analysis/Variables/Induction.h"

#include "llvm/ADT/STLExtras.h"

namespace acccc {
namespace {

/// No block's memory holds a longer side.
constexpr Wide MostLength = 4096;

class WindowFinder {
public:
  WindowFinder(const Nest &N, const std::vector<const Access *> &Loads,
               const std::vector<Var> &Counters)
      : Symbols(N.Symbols), Loads(Loads), Counters(Counters),
        Element(Loads[0]->Ty.Bytes) {}

  std::optional<Window> find() {
    std::vector<Polynomial> Offsets;
    for (const Access *A : Loads) {
      const std::optional<Polynomial> Offset = inTrips(*A);
      if (!Offset || A->IsWrite || A->Ty != Loads[0]->Ty ||
          A->Source->IsUntyped)
        return std::nullopt;
      Offsets.push_back(*Offset);
    }
    if (!findSides(Offsets[0]))
      return std::nullopt;
    const Polynomial Origin = Offsets[0] - Symbols.varyingPart(Offsets[0]);
    std::vector<std::vector<Polynomial>> Places;
    for (const Polynomial &Offset : Offsets)
      if (!split(Offset - Origin - Movement, Places.emplace_back()))
        return std::nullopt;
    return windowOf(Origin, Places);
  }

private:
  struct Side {
    Polynomial Stride;
    std::optional<size_t> Loop;
  };

  /// A's offset, with each counter standing for its loop's trips so far.
  std::optional<Polynomial> inTrips(const Access &A) {
    Polynomial Offset = A.Offset;
    for (const Level &L : A.At.Loops) {
      if (!Offset.mentions(L.Counter))
        continue;
      const SymbolInfo &Info = Symbols[L.Counter];
      if (L.Loop->Kind != Stmt::For || Symbols.varies(Info.Lowers[0]) != 0)
        return std::nullopt;
      Offset =
          Offset.replace(L.Counter, Polynomial::of(L.Counter) + Info.Lowers[0]);
      LoopOf[L.Counter] = L.Loop;
    }
    if (Offset.anySymbol([&](Symbol S) {
          return Symbols[S].Varies != 0 && !LoopOf.contains(S);
        }))
      return std::nullopt;
    return Offset;
  }

  bool isDense(const Side &S) const {
    return S.Stride == Element || S.Stride == -Element;
  }

  bool findSides(const Polynomial &Offset) {
    for (const auto &[Counter, Loop] : LoopOf) {
      const auto Found = llvm::find(Counters, Loop->Target);
      const Polynomial Stride = Offset.multiplesOf({Counter});
      if (Found == Counters.end() || Stride.isZero())
        continue;
      Sides.push_back({Stride, Found - Counters.begin()});
      Movement += Stride * Polynomial::of(Counter);
    }
    if (Sides.empty())
      return false;
    if (llvm::none_of(Sides, [&](const Side &S) { return isDense(S); }))
      Sides.push_back({Element, std::nullopt});
    std::ranges::sort(Sides, std::greater(), [](const Side &S) {
      const auto &[Product, Factor] = S.Stride.leading();
      return std::pair(Product.size(), magnitude(Factor));
    });
    return isDense(Sides.back());
  }

  /// Writes Rest as steps along the sides. Any way to do so is right; the
  /// nearest whole number of steps keeps the box small.
  bool split(Polynomial Rest, std::vector<Polynomial> &Place) const {
    for (const Side &S : Sides) {
      const auto &[Product, Factor] = S.Stride.leading();
      const Wide Fixed = Rest.factorOf(Product);
      const Wide Half = (magnitude(Factor) - 1) / 2;
      Polynomial Steps = (Fixed + (Fixed < 0 ? -Half : Half)) / Factor;
      for (const auto &[Counter, Loop] : LoopOf)
        Steps.add({Counter},
                  Rest.multiplesOf({Counter}).factorOf(Product) / Factor);
      Rest -= Steps * S.Stride;
      Place.push_back(std::move(Steps));
    }
    return Rest.isZero();
  }

  /// The least and the greatest value of Steps, if they are constants.
  std::optional<Interval> reachOf(const Polynomial &Steps) const {
    Interval Reach{Steps.factorOf({}), Steps.factorOf({})};
    const Polynomial Moving = Symbols.varyingPart(Steps);
    for (const auto &[Product, Factor] : Moving.terms()) {
      const Stmt &Loop = *LoopOf.at(Product[0]);
      const Expr Trips = tripsOf(Loop);
      if (Trips->Kind != Op::Integer || Trips->Value < 1 ||
          Trips->Value > MostLength ||
          llvm::is_contained(Counters, Loop.Target))
        return std::nullopt;
      (Factor < 0 ? Reach.Low : Reach.High) += Factor * (Trips->Value - 1);
    }
    return Reach;
  }

  Expr valueOf(const Polynomial &Steps) const {
    Expr Sum = integer(IntType, Steps.factorOf({}));
    const Polynomial Moving = Symbols.varyingPart(Steps);
    for (const auto &[Product, Factor] : Moving.terms())
      Sum =
          binary(Op::Add, Sum,
                 binary(Op::Mul, integer(IntType, Factor),
                        convert(IntType, tripsSoFar(*LoopOf.at(Product[0])))));
    return Sum;
  }

  std::optional<Window>
  windowOf(Polynomial Corner,
           const std::vector<std::vector<Polynomial>> &Places) const {
    const Access &First = *Loads[0];
    Window Result{.Name = First.Source->Name,
                  .Base = Symbols[First.Base].Value,
                  .Ty = First.Ty,
                  .Taps = std::set(Places.begin(), Places.end()).size()};
    for (const auto &[At, S] : llvm::enumerate(Sides)) {
      Interval Hull{0, 0};
      for (const std::vector<Polynomial> &Place : Places) {
        const std::optional<Interval> Reach = reachOf(Place[At]);
        if (!Reach)
          return std::nullopt;
        Hull = {std::min(Hull.Low, Reach->Low),
                std::max(Hull.High, Reach->High)};
      }
      if (Hull.High - Hull.Low >= MostLength)
        return std::nullopt;
      Corner += S.Stride * Hull.Low;
      Result.Sides.push_back({.Stride = expressionOf(S.Stride, Symbols),
                              .Loop = S.Loop,
                              .Length = std::int64_t(Hull.High - Hull.Low + 1),
                              .IsDense = isDense(S)});
      for (const auto &[A, Place] : llvm::zip(Loads, Places))
        Result.Places[A->Source.get()].push_back(valueOf(Place[At] - Hull.Low));
    }
    Result.Corner = expressionOf(Corner, Symbols);
    return Result;
  }

  const SymbolTable &Symbols;
  const std::vector<const Access *> &Loads;
  const std::vector<Var> &Counters;
  Wide Element;
  std::map<Symbol, const Stmt *> LoopOf;
  std::vector<Side> Sides;
  /// The part of each offset that moves the whole box.
  Polynomial Movement;
};

} // namespace

std::vector<Window> findWindows(const Stmt &Loop,
                                const std::vector<Var> &Counters) {
  const Block Code{Loop};
  const Nest N = describeNest(Code, {}, {});
  std::map<Symbol, std::vector<const Access *>> Arrays;
  for (const Access &A : N.Accesses)
    if (!N.varies(A.Base))
      Arrays[A.Base].push_back(&A);
  std::vector<Window> Windows;
  for (const auto &[Base, Accesses] : Arrays)
    if (std::optional<Window> Found =
            WindowFinder(N, Accesses, Counters).find())
      Windows.push_back(std::move(*Found));
  return Windows;
}

} // namespace acccc

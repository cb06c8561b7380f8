#include "Analysis/Evidence/Distance.h"

#include "Analysis/Evidence/Naming.h"
#include "Analysis/Measures/Wording.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace acccc {
namespace {

std::string textOf(Wide Number) { return llvm::itostr(std::int64_t(Number)); }

/// The distance along L in the user's variables, if a subscript that moves
/// with L alone shows it.
std::optional<std::string> formulaAlong(const Level &L, const Element &X,
                                        const Element &Y, const Nest &N) {
  for (const auto &[Mine, Theirs] : llvm::zip(X.Subscripts, Y.Subscripts)) {
    const Wide Step = Mine.factorOf({L.Counter});
    const Polynomial Moves({L.Counter}, Step);
    const Polynomial Gap = Mine - Theirs;
    const bool IsBytes = &Mine == &X.Subscripts.back();
    if (Step == 0 || N.Symbols.varyingPart(Mine) != Moves ||
        N.Symbols.varyingPart(Theirs) != Moves || Gap.content() % Step != 0 ||
        (IsBytes && magnitude(Step) < std::max(X.Of->Ty.Bytes, Y.Of->Ty.Bytes)))
      continue;
    if (!Gap.anySymbol([&](Symbol S) { return userNameOf(S, N).empty(); }))
      return textOf(Gap.multiplesOf({}, Step),
                    [&](Symbol S) { return userNameOf(S, N); });
  }
  return std::nullopt;
}

} // namespace

std::string iterationsOf(const Level &L, bool IsOne) {
  const std::string Name = counterNameOf(L);
  return (IsOne ? "iteration" : "iterations") +
         (Name.empty() ? "" : " of " + Name);
}

void findDistance(const Element &X, const Element &Y,
                  const IntegerSet &Meetings, bool IsExact, Problem &P,
                  const Nest &N, Evidence &Out) {
  const auto RangeAlong = [&](const Level &L) {
    const Polynomial Counter = Polynomial::of(L.Counter);
    return std::pair(leastIn(Meetings, P, {-Counter, Counter}),
                     greatestIn(Meetings, P, {-Counter, Counter}));
  };
  const auto FixedAlong = [&](const Level &L) {
    const auto [Least, Most] = RangeAlong(L);
    return Least && Least == Most ? textOf(*Least) : formulaAlong(L, X, Y, N);
  };
  const std::optional<std::string> Own = FixedAlong(N.Root);
  if (!Own) {
    const auto [Least, Most] = RangeAlong(N.Root);
    if (!IsExact || !Least)
      return;
    Out.Distance = "varies";
    Out.Unit = "from " + textOf(*Least) + (Most ? " to " + textOf(*Most) : "") +
               " " + iterationsOf(N.Root, !Most && *Least == 1) +
               (Most ? "" : " upwards");
    return;
  }
  std::vector<std::string> Parts{*Own};
  std::vector<std::string> Names{counterNameOf(N.Root)};
  for (const auto &[Mine, Theirs] :
       llvm::drop_begin(llvm::zip(X.Of->At.Loops, Y.Of->At.Loops))) {
    // Trips that are counted from a moving start cannot be compared.
    if (Mine.Loop != Theirs.Loop || Names[0].empty() ||
        counterNameOf(Mine).empty() ||
        (!Mine.IsDirect &&
         readsAny(Mine.Loop->begin(), assignedIn(*N.Root.Loop))))
      break;
    Parts.push_back(FixedAlong(Mine).value_or("*"));
    Names.push_back(counterNameOf(Mine));
  }
  while (Parts.back() == "*") {
    Parts.pop_back();
    Names.pop_back();
  }
  Out.Distance = tupleOf(Parts);
  Out.Unit = Parts.size() == 1 ? iterationsOf(N.Root, *Own == "1")
                               : "iterations of " + tupleOf(Names);
}

} // namespace acccc

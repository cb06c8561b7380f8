// Checks the loads that a plan makes sooner than the loop would, or that the
// loop would not make at all.
#include "Analysis/Study.h"

#include "llvm/ADT/STLExtras.h"

namespace acccc {

void checkDeciders(
    Study &S,
    const std::multimap<const Reference *, const Reference *> &Deciders) {
  for (const auto &[Cell, Source] : Deciders)
    for (const Access &Load : S.N.Accesses) {
      if (Load.Source.get() != Source)
        continue;
      S.LoadsEarly = true;
      // The guard keeps all other stores away from it.
      const auto MayReach = [&](const Access &Write) {
        return Write.IsWrite && (Write.Base == Load.Base ||
                                 ((S.isAsserted() || S.N.varies(Load.Base)) &&
                                  typesMayAlias(Write, Load)));
      };
      if (llvm::any_of(S.N.Accesses, MayReach))
        S.Withdrawn.Cells.insert(Cell);
    }
}

void checkReadsAhead(Study &S) {
  for (const Access &Load : S.N.Accesses) {
    const auto Found = S.Out.ReadsAhead.find(Load.Source.get());
    if (Found == S.Out.ReadsAhead.end() || S.isAsserted() ||
        llvm::is_contained(S.Source.Reductions, Found->second.Name))
      continue;
    const std::optional<Range> Offsets =
        S.N.varies(Load.Base) ? std::nullopt
                              : rangeOf(Load.Offset, Load.At, S.N.Symbols);
    Facts Readable{-1};
    if (const Wide Bytes = S.objectBytes(Load.Base); Offsets && Bytes != 0) {
      Readable = {Offsets->Low, Bytes - Load.Ty.Bytes - Offsets->High};
    } else if (Offsets) {
      const Polynomial Base = Polynomial::of(Load.Base);
      const Symbol Answer = S.N.Symbols.parameter(call(
          Op::Runtime, BoolType, "acccc_is_readable",
          {expressionOf(Base + Offsets->Low, S.N.Symbols),
           expressionOf(Base + Offsets->High + Load.Ty.Bytes, S.N.Symbols)}));
      Readable = {Polynomial::of(Answer) - 1};
    }
    if (!S.Checks.requireNeeds(Load.At) ||
        !S.Checks.require(Condition{Readable},
                          "all of " + Load.Source->Text + " can be read")) {
      S.Out.Hindrances.push_back(Found->second);
      S.tie(0, S.N.Root.Loop->Body.size() - 1);
    }
  }
}

} // namespace acccc

#include "Plan/Device/Movement.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace acccc {
namespace {

using Uses = std::vector<const MovedSection *>;

std::string sectionText(const MovedSection &S, Dialect Spelling) {
  const bool IsLegacy = Spelling == Dialect::Legacy;
  std::string Text = S.Source->Name + "[" +
                     (!IsLegacy && S.First == "0" ? "" : S.First) + ":" +
                     (IsLegacy ? S.Last : S.Count) + "]";
  for (unsigned At = 0; At < S.InnerDimensions; ++At)
    Text += "[:]";
  return Text;
}

std::string shownText(const MovedSection &S, Dialect Spelling) {
  std::string Text = sectionText(S, Spelling);
  return llvm::StringRef(Text).substr(S.Source->Name.size()).contains('?')
             ? S.Source->Name + "[bounds found at run time]"
             : Text;
}

const char *clauseFor(const Uses &All, bool IsDead, Dialect Spelling) {
  const auto Overwrites = [](const MovedSection *S) {
    return S->Rows != nullptr;
  };
  // A later launch may use just what the first has written.
  const bool GoesIn = llvm::any_of(All, [&](const MovedSection *S) {
    return !Overwrites(S) &&
           (S->Launch == All[0]->Launch || S->Count == "?" ||
            sectionText(*S, Spelling) != sectionText(*All[0], Spelling));
  });
  if (!IsDead && llvm::any_of(All, std::mem_fn(&MovedSection::IsWritten)))
    return GoesIn ? "copy" : "copyout";
  return GoesIn ? "copyin" : Spelling == Dialect::Legacy ? "local" : "create";
}

} // namespace

VarSet deadArrays(const Offloading &O) {
  VarSet Dead;
  for (const MovedSection &S : O.Moved)
    if (const Var V = S.Base ? S.Base->Name : nullptr;
        V && V->IsObject && V->IsOuter && !V->IsLiveOut &&
        V->ObjectBytes != 0 && !O.P.Setting.Reassigned.contains(V) &&
        !O.P.Setting.Copied.contains(V))
      Dead.insert(V);
  return Dead;
}

void reportMovement(const Offloading &O, Remarks &Out) {
  const Fragment &F = O.P.F;
  const VarSet Dead = deadArrays(O);
  llvm::MapVector<llvm::StringRef, Uses> Arrays;
  for (const MovedSection &S : O.Moved)
    if (!S.IsFallback && !F.Declared.contains(S.Source->Name))
      Arrays[S.Source->Name].push_back(&S);
  for (const auto &[Name, All] : Arrays) {
    const auto Unknown = llvm::find_if(
        All, [](const MovedSection *S) { return S->Base && !S->Low; });
    if (Unknown != All.end()) {
      const Reference &Source = *(*Unknown)->Source;
      const bool IsWritten =
          llvm::any_of(All, std::mem_fn(&MovedSection::IsWritten));
      Out.push_back({.Kind = RemarkKind::UnknownSection,
                     .Where = Source.Where,
                     .Arguments = {Source.Name, IsWritten ? "copy" : "copyin",
                                   "start:length"}});
      continue;
    }
    std::vector<std::string> Texts;
    constexpr size_t MostShown = 3;
    for (const MovedSection *S : All)
      if (std::string Text = shownText(*S, F.Spelling);
          Texts.size() < MostShown && !llvm::is_contained(Texts, Text))
        Texts.push_back(std::move(Text));
    const Var V = All[0]->Base ? All[0]->Base->Name : nullptr;
    const bool IsDead = V && (Dead.contains(V) || (V->IsObject && !V->IsOuter));
    Out.push_back({.Kind = F.Spelling == Dialect::Legacy
                               ? RemarkKind::InferredLegacy
                               : RemarkKind::Inferred,
                   .Where = F.Directive,
                   .Arguments = {clauseFor(All, IsDead, F.Spelling),
                                 llvm::join(Texts, ",")}});
  }
}

} // namespace acccc

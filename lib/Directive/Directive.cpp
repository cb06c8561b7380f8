#include "Directive/Directive.h"

#include "llvm/ADT/STLExtras.h"

namespace acccc {
namespace {

std::string join(llvm::ArrayRef<PragmaToken> Tokens, TokenRange Range,
                 bool AlwaysSpace) {
  std::string Text;
  for (unsigned At = Range.Begin; At < Range.End; ++At) {
    if (At != Range.Begin && (AlwaysSpace || Tokens[At].FollowsSpace))
      Text += ' ';
    Text += Tokens[At].Text;
  }
  return Text;
}

bool selects(const Clause &C, llvm::ArrayRef<llvm::StringRef> Names) {
  return C.Spec->Kind == ClauseKind::DeviceType &&
         llvm::any_of(C.Words, [&](llvm::StringRef Word) {
           return llvm::is_contained(Names, Word.lower());
         });
}

} // namespace

const Clause *Directive::find(ClauseKind Kind) const {
  const auto Found = llvm::find_if(
      Clauses, [&](const Clause &C) { return C.Spec->Kind == Kind; });
  return Found == Clauses.end() ? nullptr : &*Found;
}

std::string Directive::textOf(TokenRange Range) const {
  return join(Tokens, Range, /*AlwaysSpace=*/false);
}

std::string Directive::codeOf(TokenRange Range) const {
  return join(Tokens, Range, /*AlwaysSpace=*/true);
}

bool Directive::appliesTo(const Clause &C,
                          llvm::ArrayRef<llvm::StringRef> Names) const {
  const bool IsNamed = llvm::any_of(
      Clauses, [&](const Clause &Other) { return selects(Other, Names); });
  const auto IsChosen = [&](const Clause &Specific) {
    if (!Specific.DeviceType)
      return false;
    const Clause &Selector = Clauses[*Specific.DeviceType];
    return IsNamed ? selects(Selector, Names) : selects(Selector, {"*"});
  };
  if (C.DeviceType)
    return IsChosen(C);
  // A clause for the device replaces the default one of its name.
  return llvm::none_of(Clauses, [&](const Clause &Other) {
    return Other.Spec == C.Spec && IsChosen(Other);
  });
}

} // namespace acccc

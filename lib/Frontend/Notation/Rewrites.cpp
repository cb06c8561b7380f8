#include "Frontend/Notation/Rewrites.h"

#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace acccc::notation {

std::string Rewrites::textOf(SourceRange Tokens) const {
  std::string All;
  for (const Token &Each : Editor.tokensIn(Tokens)) {
    const auto *Found = Texts.find(Each.getLocation());
    const std::string Text = Found == Texts.end()
                                 ? Editor.textOf(Each.getLocation())
                                 : Found->second;
    All += All.empty() || Text.empty() ? Text : " " + Text;
  }
  return All;
}

void Rewrites::replace(SourceRange Tokens, const std::string &Text) {
  for (const auto &[Index, Each] : llvm::enumerate(Editor.tokensIn(Tokens)))
    Texts[Each.getLocation()] = Index == 0 ? Text : "";
}

void Rewrites::surround(SourceRange Tokens, const std::string &Before,
                        const std::string &After) {
  replace(Tokens.getBegin(), Before + textOf(Tokens.getBegin()));
  replace(Tokens.getEnd(), textOf(Tokens.getEnd()) + After);
}

void Rewrites::commit() const {
  for (const auto &[Where, Text] : Texts)
    Editor.replace(Where, Text);
}

std::string substitute(StringRef Text, StringRef From, StringRef To) {
  SmallVector<StringRef> Pieces;
  Text.split(Pieces, From);
  return llvm::join(Pieces, To);
}

} // namespace acccc::notation

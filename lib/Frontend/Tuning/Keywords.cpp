#include "Frontend/Tuning/Keywords.h"

#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace acccc {
namespace {

void become(Token &T, tok::TokenKind Kind, IdentifierInfo *Name = nullptr) {
  const SourceLocation Where = T.getLocation();
  T.startToken();
  T.setKind(Kind);
  T.setLocation(Where);
  T.setLength(1);
  T.setIdentifierInfo(Name);
}

} // namespace

IntelKeywords::IntelKeywords(Preprocessor &PP) : PP(PP) {
  constexpr std::pair<StringRef, StringRef> Spellings[] = {
      {"__assume", "__builtin_assume"},
      {"__assume_aligned", "__builtin_assume_aligned"},
      {"_mm_malloc", "acccc_aligned_malloc"},
      {"_mm_free", "acccc_aligned_free"}};
  for (const auto &[Name, Replacement] : Spellings)
    Builtins.push_back(
        {PP.getIdentifierInfo(Name), PP.getIdentifierInfo(Replacement)});
}

void IntelKeywords::seeName(Token &T, Builtin &Name) {
  using namespace tok;
  // A declaration has its type before it.
  Name.IsOwn |= llvm::is_contained({identifier, star, kw_void, kw_int, kw_bool,
                                    kw__Bool, kw_restrict, kw___attribute},
                                   Previous);
  const bool IsKnown = Name.Replacement->getBuiltinID() != 0 ||
                       Name.Replacement->getFETokenInfo();
  if (Name.IsOwn || !IsKnown || Name.Name->getFETokenInfo() ||
      Name.Name->getBuiltinID() != 0 || Previous == period || Previous == arrow)
    return;
  const StringRef Text = Name.Replacement->getName();
  T.setIdentifierInfo(Name.Replacement);
  if (!Name.Name->isStr("__assume_aligned")) {
    Replaced.emplace_back(T.getLocation(), Text);
    return;
  }
  // Clang's has a value, and would warn that it is not used.
  Replaced.emplace_back(T.getLocation(), "(void)" + Text.str());
  std::array<Token, 3> Rest = {T, T, T};
  become(T, l_paren);
  become(Rest[0], kw_void, PP.getIdentifierInfo("void"));
  become(Rest[1], r_paren);
  PP.EnterTokenStream(ArrayRef<Token>(Rest).copy(PP.getPreprocessorAllocator()),
                      /*DisableMacroExpansion=*/true, /*IsReinject=*/true);
}

/// The vector version of a function is its body, inlined into the loop. Both
/// kinds of list allow empty entries, so the attribute's tokens become commas.
void IntelKeywords::seeInAttribute(Token &T) {
  const bool IsInList = Depth == ListDepth;
  if (IsInList && T.isOneOf(tok::comma, tok::r_paren))
    InVector = false;
  if (IsInList && T.is(tok::identifier)) {
    const StringRef Name = T.getIdentifierInfo()->getName();
    InVector = Name == "vector" || Name == "__vector__";
    if (InVector)
      Inlined.push_back(Attribute);
  }
  Depth += int(T.is(tok::l_paren)) - int(T.is(tok::r_paren));
  if (Depth == 0 || Depth == -1U || T.isOneOf(tok::semi, tok::eof)) {
    Attribute = {};
    InVector = false;
  } else if (InVector && !T.isAnnotation()) {
    Replaced.emplace_back(T.getLocation(), ",");
    become(T, tok::comma);
  }
}

void IntelKeywords::see(Token &T) {
  // All of an attribute counts as its keyword.
  if (Attribute.isValid())
    return seeInAttribute(T);
  tok::TokenKind Kind = T.getKind();
  if (T.isOneOf(tok::kw___attribute, tok::kw___declspec)) {
    Attribute = T.getLocation();
    Depth = 0;
    ListDepth = Kind == tok::kw___attribute ? 2 : 1;
    Kind = tok::kw___attribute;
  } else if (T.is(tok::identifier)) {
    for (Builtin &Each : Builtins)
      if (T.getIdentifierInfo() == Each.Name)
        seeName(T, Each);
  }
  Previous = Kind;
}

void IntelKeywords::apply(SourceEditor &Editor) const {
  for (const auto &[Where, Text] : Replaced)
    Editor.replace(Where, Text);
  for (const SourceLocation Where : Inlined)
    Editor.insertBefore(Where, "__attribute__((__always_inline__))");
}

} // namespace acccc

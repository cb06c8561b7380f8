#include "Frontend/Pragma/Placer.h"

#include "Frontend/Pragma/Markers.h"

#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace acccc {

void MarkerPlacer::addToDeclaration(const Tokens &Attribute) {
  llvm::append_range(Attributes, Attribute);
  AttributeLevel = Braces.size();
}

void MarkerPlacer::addToLoop(Tokens Marker, unsigned Depth) {
  LoopMarker = std::move(Marker);
  LoopsToEnter = Depth;
}

void MarkerPlacer::see(Token &T) {
  const Token Seen = T;
  if (!Attributes.empty())
    followDeclarator(T);
  else if (!LoopMarker.empty())
    followLoop(T);
  if (!Seen.isAnnotation())
    followScopes(Seen);
}

MarkerPlacer::Tokens MarkerPlacer::seeDirective() {
  return IsInHeader ? Tokens() : std::exchange(LoopMarker, {});
}

/// Whether a brace here belongs to an expression in the head.
bool MarkerPlacer::isInsideHead() const {
  return Current.Brackets != 0 || Current.Angles != 0 ||
         Current.Last == tok::kw_requires;
}

bool MarkerPlacer::endsDeclarator(const Token &T) const {
  if (Braces.size() != AttributeLevel || isInsideHead() ||
      Current.Last == tok::kw_operator)
    return false;
  return T.isOneOf(tok::semi, tok::l_brace, tok::r_brace, tok::equal,
                   tok::colon, tok::kw_try, tok::eof);
}

bool MarkerPlacer::hasTrailingVoid(const Token &Auto) const {
  const auto After = [&](const Token &T) {
    return Lexer::findNextToken(T.getLocation(), PP.getSourceManager(),
                                PP.getLangOpts());
  };
  int Depth = 0;
  for (auto T = After(Auto); T && T->isNot(tok::eof); T = After(*T)) {
    Depth += int(T->is(tok::l_paren)) - int(T->is(tok::r_paren));
    if (Depth != 0 || !T->isOneOf(tok::arrow, tok::semi, tok::l_brace))
      continue;
    const auto Result = T->is(tok::arrow) ? After(*T) : std::nullopt;
    const auto Next = Result ? After(*Result) : std::nullopt;
    return Next && PP.getSpelling(*Result) == "void" && Next->isNot(tok::star);
  }
  return false;
}

/// An attribute behind `-> void` would belong to that type. So the parser sees
/// `void f() attribute` for `auto f() -> void`.
void MarkerPlacer::followDeclarator(Token &T) {
  const bool IsOutermost = Braces.size() == AttributeLevel && !isInsideHead();
  if (IsOutermost && T.is(tok::kw_auto) && hasTrailingVoid(T)) {
    ReplacesResult = true;
    Token Void = T;
    Void.setKind(tok::kw_void);
    Void.setIdentifierInfo(PP.getIdentifierInfo("void"));
    substituteToken(PP, T, {Void});
  } else if (ReplacesResult && IsOutermost && T.is(tok::arrow)) {
    substituteToken(PP, T, {Attributes.front()});
    Attributes.erase(Attributes.begin());
  } else if (ReplacesResult && IsOutermost && Current.Last == tok::arrow) {
    ReplacesResult = false;
    substituteToken(PP, T, std::exchange(Attributes, {}));
  } else if (endsDeclarator(T)) {
    ReplacesResult = false;
    Tokens Pending = std::exchange(Attributes, {});
    if (!Current.IsClass && !Current.IsNamespace &&
        Current.Last != tok::unknown && !T.isOneOf(tok::r_brace, tok::eof))
      putBefore(T, std::move(Pending));
  }
}

void MarkerPlacer::followScopes(const Token &T) {
  if (T.is(tok::l_brace)) {
    const bool IsPart = isInsideHead();
    const bool OpensScope = Current.IsClass || Current.IsNamespace ||
                            Current.Last == tok::string_literal;
    Braces.push_back({OpensScope && !IsPart, IsPart ? Current : Head()});
    Current = {};
  } else if (T.is(tok::r_brace) && !Braces.empty()) {
    Current = Braces.back().Resumed;
    Current.Last = tok::unknown;
    Braces.pop_back();
  } else if (T.is(tok::semi) && Current.Brackets == 0) {
    Current = {};
  } else {
    followHead(T);
    Current.Last = T.getKind();
  }
}

void MarkerPlacer::followHead(const Token &T) {
  Head &H = Current;
  const bool IsOutermost = H.Brackets == 0 && H.Angles == 0;
  if (T.isOneOf(tok::l_paren, tok::l_square)) {
    // `struct S *f(` begins a function, and `struct alignas(8) S` a class.
    if (IsOutermost && !H.HasBases && T.is(tok::l_paren) &&
        !llvm::is_contained({tok::kw___attribute, tok::kw_alignas,
                             tok::kw__Alignas, tok::kw___declspec},
                            H.Last))
      H.IsClass = false;
    ++H.Brackets;
  } else if (H.Brackets != 0) {
    H.Brackets -= T.isOneOf(tok::r_paren, tok::r_square);
  } else if (T.is(tok::less)) {
    H.Angles += H.Last == tok::kw_template ||
                (H.Last == tok::identifier && (H.IsClass || H.Angles != 0));
  } else if (T.isOneOf(tok::greater, tok::greatergreater)) {
    H.Angles -= std::min(H.Angles, T.is(tok::greater) ? 1U : 2U);
  } else if (IsOutermost) {
    H.IsClass |= T.isOneOf(tok::kw_struct, tok::kw_class, tok::kw_union) &&
                 H.Last != tok::arrow;
    H.IsClass &= T.isNot(tok::equal);
    H.IsNamespace |= T.is(tok::kw_namespace);
    H.HasBases |= H.IsClass && T.is(tok::colon);
  }
}

void MarkerPlacer::followLoop(Token &T) {
  if (IsInHeader) {
    Parentheses += T.is(tok::l_paren);
    IsInHeader = T.isNot(tok::r_paren) || --Parentheses != 0;
    if (!IsInHeader && LoopsToEnter == 0)
      enterMarker(PP, std::exchange(LoopMarker, {}));
  } else if (T.is(tok::kw_for)) {
    --LoopsToEnter;
    IsInHeader = true;
    Parentheses = 0;
  } else if (!T.isOneOf(tok::l_brace, tok::annot_pragma_loop_hint)) {
    putBefore(T, std::exchange(LoopMarker, {}));
  }
}

void MarkerPlacer::putBefore(Token &T, Tokens Marker) {
  Marker.push_back(T);
  substituteToken(PP, T, std::move(Marker));
}

} // namespace acccc

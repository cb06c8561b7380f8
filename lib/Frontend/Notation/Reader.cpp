#include "Frontend/Notation/Reader.h"

#include "Frontend/Edit/Text.h"
#include "Frontend/Pragma/Markers.h"

#include "clang/Lex/Preprocessor.h"

using namespace clang;
using namespace clang::tok;

namespace acccc {

/// Notes the pragmas that speak of the next loop.
class NotationReader::PragmaSpotter : public PPCallbacks {
public:
  explicit PragmaSpotter(NotationReader &Reader) : Reader(Reader) {}

  void PragmaDirective(SourceLocation Where,
                       PragmaIntroducerKind Introducer) override {
    if (Introducer == PIK___pragma || Reader.PendingPragma.isValid())
      return;
    StringRef Words =
        restOfDirective(Reader.PP, startOfPragmaWords(Reader.PP)).ltrim();
    if (Words.consume_front("clang") || Words.consume_front("GCC") ||
        Words.consume_front("omp"))
      Words = Words.ltrim();
    const StringRef Name = Words.take_while(
        [](char Letter) { return isAsciiIdentifierContinue(Letter); });
    if (Name.contains("unroll") ||
        llvm::is_contained({"vector", "novector", "ivdep", "simd", "prefetch",
                            "noprefetch", "loop_count", "loop"},
                           Name))
      Reader.PendingPragma = Where;
  }

private:
  NotationReader &Reader;
};

NotationReader::NotationReader(Preprocessor &PP, Diagnoser &Diags,
                               bool IsEnabled)
    : PP(PP), Diags(Diags), IsEnabled(IsEnabled) {
  if (IsEnabled)
    PP.addPPCallbacks(std::make_unique<PragmaSpotter>(*this));
}

void NotationReader::see(Token &T) {
  explainFailure();
  const TokenKind Kind = T.getKind();
  if (T.isAnnotation()) {
    // The clauses of OpenMP have sections of their own.
    InOpenMP = (InOpenMP || Kind == annot_pragma_openmp) &&
               Kind != annot_pragma_openmp_end;
    HintNeedsLoop = IsEnabled && Kind == annot_pragma_loop_hint;
    return;
  }
  if (InOpenMP)
    return;
  if (PendingPragma.isValid())
    Tuned[T.getLocation()] = std::exchange(PendingPragma, {});
  if (IsEnabled && Kind == identifier && T.getLocation().isMacroID() &&
      T.getIdentifierInfo()->isStr("__acccc_built_in")) {
    BuiltIns.insert(T.getLocation());
    HasMarkers = true;
  }
  followBrackets(T);
  if (std::exchange(HintNeedsLoop, false) && T.is(Kind) &&
      !T.isOneOf(kw_for, kw_while, kw_do, l_square, kw___attribute, r_brace,
                 eof))
    putLoopBefore(T);
  Previous = Kind;
}

void NotationReader::explainFailure() {
  if (Unread.isValid() && Diags.sawError())
    Diags.error(std::exchange(Unread, {}),
                "an array section needs '-fcilkplus'");
}

void NotationReader::followBrackets(Token &T) {
  if (T.isOneOf(l_paren, l_brace)) {
    Brackets.push_back({.Closer = T.is(l_paren) ? r_paren : r_brace});
  } else if (T.is(l_square)) {
    // Two in a row start an attribute.
    Brackets.push_back({.Closer = r_square,
                        .MayBeSection = Previous != l_square,
                        .Parts = {.Open = T.getLocation()}});
  } else if (Brackets.empty()) {
    return;
  } else if (Bracket &In = Brackets.back(); T.is(question)) {
    ++In.Questions;
  } else if (T.isOneOf(lessless, greatergreater)) {
    In.HasShift = true;
  } else if (T.is(colon) && In.Questions > 0) {
    --In.Questions;
  } else if (T.is(colon) && In.MayBeSection) {
    seeColon(T, In);
  } else if (T.is(In.Closer) || (T.is(semi) && In.Closer == r_square)) {
    if (T.is(r_square) && !In.Parts.Colons.empty())
      closeSection(T, In);
    Brackets.pop_back();
  }
}

/// An identifier among Kinds is the marker's name.
std::vector<Token>
NotationReader::glue(SourceLocation Where,
                     std::initializer_list<TokenKind> Kinds) const {
  std::vector<Token> Tokens;
  for (const TokenKind Kind : Kinds) {
    Tokens.push_back(makeToken(PP, Kind, Where));
    if (Kind == identifier)
      Tokens.back().setIdentifierInfo(PP.getIdentifierInfo("__acccc_section"));
  }
  return Tokens;
}

std::vector<Token> NotationReader::endOfPart(Bracket &In) const {
  if (Previous != colon)
    return glue(In.Parts.Glue, {r_paren});
  ++In.EmptyParts;
  return glue(In.Parts.Glue, {numeric_constant, r_paren});
}

void NotationReader::seeColon(Token &T, Bracket &In) {
  if (!IsEnabled) {
    if (!std::exchange(SawColon, true))
      Unread = T.getLocation();
    return;
  }
  HasMarkers = true;
  Triplet &Parts = In.Parts;
  std::vector<Token> Tokens;
  if (Parts.Colons.empty()) {
    // Clang shows an error there at the colon.
    SourceManager &SM = PP.getSourceManager();
    const SourceLocation Colon = T.getLocation();
    Parts.Glue = SM.createExpansionLoc(SM.getSpellingLoc(makeGlue(SM, Colon)),
                                       Colon, Colon, 1);
    Parts.IsWhole = Previous == l_square;
    // A sum after a shift would draw a warning.
    Tokens = glue(Parts.Glue, {In.HasShift ? greatergreater : plus, identifier,
                               l_paren, numeric_constant});
  } else {
    Tokens = endOfPart(In);
  }
  llvm::append_range(Tokens, glue(Parts.Glue, {comma, l_paren}));
  Parts.Colons.push_back(T.getLocation());
  substituteToken(PP, T, std::move(Tokens));
}

void NotationReader::closeSection(Token &T, Bracket &In) {
  Triplet &Parts = In.Parts;
  std::vector<Token> Tokens = endOfPart(In);
  Tokens.push_back(makeToken(PP, r_paren, Parts.Glue));
  Tokens.push_back(T);
  if (Parts.Colons.size() > 2)
    Diags.error(Parts.Colons[2], "an array section has at most three parts");
  else if (Parts.IsWhole ? In.EmptyParts != 1 || Parts.Colons.size() != 1
                         : In.EmptyParts != 0)
    Diags.error(Parts.Colons.front(),
                "a part of this array section is missing; write "
                "[start:length], [start:length:stride] or [:]");
  Parts.Close = T.getLocation();
  Triplets[Parts.Close] = Parts;
  substituteToken(PP, T, std::move(Tokens));
}

/// Clang takes `#pragma unroll` only before a loop, which an array statement is
/// yet to become. Before any other statement, the next parse gives the error.
void NotationReader::putLoopBefore(Token &T) {
  HasMarkers = true;
  std::vector<Token> Tokens =
      glue(makeGlue(PP.getSourceManager(), T.getLocation()),
           {kw_for, l_paren, semi, identifier, l_paren, numeric_constant,
            r_paren, semi, r_paren});
  Tokens.push_back(T);
  substituteToken(PP, T, std::move(Tokens));
}

} // namespace acccc

#include "Frontend/Tuning/Reader.h"

#include "clang/AST/DeclTemplate.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Pragma.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/Lookup.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace acccc {

/// Intel's other pragmas for loops. A program is right without them.
constexpr StringRef Unfollowed[] = {
    "block_loop", "noblock_loop", "distribute_point", "loop",
    "nofusion",   "parallel",     "noparallel"};

class TuningReader::Handler : public PragmaHandler {
public:
  Handler(TuningReader &Reader, StringRef Name)
      : PragmaHandler(Name), Reader(Reader) {}

  void HandlePragma(Preprocessor &PP, PragmaIntroducer Introducer,
                    Token &Name) override {
    // A library that is compiled by others too knows what Clang does with it.
    const SourceManager &SM = PP.getSourceManager();
    if (!SM.isInSystemHeader(SM.getExpansionLoc(Introducer.Loc)))
      Reader.read(Name);
  }

private:
  TuningReader &Reader;
};

TuningReader::TuningReader(CompilerInstance &CI, Diagnoser &Diags)
    : CI(CI), Diags(Diags) {
  Preprocessor &PP = CI.getPreprocessor();
  for (const StringRef Name : tuningPragmaNames())
    PP.AddPragmaHandler(std::make_unique<Handler>(*this, Name).release());
  for (const StringRef Name : Unfollowed)
    PP.AddPragmaHandler(std::make_unique<Handler>(*this, Name).release());
  for (const StringRef Name : {"ivdep", "novector"})
    PP.AddPragmaHandler("GCC",
                        std::make_unique<Handler>(*this, Name).release());
}

void TuningReader::see(const Token &T) {
  if (T.isOneOf(tok::annot_pragma_openmp, tok::annot_pragma_openmp_end))
    InOpenMP = T.is(tok::annot_pragma_openmp);
  if (!InOpenMP && !T.isAnnotation())
    for (; Placed < Pragmas.size(); ++Placed)
      Pragmas[Placed].Before = T.getLocation();
}

std::optional<std::int64_t> TuningReader::valueOf(StringRef Name,
                                                  PlacedTuning &In) {
  Sema &Semantics = CI.getSema();
  LookupResult Found(Semantics, CI.getPreprocessor().getIdentifierInfo(Name),
                     In.Tokens.front().getLocation(), Sema::LookupOrdinaryName);
  Found.suppressDiagnostics();
  Semantics.LookupName(Found, Semantics.getCurScope());
  if (const auto *Constant = Found.getAsSingle<EnumConstantDecl>();
      Constant && !Constant->getDeclContext()->isDependentContext())
    return Constant->getInitVal().tryExtValue();
  auto *V = Found.getAsSingle<VarDecl>();
  if (V) {
    V->setReferenced();
    V->markUsed(Semantics.Context);
  }
  const bool IsConstant = V && !isa<ParmVarDecl>(V) && V->hasInit() &&
                          V->getType().isConstQualified();
  if (IsConstant && !V->getInit()->isValueDependent()) {
    const APValue *Value = V->evaluateValue();
    return Value && Value->isInt() ? Value->getInt().tryExtValue()
                                   : std::nullopt;
  }
  // The bodies of a class's functions are read before their names are known.
  In.IsDependent |= IsConstant || Found.getAsSingle<EnumConstantDecl>() ||
                    Found.getAsSingle<NonTypeTemplateParmDecl>() ||
                    (Found.empty() && Semantics.CurContext->isRecord());
  return In.IsDependent ? std::optional(1) : std::nullopt;
}

void TuningReader::read(const Token &Name) {
  Preprocessor &PP = CI.getPreprocessor();
  if (const std::string Word = PP.getSpelling(Name);
      llvm::is_contained(Unfollowed, Word))
    return Diags.warnIgnored(Name.getLocation(), Word,
                             "acccc does not support this pragma");
  PlacedTuning New{.Tokens = {Name}};
  lexTuningPragma(PP, New.Tokens);
  std::vector<PragmaToken> Spelled;
  for (const Token &T : llvm::drop_end(New.Tokens))
    Spelled.push_back({.Text = PP.getSpelling(T),
                       .IsWord = T.getIdentifierInfo() != nullptr,
                       .FollowsSpace = T.hasLeadingSpace()});
  auto Parsed = parseTuning(std::move(Spelled),
                            [&](StringRef Word) { return valueOf(Word, New); });
  if (auto *Syntax = std::get_if<TuningPragma>(&Parsed)) {
    New.Syntax = std::move(*Syntax);
  } else if (!New.IsDependent) {
    const SyntaxError &Error = std::get<SyntaxError>(Parsed);
    const SourceLocation Where = New.Tokens[Error.Token].getLocation();
    return Diags.error(
        Where, Error.Message,
        Error.Replacement.empty()
            ? FixItHint()
            : FixItHint::CreateReplacement(Where, Error.Replacement));
  }
  Pragmas.push_back(std::move(New));
}

void lexTuningPragma(Preprocessor &PP, std::vector<Token> &Words) {
  const std::string Name = PP.getSpelling(Words.front());
  int Depth = 0;
  do {
    Token &T = Words.emplace_back();
    PP.LexUnexpandedToken(T);
    const IdentifierInfo *Word = T.getIdentifierInfo();
    if (Word && Word->hasMacroDefinition() &&
        (Depth != 0 || !isTuningKeyword(Name, Word->getName()))) {
      PP.EnterTokenStream(ArrayRef(T).copy(PP.getPreprocessorAllocator()),
                          /*DisableMacroExpansion=*/false,
                          /*IsReinject=*/false);
      PP.Lex(T);
    }
    Depth += int(T.is(tok::l_paren)) - int(T.is(tok::r_paren));
  } while (!Words.back().isOneOf(tok::eod, tok::eof));
}

} // namespace acccc

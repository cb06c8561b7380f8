#include "Frontend/Pragma/Reader.h"

#include "Directive/Parser.h"
#include "Frontend/Pragma/Markers.h"

#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/Expr.h"
#include "clang/Lex/Pragma.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace acccc {
namespace {

/// The words of the `#pragma` line at Other, if Here starts the next line of
/// code.
SmallVector<StringRef> wordsBefore(const Preprocessor &PP, SourceLocation Other,
                                   SourceLocation Here) {
  const SourceManager &SM = PP.getSourceManager();
  const auto [File, Offset] = SM.getDecomposedLoc(Other);
  if (Other.isInvalid() || Other.isMacroID() || File != SM.getFileID(Here))
    return {};
  const StringRef Text = SM.getBufferData(File);
  Lexer Raw(SM.getLocForStartOfFile(File), PP.getLangOpts(), Text.begin(),
            Text.begin() + Offset, Text.end());
  Token T;
  Raw.LexFromRawLexer(T);
  SmallVector<StringRef> Words;
  do {
    if (T.is(tok::raw_identifier))
      Words.push_back(T.getRawIdentifier());
    Raw.LexFromRawLexer(T);
  } while (!T.isAtStartOfLine() && T.isNot(tok::eof));
  if (T.getLocation() != Here || Words.size() < 2)
    return {};
  return SmallVector<StringRef>(llvm::drop_begin(Words));
}

/// Whether Clang accepts this pragma only directly before a loop.
bool needsLoop(ArrayRef<StringRef> Words, bool HasOpenMP) {
  if (Words.front() == "omp")
    return HasOpenMP && llvm::any_of(Words, [](StringRef Word) {
             return llvm::is_contained(
                 {"for", "simd", "loop", "taskloop", "distribute"}, Word);
           });
  if (Words.size() > 1 && (Words.front() == "clang" || Words.front() == "GCC"))
    Words = Words.drop_front();
  return Words.front() == "loop" || Words.front().contains("unroll");
}

/// Where an operand of P opens what Clang may take for `({ statements })`. It
/// crashes on that in the attribute of a function with no body.
SourceLocation findStatementExpression(const Pragma &P) {
  for (const Operand &Each : P.Syntax.Operands)
    for (unsigned At = Each.Tokens.Begin; At != Each.Tokens.End; ++At) {
      // The marker puts each operand in parentheses, but for an item's prefix.
      const bool IsFirst =
          At == Each.Tokens.Begin && Each.Use != Operand::Prefix;
      const bool IsArgument =
          At > Each.Tokens.Begin + 1 && P.Tokens[At - 2].is(tok::identifier);
      if (P.Tokens[At].is(tok::l_brace) &&
          (IsFirst || (At != Each.Tokens.Begin &&
                       P.Tokens[At - 1].is(tok::l_paren) && !IsArgument)))
        return P.Places[At];
    }
  return {};
}

/// Gives the parser what its own handler would have made of P.
void passToOpenMP(Preprocessor &PP, const Pragma &P) {
  std::vector<Token> Tokens = P.Tokens;
  Token Start{};
  Start.setKind(tok::annot_pragma_openmp);
  Start.setLocation(P.Introducer);
  Tokens.insert(Tokens.begin(), Start);
  Tokens.back().startToken();
  Tokens.back().setKind(tok::annot_pragma_openmp_end);
  Tokens.back().setLocation(P.Places.back());
  enterMarker(PP, Tokens);
}

} // namespace

/// The parser registers its own handlers for `acc` and `omp` after any
/// plugin's. They go by name, so ours take their places at the first pragma.
class PragmaReader::Handler : public PPCallbacks {
public:
  Handler(PragmaReader &Reader, bool OmpIsOmpSs)
      : Reader(Reader), OmpIsOmpSs(OmpIsOmpSs),
        Acc(*this, "acc", Sentinel::Acc), Omp(*this, "omp", Sentinel::Omp) {
    Reader.PP.AddPragmaHandler(
        std::make_unique<Entry>(*this, "oss", Sentinel::Oss).release());
  }

  void PragmaDirective(SourceLocation Where, PragmaIntroducerKind) override {
    const auto Words =
        wordsBefore(Reader.PP, std::exchange(Previous, Where), Where);
    const bool HasOpenMP = Reader.PP.getLangOpts().OpenMP != 0 && !OmpIsOmpSs;
    IsTaken = !Words.empty() &&
              (Words.front() == "acc" ? IsTaken : needsLoop(Words, HasOpenMP));
    if (std::exchange(IsInstalled, true))
      return;
    install(Acc);
    if (OmpIsOmpSs)
      install(Omp);
  }

private:
  class Entry : public PragmaHandler {
  public:
    Entry(const Handler &Owner, StringRef Name, Sentinel Family)
        : PragmaHandler(Name), Owner(Owner), Family(Family) {}

    void HandlePragma(Preprocessor &, PragmaIntroducer, Token &) override {
      Owner.Reader.read(Family, Owner.Previous, Owner.IsTaken);
    }

  private:
    const Handler &Owner;
    Sentinel Family;
  };

  void install(Entry &Ours) {
    Reader.PP.RemovePragmaHandler(&Ours);
    Reader.PP.AddPragmaHandler(&Ours);
  }

  PragmaReader &Reader;
  bool OmpIsOmpSs;
  Entry Acc;
  Entry Omp;
  bool IsInstalled = false;
  SourceLocation Previous;
  /// Another pragma has a claim on the next statement, so no marker fits.
  bool IsTaken = false;
};

/// Where no statement can stand, the parser would complain of a marker's
/// tokens. This puts one error about the directive in place of those.
class PragmaReader::MisplacementFilter : public DiagnosticConsumer {
public:
  MisplacementFilter(const PragmaReader &Reader, DiagnosticsEngine &Diags)
      : Reader(Reader), Diags(&Diags), Target(Diags.getClient()),
        OwnedTarget(Diags.takeClient()) {
    Diags.setClient(this, /*ShouldOwnClient=*/false);
  }

  ~MisplacementFilter() override {
    const bool Owns = OwnedTarget != nullptr;
    Diags->setClient(Owns ? OwnedTarget.release() : Target, Owns);
  }

  void EndSourceFile() override { Target->EndSourceFile(); }

  void HandleDiagnostic(DiagnosticsEngine::Level Level,
                        const Diagnostic &Info) override {
    const Pragma *P =
        Level == DiagnosticsEngine::Error && Info.getID() < diag::DIAG_START_AST
            ? culprit(Info.getLocation())
            : nullptr;
    if (!P) {
      Target->HandleDiagnostic(Level, Info);
      return;
    }
    if (std::exchange(LastCulprit, P) == P)
      return;
    const std::string Message =
        "directive '" + P->Syntax.Spec->Name.str() + "' is not allowed here";
    const DiagnosticStorage NoArguments{};
    Target->HandleDiagnostic(Level,
                             Diagnostic(Diags.get(), P->where(), Info.getID(),
                                        NoArguments, Message));
  }

private:
  const Pragma *culprit(SourceLocation Where) const {
    if (Where.isInvalid())
      return nullptr;
    for (const Pragma &P : llvm::reverse(Reader.TaskPragmas))
      if (P.Introducer == Where)
        return &P;
    for (const Pragma &P : llvm::reverse(Reader.Pragmas))
      if (P.where() == Where)
        return &P;
    return Reader.ByGlue.lookup(Where);
  }

  const PragmaReader &Reader;
  IntrusiveRefCntPtr<DiagnosticsEngine> Diags;
  DiagnosticConsumer *Target;
  std::unique_ptr<DiagnosticConsumer> OwnedTarget;
  const Pragma *LastCulprit = nullptr;
};

PragmaReader::PragmaReader(Preprocessor &PP, Diagnoser &Diags,
                           bool SectionsHaveLengths, bool OmpIsOmpSs)
    : PP(PP), Diags(Diags), SectionsHaveLengths(SectionsHaveLengths) {
  PP.addPPCallbacks(std::make_unique<Handler>(*this, OmpIsOmpSs));
}

PragmaReader::~PragmaReader() = default;

void PragmaReader::finish() {
  dropTarget();
  Filter.reset();
}

void PragmaReader::read(Sentinel Family, SourceLocation Introducer,
                        bool IsTaken) {
  Pragma New{.Introducer = Introducer};
  do
    PP.Lex(New.Tokens.emplace_back());
  while (!New.Tokens.back().isOneOf(tok::eod, tok::eof));
  const MarkerPlacer::Tokens Overdue = Placer.seeDirective();
  if (!parse(Family, New))
    Target.reset();
  else if (Family == Sentinel::Acc)
    addDirective(std::move(New), IsTaken);
  else if (Family == Sentinel::Omp && PP.getLangOpts().OpenMP != 0 &&
           New.Syntax.is(part::Foreign))
    passToOpenMP(PP, New);
  else if (joinTarget(New))
    addTaskDirective(std::move(New), IsTaken);
  if (!Overdue.empty())
    enterMarker(PP, Overdue);
}

/// Fills P from its tokens. False after an error.
bool PragmaReader::parse(Sentinel Family, Pragma &P) {
  P.Places.clear();
  for (const Token &T : P.Tokens)
    P.Places.push_back(T.getLocation());
  std::vector<PragmaToken> Spelled;
  for (const Token &T : llvm::drop_end(P.Tokens))
    Spelled.push_back({.Text = PP.getSpelling(T),
                       .IsWord = T.getIdentifierInfo() != nullptr,
                       .FollowsSpace = T.hasLeadingSpace()});
  auto Parsed = parseDirective(Family, std::move(Spelled), SectionsHaveLengths);
  if (const auto *Error = std::get_if<SyntaxError>(&Parsed)) {
    const SourceLocation Where = P.Places[Error->Token];
    Diags.error(Where, Error->Message,
                Error->Replacement.empty()
                    ? FixItHint()
                    : FixItHint::CreateReplacement(Where, Error->Replacement));
    return false;
  }
  P.Syntax = std::get<Directive>(std::move(Parsed));
  // In C, Clang 22's parser never gets past `(::`.
  for (const Operand &Each : P.Syntax.Operands)
    for (unsigned At = Each.Tokens.Begin; At != Each.Tokens.End; ++At)
      if (P.Tokens[At].is(tok::coloncolon) && !PP.getLangOpts().CPlusPlus) {
        Diags.error(P.Places[At], "'::' is not an operator of C");
        return false;
      }
  return true;
}

void PragmaReader::addDirective(Pragma P, bool IsTaken) {
  if (IsTaken) {
    Diags.warnIgnored(P.where(), P.Syntax.Spec->Name,
                      "the pragma before it must be followed by its loop");
    Displaced.push_back(std::move(P));
    return;
  }
  const Pragma &Kept = Pragmas.emplace_back(std::move(P));
  // A routine's clauses speak of a function that is yet to be declared.
  if (!Kept.Syntax.is(part::Routine))
    enterMarker(PP, writeMarker(PP, Kept, newGlue(Kept)));
}

void PragmaReader::addTaskDirective(Pragma P, bool IsTaken) {
  if (P.Syntax.is(part::Target)) {
    Target = std::move(P);
    TokensBeforeTarget = PP.getTokenCount();
    return;
  }
  const Pragma &Kept = TaskPragmas.emplace_back(std::move(P));
  if (!Kept.Syntax.is(part::TaskConstruct | part::TaskStatement))
    return;
  if (IsTaken)
    Diags.error(Kept.where(), "the pragma before '" + Kept.Syntax.Spec->Name +
                                  "' must be followed by its loop");
  else
    placeTaskMarker(Kept);
}

void PragmaReader::placeTaskMarker(const Pragma &P) {
  const SourceLocation Glue = newGlue(P);
  const bool AmongDeclarations = Placer.isAmongDeclarations();
  if (AmongDeclarations && P.Syntax.is(part::Task)) {
    if (const SourceLocation At = findStatementExpression(P); At.isValid()) {
      Diags.error(At, "a statement expression is not allowed in the directive "
                      "of a function");
      return;
    }
    FunctionPragmas.push_back(&P);
    Placer.addToDeclaration(writeAttribute(PP, P, Glue));
  } else if (!AmongDeclarations && P.Syntax.is(part::TaskLoop | part::For)) {
    Placer.addToLoop(writeTaskMarker(PP, P, Glue), depthOf(P.Syntax));
  } else {
    enterMarker(PP, writeTaskMarker(PP, P, Glue));
  }
}

/// Adds the clauses of a `target` before P to its own. False after an error.
bool PragmaReader::joinTarget(Pragma &P) {
  if (!Target || !P.Syntax.is(part::Task | part::TaskLoop) ||
      PP.getTokenCount() != TokensBeforeTarget) {
    dropTarget();
    return true;
  }
  P.Tokens.pop_back();
  llvm::append_range(P.Tokens, llvm::drop_begin(Target->Tokens));
  TaskPragmas.push_back(std::move(*Target));
  Target.reset();
  return parse(P.Syntax.Family, P);
}

void PragmaReader::see(Token &T) {
  if (Target && Target->Syntax.find(ClauseKind::Implements) &&
      Placer.isAmongDeclarations()) {
    Pragma Version = std::move(*Target);
    Target.reset();
    Version.Syntax.Spec =
        llvm::find_if(taskDirectiveTable(), [](const DirectiveSpec &Row) {
          return Row.Is == part::Task;
        });
    addTaskDirective(std::move(Version), /*IsTaken=*/false);
  }
  Placer.see(T);
}

void PragmaReader::dropTarget() {
  if (Target)
    Diags.error(Target->where(),
                "directive 'target' must be followed by a 'task' directive");
  Target.reset();
}

SourceLocation PragmaReader::newGlue(const Pragma &P) {
  if (!Filter)
    Filter = std::make_unique<MisplacementFilter>(*this, PP.getDiagnostics());
  const SourceLocation Glue = makeGlue(PP.getSourceManager(), P.where());
  ByGlue[Glue] = &P;
  return Glue;
}

std::optional<Marker>
PragmaReader::markerAt(SourceLocation Glue, const clang::Expr *Operands) const {
  const Pragma *Source = Glue.isMacroID() ? ByGlue.lookup(Glue) : nullptr;
  if (!Source)
    return std::nullopt;
  return Marker{.Source = Source, .Operands = operandsIn(Operands, Glue)};
}

std::optional<Marker> PragmaReader::markerOf(const clang::Stmt *S) const {
  if (const auto *Holder = dyn_cast<DeclStmt>(S))
    return markerOf(*Holder->decl_begin());
  const auto *If = dyn_cast<IfStmt>(S);
  if (!If)
    return std::nullopt;
  std::optional<Marker> M = markerAt(If->getElseLoc(), If->getCond());
  if (!M || M->syntax().Family != Sentinel::Acc)
    return std::nullopt;
  M->Body = If->getElse();
  return M;
}

std::optional<Marker> PragmaReader::taskMarkerOf(const clang::Stmt *S) const {
  const auto *If = dyn_cast<IfStmt>(S);
  std::optional<Marker> M =
      If ? markerAt(If->getElseLoc(), If->getCond()) : std::nullopt;
  if (!M || M->syntax().Family == Sentinel::Acc)
    return std::nullopt;
  if (M->syntax().is(part::TaskConstruct))
    M->Body = If->getElse();
  return M;
}

std::optional<Marker> PragmaReader::markerOf(const LockReturnedAttr &A) const {
  return markerAt(A.getArg()->getBeginLoc(), A.getArg());
}

bool PragmaReader::isTask(const FunctionDecl &F) const {
  for (const auto *A :
       F.getMostRecentDecl()->specific_attrs<LockReturnedAttr>())
    if (const std::optional<Marker> M = markerOf(*A);
        M && !M->Source->isOnlyVersion())
      return true;
  if (const FunctionTemplateDecl *Template = F.getPrimaryTemplate())
    return isTask(*Template->getTemplatedDecl());
  const auto *Method = dyn_cast<CXXMethodDecl>(&F);
  return Method && llvm::any_of(Method->overridden_methods(),
                                [&](const CXXMethodDecl *Overridden) {
                                  return isTask(*Overridden);
                                });
}

std::optional<Marker> PragmaReader::markerOf(const Decl *D) const {
  const auto *Assertion = dyn_cast<StaticAssertDecl>(D);
  if (!Assertion)
    return std::nullopt;
  return markerAt(Assertion->getLocation(), Assertion->getAssertExpr());
}

} // namespace acccc

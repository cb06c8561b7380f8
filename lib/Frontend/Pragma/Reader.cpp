#include "Frontend/Pragma/Reader.h"

#include "Directive/Parser.h"

#include "clang/AST/DeclCXX.h"
#include "clang/AST/Expr.h"
#include "clang/Lex/Pragma.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace acccc {
namespace {

/// The cast of an operand is told from the rest of a marker by this.
SourceLocation operandPlace(SourceLocation Glue) {
  return Glue.getLocWithOffset(1);
}

/// A new place inside a macro of a system header, where Clang warns of nothing.
SourceLocation makeGlue(SourceManager &SM, SourceLocation Near) {
  constexpr StringRef Text = "acc";
  const SourceLocation Start = SM.getLocForStartOfFile(
      SM.createFileID(llvm::MemoryBuffer::getMemBuffer(Text, "<directive>"),
                      SrcMgr::C_System, 0, 0, SM.getExpansionLoc(Near)));
  return SM.createExpansionLoc(Start, Start, Start, Text.size());
}

class MarkerWriter {
public:
  MarkerWriter(Preprocessor &PP, SourceLocation Glue) : PP(PP), Glue(Glue) {}

  void add(std::initializer_list<tok::TokenKind> Kinds) {
    for (const tok::TokenKind Kind : Kinds)
      add(Kind, Glue);
  }

  void add(tok::TokenKind Kind, SourceLocation Where) {
    Token &T = Out.emplace_back();
    T.startToken();
    T.setKind(Kind);
    T.setLocation(Where);
    T.setLength(1);
    if (Kind == tok::numeric_constant)
      T.setLiteralData("0");
    else if (const char *Keyword = tok::getKeywordSpelling(Kind))
      T.setIdentifierInfo(PP.getIdentifierInfo(Keyword));
  }

  /// `((void)(a), (void)(b), 0)`. What need not be a constant goes inside
  /// `sizeof`, so that a lambda captures no more than it does without it.
  void addOperands(const Directive &D, ArrayRef<Token> Tokens) {
    using namespace tok;
    add({l_paren});
    for (const auto &[Use, Range] : D.Operands) {
      const bool IsHidden = Use != Operand::Width && Use != Operand::Count;
      if (IsHidden)
        add({l_paren, kw_void, r_paren, kw_sizeof, l_paren});
      add(l_paren, operandPlace(Glue));
      add({kw_void, r_paren});
      add(l_paren, Tokens[Range.Begin].getLocation());
      llvm::append_range(Out,
                         Tokens.slice(Range.Begin, Range.End - Range.Begin));
      add(r_paren, Tokens[Range.End].getLocation());
      if (IsHidden)
        add({comma, numeric_constant, r_paren});
      add({comma});
    }
    add({numeric_constant, r_paren});
  }

  /// As a second entry, which those who watch the user's tokens do not see.
  void enter() {
    const auto Stored =
        ArrayRef<Token>(Out).copy(PP.getPreprocessorAllocator());
    PP.EnterTokenStream(Stored, /*DisableMacroExpansion=*/true,
                        /*IsReinject=*/true);
  }

private:
  Preprocessor &PP;
  SourceLocation Glue;
  std::vector<Token> Out;
};

void findOperands(const clang::Stmt *S, SourceLocation Place,
                  std::vector<const clang::Expr *> &Out) {
  if (!S)
    return;
  if (const auto *Cast = dyn_cast<CStyleCastExpr>(S);
      Cast && Cast->getLParenLoc() == Place) {
    Out.push_back(Cast->getSubExprAsWritten()->IgnoreParens());
    return;
  }
  for (const clang::Stmt *Child : S->children())
    findOperands(Child, Place, Out);
}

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
bool needsLoop(ArrayRef<StringRef> Words, const LangOptions &Language) {
  if (Words.front() == "omp")
    return Language.OpenMP != 0 && llvm::any_of(Words, [](StringRef Word) {
             return llvm::is_contained(
                 {"for", "simd", "loop", "taskloop", "distribute"}, Word);
           });
  if (Words.size() > 1 && (Words.front() == "clang" || Words.front() == "GCC"))
    Words = Words.drop_front();
  return Words.front() == "loop" || Words.front().contains("unroll");
}

} // namespace

/// The parser registers its own handler for `acc` after any plugin's. Handlers
/// are registered by name, so this one takes its place at the first pragma.
class PragmaReader::Handler : public PPCallbacks, public PragmaHandler {
public:
  explicit Handler(PragmaReader &Reader)
      : PragmaHandler("acc"), Reader(Reader) {}

  void PragmaDirective(SourceLocation Where, PragmaIntroducerKind) override {
    const auto Words =
        wordsBefore(Reader.PP, std::exchange(Previous, Where), Where);
    IsTaken =
        !Words.empty() &&
        (Words.front() == "acc" ? IsTaken
                                : needsLoop(Words, Reader.PP.getLangOpts()));
    if (std::exchange(IsInstalled, true))
      return;
    Reader.PP.RemovePragmaHandler(this);
    Reader.PP.AddPragmaHandler(this);
  }

  void HandlePragma(Preprocessor &, PragmaIntroducer, Token &) override {
    Reader.read(Previous, IsTaken);
  }

private:
  PragmaReader &Reader;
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
    if (Where.isInvalid() || Reader.Pragmas.empty())
      return nullptr;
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
                           bool SectionsHaveLengths)
    : PP(PP), Diags(Diags), SectionsHaveLengths(SectionsHaveLengths) {
  PP.addPPCallbacks(std::make_unique<Handler>(*this));
}

PragmaReader::~PragmaReader() = default;

void PragmaReader::finish() { Filter.reset(); }

void PragmaReader::read(SourceLocation Introducer, bool IsTaken) {
  std::vector<Token> Tokens;
  std::vector<SourceLocation> Places;
  std::vector<PragmaToken> Spelled;
  while (true) {
    Token &T = Tokens.emplace_back();
    PP.Lex(T);
    Places.push_back(T.getLocation());
    if (T.isOneOf(tok::eod, tok::eof))
      break;
    Spelled.push_back({.Text = PP.getSpelling(T),
                       .IsWord = T.getIdentifierInfo() != nullptr,
                       .FollowsSpace = T.hasLeadingSpace()});
  }
  auto Parsed = parseDirective(std::move(Spelled), SectionsHaveLengths);
  if (const auto *Error = std::get_if<SyntaxError>(&Parsed)) {
    const SourceLocation Where = Places[Error->Token];
    Diags.error(Where, Error->Message,
                Error->Replacement.empty()
                    ? FixItHint()
                    : FixItHint::CreateReplacement(Where, Error->Replacement));
    return;
  }
  Pragma New{std::get<Directive>(std::move(Parsed)), std::move(Places),
             Introducer};
  if (IsTaken) {
    Diags.warnIgnored(New.where(), New.Syntax.Spec->Name,
                      "the pragma before it must be followed by its loop");
    Displaced.push_back(std::move(New));
    return;
  }
  if (!Filter)
    Filter = std::make_unique<MisplacementFilter>(*this, PP.getDiagnostics());
  Pragmas.push_back(std::move(New));
  // A routine's clauses speak of a function that is yet to be declared.
  if (!Pragmas.back().Syntax.is(part::Routine))
    enterMarker(Pragmas.back(), Tokens);
}

void PragmaReader::enterMarker(const Pragma &P, ArrayRef<Token> Tokens) {
  using namespace tok;
  const SourceLocation Glue = makeGlue(PP.getSourceManager(), P.where());
  ByGlue[Glue] = &P;
  MarkerWriter Out(PP, Glue);
  if (P.Syntax.is(part::Construct)) {
    Out.add(kw_if, P.where());
    Out.add({l_paren, numeric_constant, ampamp});
    Out.addOperands(P.Syntax, Tokens);
    Out.add({r_paren, semi, kw_else});
  } else {
    Out.add({kw__Static_assert, l_paren, kw_sizeof});
    Out.addOperands(P.Syntax, Tokens);
    Out.add({r_paren, semi});
  }
  Out.enter();
}

std::optional<Marker>
PragmaReader::markerAt(SourceLocation Glue, const clang::Expr *Operands) const {
  const Pragma *Source = Glue.isMacroID() ? ByGlue.lookup(Glue) : nullptr;
  if (!Source)
    return std::nullopt;
  Marker M{.Source = Source};
  findOperands(Operands, operandPlace(Glue), M.Operands);
  return M;
}

std::optional<Marker> PragmaReader::markerOf(const clang::Stmt *S) const {
  if (const auto *Holder = dyn_cast<DeclStmt>(S))
    return markerOf(*Holder->decl_begin());
  const auto *If = dyn_cast<IfStmt>(S);
  if (!If)
    return std::nullopt;
  std::optional<Marker> M = markerAt(If->getElseLoc(), If->getCond());
  if (M)
    M->Body = If->getElse();
  return M;
}

std::optional<Marker> PragmaReader::markerOf(const Decl *D) const {
  const auto *Assertion = dyn_cast<StaticAssertDecl>(D);
  if (!Assertion)
    return std::nullopt;
  return markerAt(Assertion->getLocation(), Assertion->getAssertExpr());
}

} // namespace acccc

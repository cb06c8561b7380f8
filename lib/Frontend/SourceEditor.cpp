#include "Frontend/SourceEditor.h"

#include "Frontend/Edit/Files.h"
#include "Frontend/Edit/Splices.h"

#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace acccc {

class SourceEditor::State {
public:
  explicit State(Preprocessor &PP) : PP(PP) {}

  /// The token's position in the transcript. Reports one that is not there.
  std::optional<std::size_t> find(SourceLocation Where) {
    for (; Indexed < Log.Tokens.size(); ++Indexed)
      Positions.try_emplace(Log.Tokens[Indexed].getLocation(), Indexed);
    // The parser splits `>>` and `>>>` where they close template arguments.
    for (const int Offset : {0, -1, -2}) {
      const auto Found = Positions.find(Where.getLocWithOffset(Offset));
      if (Found != Positions.end())
        return Found->second;
    }
    DiagnosticsEngine &Diags = PP.getDiagnostics();
    Diags.Report(Where, Diags.getCustomDiagID(DiagnosticsEngine::Error,
                                              "cannot place generated code at "
                                              "a token that was not parsed"));
    return std::nullopt;
  }

  std::size_t beforeLoopHints(std::size_t Index) const {
    std::size_t Result = Index;
    for (; Index > 0 && Log.Pragmas.contains(Index - 1); --Index)
      if (Log.Pragmas.at(Index - 1).IsLoopHint)
        Result = Index - 1;
    return Result;
  }

  std::string prelude(const std::string &Generated) const {
    std::string Hide;
    std::string Restore;
    if (!PP.getLangOpts().OpenMP || PP.getLangOpts().OpenMPSimd)
      Restore = "#undef _OPENMP\n";
    for (const Transcript::CommandLineMacro &Macro : Log.Macros) {
      Hide += "#undef " + Macro.Name + "\n";
      Restore += Macro.Directive + "\n";
    }
    const char *Header =
        Wanted.empty() ? "" : "#include <acccc/generated.h>\n\n";
    return Hide + Header + Generated + "\n" + Restore;
  }

  Preprocessor &PP;
  Transcript Log;
  Insertions Wanted;

private:
  /// Built on first use, so that a file with no region does not pay for it.
  llvm::DenseMap<SourceLocation, std::size_t> Positions;
  std::size_t Indexed = 0;
};

static void append(std::string &Line, const std::string &Text) {
  Line += Line.empty() ? Text : " " + Text;
}

SourceEditor::SourceEditor(Preprocessor &PP)
    : Self(std::make_unique<State>(PP)) {}

SourceEditor::~SourceEditor() = default;

void SourceEditor::startWatching() { record(Self->PP, Self->Log); }

void SourceEditor::insertBefore(SourceLocation Token, const std::string &Text) {
  if (const auto Index = Self->find(Token))
    append(Self->Wanted[Self->beforeLoopHints(*Index)].Before, Text);
}

void SourceEditor::insertAfter(SourceLocation Token, const std::string &Text) {
  if (const auto Index = Self->find(Token))
    append(Self->Wanted[*Index].After, Text);
}

SourceLocation SourceEditor::throughSemicolon(SourceLocation Token) const {
  const auto Index = Self->find(Token);
  if (!Index)
    return Token;
  const Transcript &Log = Self->Log;
  std::size_t Next = *Index + 1;
  while (Log.Pragmas.contains(Next))
    ++Next;
  const bool Follows =
      Next < Log.Tokens.size() && Log.Tokens[Next].is(tok::semi);
  return Follows ? Log.Tokens[Next].getLocation() : Token;
}

bool SourceEditor::hasEdits() const { return !Self->Wanted.empty(); }

EditedSource SourceEditor::render(const std::string &Generated) const {
  return {Self->prelude(Generated),
          editInPlace(Self->PP, Self->Log,
                      makeSplices(Self->PP, Self->Log, Self->Wanted))};
}

EditedSource SourceEditor::renderUnedited() const {
  return {"", editInPlace(Self->PP, Self->Log, {})};
}

std::string SourceEditor::renderAsOneFile(const std::string &Generated) const {
  return Self->prelude(Generated) + "\n" +
         flatten(Self->PP, Self->Log,
                 makeSplices(Self->PP, Self->Log, Self->Wanted));
}

} // namespace acccc

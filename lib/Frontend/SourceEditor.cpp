#include "Frontend/SourceEditor.h"

#include "Frontend/Edit/Files.h"
#include "Frontend/Edit/Splices.h"

#include "clang/Lex/Preprocessor.h"

#include <set>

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
    std::string Headers =
        Wanted.empty() ? "" : "#include <acccc/generated.h>\n\n";
    for (const std::string &Header : TaskHeaders)
      Headers += "#include <" + Header + ">\n";
    return Hide + Headers + Generated + "\n" + Restore;
  }

  /// The positions of the tokens in a range, without the pragmas.
  std::vector<std::size_t> findAll(SourceRange Tokens) {
    const auto First = find(Tokens.getBegin());
    const auto Last = find(Tokens.getEnd());
    std::vector<std::size_t> All;
    for (std::size_t Index = First.value_or(0); First && Last && Index <= *Last;
         ++Index)
      if (!Log.Pragmas.contains(Index))
        All.push_back(Index);
    return All;
  }

  /// A blank token if there is none.
  Token neighbour(SourceLocation Where, int Step) {
    std::size_t Index = find(Where).value_or(Log.Tokens.size());
    do
      Index += Step;
    while (Log.Pragmas.contains(Index));
    return Index < Log.Tokens.size() ? Log.Tokens[Index] : Token();
  }

  SplicesByFile splices(Insertions Edits) const {
    for (const std::size_t Index : DroppedPragmas)
      Edits[Index].Removes = true;
    return makeSplices(PP, Log, std::move(Edits), /*GainsOpenMP=*/true);
  }

  /// What was opened last is closed first.
  Insertions withClosers() const {
    Insertions All = Wanted;
    for (const auto &[Index, ByStart] : Closers)
      for (const std::string &Text : llvm::make_second_range(ByStart))
        All[Index].After.insert(0, Text + " ");
    return All;
  }

  Preprocessor &PP;
  Transcript Log;
  Insertions Wanted;
  /// The ends of surrounded text, by its last token and then by its first.
  std::map<std::size_t, std::multimap<std::size_t, std::string>> Closers;
  std::set<std::size_t> DroppedPragmas;
  std::set<std::string> TaskHeaders;
  std::vector<std::function<void(Token &)>> Watchers;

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

void SourceEditor::startWatching() {
  recordDirectives(Self->PP, Self->Log);
  Self->PP.setTokenWatcher([this](const Token &Tok) {
    recordToken(Tok, Self->Log);
    // This is the variable that the preprocessor is about to return.
    for (const auto &Watcher : Self->Watchers)
      Watcher(const_cast<Token &>(Tok));
  });
}

void SourceEditor::addWatcher(std::function<void(Token &)> Watcher) {
  Self->Watchers.push_back(std::move(Watcher));
}

void SourceEditor::insertBefore(SourceLocation Token, const std::string &Text) {
  if (const auto Index = Self->find(Token))
    append(Self->Wanted[Self->beforeLoopHints(*Index)].Before, Text);
}

void SourceEditor::insertAfter(SourceLocation Token, const std::string &Text) {
  if (const auto Index = Self->find(Token))
    append(Self->Wanted[*Index].After, Text);
}

void SourceEditor::surround(SourceLocation First, SourceLocation Last,
                            const std::string &Before,
                            const std::string &After) {
  insertBefore(First, Before);
  const auto Start = Self->find(First);
  const auto End = Self->find(Last);
  if (Start && End)
    Self->Closers[*End].emplace(*Start, After);
}

void SourceEditor::replace(SourceRange Tokens, const std::string &Text) {
  const std::vector<std::size_t> All = Self->findAll(Tokens);
  for (const std::size_t Index : All)
    Self->Wanted[Index].Removes = true;
  if (!All.empty())
    Self->Wanted[All.front()].Replacement = Text;
}

void SourceEditor::dropPragma(SourceLocation Introducer) {
  if (const auto Index = Self->find(Introducer))
    Self->DroppedPragmas.insert(*Index);
}

void SourceEditor::useTasks(const std::string &Header) {
  Self->TaskHeaders.insert(Header);
}

bool SourceEditor::usesTasks() const { return !Self->TaskHeaders.empty(); }

std::vector<Token> SourceEditor::tokensIn(SourceRange Tokens) const {
  std::vector<Token> All;
  for (const std::size_t Index : Self->findAll(Tokens))
    All.push_back(Self->Log.Tokens[Index]);
  return All;
}

std::string SourceEditor::textOf(SourceRange Tokens) const {
  std::string Text;
  for (const Token &Tok : tokensIn(Tokens))
    append(Text, Self->PP.getSpelling(Tok));
  return Text;
}

Token SourceEditor::next(SourceLocation Token) const {
  return Self->neighbour(Token, 1);
}

Token SourceEditor::previous(SourceLocation Token) const {
  return Self->neighbour(Token, -1);
}

SourceLocation SourceEditor::throughSemicolon(SourceLocation Token) const {
  const clang::Token Next = next(Token);
  return Next.is(tok::semi) ? Next.getLocation() : Token;
}

bool SourceEditor::hasEdits() const { return !Self->Wanted.empty(); }

EditedSource SourceEditor::render(const std::string &Generated) const {
  return {Self->prelude(Generated),
          editInPlace(Self->PP, Self->Log, Self->splices(Self->withClosers()))};
}

EditedSource SourceEditor::renderEditsAlone() const {
  return {"", editInPlace(Self->PP, Self->Log,
                          makeSplices(Self->PP, Self->Log, Self->withClosers(),
                                      /*GainsOpenMP=*/false))};
}

EditedSource SourceEditor::renderUnedited() const {
  return {"", editInPlace(Self->PP, Self->Log,
                          Self->DroppedPragmas.empty() ? SplicesByFile()
                                                       : Self->splices({}))};
}

std::string SourceEditor::renderAsOneFile(const std::string &Generated) const {
  return Self->prelude(Generated) + "\n" +
         flatten(Self->PP, Self->Log, Self->splices(Self->withClosers()));
}

} // namespace acccc

#include "Frontend/Edit/Text.h"

#include "clang/Basic/CharInfo.h"
#include "clang/Lex/Preprocessor.h"

#include <set>

using namespace clang;

namespace acccc {
namespace {

constexpr llvm::StringLiteral ByteOrderMark = "\xEF\xBB\xBF";

Lexer rawLexerAt(const Preprocessor &PP, SourceLocation Where) {
  const SourceManager &SM = PP.getSourceManager();
  const auto [File, Offset] = SM.getDecomposedSpellingLoc(Where);
  const StringRef Buffer = SM.getBufferData(File);
  return {SM.getLocForStartOfFile(File), PP.getLangOpts(), Buffer.begin(),
          Buffer.begin() + Offset, Buffer.end()};
}

bool isNameByte(char Byte) {
  return !isASCII(Byte) || isAsciiIdentifierContinue(Byte, true);
}

bool isUserMacro(const Preprocessor &PP, StringRef Word) {
  const IdentifierInfo *Name = PP.getIdentifierInfo(Word);
  const MacroDirective *Latest = PP.getLocalMacroDirectiveHistory(Name);
  return Latest && Latest->getLocation().isValid() &&
         !PP.getSourceManager().isWrittenInBuiltinFile(Latest->getLocation());
}

/// Words in strings count too, since that of a `_Pragma` is expanded.
std::set<StringRef> userMacrosIn(const Preprocessor &PP, StringRef Text) {
  std::set<StringRef> Names;
  while (!(Text = Text.drop_until(isNameByte)).empty()) {
    const StringRef Word = Text.take_while(isNameByte);
    if (isUserMacro(PP, Word))
      Names.insert(Word);
    Text = Text.drop_front(Word.size());
  }
  return Names;
}

std::string lineNumberDirective(const Preprocessor &PP, SourceLocation Where) {
  const PresumedLoc Place = PP.getSourceManager().getPresumedLoc(Where);
  return "#line " + std::to_string(Place.getLine());
}

bool spansLines(StringRef Text) {
  return Text.find_first_of("\r\n") != StringRef::npos;
}

/// What must follow a splice for Rest, the text after it, to keep its place.
std::string resumeAfter(const Preprocessor &PP, const Splice &Made,
                        StringRef Replaced, StringRef Rest) {
  const bool EndsLine =
      Rest.take_until(isVerticalWhitespace).ltrim(" \t").empty();
  if (EndsLine && !spansLines(Made.Text) && !spansLines(Replaced))
    return "";
  const unsigned Column =
      PP.getSourceManager().getSpellingColumnNumber(Made.End);
  return "\n" + lineDirective(PP, Made.End) +
         std::string(EndsLine ? 0 : Column - 1, ' ');
}

} // namespace

std::string applySplices(const Preprocessor &PP, FileID File,
                         const std::vector<Splice> &Splices) {
  const SourceManager &SM = PP.getSourceManager();
  const StringRef Source = SM.getBufferData(File);
  // Insertions at one place keep their order.
  std::multimap<std::pair<SourceLocation, SourceLocation>, Splice> InOrder;
  for (const Splice &Made : Splices)
    InOrder.emplace(std::pair(Made.Begin, Made.End), Made);

  std::string Text = lineDirective(PP, SM.getLocForStartOfFile(File));
  std::size_t Done =
      Source.starts_with(ByteOrderMark) ? ByteOrderMark.size() : 0;
  for (const Splice &Made : llvm::make_second_range(InOrder)) {
    const unsigned Begin = SM.getFileOffset(Made.Begin);
    const unsigned End = SM.getFileOffset(Made.End);
    Text += Source.slice(Done, Begin);
    if (!isWhitespace(Text.back()))
      Text += ' ';
    Text += Made.Text;
    Text += resumeAfter(PP, Made, Source.slice(Begin, End), Source.substr(End));
    Done = End;
  }
  Text += Source.substr(Done);
  // Two, in case the last line has no end and its last byte is a backslash.
  return Text + "\n\n";
}

std::string shieldFromMacros(const Preprocessor &PP, SourceLocation Where,
                             std::string Text) {
  std::string Hide;
  std::string Restore;
  for (const StringRef Name : userMacrosIn(PP, Text)) {
    Hide += ("\n#pragma push_macro(\"" + Name + "\")\n#undef " + Name).str();
    Restore += ("\n#pragma pop_macro(\"" + Name + "\")").str();
  }
  if (Hide.empty())
    return Text;
  const std::string Line = "\n" + lineNumberDirective(PP, Where) + "\n";
  return Hide + Line + Text + Restore + Line;
}

std::string lineDirective(const Preprocessor &PP, SourceLocation Where) {
  const PresumedLoc Place = PP.getSourceManager().getPresumedLoc(Where);
  return lineNumberDirective(PP, Where) + " \"" +
         Lexer::Stringify(Place.getFilename()) + "\"\n";
}

SourceLocation startOfPragmaWords(const Preprocessor &PP) {
  return static_cast<Lexer *>(PP.getCurrentLexer())->getSourceLocation();
}

std::string wordAt(const Preprocessor &PP, SourceLocation Where) {
  Lexer Raw = rawLexerAt(PP, Where);
  Raw.setParsingPreprocessorDirective(true);
  Token Word;
  Raw.LexFromRawLexer(Word);
  if (Word.isOneOf(tok::eod, tok::eof))
    return "";
  return Lexer::getSpelling(Word, PP.getSourceManager(), PP.getLangOpts());
}

StringRef restOfDirective(const Preprocessor &PP, SourceLocation Where) {
  Lexer Raw = rawLexerAt(PP, Where);
  Raw.setParsingPreprocessorDirective(true);
  const char *Begin = Raw.getBufferLocation();
  Token Tok;
  do
    Raw.LexFromRawLexer(Tok);
  while (!Tok.isOneOf(tok::eod, tok::eof));
  const char *End = PP.getSourceManager().getCharacterData(Tok.getLocation());
  return {Begin, static_cast<std::size_t>(End - Begin)};
}

std::string directivesBetween(const Preprocessor &PP, SourceLocation Begin,
                              SourceLocation End) {
  Lexer Raw = rawLexerAt(PP, Begin);
  std::string Directives;
  Token Tok;
  while (!Raw.LexFromRawLexer(Tok) && Tok.getLocation() < End)
    if (Tok.is(tok::hash) && Tok.isAtStartOfLine())
      Directives += "\n" + restOfDirective(PP, Tok.getLocation()).str();
  return Directives;
}

} // namespace acccc

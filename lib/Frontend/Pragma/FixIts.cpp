#include "Frontend/Pragma/FixIts.h"

#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace clang;

namespace acccc {
namespace {

/// A line of a buffer, without its end.
struct TextLine {
  /// All that stands before the line.
  StringRef Above;
  StringRef Text;
  /// The part of Text before the place that was asked for.
  StringRef Left;
  StringRef End;

  StringRef indent() const { return Text.take_while(isHorizontalWhitespace); }
  bool isContinuation() const { return Above.rtrim("\r\n").ends_with("\\"); }
};

TextLine lineAt(SourceLocation Where, const SourceManager &SM) {
  const auto [File, Offset] = SM.getDecomposedLoc(Where);
  const StringRef All = SM.getBufferData(File);
  const size_t Start = All.take_front(Offset).rfind('\n') + 1;
  const StringRef Text = All.slice(Start, All.find('\n', Offset));
  return {.Above = All.take_front(Start),
          .Text = Text.rtrim('\r'),
          .Left = All.slice(Start, Offset),
          .End = Text.ends_with("\r") ? "\r\n" : "\n"};
}

/// The closing quote of the string in a `_Pragma` that no macro holds.
SourceLocation endOfString(SourceLocation Introducer,
                           const ASTContext &Context) {
  std::optional<Token> Next;
  for (int Step = 0; Step < 2; ++Step)
    Next =
        Lexer::findNextToken(Next ? Next->getLocation() : Introducer,
                             Context.getSourceManager(), Context.getLangOpts());
  return Next && Next->is(tok::string_literal)
             ? Next->getEndLoc().getLocWithOffset(-1)
             : SourceLocation();
}

bool isDirectiveLine(const Pragma &P, const ASTContext &Context) {
  return P.Introducer.isFileID() &&
         *Context.getSourceManager().getCharacterData(P.Introducer) != '_';
}

bool hasLine(const PresumedLoc &Place, StringRef Text) {
  const auto File = llvm::MemoryBuffer::getFile(Place.getFilename());
  if (!File)
    return false;
  StringRef Rest = (*File)->getBuffer();
  for (unsigned Line = 1; Line < Place.getLine(); ++Line)
    Rest = Rest.split('\n').second;
  return Rest.split('\n').first.rtrim('\r') == Text;
}

/// After a `#line`, the text may be in the file that it names, or in this one,
/// or in none that the user has.
PresumedLoc placeOnDisk(SourceLocation Where, const SourceManager &SM) {
  if (!SM.getSLocEntry(SM.getFileID(Where)).getFile().hasLineDirectives())
    return SM.getPresumedLoc(Where);
  for (const bool FollowsDirectives : {true, false})
    if (const PresumedLoc Place = SM.getPresumedLoc(Where, FollowsDirectives);
        Place.isValid() && hasLine(Place, lineAt(Where, SM).Text))
      return Place;
  return {};
}

} // namespace

FixItHint appendClause(const Pragma &P, const std::string &Text,
                       const ASTContext &Context) {
  // What follows a `device_type` holds for that device alone.
  const Clause *Limit = P.Syntax.find(ClauseKind::DeviceType);
  const size_t Last = (Limit ? Limit->Tokens.Begin : P.Places.size() - 1) - 1;
  SourceLocation End;
  if (isDirectiveLine(P, Context))
    End = Lexer::getLocForEndOfToken(
        P.Places[Last], 0, Context.getSourceManager(), Context.getLangOpts());
  else if (P.Introducer.isFileID() && !Limit)
    End = endOfString(P.Introducer, Context);
  return End.isValid() ? FixItHint::CreateInsertion(End, " " + Text)
                       : FixItHint();
}

FixItHint replaceTokens(const Pragma &P, TokenRange Tokens,
                        const std::string &Text, const ASTContext &Context) {
  if (!isDirectiveLine(P, Context))
    return {};
  return FixItHint::CreateReplacement(
      SourceRange(P.Places[Tokens.Begin], P.Places[Tokens.End - 1]), Text);
}

FixItHint removeClause(const Pragma &P, const Clause &C,
                       const ASTContext &Context) {
  const std::vector<PragmaToken> &All = P.Syntax.Tokens;
  TokenRange Tokens = C.Tokens;
  if (Tokens.End < All.size() && All[Tokens.End].Text == ",")
    ++Tokens.End;
  else if (All[Tokens.Begin - 1].Text == ",")
    --Tokens.Begin;
  FixItHint Hint = replaceTokens(P, Tokens, "", Context);
  if (const SourceLocation First = Hint.RemoveRange.getBegin();
      First.isValid() && First.isFileID() &&
      lineAt(First, Context.getSourceManager()).Left.ends_with(" "))
    Hint.RemoveRange.setBegin(First.getLocWithOffset(-1));
  return Hint;
}

FixItHint insertLine(SourceLocation Where, const std::string &Text,
                     const ASTContext &Context) {
  if (Where.isInvalid() || !Where.isFileID())
    return {};
  const TextLine Line = lineAt(Where, Context.getSourceManager());
  const std::string Own = (Line.indent() + Text + Line.End).str();
  if ((Line.Left == Line.indent() && !Line.isContinuation()) ||
      Line.Text.ltrim().starts_with("#"))
    return FixItHint::CreateInsertion(
        Where.getLocWithOffset(-int(Line.Left.size())), Own);
  return FixItHint::CreateInsertion(Where,
                                    (Line.End + Own + Line.indent()).str());
}

SourceLocation abovePragmas(SourceLocation Where, const ASTContext &Context) {
  while (Where.isValid() && Where.isFileID()) {
    const TextLine Line = lineAt(Where, Context.getSourceManager());
    if (Line.Above.empty() || Line.Left != Line.indent())
      break;
    const SourceLocation Last =
        Where.getLocWithOffset(-int(Line.Left.size()) - 1);
    const TextLine Above = lineAt(Last, Context.getSourceManager());
    StringRef Words = Above.Text.ltrim();
    const bool IsDirective = Words.consume_front("#");
    Words = Words.ltrim();
    if (!IsDirective || !Words.consume_front("pragma") ||
        llvm::is_contained({"acc", "omp", "oss"}, Words.ltrim().take_front(3)))
      break;
    Where = Last.getLocWithOffset(int(Above.indent().size()) -
                                  int(Above.Left.size()));
  }
  return Where;
}

std::vector<FixIt> editsOf(ArrayRef<FixItHint> Hints, const SourceManager &SM,
                           const LangOptions &Language) {
  std::vector<FixIt> Edits;
  for (const FixItHint &Hint : Hints) {
    if (Hint.isNull())
      return {};
    const CharSourceRange Range =
        Lexer::makeFileCharRange(Hint.RemoveRange, SM, Language);
    if (Range.isInvalid() || SM.isInSystemHeader(Range.getBegin()) ||
        SM.isWrittenInScratchSpace(Range.getBegin()))
      return {};
    const PresumedLoc Start = placeOnDisk(Range.getBegin(), SM);
    const PresumedLoc End = placeOnDisk(Range.getEnd(), SM);
    if (Start.isInvalid() || End.isInvalid())
      return {};
    Edits.push_back({{Start.getFilename(), Start.getLine(), Start.getColumn(),
                      Range.getBegin().getRawEncoding()},
                     End.getLine(),
                     End.getColumn(),
                     Hint.CodeToInsert});
  }
  return Edits;
}

} // namespace acccc

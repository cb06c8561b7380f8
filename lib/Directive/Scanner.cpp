#include "Directive/Scanner.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using llvm::StringRef;

namespace acccc {

Scanner::Words Scanner::wordsOf(StringRef List) {
  Words All;
  llvm::SplitString(List, All);
  return All;
}

StringRef Scanner::nearest(StringRef Word,
                           llvm::ArrayRef<StringRef> Candidates) {
  StringRef Best;
  size_t Limit = (Word.size() + 2) / 3 + 1;
  for (const StringRef Candidate : Candidates) {
    const unsigned Distance = Word.edit_distance_insensitive(Candidate);
    if (Distance < Limit && Distance < Word.size() && Candidate != Word) {
      Best = Candidate;
      Limit = Distance;
    }
  }
  // Two letters swapped count as two edits, which is many for a short word.
  for (const StringRef Candidate : Candidates)
    if (Best.empty() && Candidate != Word &&
        std::ranges::is_permutation(Word, Candidate))
      Best = Candidate;
  return Best;
}

bool Scanner::fail(unsigned At, std::string Message) {
  Error = {.Token = At, .Message = std::move(Message)};
  return false;
}

bool Scanner::failUnknown(unsigned At, StringRef What,
                          llvm::ArrayRef<StringRef> Known) {
  fail(At, "unknown " + What.str() + " " + quoted(text(At)));
  Error.Replacement = nearest(text(At), Known);
  if (!Error.Replacement.empty())
    Error.Message += "; did you mean " + quoted(Error.Replacement) + "?";
  return false;
}

bool Scanner::matchBrackets() {
  const Words Opening = wordsOf("( [ {");
  const Words Closing = wordsOf(") ] }");
  std::vector<std::pair<unsigned, StringRef>> Open;
  for (unsigned At = 0; At < size(); ++At) {
    Closer.push_back(At);
    if (const auto *Kind = llvm::find(Opening, text(At)); Kind != Opening.end())
      Open.emplace_back(At, Closing[Kind - Opening.begin()]);
    if (!llvm::is_contained(Closing, text(At)))
      continue;
    if (Open.empty())
      return fail(At, "extraneous " + quoted(text(At)));
    if (Open.back().second != text(At))
      return fail(At, "expected " + quoted(Open.back().second));
    Closer[Open.back().first] = At;
    Open.pop_back();
  }
  return Open.empty() || fail(size(), "expected " + quoted(Open.back().second));
}

unsigned Scanner::find(TokenRange Range, StringRef Separator) const {
  unsigned Conditionals = 0;
  for (unsigned At = Range.Begin; At < Range.End; At = Closer[At] + 1) {
    if (Conditionals == 0 && text(At) == Separator)
      return At;
    if (text(At) == "?")
      ++Conditionals;
    else if (text(At) == ":" && Conditionals != 0)
      --Conditionals;
  }
  return Range.End;
}

std::vector<TokenRange> Scanner::split(TokenRange Range) const {
  std::vector<TokenRange> Pieces;
  do {
    Pieces.push_back({Range.Begin, find(Range, ",")});
    Range.Begin = Pieces.back().End + 1;
  } while (Range.Begin <= Range.End);
  return Pieces;
}

bool Scanner::addOperand(Operand::Role Use, TokenRange Range, OperandId &Id) {
  if (Range.empty())
    return fail(Range.Begin, "expected an expression");
  for (const StringRef Stray : {":", ";"})
    if (const unsigned At = find(Range, Stray); At != Range.End)
      return fail(At, "unexpected " + quoted(Stray));
  Id = D.Operands.size();
  D.Operands.push_back({Use, Range});
  return true;
}

} // namespace acccc

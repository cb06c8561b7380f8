#include "Driver/CudaTasks.h"

#include "clang/Basic/LangOptions.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/StringSet.h"

using namespace clang;

namespace acccc {
namespace {

struct Word {
  StringRef Text;
  bool StartsLine;
};

/// Text must end in a null character.
std::vector<Word> wordsOf(StringRef Text) {
  LangOptions Language;
  Language.CPlusPlus = Language.CPlusPlus11 = Language.CPlusPlus14 = true;
  Language.CUDA = Language.RawStringLiterals = true;
  Lexer Raw(SourceLocation(), Language, Text.begin(), Text.begin(), Text.end());
  std::vector<Word> Words;
  Token T;
  for (Raw.LexFromRawLexer(T); T.isNot(tok::eof); Raw.LexFromRawLexer(T))
    Words.push_back({{Raw.getBufferLocation() - T.getLength(), T.getLength()},
                     T.isAtStartOfLine()});
  return Words;
}

class TaskScanner {
public:
  TaskScanner(ArrayRef<Word> Words, bool OmpIsOmpSs)
      : Words(Words), OmpIsOmpSs(OmpIsOmpSs) {}

  bool run() {
    for (; At < Words.size(); ++At)
      if (Words[At].StartsLine && text() == "#" ? readLine() : readCode())
        return true;
    return false;
  }

private:
  StringRef text(int Offset = 0) const {
    return At + Offset < Words.size() ? Words[At + Offset].Text : "";
  }

  /// A pragma, or a line marker, whose flag 3 means a system header.
  bool readLine() {
    SmallVector<StringRef> Line;
    while (At + 1 < Words.size() && !Words[At + 1].StartsLine)
      Line.push_back(Words[++At].Text);
    if (Line.size() >= 2 && Line[1].starts_with('"'))
      InSystemHeader = llvm::is_contained(llvm::drop_begin(Line, 2), "3");
    if (Line.size() < 3 || Line[0] != "pragma")
      return false;
    const bool InOwnBody = Depth != 0 && !InSystemHeader;
    // A region may be the body of a task.
    if (Line[1] == "acc")
      return InOwnBody && !Tasks.empty();
    if ((Line[1] != "oss" && (Line[1] != "omp" || !OmpIsOmpSs)) ||
        llvm::is_contained({"simd", "declare"}, Line[2]))
      return false;
    InTaskHead |= Depth == 0 && Line[2] == "task";
    return InOwnBody;
  }

  bool readCode() {
    if (Depth == 0) {
      readDeclaration();
      return false;
    }
    Depth += int(text() == "{") - int(text() == "}");
    return !InSystemHeader && Tasks.contains(text()) && isCalled();
  }

  void readDeclaration() {
    InNamespaceHead |= text() == "namespace";
    Parentheses += int(text() == "(") - int(text() == ")");
    if (InTaskHead && Parentheses == 0 && !text().starts_with("__") &&
        text() != "template" && (text(1) == "(" || text(1) == "<"))
      Tasks.insert(text());
    if (text() == "{" && !InNamespaceHead && !text(-1).starts_with('"'))
      Depth = 1;
    if (text() == "{" || text() == ";")
      InNamespaceHead = InTaskHead = false;
  }

  /// A launch is no call, nor is an operand.
  bool isCalled() const {
    if (text(-1) == "." || text(-1) == "->" ||
        !llvm::is_contained({"(", "<", ")"}, text(1)))
      return false;
    int Ahead = 1;
    while (!llvm::is_contained({"(", "<<<", ";", ""}, text(Ahead)))
      ++Ahead;
    return text(Ahead) == "(";
  }

  ArrayRef<Word> Words;
  bool OmpIsOmpSs;
  size_t At = 0;
  /// Of braces, other than those of a namespace or of `extern "C"`.
  int Depth = 0;
  int Parentheses = 0;
  bool InSystemHeader = false;
  bool InNamespaceHead = false;
  /// In the declaration after a `task` directive.
  bool InTaskHead = false;
  llvm::StringSet<> Tasks;
};

} // namespace

bool mayUseTasks(StringRef Preprocessed, bool OmpIsOmpSs) {
  const std::string Terminated = Preprocessed.str();
  return TaskScanner(wordsOf(Terminated), OmpIsOmpSs).run();
}

} // namespace acccc

#include "Frontend/Edit/Splices.h"

#include "clang/Lex/Preprocessor.h"

#include <set>

using namespace clang;

namespace acccc {
namespace {

/// No compiler knows a pragma that starts with this word.
constexpr llvm::StringLiteral Disarmed = "disabled";

bool isSeparator(const Token &Tok) {
  return Tok.isOneOf(tok::l_paren, tok::r_paren, tok::l_square, tok::r_square,
                     tok::comma, tok::semi);
}

class SpliceMaker {
public:
  SpliceMaker(const Preprocessor &PP, const Transcript &Log, Insertions Wanted,
              bool GainsOpenMP)
      : PP(PP), SM(PP.getSourceManager()), Log(Log), Wanted(std::move(Wanted)) {
    for (const auto &[Index, Pragma] : Log.Pragmas) {
      if (Pragma.IsOperator)
        Operators.insert(Log.Tokens[Index].getLocation());
      if (GainsOpenMP && isIgnoredOpenMP(Pragma))
        this->Wanted[Index].Removes = true;
    }
    for (const SourceRange Tail : Log.Tails)
      Tails[SM.getExpansionLoc(Tail.getBegin())] = Tail.getEnd();
  }

  SplicesByFile make() {
    for (auto Next = Wanted.begin(); Next != Wanted.end();) {
      const std::size_t Index = Next->first;
      const Transcript::Pragma *Pragma = pragmaAt(Index);
      if (Pragma && !Pragma->IsOperator) {
        editPragmaLine(Log.Tokens[Index].getLocation(), *Pragma, Next->second);
        ++Next;
      } else if (Pragma || Log.Tokens[Index].getLocation().isMacroID()) {
        Next = Wanted.upper_bound(expandInvocation(Index));
      } else {
        editPlainToken(Log.Tokens[Index], Next->second);
        ++Next;
      }
    }
    return std::move(Made);
  }

private:
  const Transcript::Pragma *pragmaAt(std::size_t Index) const {
    const auto Found = Log.Pragmas.find(Index);
    return Found == Log.Pragmas.end() ? nullptr : &Found->second;
  }

  bool isIgnoredOpenMP(const Transcript::Pragma &Pragma) const {
    const LangOptions &Language = PP.getLangOpts();
    if ((Language.OpenMP && !Language.OpenMPSimd) ||
        wordAt(PP, Pragma.Words) != "omp")
      return false;
    if (!Language.OpenMPSimd)
      return true;
    // Under -fopenmp-simd, what can start no thread keeps its meaning.
    const StringRef Name =
        restOfDirective(PP, Pragma.Words).split("omp").second.ltrim();
    return llvm::none_of(
        std::array{"simd", "scan", "declare", "begin", "end"},
        [&](StringRef Kept) { return Name.starts_with(Kept); });
  }

  std::string wordsOf(const Transcript::Pragma &Pragma, bool Disarms) const {
    const StringRef Words = restOfDirective(PP, Pragma.Words).ltrim();
    return Disarms ? (Disarmed + " " + Words).str() : Words.str();
  }

  void add(SourceLocation Begin, SourceLocation End, std::string Text) {
    if (!Text.empty())
      Made[SM.getFileID(Begin)].push_back({Begin, End, std::move(Text)});
  }

  void insert(SourceLocation Where, const std::string &Text) {
    add(Where, Where, shieldFromMacros(PP, Where, Text));
  }

  void editPlainToken(const Token &Tok, const Insertion &Around) {
    insert(Tok.getLocation(), Around.Before);
    if (Around.Removes)
      add(Tok.getLocation(), Tok.getEndLoc(),
          shieldFromMacros(PP, Tok.getLocation(), Around.Replacement + " "));
    insert(Tok.getEndLoc(), Around.After);
  }

  void editPragmaLine(SourceLocation Hash, const Transcript::Pragma &Pragma,
                      const Insertion &Around) {
    insert(Hash, Around.Before);
    const SourceLocation End =
        Hash.getLocWithOffset(restOfDirective(PP, Hash).size());
    if (Around.Removes)
      add(Hash, End, "#pragma " + wordsOf(Pragma, /*Disarms=*/true));
    if (!Around.After.empty())
      add(End, End, "\n" + shieldFromMacros(PP, End, Around.After));
  }

  /// Some handlers pass a pragma's own tokens on to the parser.
  bool isFromPragma(SourceLocation Where) const {
    while (Where.isMacroID()) {
      Where = SM.getImmediateExpansionRange(Where).getBegin();
      if (Operators.contains(Where))
        return true;
    }
    return false;
  }

  /// A token of the invocation, from which its extent can be found.
  SourceLocation locationAt(std::size_t Index) const {
    const Transcript::Pragma *Pragma = pragmaAt(Index);
    return Pragma ? Pragma->Words : Log.Tokens[Index].getLocation();
  }

  /// Replaces the invocation around a token; gives its last token's position.
  std::size_t expandInvocation(std::size_t Index) {
    const SourceLocation Begin = SM.getExpansionLoc(locationAt(Index));
    const auto IsInside = [&](std::size_t Other) {
      return SM.getExpansionLoc(locationAt(Other)) == Begin;
    };
    std::size_t First = Index;
    while (First > 0 && IsInside(First - 1))
      --First;
    std::size_t Last = Index;
    while (Last + 1 < Log.Tokens.size() && IsInside(Last + 1))
      ++Last;

    SourceLocation Close = std::max(Begin, Tails.lookup(Begin));
    for (std::size_t Each = First; Each <= Last; ++Each)
      Close = std::max(Close, SM.getExpansionRange(locationAt(Each)).getEnd());
    const SourceLocation End =
        Lexer::getLocForEndOfToken(Close, 0, SM, PP.getLangOpts());
    add(Begin, End,
        printTokens(First, Last, Begin) + advanceCounter(Begin, End) +
            directivesBetween(PP, Begin, End));
    return Last;
  }

  /// The user's pragmas are not expanded yet, so they stay outside the shield.
  std::string printTokens(std::size_t First, std::size_t Last,
                          SourceLocation Where) const {
    std::string Text;
    std::string Expanded;
    for (std::size_t Index = First; Index <= Last; ++Index) {
      const Token &Tok = Log.Tokens[Index];
      const auto Around = Wanted.find(Index);
      const bool Removes = Around != Wanted.end() && Around->second.Removes;
      if (Around != Wanted.end())
        Expanded += " " + Around->second.Before + " " +
                    Around->second.Replacement + " ";
      if (const Transcript::Pragma *Pragma = pragmaAt(Index)) {
        Text += shieldFromMacros(PP, Where, std::exchange(Expanded, ""));
        Text += " _Pragma(\"" + Lexer::Stringify(wordsOf(*Pragma, Removes)) +
                "\") ";
      } else if (!Removes && !isFromPragma(Tok.getLocation())) {
        if (Index > First && needsSpace(Log.Tokens[Index - 1], Tok))
          Expanded += ' ';
        Expanded += PP.getSpelling(Tok);
      }
      if (Around != Wanted.end())
        Expanded += " " + Around->second.After + " ";
    }
    return Text + shieldFromMacros(PP, Where, Expanded);
  }

  static bool needsSpace(const Token &Left, const Token &Right) {
    return Right.hasLeadingSpace() ||
           !(isSeparator(Left) || isSeparator(Right));
  }

  /// Later uses of __COUNTER__ keep their values.
  std::string advanceCounter(SourceLocation Begin, SourceLocation End) const {
    std::string Text;
    for (const SourceLocation Use : Log.CounterUses) {
      const SourceLocation Where = SM.getExpansionLoc(Use);
      if (Begin <= Where && Where < End)
        Text += "\n#if __COUNTER__\n#endif";
    }
    return Text;
  }

  const Preprocessor &PP;
  const SourceManager &SM;
  const Transcript &Log;
  Insertions Wanted;
  /// Where each `_Pragma` stands.
  std::set<SourceLocation> Operators;
  llvm::DenseMap<SourceLocation, SourceLocation> Tails;
  SplicesByFile Made;
};

} // namespace

SplicesByFile makeSplices(const Preprocessor &PP, const Transcript &Log,
                          Insertions Wanted, bool GainsOpenMP) {
  return SpliceMaker(PP, Log, std::move(Wanted), GainsOpenMP).make();
}

} // namespace acccc

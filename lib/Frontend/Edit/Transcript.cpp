#include "Frontend/Edit/Transcript.h"

#include "Frontend/Edit/Text.h"

#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace acccc {
namespace {

class Recorder : public PPCallbacks {
public:
  Recorder(Preprocessor &PP, Transcript &Log)
      : PP(PP), SM(PP.getSourceManager()), Log(Log),
        Counter(PP.getIdentifierInfo("__COUNTER__")) {}

  void PragmaDirective(SourceLocation Where,
                       PragmaIntroducerKind Introducer) override {
    if (Introducer == PIK___pragma)
      return;
    Log.Pragmas[Log.Tokens.size()] = {.Words = startOfPragmaWords(PP),
                                      .IsOperator = Introducer == PIK__Pragma};
    Token &Blank = Log.Tokens.emplace_back();
    Blank.startToken();
    Blank.setLocation(Where);
  }

  void InclusionDirective(SourceLocation Hash, const Token &Keyword, StringRef,
                          bool, CharSourceRange, OptionalFileEntryRef,
                          StringRef, StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind) override {
    // The files of -include come after those of -imacros, and are user's text.
    if (SM.getFileID(Hash) == PP.getPredefinesFileID() &&
        Keyword.getIdentifierInfo()->isStr("include"))
      InCommandLine = false;
    LastHash = Hash;
  }

  void LexedFileChanged(FileID File, LexedFileChangeReason Reason,
                        SrcMgr::CharacteristicKind, FileID Previous,
                        SourceLocation) override {
    if (Reason == LexedFileChangeReason::ExitFile) {
      if (Previous == PP.getPredefinesFileID())
        InCommandLine = false;
    } else if (const auto Entry = SM.getFileEntryRefForID(File)) {
      Log.Inclusions.push_back({*Entry, File, LastHash});
    }
  }

  void FileSkipped(const FileEntryRef &Entry, const Token &,
                   SrcMgr::CharacteristicKind) override {
    Log.Inclusions.push_back({Entry, FileID(), LastHash});
  }

  void MacroDefined(const Token &Name, const MacroDirective *Macro) override {
    if (!isFromCommandLine(Name))
      return;
    const auto Range = CharSourceRange::getTokenRange(
        Name.getLocation(), Macro->getMacroInfo()->getDefinitionEndLoc());
    const StringRef Text = Lexer::getSourceText(Range, SM, PP.getLangOpts());
    Log.Macros.push_back({PP.getSpelling(Name), "#define " + Text.str()});
  }

  void MacroUndefined(const Token &Name, const MacroDefinition &,
                      const MacroDirective *) override {
    if (isFromCommandLine(Name))
      Log.Macros.push_back(
          {PP.getSpelling(Name), "#undef " + PP.getSpelling(Name)});
  }

  void MacroExpands(const Token &Name, const MacroDefinition &,
                    SourceRange Range, const MacroArgs *) override {
    if (Range.getBegin().isMacroID() && Range.getEnd().isFileID())
      Log.Tails.push_back(Range);
    if (Name.getIdentifierInfo() == Counter)
      Log.CounterUses.push_back(Name.getLocation());
  }

private:
  bool isFromCommandLine(const Token &Name) const {
    return InCommandLine && !SM.isWrittenInBuiltinFile(Name.getLocation());
  }

  Preprocessor &PP;
  const SourceManager &SM;
  Transcript &Log;
  const IdentifierInfo *Counter;
  SourceLocation LastHash;
  bool InCommandLine = true;
};

} // namespace

void recordDirectives(Preprocessor &PP, Transcript &Log) {
  PP.addPPCallbacks(std::make_unique<Recorder>(PP, Log));
}

void recordToken(const Token &Tok, Transcript &Log) {
  if (!Tok.isAnnotation())
    Log.Tokens.push_back(Tok);
  else if (Tok.is(tok::annot_pragma_loop_hint) && !Log.Pragmas.empty())
    Log.Pragmas.rbegin()->second.IsLoopHint = true;
}

} // namespace acccc

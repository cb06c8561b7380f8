#include "Frontend/Compile/Relocator.h"

#include "Frontend/Diagnoser.h"

#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace acccc {
namespace {

/// Invalid unless the diagnostic is on a line with generated names. Such a line
/// starts at the column of the text that it replaces.
SourceLocation originOf(const Diagnostic &Info, const SourceManager &Original) {
  if (Info.getLocation().isInvalid() || !Info.hasSourceManager())
    return {};
  const SourceManager &SM = Info.getSourceManager();
  const SourceLocation Where = SM.getExpansionLoc(Info.getLocation());
  const PresumedLoc Place = SM.getPresumedLoc(Where);
  if (Place.isInvalid())
    return {};
  const StringRef Line =
      SM.getBufferData(SM.getFileID(Where))
          .substr(SM.getFileOffset(Where) + 1 - Place.getColumn())
          .split('\n')
          .first;
  const OptionalFileEntryRef File =
      SM.getFileEntryRefForID(SM.getFileID(Where));
  if (!File || !Line.contains("__sec"))
    return {};
  const SourceLocation Origin = Original.translateFileLineCol(
      *File, Place.getLine(), Line.find_first_not_of(" \t") + 1);
  // The user may have `#line` directives too.
  return Origin.isValid() &&
                 Original.getPresumedLineNumber(Origin) == Place.getLine()
             ? Origin
             : SourceLocation();
}

} // namespace

void Relocator::BeginSourceFile(const LangOptions &Language,
                                const Preprocessor *) {
  // No one preprocessor knows both texts.
  First.getClient()->BeginSourceFile(Language, nullptr);
}

void Relocator::EndSourceFile() { First.getClient()->EndSourceFile(); }

void Relocator::HandleDiagnostic(DiagnosticsEngine::Level Level,
                                 const Diagnostic &Info) {
  DiagnosticConsumer::HandleDiagnostic(Level, Info);
  const SourceLocation Origin = originOf(Info, First.getSourceManager());
  if (Origin.isInvalid() || Level < DiagnosticsEngine::Warning)
    return First.getClient()->HandleDiagnostic(Level, Info);
  SmallString<128> Message;
  Info.FormatDiagnostic(Message);
  if (Level == DiagnosticsEngine::Warning)
    Diagnoser(First).warn({.Kind = RemarkKind::RegionNote,
                           .Where = {.Handle = Origin.getRawEncoding()},
                           .Arguments = {Message.str().str()}});
  else
    Diagnoser(First).error(Origin, Message);
}

} // namespace acccc

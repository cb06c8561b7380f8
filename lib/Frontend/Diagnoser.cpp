#include "Frontend/Diagnoser.h"

#include "clang/Basic/DiagnosticCategories.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace acccc {
namespace {

/// Without a group, neither -Werror nor a -Wno- flag would reach a warning.
unsigned warningOf(diag::Group Group, DiagnosticsEngine &Diags) {
  return Diags.getDiagnosticIDs()->getCustomDiagID(
      {diag::Severity::Warning, "%0", DiagnosticIDs::CLASS_WARNING,
       /*ShowInSystemHeader=*/true, /*ShowInSystemMacro=*/true, Group});
}

SourceSpan placeOf(SourceLocation Where, const SourceManager &SM) {
  const PresumedLoc Place = SM.getPresumedLoc(Where);
  if (Place.isInvalid())
    return {};
  return {Place.getFilename(), Place.getLine(), Place.getColumn(),
          Where.getRawEncoding()};
}

/// Text inside a macro cannot be edited where the macro is used.
std::vector<FixIt> fixesOf(const FixItHint &Hint, const SourceManager &SM) {
  const CharSourceRange Range =
      Lexer::makeFileCharRange(Hint.RemoveRange, SM, LangOptions());
  if (Range.isInvalid())
    return {};
  const SourceSpan End = placeOf(Range.getEnd(), SM);
  return {
      {placeOf(Range.getBegin(), SM), End.Line, End.Column, Hint.CodeToInsert}};
}

} // namespace

void Diagnoser::error(SourceLocation Where, const Twine &Message,
                      const FixItHint &Fix) {
  report(Diags.getCustomDiagID(DiagnosticsEngine::Error, "%0"), Where,
         Message.str(), Fix);
}

void Diagnoser::warn(const Remark &R, const FixItHint &Fix) {
  reportWarning(warningOf(diag::Group::OpenACC, Diags), R, Fix);
}

void Diagnoser::warnOfClause(const Remark &R, const FixItHint &Fix) {
  reportWarning(warningOf(diag::Group::OpenMPClauses, Diags), R, Fix);
}

bool Diagnoser::warnsOfClauses(SourceLocation Where) const {
  return !Diags.isIgnored(warningOf(diag::Group::OpenMPClauses, Diags), Where);
}

void Diagnoser::warnIgnored(SourceLocation Where, StringRef What,
                            const Twine &Why) {
  warn({.Kind = RemarkKind::ClauseIgnored,
        .Where = {.Handle = Where.getRawEncoding()},
        .Arguments = {What.str(), Why.str()}});
}

void Diagnoser::reportWarning(unsigned Id, const Remark &R,
                              const FixItHint &Fix) {
  std::string Message = messageOf(R);
  // At link time, no source is at hand.
  if (const auto &[File, Line, Column, Handle] = R.Where; Line && !Handle)
    Message = llvm::formatv("{0}:{1}:{2}: {3}", File, Line, Column, Message);
  const SourceLocation Where =
      SourceLocation::getFromRawEncoding(R.Where.Handle);
  if (!report(Id, Where, Message, Fix) || Diags.isIgnored(Id, Where))
    return;
  Remark &Kept = Warned.emplace_back(R);
  if (Where.isInvalid())
    return;
  if (Kept.Where.Line == 0)
    Kept.Where = placeOf(Where, Diags.getSourceManager());
  if (!Fix.isNull())
    Kept.Fixes = fixesOf(Fix, Diags.getSourceManager());
}

bool Diagnoser::report(unsigned Id, SourceLocation Where,
                       const std::string &Message, ArrayRef<FixItHint> Fixes) {
  if (!Said.emplace(Where, Message).second)
    return false;
  Diags.Report(Where, Id) << Message << Fixes;
  return true;
}

} // namespace acccc

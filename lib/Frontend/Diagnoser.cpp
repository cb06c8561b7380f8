#include "Frontend/Diagnoser.h"

#include "Frontend/Pragma/FixIts.h"

#include "clang/Basic/DiagnosticCategories.h"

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

/// An edit starts at its handle. Its lines may be those of another file.
FixItHint hintOf(const FixIt &Edit, const SourceManager &SM) {
  const auto Start = SourceLocation::getFromRawEncoding(Edit.Start.Handle);
  const SourceLocation End = SM.translateLineCol(
      SM.getFileID(Start),
      SM.getSpellingLineNumber(Start) + Edit.EndLine - Edit.Start.Line,
      Edit.EndColumn);
  return FixItHint::CreateReplacement(CharSourceRange::getCharRange(Start, End),
                                      Edit.Text);
}

void addNotes(const Remark &R, SourceLocation Where, DiagnosticsEngine &Diags) {
  for (const Remark &Child : R.Children) {
    Diags.Report(Where, Diags.getCustomDiagID(DiagnosticsEngine::Note, "%0"))
        << messageOf(Child);
    addNotes(Child, Where, Diags);
  }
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
  std::vector Hints{Fix};
  for (const FixIt &Edit : R.Fixes)
    Hints.push_back(hintOf(Edit, Diags.getSourceManager()));
  if (!report(Id, Where, Message, Hints) || Diags.isIgnored(Id, Where))
    return;
  addNotes(R, Where, Diags);
  Remark &Kept = Warned.emplace_back(R);
  if (Where.isInvalid())
    return;
  if (Kept.Where.Line == 0)
    Kept.Where = placeOf(Where, Diags.getSourceManager());
  if (!Fix.isNull())
    Kept.Fixes = editsOf(Fix, Diags.getSourceManager(), LangOptions());
}

bool Diagnoser::report(unsigned Id, SourceLocation Where,
                       const std::string &Message, ArrayRef<FixItHint> Fixes) {
  if (!Said.emplace(Where, Message).second)
    return false;
  Diags.Report(Where, Id) << Message << Fixes;
  return true;
}

} // namespace acccc

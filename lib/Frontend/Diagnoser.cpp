#include "Frontend/Diagnoser.h"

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

} // namespace

void Diagnoser::error(SourceLocation Where, const Twine &Message,
                      const FixItHint &Fix) {
  report(Diags.getCustomDiagID(DiagnosticsEngine::Error, "%0"), Where,
         Message.str(), Fix);
}

void Diagnoser::warn(const Remark &R, const FixItHint &Fix) {
  std::string Message = messageOf(R);
  // At link time, no source is at hand.
  if (const auto &[File, Line, Column, Handle] = R.Where; Line && !Handle)
    Message = llvm::formatv("{0}:{1}:{2}: {3}", File, Line, Column, Message);
  report(warningOf(diag::Group::OpenACC, Diags),
         SourceLocation::getFromRawEncoding(R.Where.Handle), Message, Fix);
}

void Diagnoser::warnOfClause(const Remark &R, const FixItHint &Fix) {
  report(warningOf(diag::Group::OpenMPClauses, Diags),
         SourceLocation::getFromRawEncoding(R.Where.Handle), messageOf(R), Fix);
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

void Diagnoser::report(unsigned Id, SourceLocation Where,
                       const std::string &Message, const FixItHint &Fix) {
  if (Said.emplace(Where, Message).second)
    Diags.Report(Where, Id) << Message << Fix;
}

} // namespace acccc

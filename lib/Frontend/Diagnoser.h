#ifndef ACCCC_FRONTEND_DIAGNOSER_H
#define ACCCC_FRONTEND_DIAGNOSER_H

#include "Feedback/Remark.h"

#include "clang/Basic/Diagnostic.h"

#include <set>

namespace acccc {

/// Gives Clang's diagnostics each message once, however many instantiations of
/// a template lead to it.
class Diagnoser {
public:
  explicit Diagnoser(clang::DiagnosticsEngine &Diags) : Diags(Diags) {}

  void error(clang::SourceLocation Where, const llvm::Twine &Message) {
    report(clang::DiagnosticsEngine::Error, Where, Message.str());
  }

  void warnIgnored(clang::SourceLocation Where, llvm::StringRef What,
                   llvm::StringRef Why) {
    warn({.Kind = RemarkKind::ClauseIgnored,
          .Where = {.Handle = Where.getRawEncoding()},
          .Arguments = {What.str(), Why.str()}});
  }

  void warn(const Remark &R) {
    report(clang::DiagnosticsEngine::Warning,
           clang::SourceLocation::getFromRawEncoding(R.Where.Handle),
           messageOf(R));
  }

  /// Warnings that -Werror makes errors do not count: the tree is sound.
  bool sawError() const { return Diags.hasUncompilableErrorOccurred(); }

private:
  void report(clang::DiagnosticsEngine::Level Level,
              clang::SourceLocation Where, const std::string &Message) {
    if (Said.emplace(Where, Message).second)
      Diags.Report(Where, Diags.getCustomDiagID(Level, "%0")) << Message;
  }

  clang::DiagnosticsEngine &Diags;
  std::set<std::pair<clang::SourceLocation, std::string>> Said;
};

} // namespace acccc

#endif

#ifndef ACCCC_FRONTEND_COMPILE_RELOCATOR_H
#define ACCCC_FRONTEND_COMPILE_RELOCATOR_H

#include "clang/Basic/Diagnostic.h"

namespace acccc {

/// Passes on the diagnostics of a parse of lowered array notation. Those on
/// generated loops are shown at the user's statement, in the first parse's
/// text.
class Relocator : public clang::DiagnosticConsumer {
public:
  explicit Relocator(clang::DiagnosticsEngine &First) : First(First) {}

  void BeginSourceFile(const clang::LangOptions &Language,
                       const clang::Preprocessor *PP) override;
  void EndSourceFile() override;
  void HandleDiagnostic(clang::DiagnosticsEngine::Level Level,
                        const clang::Diagnostic &Info) override;

private:
  clang::DiagnosticsEngine &First;
};

} // namespace acccc

#endif

#ifndef ACCCC_FRONTEND_COMPILE_SECONDCOMPILE_H
#define ACCCC_FRONTEND_COMPILE_SECONDCOMPILE_H

#include "Frontend/SourceEditor.h"

#include <optional>

namespace clang {
class CompilerInstance;
class FrontendInputFile;
} // namespace clang

namespace acccc {

/// Does with the edited text what First was asked to do with Input. If there is
/// none, or it does not compile, the unedited text takes its place. Errors go
/// to First's consumer of diagnostics; the warnings were given by its parse.
void compileAgain(clang::CompilerInstance &First,
                  const clang::FrontendInputFile &Input,
                  const std::optional<EditedSource> &Edited,
                  const EditedSource &Unedited);

} // namespace acccc

#endif

#ifndef ACCCC_FRONTEND_COMPILE_SECONDCOMPILE_H
#define ACCCC_FRONTEND_COMPILE_SECONDCOMPILE_H

#include "Frontend/SourceEditor.h"

namespace clang {
class CompilerInstance;
class FrontendInputFile;
} // namespace clang

namespace acccc {

/// Does with the edited text what First was asked to do with Input. Errors go
/// to First's consumer of diagnostics; the warnings were given by its parse.
void compileEdited(clang::CompilerInstance &First,
                   const clang::FrontendInputFile &Input,
                   const EditedSource &Source);

} // namespace acccc

#endif

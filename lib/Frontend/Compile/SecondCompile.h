#ifndef ACCCC_FRONTEND_COMPILE_SECONDCOMPILE_H
#define ACCCC_FRONTEND_COMPILE_SECONDCOMPILE_H

#include "Frontend/SourceEditor.h"

#include <optional>

namespace clang {
class CompilerInstance;
class CompilerInvocation;
class FrontendAction;
class FrontendInputFile;
} // namespace clang

namespace acccc {

/// Turns on what generated code needs, such as OpenMP.
void admitGeneratedCode(clang::CompilerInvocation &Invocation);

/// Does with the edited text what First was asked to do with Input. If there is
/// none, the unedited text takes its place; so it does if the edited text does
/// not compile, unless there is a Purpose, such as "for a device", which makes
/// that an error. Errors go to First's consumer of diagnostics; the warnings
/// were given by its parse. Adjust sees the options for the edited text.
void compileAgain(clang::CompilerInstance &First,
                  const clang::FrontendInputFile &Input,
                  const std::optional<EditedSource> &Edited,
                  const EditedSource &Unedited, llvm::StringRef Purpose,
                  llvm::function_ref<void(clang::CompilerInvocation &)> Adjust);

using ActionWrapper = llvm::function_ref<std::unique_ptr<clang::FrontendAction>(
    std::unique_ptr<clang::FrontendAction>)>;

/// Does with Source what First was asked to do with Input, inside the action
/// that Wrap makes. Of the warnings, only acccc's own are still to be given.
void translateAgain(clang::CompilerInstance &First,
                    const clang::FrontendInputFile &Input,
                    const EditedSource &Source, ActionWrapper Wrap);

} // namespace acccc

#endif

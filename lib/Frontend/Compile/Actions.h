#ifndef ACCCC_FRONTEND_COMPILE_ACTIONS_H
#define ACCCC_FRONTEND_COMPILE_ACTIONS_H

#include "Frontend/Compile/DeviceOptions.h"

#include <memory>

namespace clang {
class FrontendAction;
class FrontendInputFile;
} // namespace clang

namespace acccc {

/// Runs the translator during Requested's parse. If it finds nothing to do,
/// that parse is the compile. Otherwise Requested's output is thrown away, and
/// the edited text is compiled in its place.
std::unique_ptr<clang::FrontendAction>
withTranslation(std::unique_ptr<clang::FrontendAction> Requested,
                const Options &Opts, const DeviceOptions &Device);

/// Whether the name of Input is one that --emit gives.
bool isEmitted(const clang::FrontendInputFile &Input);
/// Compiles such a file as it stands, with the kernels in the file beside it.
std::unique_ptr<clang::FrontendAction>
withEmittedKernels(std::unique_ptr<clang::FrontendAction> Requested,
                   const Options &Opts, const DeviceOptions &Device);

/// For -E, which by itself leaves the macros in directives unexpanded though
/// their definitions are gone from its output.
std::unique_ptr<clang::FrontendAction>
withExpandedDirectives(std::unique_ptr<clang::FrontendAction> Requested,
                       const Options &Opts);

} // namespace acccc

#endif

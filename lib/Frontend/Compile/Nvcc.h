#ifndef ACCCC_FRONTEND_COMPILE_NVCC_H
#define ACCCC_FRONTEND_COMPILE_NVCC_H

#include "Frontend/Compile/Toolkit.h"

#include "llvm/ADT/ArrayRef.h"

namespace acccc {

/// nvcc runs its steps through a shell, and quotes neither `$` nor a backquote.
/// It also resolves links. Tells whether Path comes through all that intact.
bool suitsNvcc(llvm::StringRef Path);

/// Runs nvcc as runTool() would, and keeps the user's words from its shell.
/// Those are Source, prefix maps, and the values of -D, -U, -I, -isystem and
/// -include, each as a word of its own. Output is a scratch file, or empty.
llvm::Expected<std::string> runNvcc(const Toolkit &Installed,
                                    llvm::ArrayRef<std::string> Flags,
                                    llvm::StringRef Source,
                                    llvm::StringRef Output);

} // namespace acccc

#endif

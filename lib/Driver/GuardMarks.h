#ifndef ACCCC_DRIVER_GUARDMARKS_H
#define ACCCC_DRIVER_GUARDMARKS_H

namespace clang::driver {
class Command;
class Compilation;
} // namespace clang::driver

namespace acccc {

/// Links an empty, page-aligned object between the program's own inputs and the
/// static libraries of the system and of CUDA. A server then protects the pages
/// of the program's variables, and no others.
void addGuardMarks(clang::driver::Command &Link,
                   const clang::driver::Compilation &Jobs);

} // namespace acccc

#endif

#ifndef ACCCC_MUTATOR_COMPILE_H
#define ACCCC_MUTATOR_COMPILE_H

#include "Driver/Driver.h"

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/raw_ostream.h"

#include <sys/mman.h>
#include <unistd.h>

namespace acccc {

/// The names that the seeds use.
constexpr llvm::StringLiteral Declarations = R"(
struct S { int n; float *p, v[8]; struct S *next; };
float a[64], b[64], m[8][8], c[4][4][4], g(float);
int x[64];
void f(int n, int k, float *p, float **q, struct S *r, struct S s, float t, float w[n][k]) {
)";

/// Takes statements through the whole front end, for both targets. Errors are
/// fine; crashes and hangs are not.
inline void compileStatements(llvm::StringRef Body, bool IsCxx,
                              llvm::ArrayRef<const char *> Flags) {
  // These would make Clang read other files, or crash on request.
  for (const llvm::StringRef Word :
       {"include", "import", "embed", "__debug", "dependency"})
    if (Body.contains(Word))
      return;
  const int File = memfd_create("input", 0);
  llvm::raw_fd_ostream Out(File, /*shouldClose=*/true);
  Out << Declarations << Body << "\n}\n";
  Out.flush();
  const std::string Path = "/proc/self/fd/" + std::to_string(File);
  std::vector<const char *> Command = {"acccc",
                                       "-fsyntax-only",
                                       "-ta=sim,multicore",
                                       "-Minfo",
                                       "-march=haswell",
                                       "-Xclang",
                                       "-no-disable-free",
                                       IsCxx ? "-xc++" : "-xc",
                                       Path.c_str()};
  Command.insert(Command.end(), Flags.begin(), Flags.end());
  runDriver(Command);
}

} // namespace acccc

#endif

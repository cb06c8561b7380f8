#include "Driver/MpiHeader.h"

#include "Frontend/Compile/Tools.h"

#include "llvm/Support/FileSystem.h"

namespace acccc {
namespace {

bool hasMpiHeader(llvm::ArrayRef<std::string> Flags) {
  for (std::size_t Index = 0; Index < Flags.size(); ++Index) {
    llvm::StringRef Directory = Flags[Index];
    if (!Directory.consume_front("-I") && !Directory.consume_front("-isystem"))
      continue;
    if (Directory.empty() && Index + 1 < Flags.size())
      Directory = Flags[Index + 1];
    if (llvm::sys::fs::exists(Directory + "/mpi.h"))
      return true;
  }
  return false;
}

} // namespace

void extendMpiHeader(CommandLine &Command) {
  if (hasMpiHeader(Command.Clang))
    Command.Clang.insert(Command.Clang.begin(),
                         "-I" + installationRoot() + "/include/acccc/mpi");
}

} // namespace acccc

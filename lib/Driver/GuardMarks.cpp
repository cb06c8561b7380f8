#include "Driver/GuardMarks.h"

#include "Frontend/Compile/Tools.h"

#include "clang/Driver/Compilation.h"
#include "clang/Driver/ToolChain.h"
#include "clang/Options/Options.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Regex.h"

using namespace clang;

namespace acccc {
namespace {

/// The linker's arguments that come from the user's inputs.
llvm::StringSet<> ownInputs(const driver::Command &Link,
                            const llvm::opt::ArgList &Flags) {
  llvm::opt::ArgStringList Rendered;
  for (const driver::InputInfo &Input : Link.getInputInfos())
    if (Input.isFilename())
      Rendered.push_back(Input.getFilename());
    else if (Input.isInputArg())
      Input.getInputArg().renderAsInput(Flags, Rendered);
  llvm::StringSet<> Own;
  Own.insert_range(Rendered);
  Own.insert(Link.getOutputFilenames().front());
  return Own;
}

/// Even if the user names them, these are not the program's.
bool isWellKnownLibrary(StringRef Argument) {
  static const llvm::Regex Names(
      "(^-l|^-l:lib|/lib)(c|m|stdc\\+\\+|c\\+\\+|gcc|culibos|cudadevrt|"
      "(cu|nv|npp|nccl)[A-Za-z_]*_static)(\\.a)?$");
  return Names.match(Argument);
}

bool isLibrary(StringRef Argument, const llvm::StringSet<> &Own) {
  if (Own.contains(Argument))
    return isWellKnownLibrary(Argument);
  return Argument.starts_with("-l") ||
         (Argument.starts_with("/") &&
          (Argument.ends_with(".o") || Argument.ends_with(".a")));
}

bool canBeServer(const driver::Compilation &Jobs) {
  const llvm::Triple &Target = Jobs.getDefaultToolChain().getTriple();
  return Target.getArch() == llvm::Triple::x86_64 && !Target.isX32() &&
         Target.isOSLinux() &&
         !Jobs.getArgs().hasArg(options::OPT_r, options::OPT_nostdlib,
                                options::OPT_nodefaultlibs, options::OPT_static,
                                options::OPT_static_pie,
                                options::OPT_emit_static_lib);
}

} // namespace

void addGuardMarks(driver::Command &Link, const driver::Compilation &Jobs) {
  const llvm::opt::ArgList &Flags = Jobs.getArgs();
  const char *Mark =
      Flags.MakeArgString(installationRoot() + "/lib/acccc-mark.o");
  if (!canBeServer(Jobs) || !llvm::sys::fs::exists(Mark))
    return;
  const llvm::StringSet<> Own = ownInputs(Link, Flags);
  llvm::opt::ArgStringList Arguments;
  // A mark stands next to a library, never between a flag and its value.
  std::size_t AfterLibrary = 0;
  bool IsInLibraries = false;
  for (const char *Each : Link.getArguments()) {
    if (isLibrary(Each, Own)) {
      if (!std::exchange(IsInLibraries, true))
        Arguments.push_back(Mark);
      AfterLibrary = Arguments.size() + 1;
    } else if (IsInLibraries && Own.contains(Each)) {
      Arguments.insert(Arguments.begin() + AfterLibrary, Mark);
      IsInLibraries = false;
    }
    Arguments.push_back(Each);
  }
  // Linkers put common symbols, and the result of LTO, before or after it all.
  if (IsInLibraries)
    Arguments.push_back(Mark);
  Link.replaceArguments(std::move(Arguments));
}

} // namespace acccc

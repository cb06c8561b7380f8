#include "Frontend/Compile/OwnFault.h"

#include "clang/Frontend/CompilerInstance.h"
#include "llvm/Support/Regex.h"

using namespace clang;

namespace acccc {

void noteOwnFault(CompilerInstance &CI) {
  const auto &Arguments = CI.getFrontendOpts().PluginArgs;
  const auto Command = Arguments.find(UserCommandKey.str());
  const std::string Evidence =
      Command == Arguments.end() || Command->second.front().empty()
          ? "the command and its input files"
          : "the files that this writes: " + Command->second.front() +
                " --emit=acccc-fault";
  DiagnosticsEngine &Diags = CI.getDiagnostics();
  Diags.Report(Diags.getCustomDiagID(
      DiagnosticsEngine::Note,
      "the fault is acccc's own, unless the program declares a name that "
      "starts with 'acccc_'; please report it, with %0"))
      << Evidence;
}

bool blamesCode(StringRef Printed) {
  return llvm::Regex("[0-9]\\)?: error|ptxas[^\n]* error").match(Printed);
}

} // namespace acccc

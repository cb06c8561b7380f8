#ifndef ACCCC_FRONTEND_ACTION_H
#define ACCCC_FRONTEND_ACTION_H

#include "Frontend/Compile/DeviceOptions.h"

#include "clang/Frontend/FrontendAction.h"

namespace acccc {

inline constexpr llvm::StringLiteral PluginName = "acccc";

/// The front end as a Clang plugin, which the driver runs too. It takes the
/// place of the action on the command line, and runs that itself.
class PluginAction : public clang::PluginASTAction {
public:
  ActionType getActionType() override { return ReplaceAction; }
  /// The arguments are the flags of parseOption(), `-gpu=` and `--cuda-path=`.
  bool ParseArgs(const clang::CompilerInstance &CI,
                 const std::vector<std::string> &Arguments) override;
  bool PrepareToExecuteAction(clang::CompilerInstance &CI) override;
  std::unique_ptr<clang::ASTConsumer>
  CreateASTConsumer(clang::CompilerInstance &CI, llvm::StringRef File) override;

private:
  Options Opts;
  DeviceOptions Device;
};

} // namespace acccc

#endif

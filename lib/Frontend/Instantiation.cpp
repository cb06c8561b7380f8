#include "Frontend/Instantiation.h"

#include "acccc/instantiation.h"

#include "clang/AST/Expr.h"
#include "llvm/Support/FormatVariadic.h"

namespace acccc {

std::uint64_t hashOf(const clang::FunctionDecl *Function) {
  const std::string Name = clang::PredefinedExpr::ComputeName(
      clang::PredefinedIdentKind::PrettyFunction, Function);
  return acccc_instantiation::hashOf(Name.c_str(), Name.size() + 1);
}

std::string isInstantiation(std::uint64_t Instantiation) {
  return llvm::formatv("::acccc_instantiation::hashOf("
                       "__PRETTY_FUNCTION__, sizeof __PRETTY_FUNCTION__) == "
                       "{0:x}ULL",
                       Instantiation);
}

std::string selectorOf(std::uint64_t Instantiation) {
  return "if constexpr (" + isInstantiation(Instantiation) + ")";
}

} // namespace acccc

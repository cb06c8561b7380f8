#include "Report/Command.h"

#include "llvm/Support/InitLLVM.h"

int main(int Count, const char **Arguments) {
  const llvm::InitLLVM Initialised(Count, Arguments);
  return acccc::runReport(llvm::ArrayRef(Arguments, Count).drop_front());
}

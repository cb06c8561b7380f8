#include "Driver/Driver.h"

#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/PrettyStackTrace.h"

int main(int Count, const char **Arguments) {
  const llvm::InitLLVM Setup(Count, Arguments);
  // After LLVM's stack dump, the driver says how to report the crash.
  llvm::setBugReportMsg("");
  return acccc::runDriver(llvm::ArrayRef(Arguments, Count),
                          /*Supervised=*/true);
}

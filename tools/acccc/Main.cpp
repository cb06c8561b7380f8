#include "Driver/Driver.h"

#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/PrettyStackTrace.h"

int main(int Count, const char **Arguments) {
  const llvm::InitLLVM Setup(Count, Arguments);
  llvm::setBugReportMsg("acccc has crashed. Please report it, with the source "
                        "file and the command.\n");
  return acccc::runDriver(llvm::ArrayRef(Arguments, Count));
}

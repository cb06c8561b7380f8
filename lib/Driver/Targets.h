#ifndef ACCCC_DRIVER_TARGETS_H
#define ACCCC_DRIVER_TARGETS_H

#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace acccc {

/// What all the -ta and -acc flags of a command line ask for.
struct Targets {
  bool Multicore = false;
  bool Host = false;
  bool Cuda = false;
  bool Sim = false;
  /// `nvidia` was written, and not only `tesla` or `gpu`.
  bool NamesNvidia = false;
  /// A GPU was named as only PGI's compilers for OpenACC name it.
  bool NamesOpenACCDevice = false;
  /// The words of `-ta=tesla:` and `-gpu=`, in order.
  std::vector<std::string> GpuOptions;
  /// Options of those flags that change nothing here.
  std::vector<std::string> Unused;

  /// As the front end reads it, such as `nvidia,multicore`. Empty if none.
  std::string list() const;
};

/// List is what follows `-ta=`, such as `tesla:cc75,managed,multicore`.
llvm::Error parseTargetList(llvm::StringRef List, Targets &Asked);
/// List is what follows `-acc=`, such as `multicore,noautopar`.
llvm::Error parseAccList(llvm::StringRef List, Targets &Asked);
/// True for an option that is also written after `-acc` and a space.
bool isAccStrictness(llvm::StringRef Word);

} // namespace acccc

#endif

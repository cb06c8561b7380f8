#ifndef ACCCC_FRONTEND_COMPILE_TOOLKIT_H
#define ACCCC_FRONTEND_COMPILE_TOOLKIT_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <set>
#include <string>

namespace acccc {

/// An installed CUDA Toolkit.
class Toolkit {
public:
  /// Looks in Given if it is not empty. Otherwise tries CUDA_HOME, CUDA_PATH,
  /// PATH and /usr/local/cuda.
  static llvm::Expected<Toolkit> find(llvm::StringRef Given);

  const std::string &root() const { return Root; }
  std::string nvcc() const { return Root + "/bin/nvcc"; }
  std::string includeDirectory() const { return Root + "/include"; }
  std::string libraryDirectory() const;
  /// The compute capabilities that it has code for, such as 80.
  llvm::Expected<std::set<unsigned>> architectures() const;
  /// Such as `13.0`.
  llvm::Expected<std::string> release() const;

private:
  explicit Toolkit(llvm::StringRef Root) : Root(Root) {}
  std::string Root;
};

} // namespace acccc

#endif

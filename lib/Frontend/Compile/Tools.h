#ifndef ACCCC_FRONTEND_COMPILE_TOOLS_H
#define ACCCC_FRONTEND_COMPILE_TOOLS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

#include <string>

namespace acccc {

/// The directory with bin/, lib/ and include/, found from the running code.
std::string installationRoot();
/// The Clang that acccc was built with.
std::string clangPath();

/// An empty file in a temporary folder of its own, which goes with this object.
class ScratchFile {
public:
  static llvm::Expected<ScratchFile> create(llvm::StringRef Extension);
  ScratchFile(ScratchFile &&Other) noexcept
      : Path(std::exchange(Other.Path, "")) {}
  ScratchFile &operator=(ScratchFile &&) = delete;
  ~ScratchFile();

  const std::string &path() const { return Path; }

private:
  explicit ScratchFile(std::string Path) : Path(std::move(Path)) {}
  std::string Path;
};

llvm::Expected<std::string> readFile(llvm::StringRef Path);
/// Writes all of Text or nothing, and makes the directory if need be.
llvm::Error writeFile(llvm::StringRef Path, llvm::StringRef Text);

/// Runs a program, given by its path and arguments, and gives all that it
/// printed. If it fails, that text is in the error.
llvm::Expected<std::string> runTool(llvm::ArrayRef<std::string> Command);

} // namespace acccc

#endif

#ifndef ACCCC_DRIVER_CLANGFLAGS_H
#define ACCCC_DRIVER_CLANGFLAGS_H

#include "llvm/Option/ArgList.h"

namespace acccc {

/// Words as Clang's driver will read them. It keeps its own copy.
class ClangFlags {
public:
  explicit ClangFlags(llvm::ArrayRef<std::string> Words);

  const llvm::opt::InputArgList &operator*() const { return Parsed; }
  const llvm::opt::InputArgList *operator->() const { return &Parsed; }

  /// The last place for one more flag: before `--`, and before a flag that
  /// would take it for its missing value.
  std::size_t endOfFlags() const;

private:
  std::vector<std::string> Words;
  unsigned MissingIndex = 0;
  unsigned MissingCount = 0;
  llvm::opt::InputArgList Parsed;
};

/// Flags in a form of which Clang does not complain if it has no use for them,
/// as in a command that only links.
std::vector<std::string> quietly(std::vector<std::string> Flags);

} // namespace acccc

#endif

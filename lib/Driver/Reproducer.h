#ifndef ACCCC_DRIVER_REPRODUCER_H
#define ACCCC_DRIVER_REPRODUCER_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <string>
#include <vector>

namespace acccc {

/// Makes from the user's command what shows a fault of acccc's in one file.
class Reproducer {
public:
  /// Command starts with the program, and has its response files expanded.
  /// ForClang is the part of it that Clang's driver gets.
  Reproducer(llvm::ArrayRef<const char *> Command,
             llvm::ArrayRef<std::string> ForClang);

  /// The command for Source alone, quoted for a shell. Empty if Source is not
  /// one of the user's inputs.
  std::string commandFor(llvm::StringRef Source) const;

  /// Saves Source with its headers, and a script that compiles it.
  void reportCrash(llvm::StringRef Source) const;

private:
  using Words = std::vector<std::string>;

  /// Gives the paths of the two files, or none.
  Words save(llvm::StringRef Source) const;

  /// Without inputs, outputs and the flags that choose between them.
  Words Flags;
  /// The same without `-include`, whose files a saved source holds.
  Words FlagsForSaved;
  Words Inputs;
  /// Empty under `-fno-crash-diagnostics`.
  std::string Folder;
};

} // namespace acccc

#endif

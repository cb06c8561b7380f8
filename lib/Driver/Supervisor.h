#ifndef ACCCC_DRIVER_SUPERVISOR_H
#define ACCCC_DRIVER_SUPERVISOR_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/FileSystem.h"

#include <array>
#include <climits>

namespace acccc {

/// What the working process is doing, in memory that outlives it.
class JobProgress {
public:
  void startCompile(llvm::StringRef From, llvm::StringRef To);
  /// Clang writes to a draft beside the output, and leaves that on a full disk.
  void endCompile(bool Failed);
  /// Empty if nothing is being compiled.
  llvm::StringRef source() const { return Source.data(); }

  /// A tool will write Path in place, so it may be left half written.
  void expectOutput(llvm::StringRef Path);
  /// Removes that file, unless it is still the one from before.
  void removeOutput() const;

private:
  std::array<char, PATH_MAX> Source{};
  std::array<char, PATH_MAX> Object{};
  std::array<char, PATH_MAX> Output{};
  llvm::sys::fs::file_status Earlier;
};

/// Runs Work in a child process with a TMPDIR of its own, and gives its status.
/// However that process ends, the folder goes, and after a failure so does a
/// half-written output. If a signal ends it, its tools are stopped, and the
/// signal then ends this process too. OnCrash is first told the source file.
int supervise(llvm::StringRef Name, bool MayRunNvcc,
              llvm::function_ref<int(JobProgress &)> Work,
              llvm::function_ref<void(llvm::StringRef)> OnCrash);

} // namespace acccc

#endif

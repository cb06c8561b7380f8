#include "Feedback/Output.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

namespace acccc {
namespace {

std::error_code put(raw_fd_ostream &Out, StringRef Text) {
  Out << Text;
  Out.flush();
  const std::error_code Failure = Out.error();
  Out.clear_error();
  return Failure;
}

std::error_code writeInPlace(StringRef Path, StringRef Text) {
  std::error_code Failure;
  raw_fd_ostream Out(Path, Failure);
  return Failure ? Failure : put(Out, Text);
}

std::error_code replace(StringRef Path, StringRef Text) {
  // TempFile would take each `%` of the folder's name for a random digit.
  std::string Draft = (Path + ".XXXXXX").str();
  const int Descriptor = mkstemp(Draft.data());
  if (Descriptor < 0)
    return errnoAsErrorCode();
  sys::RemoveFileOnSignal(Draft);
  raw_fd_ostream Out(Descriptor, /*shouldClose=*/true);
  std::error_code Failure = put(Out, Text);
  if (!Failure)
    Failure = sys::fs::setPermissions(
        Descriptor, sys::fs::perms((sys::fs::all_read | sys::fs::all_write) &
                                   ~sys::fs::getUmask()));
  if (!Failure)
    Failure = sys::fs::rename(Draft, Path);
  if (Failure)
    std::remove(Draft.c_str());
  sys::DontRemoveFileOnSignal(Draft);
  return Failure;
}

} // namespace

Error writeWhole(StringRef Path, StringRef Text) {
  const bool IsSpecial =
      Path == "-" || sys::fs::is_symlink_file(Path) ||
      (sys::fs::exists(Path) && !sys::fs::is_regular_file(Path));
  if (const std::error_code Failure =
          IsSpecial ? writeInPlace(Path, Text) : replace(Path, Text))
    return createStringError("cannot write '" + Path +
                             "': " + Failure.message());
  return Error::success();
}

} // namespace acccc

#include "Frontend/Compile/Tools.h"

#include "Feedback/Output.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Signals.h"

#include <dlfcn.h>
#include <link.h>

using namespace llvm;

namespace acccc {

std::string installationRoot() {
  void *Self = reinterpret_cast<void *>(&installationRoot);
  Dl_info Info;
  link_map *Object = nullptr;
  dladdr1(Self, &Info, reinterpret_cast<void **>(&Object), RTLD_DL_LINKMAP);
  // The loader has a name for the plugin, but none for the main program.
  SmallString<256> Path;
  if (!*Object->l_name || sys::fs::real_path(Object->l_name, Path))
    Path = sys::fs::getMainExecutable(Info.dli_fname, Self);
  return sys::path::parent_path(sys::path::parent_path(Path)).str();
}

std::string clangPath() { return ACCCC_LLVM_PREFIX "/bin/clang"; }

Expected<ScratchFile> ScratchFile::create(StringRef Extension) {
  SmallString<128> Root;
  sys::path::system_temp_directory(/*erasedOnReboot=*/true, Root);
  std::string Folder = (Root + "/acccc-XXXXXX").str();
  if (!mkdtemp(Folder.data()))
    return createStringError("cannot make a temporary file in '" + Root +
                             "': " + errnoAsErrorCode().message());
  // Tools copy a file's name into their output, so only the folder's is random.
  ScratchFile File(Folder + "/acccc." + Extension.str());
  sys::RemoveFileOnSignal(File.Path);
  if (Error Failure = writeWhole(File.Path, ""))
    return Failure;
  return File;
}

ScratchFile::~ScratchFile() {
  if (!Path.empty() &&
      !sys::fs::remove_directories(sys::path::parent_path(Path)))
    sys::DontRemoveFileOnSignal(Path);
}

Expected<std::string> readFile(StringRef Path) {
  const auto Buffer = MemoryBuffer::getFile(Path);
  if (!Buffer)
    return createStringError("cannot read '" + Path +
                             "': " + Buffer.getError().message());
  return (*Buffer)->getBuffer().str();
}

Error writeFile(StringRef Path, StringRef Text) {
  if (sys::path::has_parent_path(Path))
    if (const std::error_code Failure =
            sys::fs::create_directories(sys::path::parent_path(Path)))
      return createStringError("cannot write '" + Path +
                               "': " + Failure.message());
  return writeWhole(Path, Text);
}

Expected<std::string> runTool(ArrayRef<std::string> Command) {
  Expected<ScratchFile> Log = ScratchFile::create("log");
  if (!Log)
    return Log.takeError();
  const SmallVector<StringRef> Words(Command.begin(), Command.end());
  std::string Reason;
  const int Status = sys::ExecuteAndWait(
      Words.front(), Words, /*Env=*/std::nullopt,
      {StringRef(), StringRef(Log->path()), StringRef(Log->path())},
      /*SecondsToWait=*/0, /*MemoryLimit=*/0, &Reason);
  Expected<std::string> Printed = readFile(Log->path());
  if (!Printed || Status == 0)
    return Printed;
  if (Reason.empty() && Printed->empty())
    Reason = "exit status " + std::to_string(Status);
  return createStringError(sys::path::filename(Words.front()) + " failed:\n" +
                           StringRef(*Printed + Reason).rtrim());
}

} // namespace acccc

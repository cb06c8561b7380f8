#include "Report/Inputs.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

using namespace llvm;

namespace acccc {
namespace {

template <typename T>
Expected<T> readWith(StringRef Path,
                     function_ref<Expected<T>(MemoryBufferRef)> Parse) {
  const auto Fail = [&](const Twine &Why) {
    return createStringError("cannot read '" + Path + "': " + Why);
  };
  // A device such as /dev/zero may never end.
  if (sys::fs::get_file_type(Path) == sys::fs::file_type::character_file)
    return Fail("it is a device");
  const auto Bytes = MemoryBuffer::getFile(Path);
  if (!Bytes)
    return Fail(Bytes.getError().message());
  Expected<T> Result = Parse(**Bytes);
  if (!Result)
    return Fail(toString(Result.takeError()));
  return Result;
}

std::string realPathOf(StringRef Path) {
  SmallString<256> Real;
  return sys::fs::real_path(Path, Real) ? Path.str() : Real.str().str();
}

/// Looks where the loader would, but for the system's folders.
std::string findLibrary(StringRef Name, const Binary &User) {
  if (Name.contains('/'))
    return Name.str();
  const std::string Folders =
      sys::Process::GetEnv("LD_LIBRARY_PATH").value_or("") + ":" + User.RunPath;
  for (StringRef Folder : split(Folders, ':')) {
    std::string Path = (Folder + "/" + Name).str();
    if (Folder.consume_front("$ORIGIN") || Folder.consume_front("${ORIGIN}"))
      Path =
          (sys::path::parent_path(realPathOf(User.Path)) + Folder + "/" + Name)
              .str();
    if (sys::fs::is_regular_file(Path))
      return Path;
  }
  return {};
}

void addLibraries(ReportInputs &In) {
  StringSet<> Seen = {realPathOf(In.Binaries.front().Path)};
  const auto Add = [&](StringRef Path) {
    if (!sys::fs::is_regular_file(Path) ||
        !Seen.insert(realPathOf(Path)).second)
      return;
    Expected<Binary> Library = readWith<Binary>(Path, parseBinary);
    if (Library)
      In.Binaries.push_back(std::move(*Library));
    else
      In.Notices.push_back(toString(Library.takeError()));
  };
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows meanwhile.
  for (size_t At = 0; At < In.Binaries.size(); ++At)
    for (const std::string &Name : std::vector(In.Binaries[At].Needed))
      Add(findLibrary(Name, In.Binaries[At]));
  // Only the run knows what dlopen brought in.
  if (In.Profile && !In.Profile->Modules.empty())
    for (const ModuleRecord &Module : drop_begin(In.Profile->Modules))
      if (none_of(In.Binaries, [&](const Binary &Each) {
            return sys::path::filename(Each.Path) ==
                   sys::path::filename(Module.Path);
          }))
        Add(Module.Path);
  In.Binaries.erase(
      std::remove_if(In.Binaries.begin() + 1, In.Binaries.end(),
                     [](const Binary &Each) { return Each.Units.empty(); }),
      In.Binaries.end());
}

} // namespace

Expected<ReportInputs> readInputs(StringRef Program, StringRef Profile) {
  ReportInputs In;
  if (Error Failure = readWith<Binary>(Program, parseBinary)
                          .moveInto(In.Binaries.emplace_back()))
    return Failure;
  if (!Profile.empty())
    if (Error Failure =
            readWith<ProfileRecord>(Profile, [](MemoryBufferRef Bytes) {
              return parseProfile(Bytes.getBuffer());
            }).moveInto(In.Profile))
      return Failure;
  addLibraries(In);
  return In;
}

} // namespace acccc

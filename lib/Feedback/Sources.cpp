#include "Feedback/Sources.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

#include <set>

using namespace llvm;

namespace acccc {

std::optional<std::string> readSource(StringRef Path) {
  if (!sys::fs::is_regular_file(Path))
    return std::nullopt;
  const auto Buffer = MemoryBuffer::getFile(Path);
  if (!Buffer)
    return std::nullopt;
  return (*Buffer)->getBuffer().str();
}

std::string hashOfSource(StringRef Bytes) {
  constexpr unsigned Digits = 16;
  return utohexstr(xxh3_64bits(Bytes), /*LowerCase=*/true, Digits);
}

std::vector<SourceRecord>
sourcesOf(const UnitRecord &Unit,
          ArrayRef<std::pair<std::string, std::string>> Prefixes) {
  std::set<std::string> Names = {Unit.File};
  for (const RemarkRecord &R : Unit.All)
    Names.insert(R.Where.File);
  Names.erase("");
  std::vector<SourceRecord> Sources;
  for (const std::string &Name : Names) {
    SmallString<256> Path;
    // A name may have its new prefix already.
    SmallString<256> OnDisk(Name);
    for (const auto &[From, To] : reverse(Prefixes))
      if (SmallString<256> Old(Name);
          !sys::fs::exists(OnDisk) &&
          sys::path::replace_path_prefix(Old, To, From) && sys::fs::exists(Old))
        OnDisk = Old;
    if (sys::fs::real_path(OnDisk, Path))
      Path = Name;
    for (const auto &[From, To] : reverse(Prefixes))
      if (sys::path::replace_path_prefix(Path, From, To))
        break;
    const std::optional<std::string> Bytes = readSource(OnDisk);
    Sources.push_back(
        {Name, Path.str().str(), Bytes ? hashOfSource(*Bytes) : ""});
  }
  return Sources;
}

} // namespace acccc

#include "Driver/Targets.h"

#include "Frontend/Options.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace acccc {
namespace {

constexpr std::array<StringRef, 6> TargetNames = {"multicore", "host", "nvidia",
                                                  "tesla",     "gpu",  "sim"};
constexpr std::array<StringRef, 7> AccOptions = {
    "autopar", "noautopar", "routineseq", "noroutineseq",
    "sync",    "wait",      "nowait"};

bool addTarget(StringRef Name, Targets &Asked) {
  if (!is_contained(TargetNames, Name))
    return false;
  if (Name == "multicore")
    Asked.Multicore = true;
  else if (Name == "host")
    Asked.Host = true;
  else if (Asked.Device.empty())
    Asked.Device = Name;
  return true;
}

} // namespace

Error parseTargetList(StringRef List, Targets &Asked) {
  bool InDeviceOptions = false;
  for (const StringRef Item : split(List, ',')) {
    const auto [Name, Option] = Item.split(':');
    // After a GPU, a word that names no target is one of the GPU's options.
    if (addTarget(Name, Asked))
      InDeviceOptions = Name != "multicore" && Name != "host";
    else if (!InDeviceOptions)
      return unknownValue("-ta", Name, TargetNames);
    if (!InDeviceOptions && !Option.empty())
      Asked.Unused.push_back("-ta=" + Item.str());
  }
  return Error::success();
}

Error parseAccList(StringRef List, Targets &Asked) {
  for (const StringRef Item : split(List, ',')) {
    if (is_contained(AccOptions, Item) || isAccStrictness(Item))
      Asked.Unused.push_back("-acc=" + Item.str());
    else if (!addTarget(Item, Asked))
      return unknownValue("-acc", Item, TargetNames);
  }
  return Error::success();
}

bool isAccStrictness(StringRef Word) {
  return Word == "legacy" || Word == "strict" || Word == "verystrict";
}

} // namespace acccc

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
  else if (Name == "sim")
    Asked.Sim = true;
  else
    Asked.Cuda = true;
  return true;
}

} // namespace

std::string Targets::list() const {
  const std::pair<bool, StringRef> All[] = {
      {Cuda, "nvidia"}, {Sim, "sim"}, {Multicore, "multicore"}, {Host, "host"}};
  SmallVector<StringRef> Names;
  for (const auto &[IsAsked, Name] : All)
    if (IsAsked)
      Names.push_back(Name);
  return join(Names, ",");
}

Error parseTargetList(StringRef List, Targets &Asked) {
  bool InDeviceOptions = false;
  for (const StringRef Item : split(List, ',')) {
    const auto [Name, Option] = Item.split(':');
    // After a GPU, a word that names no target is one of the GPU's options.
    if (!addTarget(Name, Asked)) {
      if (!InDeviceOptions)
        return unknownValue("-ta", Name, TargetNames);
      Asked.GpuOptions.push_back(Item.str());
      continue;
    }
    InDeviceOptions = Name != "multicore" && Name != "host";
    if (Option.empty())
      continue;
    if (InDeviceOptions)
      Asked.GpuOptions.push_back(Option.str());
    else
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

#include "Driver/Targets.h"

#include "Frontend/Options.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace acccc {
namespace {

constexpr std::array<StringRef, 6> TargetNames = {"multicore", "host", "nvidia",
                                                  "tesla",     "gpu",  "sim"};
/// Each may follow a `no`.
constexpr std::array<StringRef, 8> AccOptions = {
    "autopar",    "defnone", "defpresent", "required",
    "routineseq", "stdpar",  "sync",       "wait"};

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
  Asked.NamesNvidia |= Name == "nvidia";
  Asked.NamesOpenACCDevice |= Name == "tesla" || Name == "gpu";
  return true;
}

bool isHost(StringRef Name) { return Name == "multicore" || Name == "host"; }

/// Other targets have names too short to tell a slip from an option.
bool isMisspeltTarget(StringRef Word) {
  return Word.edit_distance("multicore") <= 2;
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
  // A word that names no target is an option of the last GPU, if there is one.
  StringRef Owner;
  for (const StringRef Item : split(List, ',')) {
    const auto [Name, Rest] = Item.split(':');
    const bool IsTarget = Name == "radeon" || addTarget(Name, Asked);
    if (!IsTarget && (Owner.empty() || isMisspeltTarget(Name)))
      return unknownValue("-ta", Name, TargetNames);
    if (IsTarget && (Owner.empty() || !isHost(Name)))
      Owner = Name;
    const StringRef Option = IsTarget ? Rest : Item;
    if (Name == "radeon") {
      Asked.NamesOpenACCDevice = true;
      Asked.Unused.emplace_back("-ta=radeon");
    }
    if (Option.empty() || Owner == "radeon")
      continue;
    if (isHost(Owner) || isHost(Name))
      Asked.Unused.push_back("-ta=" + Item.str());
    else
      Asked.GpuOptions.push_back(Option.str());
  }
  return Error::success();
}

Error parseAccList(StringRef List, Targets &Asked) {
  for (const StringRef Item : split(List, ',')) {
    if (is_contained(AccOptions, Item.substr(Item.starts_with("no") ? 2 : 0)) ||
        isAccStrictness(Item))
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

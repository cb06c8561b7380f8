#include "Frontend/Options.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace acccc {
namespace {

constexpr unsigned MaxMisspelling = 2;

struct FeedbackKind {
  StringRef Name;
  std::set<RemarkGroup> Groups;
};

/// A kind with no group names a format, or is PGI's, for work that acccc does
/// not report.
std::vector<FeedbackKind> feedbackKinds() {
  using enum RemarkGroup;
  const std::set All = {Verdict, Refusal,   Threads, Vector,
                        Loop,    Directive, Task};
  return {{"all", All},
          {"accel", All},
          {"acc", All},
          {"par", {Verdict, Refusal, Threads}},
          {"concur", {Verdict, Refusal, Threads}},
          {"mp", {Threads}},
          {"vect", {Vector}},
          {"loop", {Loop, Vector}},
          {"opt", {Loop, Vector}},
          {"task", {Task}},
          {"intensity", {Intensity}},
          {"ccff", {}},
          {"json", {}},
          {"autoinline", {}},
          {"ftn", {}},
          {"inline", {}},
          {"ipa", {}},
          {"lre", {}},
          {"pfo", {}},
          {"stdpar", {}},
          {"time", {}},
          {"unified", {}}};
}

Expected<std::set<RemarkGroup>> parseKinds(StringRef Flag, StringRef List) {
  const std::vector<FeedbackKind> Kinds = feedbackKinds();
  const auto Names = map_to_vector(Kinds, [](auto &Kind) { return Kind.Name; });
  std::set<RemarkGroup> Groups;
  for (const StringRef Name : split(List, ',')) {
    const auto *Found = find(Names, Name);
    if (Found == Names.end())
      return unknownValue(Flag, Name, Names);
    const FeedbackKind &Kind = Kinds[Found - Names.begin()];
    Groups.insert(Kind.Groups.begin(), Kind.Groups.end());
  }
  return Groups;
}

Expected<bool> parseFeedback(StringRef Flag, Options &Opts) {
  const auto [Name, List] = Flag.split('=');
  auto Groups = parseKinds(Name, Flag == Name ? "all" : List);
  if (!Groups)
    return Groups.takeError();
  Opts.PrintsJson |= is_contained(split(List, ','), "json");
  Opts.StoresFeedback |= is_contained(split(List, ','), "ccff");
  if (Name == "-Mneginfo")
    Opts.Feedback.insert(RemarkGroup::Refusal);
  else
    Opts.Feedback.merge(*Groups);
  Opts.Planning.Explains =
      Opts.wants(RemarkGroup::Refusal) || Opts.wants(RemarkGroup::Threads);
  Opts.Planning.CountsIntensity = Opts.wants(RemarkGroup::Intensity);
  return true;
}

Expected<bool> parseTargets(StringRef List, Options &Opts) {
  constexpr StringRef Known[] = {"multicore", "host", "nvidia", "sim"};
  const SmallVector<StringRef> Names(split(List, ','));
  for (const StringRef Name : Names)
    if (!is_contained(Known, Name))
      return unknownValue("-ta", Name, Known);
  Opts.Cuda = is_contained(Names, "nvidia");
  Opts.Sim = is_contained(Names, "sim");
  Opts.Planning.Transform = is_contained(Names, "multicore");
  Opts.HasHostCode = Opts.Planning.Transform || is_contained(Names, "host");
  return true;
}

constexpr std::pair<StringRef, Transformation> Transformations[] = {
    {"interchange", Transformation::Interchange},
    {"expansion", Transformation::Expansion},
    {"splitting", Transformation::Splitting},
    {"fusion", Transformation::Fusion},
    {"shrinking", Transformation::Shrinking},
    {"tiling", Transformation::Tiling},
    {"time-tiling", Transformation::TimeTiling},
    {"wavefronts", Transformation::Wavefronts},
    {"register-tiling", Transformation::RegisterTiling},
    {"outer-vectors", Transformation::OuterVectors},
    {"streaming", Transformation::Streaming},
    {"prefetching", Transformation::Prefetching}};

Expected<bool> parseDisabled(StringRef List, PlanOptions &Planning) {
  SmallVector<StringRef> Known(make_first_range(Transformations));
  Known.push_back("all");
  if (List.empty())
    return unknownValue("--disable", List, Known);
  for (const StringRef Word : split(List, ',')) {
    if (!is_contained(Known, Word))
      return unknownValue("--disable", Word, Known);
    for (const auto &[Name, T] : Transformations)
      if (Word == Name || Word == "all")
        Planning.Disabled.insert(T);
  }
  return true;
}

/// PGI's switch for a transformation. The last one given wins.
struct Switch {
  StringRef On, Off;
  Transformation T;
};

constexpr Switch Switches[] = {
    {"-Mvect=tile", "-Mvect=notile", Transformation::Tiling},
    {"-Mvect=tile", "-Mvect=notile", Transformation::TimeTiling},
    {"-Mvect=fuse", "-Mvect=nofuse", Transformation::Fusion},
    {"-Mvect=simd", "-Mvect=nosimd", Transformation::OuterVectors},
    {"-Mvect=sse", "-Mvect=nosse", Transformation::OuterVectors},
    {"-Mvect=prefetch", "-Mvect=noprefetch", Transformation::Prefetching},
    {"-Mprefetch", "-Mnoprefetch", Transformation::Prefetching},
    {"-Mmovnt", "-Mnomovnt", Transformation::Streaming},
    {"-Mnontemporal", "-Mnonontemporal", Transformation::Streaming}};

bool applySwitch(StringRef Flag, PlanOptions &Planning) {
  bool IsKnown = false;
  for (const Switch &S : Switches) {
    if (Flag == S.On)
      Planning.Disabled.erase(S.T);
    if (Flag == S.Off)
      Planning.Disabled.insert(S.T);
    IsKnown |= Flag == S.On || Flag == S.Off;
  }
  return IsKnown;
}

/// Gives false if Flag is none of PGI's switches.
Expected<bool> parseSwitches(StringRef Flag, PlanOptions &Planning) {
  if (!Flag.consume_front("-Mvect="))
    return applySwitch(Flag, Planning);
  // Its other options ask for what is done anyway.
  const SmallVector<StringRef> Known(
      split("altcode assoc cachesize fuse gather idiom levels partial prefetch "
            "recog short simd simdresidual sizelimit smallvect sse tile "
            "transform uniform",
            ' '));
  for (const StringRef Word : split(Flag, ',')) {
    const StringRef Name = Word.split(':').first;
    if (!is_contained(Known, Name.substr(Name.starts_with("no") ? 2 : 0)))
      return unknownValue("-Mvect", Name, Known);
    applySwitch("-Mvect=" + Name.str(), Planning);
    Planning.StrictFloatingPoint |= Name == "noassoc";
  }
  return true;
}

Expected<bool> parseDistances(StringRef Name, StringRef List,
                              PrefetchOptions &Prefetch) {
  constexpr unsigned MostDistance = 1 << 20;
  const auto [Far, Near] = List.split(',');
  Prefetch.HasDistances = true;
  if (Far.getAsInteger(10, Prefetch.Far) ||
      (Far != List && Near.getAsInteger(10, Prefetch.Near)) ||
      std::max(Prefetch.Far, Prefetch.Near) > MostDistance)
    return createStringError("'" + Name +
                             "=' needs one or two numbers from 0 to " +
                             Twine(MostDistance) + ", as in '64,8'");
  if (Far == List)
    Prefetch.Near = std::min(Prefetch.Far, PrefetchOptions().Near);
  if (Prefetch.Far != 0 && Prefetch.Near > Prefetch.Far)
    return createStringError("in '" + Name + "=" + List +
                             "', the second distance exceeds the first");
  return true;
}

/// Intel's flags. Gives false if Flag is none of them.
Expected<bool> parsePrefetching(StringRef Flag, Options &Opts) {
  constexpr unsigned MostLevel = 4;
  const auto [Name, Value] = Flag.split('=');
  if (Name == "-opt-prefetch-distance" || Name == "-qopt-prefetch-distance")
    return parseDistances(Name, Value, Opts.Prefetch);
  const bool IsOff = Flag == "-no-opt-prefetch" || Flag == "-qno-opt-prefetch";
  if (!IsOff && Name != "-opt-prefetch" && Name != "-qopt-prefetch")
    return false;
  unsigned Level = IsOff ? 0 : 2;
  if (Flag != Name && (Value.getAsInteger(10, Level) || Level > MostLevel))
    return createStringError("'" + Name + "=' needs a level from 0 to 4");
  Opts.Prefetch.Level = Level;
  return applySwitch(Level == 0 ? "-Mnoprefetch" : "-Mprefetch", Opts.Planning);
}

} // namespace

std::vector<StringRef> predefinedMacros(const Options &Opts, bool HasOpenMP) {
  // The dates of the PGI Accelerator model 1.3 and of OpenACC 3.3.
  std::vector<StringRef> Macros = {"_ACCEL=201011"};
  if (Opts.SectionsHaveLengths)
    Macros.emplace_back("_OPENACC=202211");
  if (Opts.OmpSs)
    Macros.emplace_back("_OMPSS=1");
  // A program that offers several models gets the one that a flag asks for.
  if (Opts.OmpSs2 || (!Opts.OmpSs && !HasOpenMP))
    Macros.emplace_back("_OMPSS_2=1");
  if (!Opts.runsTasks())
    Macros.emplace_back("ACCCC_NO_POOL");
  return Macros;
}

Expected<bool> parseOption(StringRef Flag, Options &Opts) {
  const auto [Name, Value] = Flag.split('=');
  if (Name == "-Minfo" || Name == "-Mneginfo")
    return parseFeedback(Flag, Opts);
  if (Name.contains("opt-prefetch"))
    return parsePrefetching(Flag, Opts);
  if (Name == "-ta")
    return parseTargets(Value, Opts);
  if (Name == "--disable")
    return parseDisabled(Value, Opts.Planning);
  if (Name == "--tile-size") {
    if (Value.getAsInteger(10, Opts.Planning.MostTileSide) ||
        Opts.Planning.MostTileSide < 1)
      return createStringError("'--tile-size=' needs a positive number");
  } else if (Name == "--solver-budget") {
    if (Value.getAsInteger(10, Opts.Planning.SolverBudget) ||
        Opts.Planning.SolverBudget == 0)
      return createStringError("'--solver-budget=' needs a positive number");
  } else if (Name == "--emit") {
    if (Value.empty())
      return createStringError("'--emit=' needs a directory");
    Opts.EmitDirectory = Value;
  } else if (Name == "--link-models") {
    Opts.LinkedModels = Value;
  } else if (Name == "-Mconcur" || Flag == "-Mnoconcur") {
    Opts.AutoRegions = Name == "-Mconcur";
    Opts.Planning.StrictFloatingPoint |=
        is_contained(split(Value, ','), "noassoc");
  } else if (Flag == "-Msafeptr" || Flag == "-Msafeptr=all") {
    Opts.Planning.PointersAreDistinct = true;
  } else if (Flag == "-Kieee" || Flag == "-Knoieee") {
    Opts.Planning.StrictFloatingPoint = Flag == "-Kieee";
  } else if (Flag == "-acc") {
    Opts.SectionsHaveLengths = true;
  } else if (Flag == "-fcilkplus" || Flag == "-fno-cilkplus") {
    Opts.ArrayNotation = Flag == "-fcilkplus";
  } else if (Flag == "--ompss") {
    Opts.OmpSs = true;
  } else if (Flag == "--ompss-2" || Name == "-fompss-2") {
    Opts.OmpSs2 = true;
  } else if (Flag == "--autocompare") {
    Opts.Planning.Compares = true;
  } else if (Flag == "--ignore-cost") {
    Opts.Planning.IgnoreCost = true;
  } else if (Flag == "--print-plan") {
    Opts.PrintPlan = true;
  } else {
    return parseSwitches(Flag, Opts.Planning);
  }
  return true;
}

Error unknownValue(StringRef Flag, StringRef Word, ArrayRef<StringRef> Known) {
  const StringRef Nearest = *min_element(Known, [&](StringRef A, StringRef B) {
    return Word.edit_distance(A) < Word.edit_distance(B);
  });
  const std::string Advice =
      !Word.empty() && Word.edit_distance(Nearest) <= MaxMisspelling
          ? "did you mean '" + Nearest.str() + "'?"
          : "expected one of: " + join(Known, ", ");
  return createStringError("invalid value '" + Word + "' in '" + Flag + "='; " +
                           Advice);
}

} // namespace acccc

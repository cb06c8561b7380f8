#include "Frontend/Compile/DeviceOptions.h"

#include "Frontend/Compile/Toolkit.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace acccc {
namespace {

constexpr unsigned AmpereArchitecture = 80;
constexpr unsigned HopperArchitecture = 90;

enum class Scope : std::uint8_t {
  AnyDevice,
  Cuda,
  /// It changes results, which -Kieee forbids.
  InexactCuda,
};

struct Switch {
  StringLiteral Word;
  bool DeviceOptions::*Member;
  bool Value;
  Scope Where;
};

constexpr Switch Switches[] = {
    {"fma", &DeviceOptions::Fuses, true, Scope::AnyDevice},
    {"nofma", &DeviceOptions::Fuses, false, Scope::AnyDevice},
    {"flushz", &DeviceOptions::FlushesToZero, true, Scope::InexactCuda},
    {"noflushz", &DeviceOptions::FlushesToZero, false, Scope::AnyDevice},
    {"fastmath", &DeviceOptions::FastMath, true, Scope::InexactCuda},
    {"lineinfo", &DeviceOptions::LineInfo, true, Scope::AnyDevice},
    {"nolineinfo", &DeviceOptions::LineInfo, false, Scope::Cuda},
    {"debug", &DeviceOptions::Debug, true, Scope::Cuda},
    {"nodebug", &DeviceOptions::Debug, false, Scope::AnyDevice},
    {"keep", &DeviceOptions::KeepsFiles, true, Scope::AnyDevice},
    {"ptxinfo", &DeviceOptions::PrintsResources, true, Scope::Cuda},
    {"time", &DeviceOptions::Times, true, Scope::AnyDevice},
};

constexpr std::pair<StringRef, Options::Sharing> MemoryModes[] = {
    {"managed", Options::Sharing::Heap},
    {"unified", Options::Sharing::Everything},
    {"separate", Options::Sharing::Nothing},
    {"nomanaged", Options::Sharing::Nothing}};

/// Options of PGI's and NVIDIA's compilers that have no counterpart here.
constexpr StringRef Foreign[] = {
    "analysis",  "ccnative",  "deepcopy",   "fermi",
    "keepbin",   "keepgpu",   "keepptx",    "kepler",
    "llvm",      "loadcache", "lto",        "maxwell",
    "mem",       "mul24",     "noL1",       "nollvm",
    "nolto",     "nordc",     "nounroll",   "nowait",
    "pascal",    "pin",       "pinned",     "rdc",
    "redundant", "safecache", "unroll",     "volta",
    "wait",      "zeroinit",  "beta",       "implicitsections",
    "L1",        "required",  "stacklimit", "tesla",
    "tripcount"};

std::string unused(StringRef Word, const Twine &Reason = "") {
  return ("GPU option '" + Word + "' has no effect" + Reason).str();
}

std::string needsCuda(StringRef Word) {
  return unused(Word, " without '-ta=nvidia'");
}

std::string applySwitch(const Switch &Row, const Options &Opts,
                        DeviceOptions &Device) {
  if (Row.Where != Scope::AnyDevice && !Opts.Cuda)
    return needsCuda(Row.Word);
  if (Row.Where == Scope::InexactCuda && Opts.Planning.StrictFloatingPoint)
    return unused(Row.Word, " under '-Kieee'");
  Device.*Row.Member = Row.Value;
  return "";
}

Expected<std::string> addArchitecture(StringRef Word, const Toolkit &Installed,
                                      DeviceOptions &Device) {
  Expected<std::set<unsigned>> Supported = Installed.architectures();
  if (!Supported)
    return Supported.takeError();
  unsigned Number = 0;
  if (Word == "ccall")
    Device.Architectures.merge(*Supported);
  else if (to_integer(Word.substr(2), Number, 10) &&
           Supported->contains(Number))
    Device.Architectures.insert(Number);
  else
    return unused(Word, ", since this CUDA Toolkit has no code for it; the "
                        "default is cc80,cc90");
  return "";
}

Expected<std::string> checkRelease(StringRef Word, const Toolkit &Installed) {
  Expected<std::string> Release = Installed.release();
  if (!Release)
    return Release;
  if (StringRef("cuda" + *Release + ".").starts_with(Word.str() + "."))
    return "";
  return unused(Word, "; using CUDA " + *Release +
                          ", unless '--cuda-path=' names another");
}

bool isNumbered(StringRef Word, StringRef Prefix) {
  return Word.consume_front(Prefix) && !Word.empty() && isDigit(Word.front());
}

Expected<std::string> applyToolkitOption(StringRef Word,
                                         DeviceOptions &Device) {
  // The want of a Toolkit is reported where one is needed.
  const auto Installed = expectedToOptional(Toolkit::find(Device.CudaPath));
  if (!Installed)
    return "";
  return Word.starts_with("cuda") ? checkRelease(Word, *Installed)
                                  : addArchitecture(Word, *Installed, Device);
}

/// A program may count on managed memory. It is right without any other option.
Expected<std::string> unknownOption(StringRef Word) {
  std::vector<StringRef> Known = {"ccNN", "ccall", "cudaX.Y", "maxregcount:N",
                                  "managed"};
  for (const Switch &Row : Switches)
    Known.push_back(Row.Word);
  Error Unknown = unknownValue("-gpu", Word, Known);
  if (Word.edit_distance("managed") <= 2)
    return Unknown;
  return "ignoring " + toString(std::move(Unknown));
}

} // namespace

Expected<std::string> applyGpuOption(StringRef Word, Options &Opts,
                                     DeviceOptions &Device) {
  if (Word == "autocompare") {
    Opts.Planning.Compares = true;
    return "";
  }
  if (!Opts.offloads())
    return unused(Word, " without '-ta=nvidia' or '-ta=sim'");
  for (const Switch &Row : Switches)
    if (Row.Word == Word)
      return applySwitch(Row, Opts, Device);
  if (isNumbered(Word, ""))
    return applyGpuOption("cuda" + Word.str(), Opts, Device);
  if (isNumbered(Word, "sm_"))
    return applyGpuOption("cc" + Word.substr(3).str(), Opts, Device);
  const auto [Name, Value] = Word.split(':');
  if (Name == "maxregcount") {
    if (!to_integer(Value, Device.MaxRegisters, 10) || !Device.MaxRegisters)
      return createStringError("'maxregcount:' needs a positive number");
    return Opts.Cuda ? "" : needsCuda(Word);
  }
  if (Word == "ccall" || isNumbered(Word, "cc") || isNumbered(Word, "cuda"))
    return Opts.Cuda ? applyToolkitOption(Word, Device) : needsCuda(Word);
  for (const auto &[Mode, Extent] : MemoryModes)
    if (Mode == (Name == "mem" ? Value.split(':').first : Name)) {
      Opts.Shared = Extent;
      return "";
    }
  if (is_contained(Foreign, Name.rtrim('+')))
    return unused(Word);
  return unknownOption(Word);
}

std::set<unsigned> architecturesOf(const DeviceOptions &Device) {
  if (Device.Architectures.empty())
    return {AmpereArchitecture, HopperArchitecture};
  return Device.Architectures;
}

std::vector<std::string> nvccFlags(const DeviceOptions &Device) {
  const std::pair<bool, std::string> Choices[] = {
      {true, "--threads=0"},
      {Device.FastMath, "--use_fast_math"},
      {!Device.Fuses, "--fmad=false"},
      {Device.FlushesToZero, "--ftz=true"},
      {Device.Debug, "--device-debug"},
      {Device.LineInfo && !Device.Debug, "--generate-line-info"},
      {Device.KeepsFiles, "--keep"},
      {Device.PrintsResources, "--ptxas-options=--verbose"},
      {Device.MaxRegisters != 0,
       "--maxrregcount=" + std::to_string(Device.MaxRegisters)}};
  std::vector<std::string> Flags;
  for (const auto &[IsWanted, Flag] : Choices)
    if (IsWanted)
      Flags.push_back(Flag);
  return Flags;
}

} // namespace acccc

#include "Frontend/TargetMachine.h"

#include "Frontend/Options.h"
#include "Frontend/Topology.h"

#include "clang/Basic/TargetInfo.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Process.h"
#include "llvm/TargetParser/Host.h"

#include <variant>

using namespace llvm;

namespace acccc {
namespace {

constexpr std::int64_t KiB = 1 << 10, MiB = 1 << 20, GiB = 1 << 30;

/// A typical part, with the share of the last cache that eight cores have.
struct Processor {
  StringRef Prefix;
  /// The latency of a fused multiply-add, times those that start in a cycle.
  unsigned OperationsInFlight;
  std::int64_t Level1Bytes, Level2Bytes, Level3Bytes;
  std::int64_t LineBytes = 64;
  bool AddersCompare = false;
};

/// The first row that fits wins. Any other processor gets Machine's defaults.
constexpr Processor Processors[] = {
    {"sandybridge", 8, 32 * KiB, 256 * KiB, 20 * MiB},
    {"ivybridge", 8, 32 * KiB, 256 * KiB, 20 * MiB},
    {"haswell", 10, 32 * KiB, 256 * KiB, 20 * MiB},
    {"broadwell", 10, 32 * KiB, 256 * KiB, 20 * MiB},
    {"skylake-avx512", 8, 32 * KiB, MiB, 11 * MiB},
    {"skylake", 8, 32 * KiB, 256 * KiB, 16 * MiB},
    {"cascadelake", 8, 32 * KiB, MiB, 11 * MiB},
    {"cooperlake", 8, 32 * KiB, MiB, 11 * MiB},
    {"icelake-client", 8, 48 * KiB, 512 * KiB, 16 * MiB},
    {"icelake-server", 8, 48 * KiB, 1280 * KiB, 12 * MiB},
    {"tigerlake", 8, 48 * KiB, 1280 * KiB, 24 * MiB},
    {"alderlake", 8, 48 * KiB, 1280 * KiB, 24 * MiB},
    {"raptorlake", 8, 48 * KiB, 2 * MiB, 24 * MiB},
    {"sapphirerapids", 8, 48 * KiB, 2 * MiB, 15 * MiB},
    {"emeraldrapids", 8, 48 * KiB, 2 * MiB, 40 * MiB},
    {"graniterapids", 8, 48 * KiB, 2 * MiB, 32 * MiB},
    {"znver1", 5, 32 * KiB, 512 * KiB, 16 * MiB},
    {"znver2", 10, 32 * KiB, 512 * KiB, 32 * MiB},
    {"znver3", 8, 32 * KiB, 512 * KiB, 32 * MiB},
    {"znver4", 8, 32 * KiB, MiB, 32 * MiB},
    {"znver", 8, 48 * KiB, MiB, 32 * MiB, 64, true},
    {"neoverse-n", 8, 64 * KiB, MiB, 8 * MiB},
    {"neoverse-v", 16, 64 * KiB, MiB, 8 * MiB},
    {"grace", 16, 64 * KiB, MiB, 12 * MiB},
    {"apple-", 16, 128 * KiB, 3 * MiB, 24 * MiB, 128},
    {"a64fx", 18, 64 * KiB, 512 * KiB, 5 * MiB, 256},
};

void setVectors(const clang::TargetInfo &Target, Machine &M) {
  if (Target.getTriple().isAArch64()) {
    // NEON: plans have no vectors of unknown length.
    M.VectorRegisters = 32;
  } else if (Target.hasFeature("avx512f")) {
    M.VectorBytes = 64;
    M.VectorRegisters = 32;
  } else if (Target.hasFeature("avx")) {
    M.VectorBytes = 32;
  }
}

void setFromTable(StringRef Name, Machine &M) {
  const Processor *Row = find_if(Processors, [&](const Processor &P) {
    return Name.starts_with(P.Prefix);
  });
  if (Row == std::end(Processors))
    return;
  M.OperationsInFlight = Row->OperationsInFlight;
  M.Level1Bytes = Row->Level1Bytes;
  M.Level2Bytes = Row->Level2Bytes;
  M.Level3Bytes = Row->Level3Bytes;
  M.LineBytes = Row->LineBytes;
  M.AddersCompare = Row->AddersCompare;
}

bool isThisMachine(const clang::TargetInfo &Target) {
  return Target.getTriple().getArch() ==
             Triple(sys::getProcessTriple()).getArch() &&
         Target.getTargetOpts().CPU == sys::getHostCPUName();
}

/// One that ACCCC_MACHINE can set.
struct Figure {
  StringRef Name;
  std::variant<unsigned Machine::*, std::int64_t Machine::*> Field;
  std::int64_t Least, Most;
  bool IsPowerOfTwo = false;
};

constexpr Figure Figures[] = {
    {"vector", &Machine::VectorBytes, 16, 64, true},
    {"registers", &Machine::VectorRegisters, 8, 64},
    {"in-flight", &Machine::OperationsInFlight, 1, 64},
    {"l1", &Machine::Level1Bytes, KiB, GiB},
    {"l2", &Machine::Level2Bytes, KiB, GiB},
    {"l3", &Machine::Level3Bytes, KiB, 64 * GiB},
    {"line", &Machine::LineBytes, 16, 512, true},
    {"cores", &Machine::Cores, 1, 4 * KiB},
};

constexpr std::pair<StringRef, std::int64_t> Units[] = {
    {"G", GiB}, {"M", MiB}, {"K", KiB}, {"", 1}};

std::string spellNumber(std::int64_t Number) {
  const auto &[Suffix, Unit] = *find_if(
      Units, [&](const auto &Row) { return Number % Row.second == 0; });
  return std::to_string(Number / Unit) + Suffix.str();
}

/// Gives 0 for what is no number.
std::int64_t parseNumber(StringRef Text) {
  const std::int64_t Unit = find_if(Units, [&](const auto &Row) {
                              return Text.consume_back_insensitive(Row.first);
                            })->second;
  std::uint32_t Count = 0;
  return Text.getAsInteger(10, Count) ? 0 : Count * Unit;
}

Error applySetting(StringRef Setting, Machine &M) {
  const auto [Name, Text] = Setting.split('=');
  const auto Names = map_to_vector(Figures, [](auto &F) { return F.Name; });
  const auto *Found = find(Names, Name);
  if (Found == Names.end())
    return unknownValue("ACCCC_MACHINE", Name, Names);
  const Figure &F = Figures[Found - Names.begin()];
  const std::int64_t Value = parseNumber(Text);
  if (Value < F.Least || Value > F.Most ||
      (F.IsPowerOfTwo && !isPowerOf2_64(Value)))
    return createStringError(
        formatv("'{0}=' in ACCCC_MACHINE needs a {1} from {2} to {3}", Name,
                F.IsPowerOfTwo ? "power of two" : "number",
                spellNumber(F.Least), spellNumber(F.Most)));
  std::visit([&](auto Field) { M.*Field = Value; }, F.Field);
  return Error::success();
}

} // namespace

Expected<Machine> machineOf(const clang::TargetInfo &Target) {
  Machine M;
  setVectors(Target, M);
  setFromTable(Target.getTargetOpts().CPU, M);
  if (isThisMachine(Target))
    readTopology(M);
  const std::string List = sys::Process::GetEnv("ACCCC_MACHINE").value_or("");
  if (!List.empty())
    for (const StringRef Setting : split(List, ','))
      if (Error Failure = applySetting(Setting, M))
        return Failure;
  return M;
}

std::string spell(const Machine &M) {
  const auto SpellOne = [&](const Figure &F) {
    return F.Name.str() + "=" +
           std::visit([&](auto Field) { return spellNumber(M.*Field); },
                      F.Field);
  };
  return join(map_to_vector(Figures, SpellOne), ",");
}

} // namespace acccc

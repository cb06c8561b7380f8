#include "Driver/PGIFlags.h"

#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace acccc {
namespace {

using enum PGIFlag::Handling;

/// The first row that fits wins.
constexpr PGIFlag Flags[] = {
    // These ask for the optimisations that -O2, the default, has. Flushing to
    // zero and approximate division are left out: they change results.
    {"-fast", Accept},
    {"-fastsse", Accept},
    {"-Mautoinline", Accept},
    {"-Mcache_align", Accept},
    {"-Mfma", Accept},
    {"-Minline", Accept},
    {"-Mipa", Accept},
    {"-Mlarge_arrays", Accept},
    {"-Mlre", Accept},
    {"-Mnodaz", Accept},
    {"-Mnoflushz", Accept},
    {"-Mnofprelaxed", Accept},
    {"-Mnoipa", Accept},
    {"-Mpreprocess", Accept},
    {"-Munroll", Accept},
    {"-Mvect", Accept},
    {"--gnu_extensions", Accept},
    {"-O4", Accept, "-O3"},
    {"-gopt", Accept, "-g"},
    {"-Mframe", Accept, "-fno-omit-frame-pointer"},
    {"-Mnoframe", Accept, "-fomit-frame-pointer"},
    {"-Mnofma", Accept, "-ffp-contract=off"},
    {"-Mnoinline", Accept, "-fno-inline-functions"},
    {"-Mnounroll", Accept, "-fno-unroll-loops"},
    {"-Mnovect", Accept, "-fno-vectorize",
     "--disable=outer-vectors,register-tiling"},
    {"-Mbounds", Accept, "-fsanitize=array-bounds"},
    {"-Minform=inform", Accept, "-Wall"},
    {"-Minform=warn", Accept},
    {"-Minform=severe", Accept, "-w"},
    {"-Minform=fatal", Accept, "-w"},
    {"-Mprof", Accept, "-gline-tables-only"},
    {"-mp=gpu", Refuse},
    {"-mp", Accept, "-fopenmp"},
    {"-nomp", Accept, "-fno-openmp"},
    {"-c89", Accept, "-std=gnu89"},
    {"-c99", Accept, "-std=gnu99"},
    {"-c11", Accept, "-std=gnu11"},
    {"-c17", Accept, "-std=gnu17"},
    {"-c18", Accept, "-std=gnu17"},
    {"--c++11", Accept, "-std=gnu++11"},
    {"--c++14", Accept, "-std=gnu++14"},
    {"--c++17", Accept, "-std=gnu++17"},
    {"--c++20", Accept, "-std=gnu++20"},
    {"--c++23", Accept, "-std=gnu++23"},
    {"-Mdaz", Warn},
    {"-Mflushz", Warn},
    {"-Mfpapprox", Warn},
    {"-Mfprelaxed", Warn},
    // An assertion about some pointers must not become one about all of them.
    {"-Msafeptr", Warn},
};

} // namespace

const PGIFlag *findPGIFlag(StringRef Flag) {
  for (const PGIFlag &Row : Flags)
    if (Row.Spelling == Flag || Row.Spelling == Flag.split('=').first)
      return &Row;
  return nullptr;
}

std::string processorName(StringRef Name) {
  // Of a list, PGI makes one version each. The first is the oldest by custom.
  Name = Name.split(',').first;
  if (Name != "x86-64")
    Name.consume_back("-64");
  if (Name.consume_front("zen"))
    return "znver" + (Name.empty() ? "1" : Name.str());
  return StringSwitch<StringRef>(Name)
      .Cases({"px", "x64", "p7"}, "x86-64")
      .Case("host", "native")
      .Case("skylake", "skylake-avx512")
      .Case("icelake", "icelake-server")
      .Cases({"shanghai", "istanbul"}, "barcelona")
      .Case("bulldozer", "bdver1")
      .Case("piledriver", "bdver2")
      .Default(Name)
      .str();
}

} // namespace acccc

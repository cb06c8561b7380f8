#include "Driver/PGIFlags.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/GlobPattern.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/Triple.h"
#include "llvm/TargetParser/X86TargetParser.h"

using namespace llvm;

namespace acccc {
namespace {

using enum PGIFlag::Handling;

/// The first row that fits wins.
constexpr PGIFlag Flags[] = {
    // These ask for the optimisations that -O2, the default, has. Flushing to
    // zero and approximate division are left out: they change results.
    {"-fast", Raise, "-O2"},
    {"-fastsse", Raise, "-O2"},
    {"-Mautoinline", Accept},
    {"-Mcache_align", Accept},
    {"-Mdepchk", Accept},
    {"-Mfma", Accept},
    {"-Minline", Accept},
    {"-Mipa", Accept},
    {"-Mlre", Accept},
    {"-Mpre", Accept},
    {"-Mscalarsse", Accept},
    {"-Munroll", Accept},
    {"-Mvect", Accept},

    // These ask for what is so anyway.
    {"-acclibs", Accept},
    {"-alias=ansi", Accept},
    {"-c++libs", Accept},
    {"-pgc++libs", Accept},
    {"-pgcpplibs", Accept},
    {"-Ktrap=none", Accept},
    {"-Masmkeyword", Accept},
    {"-Mbuiltin", Accept},
    {"-Mdalign", Accept},
    {"-Meh_frame", Accept},
    {"-Minform=warn", Accept},
    {"-Mint128", Accept},
    {"-Mlarge_arrays", Accept},
    {"-Mllvm", Accept},
    {"-Mm128", Accept},
    {"-Mno-recip-div", Accept},
    {"-Mnodaz", Accept},
    {"-Mnoflushz", Accept},
    {"-Mnofpapprox", Accept},
    {"-Mnofprelaxed", Accept},
    {"-Mnoipa", Accept},
    {"-Mnosingle", Accept},
    {"-Mpreprocess", Accept},
    {"-nonvmalloc", Accept},
    {"-nostdpar", Accept},
    {"-notraceback", Accept},
    {"--display_error_number", Accept},
    {"--gnu", Accept},
    {"--gnu_extensions", Accept},
    {"--zc_eh", Accept},

    // Code generation.
    {"-O4", Accept, "-O3"},
    {"-gopt", Accept, "-g"},
    {"-alias=traditional", Accept, "-fno-strict-aliasing"},
    {"-KPIC", Accept, "-fPIC"},
    {"-Kpic", Accept, "-fpic"},
    // A trap needs no library, and the flag is often missing from the link.
    {"-Mbounds", Accept,
     "-fsanitize=array-bounds -fsanitize-trap=array-bounds"},
    {"-Mnobounds", Accept, "-fno-sanitize=array-bounds"},
    {"-Mframe", Accept, "-fno-omit-frame-pointer"},
    {"-Mnoframe", Accept, "-fomit-frame-pointer"},
    {"-Minstrument", Accept, "-finstrument-functions"},
    {"-Mnoautoinline", Accept, "-fno-inline-functions"},
    {"-Mnoinline", Accept, "-fno-inline-functions"},
    {"-Mnobuiltin", Accept, "-fno-builtin"},
    {"-Mnofma", Accept, "-ffp-contract=off"},
    {"-Mnounroll", Accept, "-fno-unroll-loops"},
    {"-Mnovect", Accept, "-fno-vectorize",
     "--disable=outer-vectors,register-tiling"},
    {"-Mprof", Default, "-gline-tables-only"},
    {"-Mschar", Accept, "-fsigned-char"},
    {"-Muchar", Accept, "-funsigned-char"},
    {"-Msafeptr=all,*", Accept, "", "-Msafeptr"},
    {"-Msafeptr=*,all", Accept, "", "-Msafeptr"},

    // OpenMP. Clang would read Intel's spelling as `-o penmp`.
    {"-mp=multicore", Accept, "-fopenmp"},
    {"-mp=*gpu*", Warn, "-fopenmp", "",
     "is taken as '-mp'; 'omp target' regions run on the host"},
    {"-mp=*", Warn, "-fopenmp", "", "is taken as '-mp'"},
    {"-mp", Accept, "-fopenmp"},
    {"-openmp", Accept, "-fopenmp"},
    {"-nomp", Accept, "-fno-openmp"},
    {"-Mnoopenmp", Accept, "-fno-openmp"},

    // The language.
    {"-c89", Accept, "-std=gnu89"},
    {"-c8x", Accept, "-std=gnu89"},
    {"-c99", Accept, "-std=gnu99"},
    {"-c9x", Accept, "-std=gnu99"},
    {"-c11", Accept, "-std=gnu11"},
    {"-c1x", Accept, "-std=gnu11"},
    {"-c17", Accept, "-std=gnu17"},
    {"-c18", Accept, "-std=gnu17"},
    {"-c23", Accept, "-std=gnu23"},
    {"--c++03", Accept, "-std=gnu++03"},
    {"--c++0x", Accept, "-std=gnu++11"},
    {"--c++11", Accept, "-std=gnu++11"},
    {"--c++14", Accept, "-std=gnu++14"},
    {"--c++17", Accept, "-std=gnu++17"},
    {"--c++20", Accept, "-std=gnu++20"},
    {"--c++23", Accept, "-std=gnu++23"},
    {"--exceptions", Accept, "-fexceptions"},
    {"--no_exceptions", Accept, "-fno-exceptions"},
    {"--no_rtti", Accept, "-fno-rtti"},
    {"--restrict", Accept, "-Drestrict=__restrict"},
    {"--no_restrict", Accept, "-Urestrict"},
    {"--preinclude ", Accept, "-include $"},

    // The driver, its messages and the linker.
    {"-#", Accept, "-v"},
    {"-dryrun", Accept, "-###"},
    {"-flagcheck", Accept, "-fdriver-only"},
    {"-silent", Accept, "-w"},
    {"--no_warnings", Accept, "-w"},
    {"--brief_diagnostics", Accept, "-fno-caret-diagnostics"},
    {"-Minform=inform", Accept, "-Wall"},
    {"-Minform=severe", Accept, "-w"},
    {"-Minform=fatal", Accept, "-w"},
    {"-Mnostartup", Accept, "-nostartfiles"},
    {"-Mnostdinc", Accept, "-nostdinc"},
    {"-Mnostdlib", Accept, "-nostdlib"},
    {"-Bdynamic", Accept, "-Wl,-Bdynamic"},
    {"-Bstatic", Accept, "-Wl,-Bstatic"},
    {"-R ", Accept, "-Xlinker -rpath -Xlinker $"},
    {"-soname ", Accept, "-Xlinker -soname -Xlinker $"},

    // GCC's. A report that should go to a file is not made.
    {"-fopt-info*=*", Warn},
    {"-fopt-info*missed*", Accept, "", "-Mneginfo"},
    {"-fopt-info*", Accept, "", "-Minfo"},
    {"-fopenacc-*", Warn},
    {"-foffload", Warn},
    {"-foffload-abi", Warn},
    {"-foffload-options", Warn},

    // Another layout of structures, or another kind of output.
    {"-Mnodalign", Refuse},
    {"-Mcpp", Refuse},
    {"-Mextract", Refuse},

    // Every other -M word, such as -Mfprelaxed, or -Msafeptr=arg: an assertion
    // about some pointers must not become one about all. Clang's -M flags, for
    // dependency files, go on with a capital.
    {"-M[a-z]*", Warn},
    {"-K[a-z]*", Warn},
    {"-V[0-9]*", Warn},
    {"-Bstatic*", Warn},
    {"-X[acst]", Warn},
    {"-[HY][a-zA-Z],*", Warn},
    {"-byteswapio", Warn},
    {"-cudaforlibs", Warn},
    {"-fortranlibs", Warn},
    {"-g77libs", Warn},
    {"-pgf77libs", Warn},
    {"-pgf90libs", Warn},
    {"-module ", Warn},
    {"-nvmalloc", Warn},
    {"-pc ", Warn},
    {"-rc ", Warn},
    {"-show", Warn, "", "", "has no effect; '-v' shows the configuration"},
    {"-static-nvidia", Warn},
    {"-stdpar", Warn, "", "",
     "has no effect; the C++ library runs its own algorithms"},
    {"-traceback", Warn},
    {"--diag_error ", Warn},
    {"--diag_remark ", Warn},
    {"--diag_suppress ", Warn},
    {"--diag_warning ", Warn},
    {"--diag_*", Warn},
    {"--no_*", Warn},
};

bool fits(StringRef Spelling, StringRef Flag) {
  const std::size_t Wildcard = Spelling.find_first_of("*[");
  if (Wildcard == StringRef::npos)
    return Spelling == Flag || Spelling.rtrim() == Flag.split('=').first;
  return Flag.starts_with(Spelling.take_front(Wildcard)) &&
         cantFail(GlobPattern::create(Spelling)).match(Flag);
}

} // namespace

const PGIFlag *findPGIFlag(StringRef Flag) {
  for (const PGIFlag &Row : Flags)
    if (fits(Row.Spelling, Flag))
      return &Row;
  return nullptr;
}

std::string usualSpelling(StringRef Flag) {
  // Clang's own -R flags go on with a letter.
  if (Flag.size() > 2 && Flag.starts_with("-R") && !isAlpha(Flag[2]) &&
      Flag[2] != '=')
    return "-R=" + Flag.substr(2).str();
  const auto [Name, Value] = Flag.split(':');
  const bool TakesList =
      is_contained({"-ta", "-tp", "-acc", "-gpu"}, Name) ||
      (Name.size() > 2 && Name.starts_with("-M") && isLower(Name[2]));
  if (TakesList && Name != Flag && !Name.contains('='))
    return (Name + "=" + Value).str();
  return Flag.str();
}

std::optional<std::string> processorName(StringRef Name) {
  // Of a list, PGI makes one version each. The first is the oldest by custom.
  Name = Name.split(',').first;
  if (Name != "x86-64" && !Name.consume_back("-64"))
    Name.consume_back("-64e");
  if (Name == "host" || Name == "native")
    return "native";
  std::string Ours =
      Name.consume_front("zen")
          ? "znver" + (Name.empty() ? "1" : Name.str())
          : StringSwitch<StringRef>(Name)
                .Cases({"px", "x64", "p7", "amd64", "amd64e"}, "x86-64")
                .Case("skylake", "skylake-avx512")
                .Case("icelake", "icelake-server")
                .Cases({"shanghai", "istanbul"}, "barcelona")
                .Case("bulldozer", "bdver1")
                .Case("piledriver", "bdver2")
                .Default(Name)
                .str();
  if (Triple(sys::getDefaultTargetTriple()).isX86() &&
      X86::parseArchX86(Ours, /*Only64Bit=*/true) == X86::CK_None)
    return std::nullopt;
  return Ours;
}

} // namespace acccc

#include "Driver/Defaults.h"

#include "clang/Driver/Types.h"
#include "clang/Options/Options.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Option/ArgList.h"

using namespace llvm;
namespace options = clang::options;

namespace acccc {
namespace {

using Words = std::vector<std::string>;

/// Errors for Clang, which programs written for other compilers have.
constexpr StringRef LooseC[] = {"implicit-function-declaration",
                                "implicit-int",
                                "int-conversion",
                                "incompatible-pointer-types",
                                "incompatible-function-pointer-types",
                                "return-mismatch"};
constexpr StringRef LooseCxx[] = {"c++11-narrowing", "dynamic-exception-spec",
                                  "missing-template-arg-list-after-template-kw",
                                  "register", "reserved-user-defined-literal"};

bool hasValue(const opt::ArgList &Given, options::ID Option, StringRef Value) {
  return is_contained(Given.getAllArgValues(Option), Value);
}

bool hasCxxInput(const opt::ArgList &Given) {
  namespace types = clang::driver::types;
  const auto IsCxx = [](StringRef Path) {
    return !Path.ends_with(".cu") &&
           types::isCXX(types::lookupTypeForExtension(Path.rsplit('.').second));
  };
  return hasValue(Given, options::OPT_x, "c++") ||
         any_of(Given.getAllArgValues(options::OPT_INPUT), IsCxx);
}

void onlyWarn(ArrayRef<StringRef> Groups, const opt::ArgList &Given,
              Words &Defaults) {
  // Clang would keep them warnings even then.
  if (!hasValue(Given, options::OPT_W_Joined, "error") &&
      !Given.hasArg(options::OPT_pedantic_errors))
    for (const StringRef Group : Groups)
      Defaults.push_back("-Wno-error=" + Group.str());
}

/// AddressSanitizer does not watch common symbols, and LLVM does not put large
/// ones where the medium code model needs them.
bool allowsCommonSymbols(const opt::ArgList &Given) {
  return !hasValue(Given, options::OPT_fsanitize_EQ, "address") &&
         !Given.hasArg(options::OPT_mcmodel_EQ);
}

/// Of -acc we take only the macro. The flag that implies it may as well belong
/// to a legacy program, whose sections have upper bounds.
void defineOpenACC(Words &Defaults) {
  for (const StringRef Macro : predefinedMacros({.SectionsHaveLengths = true},
                                                /*HasOpenMP=*/false))
    if (Macro.starts_with("_OPENACC="))
      Defaults.push_back("-D" + Macro.str());
}

Words defaultsFor(const Expectations &Program, const opt::ArgList &Given) {
  Words Defaults = {"-O2"};
  if (!Given.hasArg(options::OPT_march_EQ, options::OPT_mcpu_EQ,
                    options::OPT_target))
    Defaults.emplace_back("-march=native");
  if (!Program.IsCxx)
    onlyWarn(LooseC, Given, Defaults);
  if (!Program.IsCxx && allowsCommonSymbols(Given))
    Defaults.emplace_back("-fcommon");
  if (Program.IsCxx || hasCxxInput(Given)) {
    onlyWarn(LooseCxx, Given, Defaults);
    if (Program.IsForPGI)
      Defaults.emplace_back("-Drestrict=__restrict");
  }
  if (Program.ImpliesAcc)
    defineOpenACC(Defaults);
  return Defaults;
}

Words demandsOf(const Options &Opts) {
  Words Demands;
  if (Opts.Planning.StrictFloatingPoint)
    Demands.emplace_back("-ffp-contract=off");
  if (!Opts.EmitDirectory.empty())
    append_values(Demands, "-fsyntax-only", "-Qunused-arguments");
  return Demands;
}

} // namespace

void addDefaults(const Expectations &Program, CommandLine &Command) {
  const Words Original = Command.Clang;
  unsigned MissingIndex = 0;
  unsigned MissingCount = 0;
  const opt::InputArgList Given = clang::getDriverOptTable().ParseArgs(
      map_to_vector(Original, [](auto &Word) { return Word.c_str(); }),
      MissingIndex, MissingCount, opt::Visibility(options::ClangOption));
  // Of two flags the later wins, so defaults go first and demands go last: but
  // before `--`, and before a flag that would take them for its missing value.
  std::size_t End = MissingCount == 0 ? Original.size() : MissingIndex;
  if (const opt::Arg *Inputs = Given.getLastArg(options::OPT__DASH_DASH))
    End = Inputs->getIndex();
  Command.Clang = quietly(defaultsFor(Program, Given));
  append_range(Command.Clang, ArrayRef(Original).take_front(End));
  append_range(Command.Clang, quietly(demandsOf(Command.Opts)));
  append_range(Command.Clang, ArrayRef(Original).drop_front(End));
}

Words quietly(Words Flags) {
  if (!Flags.empty()) {
    Flags.emplace(Flags.begin(), "--start-no-unused-arguments");
    Flags.emplace_back("--end-no-unused-arguments");
  }
  return Flags;
}

} // namespace acccc

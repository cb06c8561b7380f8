#include "Driver/Defaults.h"

#include "Driver/ClangFlags.h"

#include "clang/Options/Options.h"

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

bool makesWarningsErrors(const opt::ArgList &Given) {
  for (const opt::Arg *Flag : Given.filtered_reverse(options::OPT_W_Joined))
    if (Flag->containsValue("error") || Flag->containsValue("no-error"))
      return Flag->containsValue("error");
  return false;
}

void onlyWarn(ArrayRef<StringRef> Groups, const opt::ArgList &Given,
              Words &Defaults) {
  // Clang would keep them warnings even then.
  if (!makesWarningsErrors(Given) &&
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
  if (!Program.IsCxx && Program.IsForPGI && allowsCommonSymbols(Given))
    Defaults.emplace_back("-fcommon");
  if (Program.IsCxx || Program.HasCxx) {
    onlyWarn(LooseCxx, Given, Defaults);
    if (Program.IsForPGI)
      Defaults.emplace_back("-Drestrict=__restrict");
  }
  if (Program.ImpliesAcc)
    defineOpenACC(Defaults);
  append_range(Defaults, Program.Weak);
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
  const ClangFlags Given(Original);
  // Of two flags the later wins, so defaults go first and demands go last.
  const std::size_t End = Given.endOfFlags();
  Command.Clang = quietly(defaultsFor(Program, *Given));
  append_range(Command.Clang, ArrayRef(Original).take_front(End));
  append_range(Command.Clang, quietly(demandsOf(Command.Opts)));
  append_range(Command.Clang, ArrayRef(Original).drop_front(End));
}

} // namespace acccc

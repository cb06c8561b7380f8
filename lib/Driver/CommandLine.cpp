#include "Driver/CommandLine.h"

#include "Driver/PGIFlags.h"
#include "Driver/Targets.h"
#include "Frontend/Options.h"

#include "clang/Options/Options.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Support/Path.h"

using namespace llvm;
namespace options = clang::options;

namespace acccc {
namespace {

constexpr StringLiteral NoDevice = "this build of acccc has no GPU back end";

class Parser {
public:
  explicit Parser(ArrayRef<const char *> Arguments)
      : Arguments(Arguments), List(Arguments.begin(), Arguments.end()) {}

  Expected<CommandLine> parse() {
    while (Next < Arguments.size()) {
      const unsigned Start = Next++;
      Expected<bool> IsOurs = takeOwnFlag(Arguments[Start]);
      if (!IsOurs)
        return IsOurs.takeError();
      if (!*IsOurs)
        passOn(Start);
    }
    if (Error Failure = chooseTarget())
      return Failure;
    if (!Opts.EmitDirectory.empty() && !Namesake.empty())
      return createStringError("'--emit' would write one file for '" +
                               Namesake + "' and another input of that name");
    addDefaults();
    return std::move(Result);
  }

private:
  Expected<bool> takeOwnFlag(StringRef Flag) {
    const auto [Name, Value] = Flag.split('=');
    if (Name == "-ta" || Name == "-tp") {
      const StringRef Given =
          Flag == Name && Next < Arguments.size() ? Arguments[Next++] : Value;
      if (Given.empty())
        return createStringError("argument to '" + Name + "' is missing");
      if (Name == "-ta")
        return taken(parseTargetList(Given, Asked));
      HasProcessor = true;
      Result.Clang.push_back("-march=" + processorName(Given));
    } else if (Name == "-acc" || Flag == "-fopenacc") {
      Result.Frontend.emplace_back("-acc");
      if (Flag != Name)
        return taken(parseAccList(Value, Asked));
      if (Next < Arguments.size() && isAccStrictness(Arguments[Next]))
        return taken(parseAccList(Arguments[Next++], Asked));
    } else if (Flag == "--help" || Flag == "-help") {
      Result.WantsHelp = true;
    } else if (Flag == "--version" || Flag == "-V") {
      Result.WantsVersion = true;
      Result.Clang.emplace_back("--version");
    } else {
      return takeFrontendFlag(Flag);
    }
    return true;
  }

  static Expected<bool> taken(Error Failure) {
    if (Failure)
      return Failure;
    return true;
  }

  Expected<bool> takeFrontendFlag(StringRef Flag) {
    Expected<bool> Known = parseOption(Flag, Opts);
    if (!Known)
      return Known;
    if (!*Known)
      return takePGIFlag(Flag);
    Result.Frontend.push_back(Flag.str());
    return true;
  }

  Expected<bool> takePGIFlag(StringRef Flag) {
    const PGIFlag *Row = findPGIFlag(Flag);
    if (!Row)
      return false;
    if (Row->Kind == PGIFlag::Handling::NeedsDevice)
      return createStringError("'" + Flag + "' is not available: " + NoDevice);
    if (Row->Kind == PGIFlag::Handling::Warn)
      warnUnused(Flag);
    if (!Row->Equivalent.empty())
      Result.Clang.push_back(Row->Equivalent.str());
    return true;
  }

  /// Clang's table knows which words are values, as in `-o -fast`.
  void passOn(unsigned Start) {
    Next = Start;
    const std::unique_ptr<opt::Arg> Parsed =
        clang::getDriverOptTable().ParseOneArg(
            List, Next, opt::Visibility(options::ClangOption));
    Next = std::clamp<unsigned>(Next, Start + 1, Arguments.size());
    append_range(Result.Clang, Arguments.slice(Start, Next - Start));
    if (!Parsed)
      return;
    for (const opt::OptSpecifier Choice :
         {options::OPT_march_EQ, options::OPT_mcpu_EQ, options::OPT_target})
      HasProcessor |= Parsed->getOption().matches(Choice);
    if (Parsed->getOption().matches(options::OPT_INPUT) &&
        !InputNames.insert(sys::path::filename(Parsed->getValue())).second)
      Namesake = Parsed->getValue();
    if (Parsed->getOption().matches(options::OPT__DASH_DASH))
      InputsOnly = Next - Start;
  }

  void warnUnused(StringRef Flag) {
    Result.Warnings.push_back("'" + Flag.str() + "' has no effect");
  }

  Error chooseTarget() {
    const StringRef Target =
        Asked.Host && !Asked.Multicore ? "-ta=host" : "-ta=multicore";
    if (!Asked.Device.empty()) {
      const std::string Missing =
          ("target '" + Asked.Device + "' is not available: " + NoDevice).str();
      if (!Asked.Host && !Asked.Multicore)
        return createStringError(Missing + "; use '-ta=multicore'");
      Result.Warnings.push_back(Missing + "; using '" + Target.str() + "'");
    }
    for (const std::string &Flag : Asked.Unused)
      warnUnused(Flag);
    Result.Frontend.push_back(Target.str());
    return Error::success();
  }

  /// Of two flags the later wins, so defaults go first and demands go last.
  void addDefaults() {
    std::vector<std::string> Demands;
    if (Opts.Planning.StrictFloatingPoint)
      Demands.emplace_back("-ffp-contract=off");
    if (!Opts.EmitDirectory.empty())
      append_values(Demands, "-fsyntax-only", "-Qunused-arguments");
    insertQuietly(Result.Clang.size() - InputsOnly, Demands);

    std::vector<std::string> Defaults = {"-O2"};
    if (!HasProcessor)
      Defaults.emplace_back("-march=native");
    insertQuietly(0, Defaults);
  }

  /// A command that only links must not complain of our flags.
  void insertQuietly(std::size_t Position, std::vector<std::string> Flags) {
    if (Flags.empty())
      return;
    Flags.emplace(Flags.begin(), "--start-no-unused-arguments");
    Flags.emplace_back("--end-no-unused-arguments");
    Result.Clang.insert(Result.Clang.begin() + Position, Flags.begin(),
                        Flags.end());
  }

  ArrayRef<const char *> Arguments;
  opt::InputArgList List;
  unsigned Next = 0;
  /// The number of arguments from `--` on.
  unsigned InputsOnly = 0;
  bool HasProcessor = false;
  std::set<StringRef> InputNames;
  /// An input with the name of an earlier one, in another directory perhaps.
  StringRef Namesake;
  Targets Asked;
  Options Opts;
  CommandLine Result;
};

} // namespace

Expected<CommandLine> parseCommandLine(ArrayRef<const char *> Arguments) {
  return Parser(Arguments).parse();
}

} // namespace acccc

#include "Driver/CommandLine.h"

#include "Driver/CudaLibraries.h"
#include "Driver/MpiHeader.h"
#include "Driver/PGIFlags.h"
#include "Driver/Targets.h"
#include "Frontend/Compile/Toolkit.h"

#include "clang/Options/Options.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Support/Path.h"

using namespace llvm;
namespace options = clang::options;

namespace acccc {
namespace {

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
    if (Error Failure = applyGpuOptions())
      return Failure;
    addDefaults();
    extendMpiHeader(Result);
    if (Error Failure = addCudaLibraries(Libraries, Result))
      return Failure;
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
      HasAcc = true;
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
      return takeCudaFlag(Flag);
    }
    return true;
  }

  Expected<bool> takeCudaFlag(StringRef Flag) {
    const auto [Name, Value] = Flag.split('=');
    if (Name == "-cudalib" || Name == "-Mcudalib")
      return taken(parseCudaLibraries(
          Flag == Name ? std::nullopt : std::optional(Value), Libraries));
    if (Name == "--cuda-path") {
      if (Value.empty())
        return createStringError("'--cuda-path=' needs a directory");
      Result.Device.CudaPath = Value;
      Result.Frontend.push_back(Flag.str());
    } else if (Name == "-gpu" || Name == "-cuda" || Name == "-Mcuda") {
      Libraries.Runtime |= Name != "-gpu";
      if (Flag != Name)
        for (const StringRef Word : split(Value, ','))
          Asked.GpuOptions.push_back(Word.str());
    } else if (Flag.ends_with(".acccc.cu") && !Flag.starts_with("-")) {
      // Emitted kernels are built with the file that launches them.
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
    if (Row->Kind == PGIFlag::Handling::Refuse)
      return createStringError("'" + Flag + "' is not supported");
    if (Row->Kind == PGIFlag::Handling::Warn)
      warnUnused(Flag);
    if (!Row->Equivalent.empty())
      Result.Clang.push_back(Row->Equivalent.str());
    return Row->Implied.empty() ? true : takeFrontendFlag(Row->Implied);
  }

  /// Clang's table knows which words are values, as in `-o -fast`.
  void passOn(unsigned Start) {
    Next = Start;
    const std::unique_ptr<opt::Arg> Parsed =
        clang::getDriverOptTable().ParseOneArg(
            List, Next, opt::Visibility(options::ClangOption));
    Next = std::clamp<unsigned>(Next, Start + 1, Arguments.size());
    if (Parsed && Parsed->getOption().matches(options::OPT_l) &&
        isCudaLibrary(Parsed->getValue())) {
      Libraries.Linked.emplace_back(Parsed->getValue());
      return;
    }
    append_range(Result.Clang, Arguments.slice(Start, Next - Start));
    if (!Parsed)
      return;
    for (const opt::OptSpecifier Choice :
         {options::OPT_march_EQ, options::OPT_mcpu_EQ, options::OPT_target})
      HasProcessor |= Parsed->getOption().matches(Choice);
    if (Parsed->getOption().matches(options::OPT_x))
      HasLanguage = !Parsed->containsValue("none");
    if (Parsed->getOption().matches(options::OPT_INPUT))
      noteInput(Parsed->getValue());
    if (Parsed->getOption().matches(options::OPT__DASH_DASH))
      InputsOnly = Next - Start;
  }

  void noteInput(StringRef Path) {
    if (!InputNames.insert(sys::path::filename(Path)).second)
      Namesake = Path;
    if (Path.ends_with(".cu") && !HasLanguage) {
      Result.CudaSources.push_back(Path.str());
      Libraries.Runtime = true;
    }
  }

  void warnUnused(StringRef Flag) {
    Result.Warnings.push_back("'" + Flag.str() + "' has no effect");
  }

  Error chooseTarget() {
    const bool IsDefault = Asked.list().empty();
    if (IsDefault) {
      Asked.Multicore = true;
      Asked.Cuda = HasAcc;
    }
    // Alone, the GPU target fails only where there are kernels to build.
    if (Asked.Cuda && Asked.list() != "nvidia")
      if (Error Missing = Toolkit::find(Result.Device.CudaPath).takeError()) {
        Asked.Cuda = false;
        const std::string Reason = toString(std::move(Missing));
        if (!IsDefault)
          Result.Warnings.push_back("building only for '-ta=" + Asked.list() +
                                    "', since " + Reason);
      }
    for (const std::string &Flag : Asked.Unused)
      warnUnused(Flag);
    return takeFrontendFlag("-ta=" + Asked.list()).takeError();
  }

  /// The front end gets only those that count, so each warning comes once.
  Error applyGpuOptions() {
    // The options also govern nvcc's work on the user's own files.
    Options Governed = Opts;
    Governed.Cuda |= !Opts.Sim && !Result.CudaSources.empty();
    for (const std::string &Word : Asked.GpuOptions) {
      Expected<std::string> Warning =
          applyGpuOption(Word, Governed, Result.Device);
      if (!Warning)
        return Warning.takeError();
      if (!Warning->empty())
        Result.Warnings.push_back(*Warning);
      else if (Opts.offloads() || Word == "autocompare")
        Result.Frontend.push_back("-gpu=" + Word);
    }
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
  bool HasAcc = false;
  /// An `-x` flag overrides the extensions of the inputs to come.
  bool HasLanguage = false;
  std::set<StringRef> InputNames;
  /// An input with the name of an earlier one, in another directory perhaps.
  StringRef Namesake;
  Targets Asked;
  CudaLibraries Libraries;
  CommandLine Result;
  Options &Opts = Result.Opts;
};

} // namespace

Expected<CommandLine> parseCommandLine(ArrayRef<const char *> Arguments) {
  return Parser(Arguments).parse();
}

} // namespace acccc

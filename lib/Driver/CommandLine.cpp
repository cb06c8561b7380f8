#include "Driver/CommandLine.h"

#include "Driver/ClangFlags.h"
#include "Driver/CudaInputs.h"
#include "Driver/CudaLibraries.h"
#include "Driver/Defaults.h"
#include "Driver/Identity.h"
#include "Driver/Inputs.h"
#include "Driver/MpiHeader.h"
#include "Driver/PGIFlags.h"
#include "Driver/Targets.h"
#include "Frontend/Compile/Toolkit.h"

#include "clang/Options/Options.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
namespace options = clang::options;

namespace acccc {
namespace {

/// PGI's driver takes `NAME=value` for a setting of its own.
bool isSetting(StringRef Argument) {
  const StringRef Name = Argument.split('=').first;
  return Name != Argument && !Name.empty() &&
         all_of(Name, [](char C) { return isUpper(C) || C == '_'; }) &&
         !sys::fs::exists(Argument);
}

class Parser {
public:
  Parser(StringRef Name, ArrayRef<const char *> Arguments)
      : Arguments(Arguments), List(Arguments.begin(), Arguments.end()),
        IsPGI(namesPGIDriver(Name)), IsCxx(namesCxxDriver(Name)) {}

  Expected<CommandLine> parse() {
    while (Next < Arguments.size()) {
      const unsigned Start = Next++;
      Expected<bool> IsOurs = takeOwnFlag(usualSpelling(Arguments[Start]));
      if (!IsOurs)
        return IsOurs.takeError();
      if (!*IsOurs)
        passOn(Start);
    }
    if (IgnoresUnknown)
      dropUnknownFlags();
    const Inputs Files = inputsOf(ClangFlags(Result.Clang), IsCxx);
    Result.CudaSources = Files.Cuda;
    Libraries.Runtime |= !Files.Cuda.empty();
    dropForeignStandards(Files);
    if (Error Failure = IsPGI ? preprocessToFile(Files) : Error::success())
      return Failure;
    for (const std::string &Flag : flagsLostOnCudaSources(Result))
      warn("'" + Flag + "' does not apply to '.cu' files");
    // The libraries that the driver adds are shared ones.
    if (BindsStatically && !is_contained(Result.Clang, "-static")) {
      const std::vector<std::string> Back = quietly({"-Wl,-Bdynamic"});
      Result.Clang.insert(find(Result.Clang, "--"), Back.begin(), Back.end());
    }
    if (Result.WantsVersion && Files.All.empty())
      Result.Clang.emplace(Result.Clang.begin(), "--version");
    if (Error Failure = chooseTarget())
      return Failure;
    if (!Opts.EmitDirectory.empty() && !Files.Namesake.empty())
      return createStringError("'--emit' would write one file for '" +
                               Files.Namesake +
                               "' and another input of that name");
    if (Error Failure = applyGpuOptions())
      return Failure;
    addDefaults({.IsCxx = IsCxx,
                 .HasCxx = Files.HasCxx,
                 .IsForPGI = IsPGI || HasPGIDialect,
                 .ImpliesAcc = !HasAcc && (Asked.NamesOpenACCDevice ||
                                           (IsPGI && HasTargetList)),
                 .Weak = Weak},
                Result);
    extendMpiHeader(Result);
    if (Error Failure = addCudaLibraries(Libraries, Result))
      return Failure;
    return std::move(Result);
  }

private:
  Expected<bool> takeOwnFlag(StringRef Flag) {
    const auto [Name, Value] = Flag.split('=');
    if (Name == "-tp")
      return taken(takeProcessor(Flag));
    if (Flag == "--help" || Flag == "-help") {
      Result.WantsHelp = true;
    } else if (Flag == "--version" || Flag == "-V") {
      // After -V, PGI's compilers go on to compile their inputs.
      Result.WantsVersion = true;
      return Flag == "-V";
    } else if (Flag == "-noswitcherror") {
      IgnoresUnknown = true;
    } else if (Flag == "-B" && IsPGI) {
      // It allows `//` comments. Clang's would take the next argument.
    } else if (isSetting(Flag)) {
      if (Name.ends_with("CUDA_HOME") && !Value.empty())
        return takeCudaFlag("--cuda-path=" + Value.str());
      warnUnused(Flag);
    } else {
      return takeTargetFlag(Flag);
    }
    return true;
  }

  /// What follows the `=`, or else the next argument.
  Expected<StringRef> valueOf(StringRef Flag) {
    const auto [Name, Value] = Flag.split('=');
    const StringRef Given =
        Flag == Name && Next < Arguments.size() ? Arguments[Next++] : Value;
    if (Given.empty())
      return createStringError("argument to '" + Name + "' is missing");
    return Given;
  }

  Error takeProcessor(StringRef Flag) {
    Expected<StringRef> Given = valueOf(Flag);
    if (!Given)
      return Given.takeError();
    if (const std::optional<std::string> Name = processorName(*Given)) {
      append_range(Result.Clang, quietly({"-march=" + *Name}));
    } else {
      warn("'-tp=" + *Given +
           "' has no effect, since no such x86-64 "
           "processor is known");
    }
    return Error::success();
  }

  Expected<bool> takeTargetFlag(StringRef Flag) {
    const auto [Name, Value] = Flag.split('=');
    // Clang's own `-target` has no `=`.
    if (Name == "-ta" || (Name == "-target" && Flag != Name)) {
      Expected<StringRef> Given = valueOf(Flag);
      HasPGIDialect = HasTargetList = true;
      return Given ? taken(parseTargetList(*Given, Asked)) : Given.takeError();
    }
    if (Name == "-acc" || Flag == "-fopenacc") {
      HasAcc = true;
      HasPGIDialect |= Name == "-acc";
      if (Flag != Name)
        return taken(parseAccList(Value, Asked));
      if (Next < Arguments.size() && isAccStrictness(Arguments[Next]))
        return taken(parseAccList(Arguments[Next++], Asked));
    } else if (Flag == "-noacc" || Flag == "-fno-openacc") {
      HasAcc = HasTargetList = false;
      Asked = {};
      IsSequential = true;
    } else if (Flag == "-foffload=disable") {
      Asked.Multicore = true;
    } else if (Flag == "-foffload=default" || Flag == "-foffload=nvptx-none") {
      // As -fopenacc alone: GCC's programs, too, fall back on the host.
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
    const auto [Name, Words] = Flag.split('=');
    if (Flag != Name && is_contained({"-Minfo", "-Mneginfo", "-Mvect"}, Name)) {
      takeKnownWords(Name, Words);
      return true;
    }
    Expected<bool> Known = parseOption(Flag, Opts);
    if (!Known)
      return Known;
    if (!*Known)
      return takePGIFlag(Flag);
    if (Name == "-Mconcur" && !Words.empty() && Words != "noassoc")
      warn("'" + Flag + "' is taken as '-Mconcur" +
           (is_contained(split(Words, ','), "noassoc") ? "=noassoc'" : "'"));
    Result.Frontend.push_back(Flag.str());
    return true;
  }

  /// The program is right without any word of these lists.
  void takeKnownWords(StringRef Name, StringRef Words) {
    for (const StringRef Word : split(Words, ',')) {
      const std::string Flag = (Name + "=" + Word).str();
      if (Error Unknown = parseOption(Flag, Opts).takeError())
        warn("ignoring " + toString(std::move(Unknown)));
      else
        Result.Frontend.push_back(Flag);
    }
  }

  Expected<bool> takePGIFlag(StringRef Flag) {
    const PGIFlag *Row = findPGIFlag(Flag);
    if (!Row)
      return false;
    if (Row->Kind == PGIFlag::Handling::Refuse)
      return createStringError("'" + Flag + "' is not supported");
    StringRef Value;
    if (Row->takesValue()) {
      if (Error Missing = valueOf(Flag).moveInto(Value))
        return Missing;
      Flag = Flag.split('=').first;
    }
    if (Row->Kind == PGIFlag::Handling::Warn)
      warn("'" + Flag + "' " + Row->Complaint);
    std::vector<std::string> Equivalent;
    for (const StringRef Word : split(Row->Equivalent, ' '))
      if (!Word.empty())
        Equivalent.emplace_back(Word == "$" ? Value : Word);
    if (Row->Kind == PGIFlag::Handling::Default)
      append_range(Weak, Equivalent);
    else if (Row->Kind != PGIFlag::Handling::Raise || OptimisesLittle)
      append_range(Result.Clang, quietly(Equivalent));
    if (Row->Equivalent.starts_with("-O"))
      OptimisesLittle = false;
    if (Row->Equivalent.starts_with("-std="))
      Standards.emplace_back(Flag, Row->Equivalent);
    BindsStatically |= Flag == "-Bstatic";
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
    const opt::Option &Option = Parsed->getOption();
    if (Option.matches(options::OPT_UNKNOWN))
      Unknown.emplace_back(Arguments[Start]);
    if (Option.matches(options::OPT_O_Group))
      OptimisesLittle =
          is_contained({"-O0", "-O1"}, StringRef(Arguments[Start]));
  }

  /// For PGI's compilers, `-P` alone writes `NAME.i`.
  Error preprocessToFile(const Inputs &Files) {
    const ClangFlags Flags(Result.Clang);
    if (!Flags->hasArg(options::OPT_P) ||
        Flags->hasArg(options::OPT_E, options::OPT_M, options::OPT_MM))
      return Error::success();
    if (Files.All.size() != 1)
      return createStringError("'-P' takes one source at a time");
    const std::string Output = sys::path::stem(Files.All.front()).str() + ".i";
    // A later `-o` wins.
    Result.Clang.insert(Result.Clang.begin(), {"-E", "-o", Output});
    return Error::success();
  }

  /// One CFLAGS often serves both languages.
  void dropForeignStandards(const Inputs &Files) {
    for (const auto &[Flag, Standard] : Standards)
      if (Files.HasC != Files.HasCxx &&
          Files.HasCxx != Standard.contains("++")) {
        std::erase(Result.Clang, Standard.str());
        warnUnused(Flag);
      }
  }

  /// Build files repeat their flags; the warning comes once.
  void warn(const Twine &Message) {
    if (!is_contained(Result.Warnings, Message.str()))
      Result.Warnings.push_back(Message.str());
  }

  void warnUnused(StringRef Flag) { warn("'" + Flag + "' has no effect"); }

  /// -noswitcherror also covers the flags before it.
  void dropUnknownFlags() {
    for (const std::string &Flag : Unknown) {
      std::erase(Result.Clang, Flag);
      warn("ignoring unknown argument '" + Flag + "'");
    }
  }

  Error chooseTarget() {
    const bool IsDefault = Asked.list().empty();
    if (IsDefault) {
      (IsSequential && !HasAcc ? Asked.Host : Asked.Multicore) = true;
      Asked.Cuda = HasAcc;
    }
    if (!Asked.Sim || Asked.Cuda)
      doWithoutToolkit(IsDefault);
    for (const std::string &Flag : Asked.Unused)
      warnUnused(Flag);
    if (HasAcc)
      Result.Frontend.emplace_back("-acc");
    return takeFrontendFlag("-ta=" + Asked.list()).takeError();
  }

  /// PGI's compilers bring their own CUDA, so their build files ask for a GPU
  /// on any machine. Only our own `-ta=nvidia` insists, and it fails only where
  /// there are kernels to build.
  void doWithoutToolkit(bool IsDefault) {
    const bool Insists =
        Asked.list() == "nvidia" &&
        ((Asked.NamesNvidia && !IsPGI) || !Opts.EmitDirectory.empty() ||
         !Result.CudaSources.empty());
    // `-cuda -V` is how a script asks whether there is a Toolkit.
    const bool MayDropRuntime = Libraries.Runtime && !Asked.Sim &&
                                Result.CudaSources.empty() &&
                                !Result.WantsVersion;
    if (Insists || (!Asked.Cuda && !MayDropRuntime))
      return;
    Error Missing = Toolkit::find(Result.Device.CudaPath).takeError();
    if (!Missing)
      return;
    const std::string Reason = toString(std::move(Missing));
    const bool LosesTarget = std::exchange(Asked.Cuda, false) && !IsDefault;
    Asked.Multicore |= Asked.list().empty();
    if (MayDropRuntime)
      Libraries.Runtime = false;
    if (!LosesTarget && !MayDropRuntime)
      return;
    warn(LosesTarget
             ? "building only for '-ta=" + Asked.list() + "', since " + Reason
             : "building without CUDA's headers and libraries, since " +
                   Reason);
    // That warning speaks for the GPU's options too.
    if (!Asked.Sim)
      std::erase_if(Asked.GpuOptions,
                    [](StringRef Word) { return Word != "autocompare"; });
  }

  /// The front end gets only those that count, so each warning comes once.
  Error applyGpuOptions() {
    // The options also govern nvcc's work on the user's own files.
    Options Governed = Opts;
    Governed.Cuda |= !Opts.Sim && !Result.CudaSources.empty();
    // Options that are left out for one reason share a warning.
    MapVector<std::string, SmallVector<StringRef>, StringMap<unsigned>> LeftOut;
    for (const std::string &Word : Asked.GpuOptions) {
      Expected<std::string> Warning =
          applyGpuOption(Word, Governed, Result.Device);
      if (!Warning)
        return Warning.takeError();
      if (StringRef Rest = *Warning;
          Rest.consume_front("GPU option '" + Word + "'")) {
        if (auto &Words = LeftOut[Rest.str()]; !is_contained(Words, Word))
          Words.push_back(Word);
      } else if (!Warning->empty()) {
        warn(*Warning);
      } else if (Opts.offloads() || Word == "autocompare") {
        Result.Frontend.push_back("-gpu=" + Word);
      }
    }
    for (const auto &[Reason, Words] : LeftOut)
      warn("GPU option '" + join(Words, ",") + "'" + Reason);
    return Error::success();
  }

  ArrayRef<const char *> Arguments;
  opt::InputArgList List;
  /// What the driver's name says.
  bool IsPGI, IsCxx;
  unsigned Next = 0;
  bool HasAcc = false;
  bool HasTargetList = false;
  /// -acc or -ta, as opposed to GCC's -fopenacc.
  bool HasPGIDialect = false;
  /// -noacc.
  bool IsSequential = false;
  bool IgnoresUnknown = false;
  /// The flags that are not in Clang's table either.
  std::vector<std::string> Unknown;
  bool BindsStatically = false;
  bool OptimisesLittle = false;
  /// PGI's flags for a language's standard, each with Clang's.
  std::vector<std::pair<std::string, StringRef>> Standards;
  std::vector<std::string> Weak;
  Targets Asked;
  CudaLibraries Libraries;
  CommandLine Result;
  Options &Opts = Result.Opts;
};

} // namespace

Expected<CommandLine> parseCommandLine(StringRef Name,
                                       ArrayRef<const char *> Arguments) {
  return Parser(Name, Arguments).parse();
}

} // namespace acccc

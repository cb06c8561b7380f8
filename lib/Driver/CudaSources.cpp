#include "Driver/CudaSources.h"

#include "Driver/SimulatedCuda.h"
#include "Frontend/Compile/Toolkit.h"

#include "clang/Options/Options.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/LineIterator.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

using namespace llvm;
using namespace clang::options;

namespace acccc {
namespace {

using Words = std::vector<std::string>;

std::string withExtension(StringRef Path, StringRef Extension) {
  SmallString<128> Result = Path;
  sys::path::replace_extension(Result, Extension);
  return Result.str().str();
}

/// Those of the user's flags that both Clang and nvcc take, spelled alike.
Words sharedFlags(const opt::ArgList &Flags, StringRef Object) {
  Words Shared;
  for (const opt::Arg *Flag :
       Flags.filtered(OPT_I, OPT_D, OPT_U, OPT_isystem, OPT_include))
    append_values(Shared, Flag->getSpelling().str(), Flag->getValue());
  append_values(Shared, "-isystem", installationRoot() + "/include");
  std::string Standard = Flags.getLastArgValue(OPT_std_EQ).str();
  if (StringRef(Standard).contains("++"))
    Shared.push_back("-std=c" + Standard.substr(Standard.find("++")));
  Shared.emplace_back(Flags.getLastArg(OPT_O_Group)->getOption().matches(OPT_O0)
                          ? "-O0"
                          : "-O2");
  if (Flags.hasArg(OPT_g_Flag))
    Shared.emplace_back("-g");
  if (Flags.hasArg(OPT_w))
    Shared.emplace_back("-w");
  const opt::Arg *Dependencies = Flags.getLastArg(OPT_MD, OPT_MMD);
  if (!Dependencies || !Flags.hasArg(OPT_c))
    return Shared;
  append_values(Shared, Dependencies->getSpelling().str(), "-MF",
                Flags.getLastArgValue(OPT_MF, withExtension(Object, "d")).str(),
                "-MT", Flags.getLastArgValue(OPT_MT, Object).str());
  if (Flags.hasArg(OPT_MP))
    Shared.emplace_back("-MP");
  return Shared;
}

Error compileWithNvcc(StringRef Source, StringRef Object, const Words &Flags,
                      const DeviceOptions &Device) {
  Expected<Toolkit> Installed = Toolkit::find(Device.CudaPath);
  if (!Installed)
    return Installed.takeError();
  Words Command = {Installed->nvcc(), "-c", Source.str(), "-o", Object.str()};
  append_values(Command, "--compiler-options",
                Device.Fuses ? "-fPIC" : "-fPIC,-ffp-contract=off");
  // nvcc takes a bare comma to separate two values.
  for (const StringRef Flag : Flags)
    Command.push_back(join(split(Flag, ','), "\\,"));
  append_range(Command, nvccFlags(Device));
  const std::set<unsigned> Numbers = architecturesOf(Device);
  for (const unsigned Number : Numbers)
    Command.push_back(formatv(
        Number == *Numbers.rbegin()
            ? "--generate-code=arch=compute_{0},code=[sm_{0},compute_{0}]"
            : "--generate-code=arch=compute_{0},code=sm_{0}",
        Number));
  Expected<std::string> Printed = runTool(Command);
  if (!Printed)
    return Printed.takeError();
  errs() << *Printed;
  return Error::success();
}

void warnOfDirectives(StringRef Source) {
  const auto Text = MemoryBuffer::getFile(Source);
  if (!Text)
    return;
  const Regex Directive("^[ \t]*#[ \t]*pragma[ \t]+acc([ \t]|$)");
  for (line_iterator Line(**Text); !Line.is_at_end(); ++Line)
    if (Directive.match(*Line))
      errs() << Source << ':' << Line.line_number() << ':'
             << Line->find('#') + 1
             << ": warning: a directive in a '.cu' file is ignored; move the "
                "function to a C or C++ file\n";
}

Error compile(StringRef Source, StringRef Object, const opt::ArgList &Flags,
              const CommandLine &Command) {
  if (!sys::fs::exists(Source))
    return createStringError("no such file or directory: '" + Source + "'");
  if (!Flags.hasArg(OPT_w))
    warnOfDirectives(Source);
  const Words Shared = sharedFlags(Flags, Object);
  if (Error Failure =
          Command.Opts.Sim
              ? compileSimulatedCuda(Source, Object, Shared)
              : compileWithNvcc(Source, Object, Shared, Command.Device))
    return createStringError("cannot compile '" + Source +
                             "': " + toString(std::move(Failure)));
  return Error::success();
}

Error checkRequest(const opt::ArgList &Flags, const CommandLine &Command,
                   std::size_t Inputs) {
  if (const opt::Arg *Flag = Flags.getLastArg(
          OPT_E, OPT_S, OPT_M, OPT_MM, OPT_fsyntax_only, OPT__HASH_HASH_HASH))
    return createStringError(
        "a '.cu' file can only be compiled or linked; '" +
        (Command.Opts.EmitDirectory.empty() ? Flag->getSpelling() : "--emit") +
        "' does not apply to it");
  if (Command.Opts.Cuda && Command.Opts.Sim)
    return createStringError(
        "a '.cu' file is built for '-ta=nvidia' or for '-ta=sim', not both");
  if (Flags.hasArg(OPT_c) && Flags.hasArg(OPT_o) && Inputs > 1)
    return createStringError(
        "cannot specify -o when generating multiple output files");
  return Error::success();
}

} // namespace

Expected<CudaObjects> compileCudaSources(CommandLine &Command) {
  CudaObjects Result;
  if (Command.CudaSources.empty())
    return Result;
  const Words Original = Command.Clang;
  const auto Arguments =
      map_to_vector(Original, [](auto &Word) { return Word.c_str(); });
  unsigned MissingIndex = 0;
  unsigned MissingCount = 0;
  const opt::InputArgList Flags = clang::getDriverOptTable().ParseArgs(
      Arguments, MissingIndex, MissingCount, opt::Visibility(ClangOption));
  const std::size_t Inputs = Flags.getAllArgValues(OPT_INPUT).size();
  if (Error Failure = checkRequest(Flags, Command, Inputs))
    return Failure;

  if (Flags.getLastArgValue(OPT_ffp_contract) == "off")
    Command.Device.Fuses = false;
  const bool Links = !Flags.hasArg(OPT_c);
  for (const std::string &Source : Command.CudaSources) {
    std::string Object =
        Flags
            .getLastArgValue(OPT_o,
                             withExtension(sys::path::filename(Source), "o"))
            .str();
    const auto Place = find(Command.Clang, Source);
    if (Links) {
      Expected<ScratchFile> Temporary = ScratchFile::create("o");
      if (!Temporary)
        return Temporary.takeError();
      *Place = Object = Temporary->path();
      Result.Temporaries.push_back(std::move(*Temporary));
    } else {
      Command.Clang.erase(Place);
    }
    if (Error Failure = compile(Source, Object, Flags, Command))
      return Failure;
  }
  Result.IsAllDone = !Links && Inputs == Command.CudaSources.size();
  return Result;
}

} // namespace acccc

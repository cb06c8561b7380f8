#include "Driver/CudaInputs.h"

#include "Driver/ClangFlags.h"
#include "Driver/CudaSource.h"
#include "Feedback/Output.h"

#include "clang/Options/Options.h"
#include "llvm/Support/Path.h"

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
Words sharedFlags(const opt::ArgList &Flags) {
  Words Shared;
  for (const std::string &Folder : Flags.getAllArgValues(OPT_iquote))
    append_values(Shared, "-I", Folder);
  for (const opt::Arg *Flag :
       Flags.filtered(OPT_I, OPT_D, OPT_U, OPT_isystem, OPT_include))
    append_values(Shared, Flag->getSpelling().str(), Flag->getValue());
  for (const opt::Arg *Flag :
       Flags.filtered(OPT_ffile_prefix_map_EQ, OPT_fdebug_prefix_map_EQ,
                      OPT_fmacro_prefix_map_EQ))
    Shared.push_back(Flag->getAsString(Flags));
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
  return Shared;
}

Words dependencyFlags(const opt::ArgList &Flags, StringRef Object) {
  const opt::Arg *Kind = Flags.getLastArg(OPT_MD, OPT_MMD);
  if (!Kind || !Flags.hasArg(OPT_c))
    return {};
  Words Result = {
      Kind->getSpelling().str(), "-MF",
      Flags.getLastArgValue(OPT_MF, withExtension(Object, "d")).str(), "-MT",
      Flags.getLastArgValue(OPT_MT, Object).str()};
  if (Flags.hasArg(OPT_MP))
    Result.emplace_back("-MP");
  return Result;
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

Words flagsLostOnCudaSources(const CommandLine &Command) {
  if (Command.CudaSources.empty())
    return {};
  const ClangFlags Flags(Command.Clang);
  Words Lost;
  for (const opt::Arg *Flag : Flags->filtered(
           OPT_funsigned_char, OPT_fno_signed_char, OPT_fshort_enums,
           OPT_fshort_wchar, OPT_fpack_struct, OPT_fpack_struct_EQ,
           OPT_mms_bitfields, OPT_LongDouble_Group, OPT_fwrapv,
           OPT_fwrapv_pointer, OPT_fno_strict_overflow, OPT_ftrapv,
           OPT_fno_strict_aliasing, OPT_fno_delete_null_pointer_checks,
           OPT_frounding_math, OPT_imacros, OPT_idirafter))
    Lost.push_back(Flag->getAsString(*Flags));
  return Lost;
}

Expected<CudaObjects> compileCudaSources(CommandLine &Command, JobRunner Run) {
  CudaObjects Result;
  if (Command.CudaSources.empty())
    return Result;
  const ClangFlags Given(Command.Clang);
  const opt::InputArgList &Flags = *Given;
  const std::size_t Inputs = Flags.getAllArgValues(OPT_INPUT).size();
  if (Error Failure = checkRequest(Flags, Command, Inputs))
    return Failure;

  if (Flags.getLastArgValue(OPT_ffp_contract) == "off")
    Command.Device.Fuses = false;
  const bool Links = !Flags.hasArg(OPT_c);
  for (const std::string &Source : Command.CudaSources) {
    const std::string Wanted =
        Flags
            .getLastArgValue(OPT_o,
                             withExtension(sys::path::filename(Source), "o"))
            .str();
    // Several tools work on the object, and any of them may fail.
    Expected<ScratchFile> Object = ScratchFile::create("o");
    if (!Object)
      return Object.takeError();
    if (Error Failure =
            compileCudaSource({Source, Object->path(), sharedFlags(Flags),
                               dependencyFlags(Flags, Wanted)},
                              Command, Run))
      return Failure;
    const auto Place = find(Command.Clang, Source);
    if (Links) {
      *Place = Object->path();
      Result.Temporaries.push_back(std::move(*Object));
      continue;
    }
    Command.Clang.erase(Place);
    Expected<std::string> Bytes = readFile(Object->path());
    if (Error Failure = Bytes ? writeWhole(Wanted, *Bytes) : Bytes.takeError())
      return Failure;
  }
  Result.IsAllDone = !Links && Inputs == Command.CudaSources.size();
  return Result;
}

} // namespace acccc

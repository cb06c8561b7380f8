#include "Driver/SecondLink.h"

#include "Driver/OwnMaths.h"
#include "Frontend/Compile/Tools.h"
#include "Model/Linking/Archive.h"

#include "clang/Driver/Compilation.h"
#include "clang/Driver/Tool.h"
#include "clang/Options/Options.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace acccc {
namespace {

using Flags = std::vector<std::string>;

std::vector<StoredModel> modelsIn(StringRef Path) {
  if (!llvm::sys::fs::is_regular_file(Path))
    return {};
  const auto File = llvm::expectedToOptional(
      llvm::object::ObjectFile::createObjectFile(Path));
  if (File)
    for (const llvm::object::SectionRef &Each : File->getBinary()->sections())
      if (llvm::expectedToOptional(Each.getName()) == ModelSection)
        return readSection(
            llvm::expectedToOptional(Each.getContents()).value_or(""));
  return {};
}

/// For each set of flags: the regions that were compiled with it, and all the
/// routines.
std::map<Flags, std::string> groupByFlags(ArrayRef<StoredModel> All) {
  std::map<Flags, std::string> Groups;
  std::set<StringRef> Seen;
  std::string Routines;
  for (const StoredModel &Each : All)
    if (Seen.insert(Each.Symbol).second)
      (Each.IsRoutine ? Routines : Groups[Each.Flags]) += lineOf(Each) + "\n";
  for (auto &[Key, Lines] : Groups)
    Lines += Routines;
  return Groups;
}

/// The front end makes the whole of an empty source file from the models.
llvm::Expected<ScratchFile> compile(const Flags &Stored, StringRef Lines,
                                    JobRunner Run) {
  llvm::Expected<ScratchFile> Models = ScratchFile::create("models");
  if (!Models)
    return Models;
  llvm::Expected<ScratchFile> Source = ScratchFile::create("c");
  if (!Source)
    return Source;
  llvm::Expected<ScratchFile> Object = ScratchFile::create("o");
  if (!Object)
    return Object;
  if (llvm::Error Failure = writeFile(Models->path(), Lines))
    return Failure;
  const auto Divide = llvm::find(Stored, "--");
  CommandLine Command{.Clang = {Divide, Stored.end()},
                      .Frontend = {Stored.begin(), Divide}};
  std::erase(Command.Clang, "--");
  llvm::append_values(Command.Clang, "-c", "-fPIC", Source->path(), "-o",
                      Object->path());
  // Debug information must not name the temporary folder.
  const std::string Folder = llvm::sys::path::parent_path(Source->path()).str();
  llvm::append_values(Command.Clang, "-ffile-prefix-map=" + Folder + "=.",
                      "-ffile-compilation-dir=.");
  Command.Frontend.push_back("--link-models=" + Models->path());
  if (!Run(Command))
    return llvm::createStringError(
        "cannot generate the regions that call routines of other files");
  return Object;
}

llvm::Error linkAgain(driver::Command &Link, const driver::Compilation &Jobs,
                      JobRunner Run) {
  std::vector<ScratchFile> Objects;
  for (const auto &[Stored, Lines] :
       groupByFlags(modelsIn(Link.getOutputFilenames().front()))) {
    llvm::Expected<ScratchFile> Object = compile(Stored, Lines, Run);
    if (!Object)
      return Object.takeError();
    Objects.push_back(std::move(*Object));
  }
  if (Objects.empty())
    return llvm::Error::success();
  // After the start-up files, and ahead of every library.
  llvm::opt::ArgStringList Arguments = Link.getArguments();
  auto *Place = llvm::find_if(
      Arguments, [](StringRef Each) { return Each.starts_with("-L"); });
  for (const ScratchFile &Object : Objects)
    Place = Arguments.insert(Place, Object.path().c_str());
  Link.replaceArguments(std::move(Arguments));
  const driver::Command *Failed = nullptr;
  if (Jobs.ExecuteCommand(Link, Failed) != 0)
    return llvm::createStringError(
        "the link failed with the regions that call routines of other files");
  return llvm::Error::success();
}

} // namespace

llvm::Error linkAgain(driver::Compilation &Jobs, JobRunner Run) {
  if (Jobs.getArgs().hasArg(options::OPT_r, options::OPT_emit_static_lib,
                            options::OPT__HASH_HASH_HASH))
    return llvm::Error::success();
  for (driver::Command &Job : Jobs.getJobs()) {
    if (!Job.getCreator().isLinkJob() || Job.getOutputFilenames().empty())
      continue;
    // A build must not take the first link's file for the finished one.
    llvm::Error Failure = linkAgain(Job, Jobs, Run);
    if (!Failure)
      Failure = checkOwnMaths(Job.getOutputFilenames().front());
    if (Failure)
      Jobs.CleanupFile(Job.getOutputFilenames().front().c_str());
    return Failure;
  }
  return llvm::Error::success();
}

} // namespace acccc

#include "Frontend/Compile/Nvcc.h"

#include "Frontend/Compile/Tools.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace acccc {
namespace {

using Words = std::vector<std::string>;

bool isPlainByte(char Byte) {
  return isAlnum(Byte) || StringRef("_-+=./").contains(Byte);
}

bool isPlain(StringRef Word) { return all_of(Word, isPlainByte); }

bool isForPreprocessor(StringRef Flag) {
  return is_contained({"-D", "-U", "-I", "-isystem"}, Flag);
}

std::string absolute(StringRef Path) {
  SmallString<128> Result = Path;
  return sys::fs::make_absolute(Result) ? Path.str() : Result.str().str();
}

/// Builds the command. What nvcc would garble goes into files of plain names,
/// which only the host's preprocessor reads.
class NvccCommand {
public:
  NvccCommand(const Toolkit &Installed, StringRef Folder)
      : Command{Installed.nvcc()}, Folder(Folder) {}

  Error addFlags(ArrayRef<std::string> Flags) {
    // Their order counts, so they go together.
    bool Diverts = false;
    for (size_t At = 1; At < Flags.size(); ++At)
      Diverts |= isForPreprocessor(Flags[At - 1]) && !isPlain(Flags[At]);
    for (size_t At = 0; At < Flags.size(); ++At) {
      const std::string &Flag = Flags[At];
      if (Diverts && isForPreprocessor(Flag)) {
        divert(Flag);
        divert(Flags[++At]);
        continue;
      }
      if (Flag.starts_with("-f") && StringRef(Flag).contains("-prefix-map=")) {
        divert(Flag);
        continue;
      }
      Command.push_back(Flag);
      if (Flag == "-MF")
        DependencyFile = Flags[At + 1];
      if (Flag == "-include" && !isPlain(Flags[At + 1]))
        if (Error Failure = addStandIn(Flags[++At]))
          return Failure;
    }
    return Error::success();
  }

  Error addSource(StringRef Path) {
    if (!Path.starts_with("-") && suitsNvcc(Path)) {
      Command.push_back(Path.str());
      return Error::success();
    }
    if (sys::path::is_relative(Path))
      divert("-fmacro-prefix-map=" + absolute("") + "=");
    return addStandIn(Path);
  }

  Expected<std::string> run(StringRef Output) {
    if (!Diverted.empty()) {
      if (Error Failure = writeFile(Folder + "/flags", Diverted))
        return Failure;
      Command.push_back("--compiler-options=@" + Folder + "/flags");
    }
    // Otherwise the names of its files, which reach an object, hold its pid.
    if (is_contained(Command, "-c") && !is_contained(Command, "--keep"))
      append_values(Command, "--keep", "--keep-dir=" + Folder);
    if (!Output.empty())
      append_values(Command, "-o", Output.str());
    Expected<std::string> Printed = runTool(Command);
    if (Printed && !DependencyFile.empty() && !StandIns.empty())
      if (Error Failure = forgetStandIns())
        return Failure;
    return Printed;
  }

private:
  /// Adds to a response file for GCC or Clang.
  void divert(StringRef Word) {
    for (const char Byte : Word)
      Diverted +=
          isPlainByte(Byte) ? std::string{Byte} : std::string{'\\', Byte};
    Diverted += '\n';
  }

  /// A file that includes Path, and is named much like it.
  Error addStandIn(StringRef Path) {
    const std::string Full =
        sys::fs::exists(Path) ? absolute(Path) : Path.str();
    const StringRef Marks = StringRef(Full).contains('"') ? "<>" : "\"\"";
    if (Full.find_first_of({Marks.back(), '\n', '\r'}) != std::string::npos)
      return createStringError("nvcc cannot read a file named '" + Full + "'");
    std::string Name = sys::path::filename(Path).str();
    std::ranges::replace_if(Name, std::not_fn(isPlainByte), '_');
    StandIns.push_back(Folder + "/" + utostr(StandIns.size()) + "/" + Name);
    Command.push_back(StandIns.back());
    return writeFile(StandIns.back(), std::string("#include ") + Marks.front() +
                                          Full + Marks.back() + "\n");
  }

  Error forgetStandIns() const {
    Expected<std::string> Rules = readFile(DependencyFile);
    if (!Rules)
      return Rules.takeError();
    for (const std::string &Path : StandIns)
      for (const std::string &Mention : {Path + ":", Path})
        *Rules = join(split(*Rules, Mention), "");
    return writeFile(DependencyFile, *Rules);
  }

  Words Command;
  std::string Folder;
  std::string Diverted;
  Words StandIns;
  std::string DependencyFile;
};

} // namespace

bool suitsNvcc(StringRef Path) {
  SmallString<128> Real;
  return isPlain(Path) && (sys::fs::real_path(Path, Real) || isPlain(Real));
}

Expected<std::string> runNvcc(const Toolkit &Installed,
                              ArrayRef<std::string> Flags, StringRef Source,
                              StringRef Output) {
  Expected<ScratchFile> Anchor = ScratchFile::create("nvcc");
  if (!Anchor)
    return Anchor.takeError();
  const StringRef Folder = sys::path::parent_path(Anchor->path());
  if (!suitsNvcc(Folder))
    return createStringError("nvcc cannot work in '" +
                             sys::path::parent_path(Folder) +
                             "'; set TMPDIR to a folder with a plainer name");
  NvccCommand Command(Installed, Folder);
  if (Error Failure = Command.addFlags(Flags))
    return Failure;
  if (Error Failure = Command.addSource(Source))
    return Failure;
  return Command.run(Output);
}

} // namespace acccc

#include "Driver/Reproducer.h"

#include "Driver/ClangFlags.h"
#include "Frontend/Compile/Tools.h"

#include "clang/Options/Options.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"

using namespace llvm;
using namespace clang::options;

namespace acccc {
namespace {

std::string quoted(StringRef Word) {
  if (!Word.empty() && all_of(Word, [](char C) {
        return isAlnum(C) || StringRef("_-+=/.,:").contains(C);
      }))
    return Word.str();
  return "'" + join(split(Word, '\''), "'\\''") + "'";
}

std::string quoted(ArrayRef<std::string> Words) {
  return join(map_range(Words, [](StringRef Each) { return quoted(Each); }),
              " ");
}

/// Takes Flag out as the user wrote it: in one word, or in two.
void erase(std::vector<std::string> &Words, const opt::Arg &Flag,
           const opt::ArgList &All) {
  SmallVector<StringRef> Written = {All.getArgString(Flag.getIndex())};
  if (Flag.getNumValues() == 1 && !Flag.getOption().matches(OPT_INPUT) &&
      Written.front() == Flag.getSpelling())
    Written.push_back(Flag.getValue());
  const auto Place = std::search(Words.begin() + 1, Words.end(),
                                 Written.begin(), Written.end());
  if (Place != Words.end())
    Words.erase(Place, Place + std::ssize(Written));
}

std::string crashFolder(const opt::ArgList &Flags) {
  if (const opt::Arg *Level = Flags.getLastArg(OPT_fcrash_diagnostics_EQ);
      Level && StringRef(Level->getValue()) == "off")
    return "";
  if (Flags.getLastArgValue(OPT_gen_reproducer_eq) == "off")
    return "";
  SmallString<128> Usual;
  sys::path::system_temp_directory(/*erasedOnReboot=*/true, Usual);
  return Flags.getLastArgValue(OPT_fcrash_diagnostics_dir, Usual).str();
}

} // namespace

Reproducer::Reproducer(ArrayRef<const char *> Command,
                       ArrayRef<std::string> ForClang)
    : Flags(Command.begin(), Command.end()) {
  const ClangFlags Given(ForClang);
  const opt::InputArgList &Parsed = *Given;
  Inputs = Parsed.getAllArgValues(OPT_INPUT);
  Folder = crashFolder(Parsed);
  for (const opt::Arg *Flag :
       Parsed.filtered(OPT_INPUT, OPT_o, OPT_c, OPT_S, OPT_M_Group, OPT_l))
    erase(Flags, *Flag, Parsed);
  FlagsForSaved = Flags;
  for (const opt::Arg *Flag : Parsed.filtered(OPT_include))
    erase(FlagsForSaved, *Flag, Parsed);
}

std::string Reproducer::commandFor(StringRef Source) const {
  return is_contained(Inputs, Source) ? quoted(Flags) + " " + quoted(Source)
                                      : "";
}

Reproducer::Words Reproducer::save(StringRef Source) const {
  const ErrorOr<std::string> Program = sys::findProgramByName(Flags.front());
  // A pipe cannot be read again.
  if (!Program || Folder.empty() || !is_contained(Inputs, Source) ||
      !sys::fs::is_regular_file(Source) || sys::fs::create_directories(Folder))
    return {};
  const std::string Stem =
      formatv("{0}/{1}-{2:x-8}", Folder, sys::path::stem(Source),
              sys::Process::GetRandomNumber());
  Words Paths = {Stem + sys::path::extension(Source).str(), Stem + ".sh"};
  Words Preprocess = Flags;
  Preprocess.front() = *Program;
  append_values(Preprocess, "-fno-crash-diagnostics", "-w", "-E",
                "-frewrite-includes", Source.str(), "-o", Paths.front());
  if (errorToBool(runTool(Preprocess).takeError()))
    return {};
  const std::string Script = formatv(
      "# This made acccc " ACCCC_VERSION " crash.\n"
      "{0} -c \"$(dirname \"$0\")\"/{1} -o /dev/null\n",
      quoted(FlagsForSaved), quoted(sys::path::filename(Paths.front())));
  if (errorToBool(writeFile(Paths.back(), Script)))
    return {Paths.front()};
  return Paths;
}

void Reproducer::reportCrash(StringRef Source) const {
  const StringRef Name = sys::path::filename(Flags.front());
  errs() << Name << ": error: acccc has crashed";
  if (is_contained(Inputs, Source))
    errs() << " while compiling '" << Source << "'";
  errs() << "; the fault is its own\n"
         << Name << ": note: please report it, with ";
  const Words Saved = save(Source);
  if (Saved.empty())
    errs() << "the command and its input files\n";
  else
    errs() << "these files:\n  " << join(Saved, "\n  ") << '\n';
}

} // namespace acccc

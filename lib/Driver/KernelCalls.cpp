#include "Driver/KernelCalls.h"

#include "Frontend/Tasks/Kernels/Keywords.h"

#include "clang/Basic/DiagnosticSema.h"
#include "clang/Driver/CreateInvocationFromArgs.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendActions.h"
#include "clang/Lex/Lexer.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

#include <map>
#include <set>

using namespace clang;

namespace acccc {
namespace {

/// For each file, by its absolute path, the ends of the callees.
using Offsets = std::map<std::string, std::set<unsigned>>;

class CallCollector : public DiagnosticConsumer {
public:
  void BeginSourceFile(const LangOptions &Options,
                       const Preprocessor *) override {
    Language = &Options;
  }

  void HandleDiagnostic(DiagnosticsEngine::Level,
                        const Diagnostic &Info) override {
    if (Info.getID() != diag::err_global_call_not_config)
      return;
    const SourceManager &SM = Info.getSourceManager();
    // Where the name is a macro's argument, the parenthesis tells the call. In
    // an instantiation, though, the error is not at that.
    SourceLocation End = SM.getSpellingLoc(Info.getLocation());
    if (*SM.getCharacterData(End) != '(' ||
        Info.getLocation() == Info.getRange(0).getBegin())
      End = Lexer::getLocForEndOfToken(
          SM.getSpellingLoc(Info.getRange(0).getEnd()), 0, SM, *Language);
    const auto [File, Offset] = SM.getDecomposedLoc(End);
    if (const OptionalFileEntryRef Entry = SM.getFileEntryRefForID(File)) {
      SmallString<128> Path = Entry->getName();
      SM.getFileManager().makeAbsolutePath(Path);
      Found[Path.str().str()].insert(Offset);
    }
  }

  Offsets Found;

private:
  const LangOptions *Language = nullptr;
};

Offsets findCalls(ArrayRef<std::string> Arguments) {
  const std::string Clang = clangPath();
  std::vector<const char *> Command = {Clang.c_str(), "--cuda-host-only",
                                       "-ferror-limit=0", "-w"};
  for (const std::string &Each : Arguments)
    Command.push_back(Each.c_str());
  CallCollector Calls;
  DiagnosticOptions Defaults;
  CreateInvocationOptions Quietly;
  Quietly.Diags = llvm::makeIntrusiveRefCnt<DiagnosticsEngine>(
      DiagnosticIDs::create(), Defaults, &Calls, /*ShouldOwnClient=*/false);
  const std::shared_ptr<CompilerInvocation> Invocation =
      createInvocation(Command, Quietly);
  if (!Invocation)
    return {};
  Invocation->getDiagnosticOpts().ShowCarets = false;
  CompilerInstance CI(Invocation);
  CI.createVirtualFileSystem();
  CI.createDiagnostics(&Calls, /*ShouldOwnClient=*/false);
  SyntaxOnlyAction Parse;
  CI.ExecuteAction(Parse);
  return std::move(Calls.Found);
}

/// Gives the path of a new file with this text.
llvm::Expected<std::string> addFile(StringRef Text, ConfiguredSources &Result) {
  llvm::Expected<ScratchFile> File = ScratchFile::create("txt");
  if (!File)
    return File.takeError();
  if (llvm::Error Failure = writeFile(File->path(), Text))
    return Failure;
  return Result.Files.emplace_back(std::move(*File)).path();
}

} // namespace

llvm::Expected<ConfiguredSources>
configureKernelCalls(ArrayRef<std::string> Arguments) {
  ConfiguredSources Result;
  llvm::json::Array Copies;
  for (const auto &[Path, Ends] : findCalls(Arguments)) {
    llvm::Expected<std::string> Text = readFile(Path);
    if (!Text)
      return Text.takeError();
    for (const unsigned End : llvm::reverse(Ends))
      Text->insert(End, TaskConfiguration);
    llvm::Expected<std::string> Copy = addFile(*Text, Result);
    if (!Copy)
      return Copy.takeError();
    Copies.push_back(llvm::json::Object{
        {"type", "file"}, {"name", Path}, {"external-contents", *Copy}});
  }
  if (Copies.empty())
    return Result;
  const llvm::json::Value Overlay =
      llvm::json::Object{{"version", 0},
                         {"use-external-names", false},
                         {"roots", std::move(Copies)}};
  llvm::Expected<std::string> Path =
      addFile(llvm::formatv("{0}", Overlay).str(), Result);
  if (!Path)
    return Path.takeError();
  Result.Flags = {"-ivfsoverlay", *Path};
  return Result;
}

} // namespace acccc

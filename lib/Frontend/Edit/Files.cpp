#include "Frontend/Edit/Files.h"

#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Support/FormatVariadic.h"

#include <set>

using namespace clang;

namespace acccc {
namespace {

/// One text for a file whose inclusions differ: each takes the next branch.
std::string chooseByInclusion(ArrayRef<std::string> Texts, unsigned File) {
  if (Texts.size() == 1)
    return Texts.front();
  // The size keeps these names from those of an earlier edit inside the texts.
  const std::string Name = llvm::formatv("{0}_{1}", File, Texts.front().size());
  std::string Result;
  for (const auto &[Index, Text] : llvm::enumerate(Texts))
    Result += llvm::formatv("#{0} !defined(__acccc_entered_{1}_{2})\n"
                            "#define __acccc_entered_{1}_{2}\n{3}",
                            Index == 0 ? "if" : "elif", Name, Index, Text);
  return Result + "#endif\n";
}

/// The files that flatten() writes out: the user's, the edited ones, and those
/// that lead to either.
std::set<FileID> filesToInline(const SourceManager &SM, const Transcript &Log,
                               const SplicesByFile &Splices) {
  std::set<FileID> Files;
  for (const Transcript::Inclusion &Each : llvm::reverse(Log.Inclusions)) {
    if (Each.File.isInvalid())
      continue;
    if (Files.contains(Each.File) || Splices.contains(Each.File) ||
        !SM.isInSystemHeader(SM.getLocForStartOfFile(Each.File)))
      Files.insert({Each.File, SM.getFileID(Each.Hash)});
  }
  return Files;
}

} // namespace

std::vector<EditedFile> editInPlace(const Preprocessor &PP,
                                    const Transcript &Log,
                                    SplicesByFile Splices) {
  const SourceManager &SM = PP.getSourceManager();
  // The main file may be a pipe, which cannot be read again.
  Splices.try_emplace(SM.getMainFileID());
  llvm::MapVector<FileEntryRef, std::vector<std::string>> Texts;
  for (const FileID File : llvm::make_first_range(Splices))
    Texts.try_emplace(*SM.getFileEntryRefForID(File));
  for (const Transcript::Inclusion &Each : Log.Inclusions)
    if (auto *Found = Texts.find(Each.Entry); Found != Texts.end())
      Found->second.push_back(
          Each.File.isValid() ? applySplices(PP, Each.File, Splices[Each.File])
                              : "");

  std::vector<EditedFile> Files;
  for (auto &[Entry, Each] : Texts) {
    // The guard that kept those last inclusions out is still in the text.
    while (Each.back().empty())
      Each.pop_back();
    Files.push_back({Entry, chooseByInclusion(Each, Files.size())});
  }
  return Files;
}

std::string flatten(const Preprocessor &PP, const Transcript &Log,
                    SplicesByFile Splices) {
  const SourceManager &SM = PP.getSourceManager();
  const std::set<FileID> Inlined = filesToInline(SM, Log, Splices);
  llvm::DenseSet<FileEntryRef> InlinedEntries;
  for (const FileID File : Inlined)
    if (const auto Entry = SM.getFileEntryRefForID(File))
      InlinedEntries.insert(*Entry);

  // Backwards, so that a file is complete before it goes into its includer.
  std::string Forced;
  for (const Transcript::Inclusion &Each : llvm::reverse(Log.Inclusions)) {
    if (Each.Hash.isInvalid())
      continue;
    const StringRef Directive = restOfDirective(PP, Each.Hash);
    const FileID Includer = SM.getFileID(Each.Hash);
    const bool IsForced = Includer == PP.getPredefinesFileID();
    if (IsForced && !Directive.starts_with("#include"))
      continue;
    std::string Text = Directive.str();
    if (Each.File.isValid() && Inlined.contains(Each.File))
      Text = applySplices(PP, Each.File, Splices[Each.File]);
    else if (Each.File.isInvalid() && InlinedEntries.contains(Each.Entry))
      Text.clear();

    if (IsForced)
      Forced.insert(0, Text + "\n");
    else if (Text != Directive)
      Splices[Includer].push_back(
          {Each.Hash, Each.Hash.getLocWithOffset(Directive.size()), Text});
  }
  const FileID Main = SM.getMainFileID();
  return Forced + applySplices(PP, Main, Splices[Main]);
}

} // namespace acccc

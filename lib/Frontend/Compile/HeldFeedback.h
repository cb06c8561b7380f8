#ifndef ACCCC_FRONTEND_COMPILE_HELDFEEDBACK_H
#define ACCCC_FRONTEND_COMPILE_HELDFEEDBACK_H

#include "Feedback/Minfo.h"
#include "Feedback/Record.h"
#include "Frontend/Options.h"
#include "Frontend/Tuning/Report.h"

namespace clang {
class CodeGenOptions;
class CompilerInvocation;
} // namespace clang

namespace acccc {

/// A file's -Minfo. It is held back until the generated code is compiled, since
/// a hint to vectorise a loop is only a request.
class HeldFeedback {
public:
  struct Entry {
    FunctionFeedback Function;
    IncludeLines Includes;
    /// The names of its fragments, with which those of their routines start.
    std::vector<std::string> Fragments;
  };
  /// For each routine, or file of the user's, and line: whether a loop there
  /// that had a hint got vectors.
  using Outcomes = std::map<std::pair<std::string, unsigned>, bool>;

  void add(Entry Function) { Entries.push_back(std::move(Function)); }

  /// Takes over the remarks of an earlier parse of the same file.
  void merge(HeldFeedback Earlier);

  /// Learns from this compile what becomes of the hints, and stores the remarks
  /// in its object, as far as Opts asks for either.
  void watch(clang::CompilerInvocation &Invocation, const Options &Opts);

  /// Prints what is held.
  void release(const Options &Opts);

  /// What -Minfo=ccff adds to the object. Nothing is learnt after this call.
  std::string assembly();

  ControlReport Controls;
  Remarks Warnings;
  std::vector<RegionRecord> Regions;
  std::vector<CodeRecord> Code;

private:
  void watchHints(clang::CodeGenOptions &CodeGen);
  bool stayedScalar(const Entry &Function, unsigned Line) const;
  /// Adds a correction for each loop that stayed scalar.
  void settle();
  UnitRecord record(GroupFilter IsShown);

  std::vector<Entry> Entries;
  Outcomes Seen;
  bool IsSettled = false;
  /// Empty at link time.
  std::string MainFile;
  /// -ffile-prefix-map.
  std::vector<std::pair<std::string, std::string>> Prefixes;
};

} // namespace acccc

#endif

#ifndef ACCCC_FRONTEND_COMPILE_HELDFEEDBACK_H
#define ACCCC_FRONTEND_COMPILE_HELDFEEDBACK_H

#include "Feedback/Minfo.h"
#include "Frontend/Tuning/Report.h"

namespace clang {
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

  /// Learns from this compile what becomes of the hints, if Groups shows that.
  void watch(clang::CompilerInvocation &Invocation,
             const std::set<RemarkGroup> &Groups);

  /// Prints what is held, with a correction for each loop that stayed scalar.
  void release(const std::set<RemarkGroup> &Groups);

  ControlReport Controls;

private:
  bool stayedScalar(const Entry &Function, unsigned Line) const;

  std::vector<Entry> Entries;
  Outcomes Seen;
};

} // namespace acccc

#endif

#include "Feedback/Minfo.h"

#include "Feedback/Layout.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace acccc {
namespace {

constexpr unsigned IncludeIndent = 5;

/// Whether the remark's only argument is a list of names.
bool listsNames(RemarkKind Kind) {
  using enum RemarkKind;
  return llvm::is_contained({CarriedDependence, BackwardDependence,
                             ComplexDependence, PrivateArray, LastValue},
                            Kind);
}

void absorb(Remark &Into, const Remark &From) {
  std::string &Names = Into.Arguments.front();
  for (const llvm::StringRef Name : llvm::split(From.Arguments.front(), ','))
    if (!llvm::is_contained(llvm::split(Names, ','), Name))
      Names += "," + Name.str();
  for (const Remark &Child : From.Children)
    if (!llvm::is_contained(Into.Children, Child))
      Into.Children.push_back(Child);
}

/// Makes one remark of those that differ only in the variable that they name.
Remarks mergeNames(const Remarks &All) {
  Remarks Merged;
  std::map<std::tuple<RemarkKind, std::string, unsigned, unsigned>, size_t>
      Seen;
  for (const Remark &R : All) {
    const auto [Entry, IsFirst] = Seen.try_emplace(
        {R.Kind, R.Where.File, R.Where.Line, R.Where.Column}, Merged.size());
    if (!IsFirst && listsNames(R.Kind))
      absorb(Merged[Entry->second], R);
    else
      Merged.push_back(R);
  }
  return Merged;
}

/// Moves each kernel's remark to just after the verdict on its loop.
Remarks withKernelsFirst(Remarks All) {
  for (auto At = All.begin(); At != All.end(); ++At) {
    using enum RemarkKind;
    if (!llvm::is_contained({Multicore, MulticoreLegacy, Kernel, KernelLegacy},
                            At->Kind))
      continue;
    const auto Verdict = std::find_if(
        std::make_reverse_iterator(At), All.rend(), [&](const Remark &R) {
          return R.Where != At->Where ||
                 groupOf(R.Kind) == RemarkGroup::Verdict ||
                 groupOf(R.Kind) == RemarkGroup::Refusal;
        });
    std::rotate(Verdict.base(), At, At + 1);
  }
  return All;
}

using Place = std::tuple<unsigned, llvm::StringRef, unsigned>;

/// A header's remarks stand at the line that includes it.
Place placeOf(const Remark &R, const IncludeLines &Includes) {
  const auto Header = Includes.find(R.Where.File);
  if (Header == Includes.end())
    return {R.Where.Line, "", 0};
  return {Header->second, Header->first, R.Where.Line};
}

} // namespace

RemarkRecord recordOf(const Remark &R, std::string Function) {
  RemarkRecord Record{nameOf(R.Kind),
                      nameOf(groupOf(R.Kind)),
                      std::move(Function),
                      R.Where,
                      messageOf(R),
                      R.Arguments,
                      R.Fixes,
                      {}};
  for (const Remark &Child : R.Children)
    Record.Children.push_back(recordOf(Child));
  return Record;
}

Remarks arrangeRemarks(const Remarks &All, GroupFilter IsShown,
                       const IncludeLines &Includes) {
  std::multimap<Place, Remark> Shown;
  for (const Remark &R : withKernelsFirst(mergeNames(All)))
    if (const RemarkGroup Group = groupOf(R.Kind);
        Group != RemarkGroup::Warning && IsShown(Group))
      Shown.emplace(placeOf(R, Includes), R);
  const auto InOrder = llvm::make_second_range(Shown);
  return {InOrder.begin(), InOrder.end()};
}

std::string renderMinfo(const FunctionFeedback &Function, GroupFilter IsShown,
                        const IncludeLines &Includes) {
  const Remarks Shown = arrangeRemarks(Function.All, IsShown, Includes);
  if (Shown.empty())
    return {};

  RemarkLayout Out;
  llvm::StringRef OpenHeader;
  for (const Remark &R : Shown) {
    const auto [Line, Header, LineInHeader] = placeOf(R, Includes);
    if (!Header.empty() && Header != OpenHeader)
      Out.addLine(0, Line,
                  "include \"" + llvm::sys::path::filename(Header).str() +
                      "\"");
    OpenHeader = Header;
    Out.add(recordOf(R), Header.empty() ? 0 : IncludeIndent);
  }
  return Function.Name + ":\n" + llvm::join(Out.Lines, "\n") + "\n";
}

} // namespace acccc

#ifndef ACCCC_FRONTEND_SPLICER_H
#define ACCCC_FRONTEND_SPLICER_H

#include "Frontend/Pragma/Survey.h"
#include "Frontend/SourceEditor.h"

#include "llvm/ADT/MapVector.h"

namespace acccc {

/// Puts the calls of generated code, and the pragmas of loops that stay in
/// place, into the user's text. One text may serve many instantiations of a
/// template; each then picks its own calls by the hash of its name.
class Splicer {
public:
  /// Functions are all that have regions; remarks are added to them.
  Splicer(const clang::ASTContext &Context, const DirectiveIndex &Index,
          llvm::ArrayRef<SurveyedFunction> Functions, bool HasDevice);

  /// Call runs in place of the fragment's statements, unless it gives false.
  /// If it cannot be put in, says why in a remark and gives false.
  bool addCall(SurveyedFunction &Function, const SurveyedRegion &Region,
               const LoweredFragment &Fragment, const std::string &Call);
  /// The same for a call that the program can do without, so with no remark.
  void offerCall(const SurveyedFunction &Function, const SurveyedRegion &Region,
                 const LoweredFragment &Fragment, const std::string &Call);
  bool hasCall(const SurveyedFunction &Function,
               const LoweredFragment &Fragment) const {
    return Replaced.contains({&Function, Fragment.First});
  }
  void addLoop(SurveyedFunction &Function, const SurveyedRegion &Region,
               const InPlaceLoop &Loop);

  /// Lets a profile see the region, even if nothing else changes in it.
  void watch(const SurveyedRegion &Region) { editsOf(Region).IsWatched = true; }

  void apply(SourceEditor &Editor);

private:
  /// The first and last token of some statements.
  using Extent = std::pair<clang::SourceLocation, clang::SourceLocation>;

  struct Choice {
    /// Empty outside templates.
    std::optional<std::uint64_t> Instantiation;
    std::string Call;
  };

  struct LoopRequest {
    SurveyedFunction *Function;
    InPlaceLoop Loop;
  };

  /// A region of the text, with what all its instantiations ask for.
  struct RegionEdits {
    Extent Whole;
    std::string Condition;
    /// What tells the profiling interface of it; may be empty.
    std::string Events;
    bool IsWatched = false;
    bool MayBeConstant = false;
    /// How many instantiations have each hash.
    std::map<std::uint64_t, unsigned> Hashes;
    unsigned Instances = 0;
    llvm::MapVector<Extent, std::vector<Choice>> Calls;
    llvm::MapVector<clang::SourceLocation, std::vector<LoopRequest>> Loops;
  };

  Extent extentOf(const clang::Stmt *First, const clang::Stmt *Last) const;
  RegionEdits &editsOf(const SurveyedRegion &Region);
  bool isBefore(clang::SourceLocation A, clang::SourceLocation B) const;
  bool crosses(Extent A, Extent B) const;
  /// Why no call can take the place of Where; null if one can.
  const char *obstacleTo(const SurveyedFunction &Function, RegionEdits &Edits,
                         Extent Where) const;
  void refuse(SurveyedFunction &Function, clang::SourceLocation Where,
              std::string Why) const;
  void dropDisputedLoops(RegionEdits &Edits) const;
  void apply(RegionEdits &Edits, SourceEditor &Editor) const;

  const clang::ASTContext &Context;
  const DirectiveIndex &Index;
  bool HasDevice;
  std::set<std::pair<const SurveyedFunction *, const clang::Stmt *>> Replaced;
  llvm::MapVector<clang::SourceLocation, RegionEdits> Regions;
};

} // namespace acccc

#endif

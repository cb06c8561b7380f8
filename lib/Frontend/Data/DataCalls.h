#ifndef ACCCC_FRONTEND_DATA_DATACALLS_H
#define ACCCC_FRONTEND_DATA_DATACALLS_H

#include "Frontend/Data/Directives.h"
#include "Frontend/Data/HostCode.h"
#include "Frontend/Splicer.h"

#include "llvm/ADT/SetVector.h"

namespace acccc {

/// With a device as the target: puts the calls that carry out data directives
/// into the user's text, and keeps code on the host away from stale data.
class DataCalls {
public:
  DataCalls(const clang::ASTContext &Context, const DirectiveIndex &Index,
            const Options &Opts, Diagnoser &Diags)
      : Context(Context), Index(Index), Opts(Opts), Diags(Diags) {}

  /// Call it once the region's fragments have been offered to Calls.
  void addRegion(SurveyedFunction &Function, const SurveyedRegion &Region,
                 const LoweredRegion &Lowered, const Splicer &Calls);

  /// Call it before the splicer's own. Adds remarks to Functions, and gives the
  /// text that must precede the user's.
  std::string apply(llvm::MutableArrayRef<SurveyedFunction> Functions,
                    SourceEditor &Editor);

private:
  struct RegionPlan {
    SurveyedFunction *Function;
    const SurveyedRegion *Region;
    ReplacedRuns Replaced;
    bool IsWhole = false;
    /// Some of its code is generated at link time, or never.
    bool HasOpenCalls = false;
  };

  /// Text that goes ahead of one token, with a statement in it that may differ
  /// between instantiations.
  struct Insertion {
    std::string Before, After;
    /// The token that a closing brace follows, if Before opens one.
    clang::SourceLocation Last;
    /// Before is needed even with no statement.
    bool IsNeeded = false;
    /// It opens a region that needs the variable of <acccc/exchange.h>.
    bool MayExchange = false;
    std::vector<std::pair<const SurveyedFunction *, std::string>> Statements;
  };

  bool mayBeAbsent(llvm::ArrayRef<SurveyedFunction> Functions) const;
  bool scalarsMayBeAbsent(llvm::ArrayRef<SurveyedFunction> Functions) const;
  std::string prelude(llvm::MutableArrayRef<SurveyedFunction> Functions) const;
  void addDirective(SurveyedFunction &Function, const AttachedDirective &A,
                    DirectiveSetting Setting);
  void addRegionCalls(const RegionPlan &Plan, DirectiveSetting Setting);
  void refuseHeld(const Mention &Use, const RegionSite &Site, bool Exchanges);
  void addChecks(const SurveyedFunction &Function, const HostStatement &Code,
                 bool IsConditional, bool Exchanges);
  std::string chooseStatement(clang::SourceLocation Token,
                              const Insertion &Text,
                              llvm::ArrayRef<SurveyedFunction> Functions);

  const clang::ASTContext &Context;
  const DirectiveIndex &Index;
  const Options &Opts;
  Diagnoser &Diags;
  std::vector<RegionPlan> Regions;
  llvm::MapVector<clang::SourceLocation, Insertion> Insertions;
  llvm::SetVector<const clang::ParmVarDecl *> Extents;
  /// By their first tokens.
  std::map<clang::SourceLocation, std::pair<clang::SourceRange, std::string>>
      Replacements;
};

} // namespace acccc

#endif

#ifndef ACCCC_FRONTEND_PRAGMA_SURVEY_H
#define ACCCC_FRONTEND_PRAGMA_SURVEY_H

#include "Frontend/Diagnoser.h"
#include "Frontend/Lower/Region.h"
#include "Frontend/Pragma/Reader.h"

namespace acccc {

struct SurveyedRegion {
  RegionSite Site;
  /// Its `if` clause, in parentheses; empty if it has none.
  std::string Condition;
};

/// A function, a lambda, or one instantiation of either.
struct SurveyedFunction {
  /// Null for the directives that stand outside functions.
  const clang::FunctionDecl *Declaration = nullptr;
  /// Its text also serves other instantiations.
  bool IsTemplated = false;
  std::vector<SurveyedRegion> Regions;
  Remarks Feedback;
  /// With a device as the target: its data directives other than regions, and
  /// the constructs that were meant for a device but are ignored.
  std::vector<const AttachedDirective *> DataDirectives;
  std::vector<const clang::Stmt *> HostConstructs;
};

/// Checks every directive where it stands, fills Index, and lists the functions
/// that have a region, a directive or a remark, in the order of the text. With
/// -Mconcur, each outermost loop outside system headers is a region.
std::vector<SurveyedFunction> survey(clang::ASTContext &Context,
                                     const PragmaReader &Reader,
                                     const Options &Opts, DirectiveIndex &Index,
                                     Diagnoser &Diags);

} // namespace acccc

#endif

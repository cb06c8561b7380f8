#ifndef ACCCC_FRONTEND_LOWER_REGION_H
#define ACCCC_FRONTEND_LOWER_REGION_H

#include "Feedback/Remark.h"
#include "Frontend/AttachedDirective.h"
#include "Frontend/Options.h"
#include "Plan/Plan.h"

namespace clang {
class ASTContext;
class FunctionDecl;
} // namespace clang

namespace acccc {

struct OpenEnds;

/// A region of a function with no dependent types left in it.
struct RegionSite {
  const clang::FunctionDecl *Function = nullptr;
  /// The region's marker or, under -Mconcur, a loop or a loop's marker.
  const clang::Stmt *Root = nullptr;
  Dialect Spelling = Dialect::Legacy;
  /// The data constructs around it, outermost first.
  std::vector<const AttachedDirective *> Enclosing;
  /// -Mconcur made it: its author thinks of it as code on the host.
  bool IsAutomatic = false;
};

/// How the user's function names an outer variable of a fragment.
struct Binding {
  /// Gives the variable's value.
  std::string Text;
  /// Gives a scalar's address. Empty for a `register` variable, whose Text is
  /// an lvalue.
  std::string Address;
};

struct LoweredFragment {
  /// Its Name is left for the caller to choose.
  Fragment Model;
  /// The sibling statements that it stands for; neither is a marker.
  const clang::Stmt *First = nullptr;
  const clang::Stmt *Last = nullptr;
  std::map<Var, Binding, VarOrder> Bindings;
  /// Not null for a routine, and for a fragment that calls one in another file.
  /// Model is then not simplified, and is planned when the program is linked.
  std::shared_ptr<OpenEnds> Open;
  /// It follows a `bind` clause, and so is not for the host.
  bool IsBound = false;
};

/// A loop that the user asserts to be parallel but the model cannot express.
/// It stays where it is, behind an OpenMP pragma.
struct InPlaceLoop {
  const clang::Stmt *Loop = nullptr;
  LoopSchedule Schedule;
  /// Such as `private(j) reduction(+:s)`.
  std::string Clauses;
  /// An expression to evaluate ahead of the loop, or empty.
  std::string Preparation;
};

struct LoweredRegion {
  std::vector<LoweredFragment> Fragments;
  std::vector<InPlaceLoop> InPlace;
};

/// Builds the model of a translation unit's regions.
class RegionLowering {
public:
  RegionLowering(clang::ASTContext &Context, const DirectiveIndex &Directives,
                 const Options &Opts);
  ~RegionLowering();

  /// Each loop of the region is in a fragment, or gets its remark here.
  LoweredRegion lower(const RegionSite &Site, Remarks &Out);
  /// The model of a routine, for regions in other files; see OpenEnds.
  LoweredFragment lowerRoutine(const clang::FunctionDecl &Definition);

private:
  class State;
  std::unique_ptr<State> Self;
};

/// The expression, in the user's function, that calls a plan's entry.
std::string callOf(const Plan &P, const LoweredFragment &F);

/// The warning for a loop that stays sequential against the user's word.
Remark assertionIgnored(const LoopSchedule &Schedule, SourceSpan Where,
                        std::string Why);

SourceSpan spanOf(const clang::ASTContext &Context,
                  clang::SourceLocation Where);

} // namespace acccc

#endif

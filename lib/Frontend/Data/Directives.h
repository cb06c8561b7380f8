#ifndef ACCCC_FRONTEND_DATA_DIRECTIVES_H
#define ACCCC_FRONTEND_DATA_DIRECTIVES_H

#include "Feedback/Remark.h"
#include "Frontend/Data/Mentions.h"

namespace acccc {

/// What bears on a directive, beyond its own clauses.
struct DirectiveSetting {
  /// Null outside functions.
  const clang::FunctionDecl *Function = nullptr;
  /// If not empty, why the whole unit puts nothing on a device.
  std::string WhyNothingIsHeld;
  /// Some clause of the unit is not followed, so data may be absent where the
  /// user has reason to expect it.
  bool MayBeAbsent = false;
  /// It is a region, and not all of it is one call.
  bool HasHostCode = false;
  /// What `default(present)` covers.
  std::vector<Mention> PresentByDefault;
};

/// The calls of <acccc/directives.h> that carry out one directive.
struct DirectiveCode {
  /// These must last as long as the directive does. They are the same for all
  /// instantiations.
  std::string Declarations;
  /// Empty if there is nothing to do.
  std::string Statement;
  /// The array parameters whose declared extents the statement reads.
  std::vector<const clang::ParmVarDecl *> Extents;
};

/// Out gets a remark for each clause.
DirectiveCode writeDirective(const AttachedDirective &Directive,
                             const DirectiveSetting &Setting,
                             const clang::ASTContext &Context, Remarks &Out);

/// Whether the clause would put its data on a device, if it had bounds.
bool allocates(const ClauseItem &Item, const AttachedDirective &In);

/// A statement that stops the program if a device holds what Address leads to.
std::string hostCheck(const std::string &Address, const std::string &Name,
                      const SourceSpan &Where);

} // namespace acccc

#endif

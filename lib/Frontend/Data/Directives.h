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
  /// Likewise for scalars, which legacy directives leave on the host.
  bool ScalarsMayBeAbsent = false;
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
  /// For `host_data`: the tokens of its statement that give way to other text.
  std::vector<std::pair<clang::SourceRange, std::string>> Replacements;
};

/// Out gets a remark for each clause.
DirectiveCode writeDirective(const AttachedDirective &Directive,
                             const DirectiveSetting &Setting,
                             const DirectiveIndex &Index,
                             const clang::ASTContext &Context, Remarks &Out);

/// Whether the clause would put its data on a device, if it had bounds.
bool allocates(const ClauseItem &Item, const AttachedDirective &In);

/// A statement that stops the program if a device holds what Address leads to.
std::string hostCheck(const std::string &Address, const std::string &Name,
                      const SourceSpan &Where);
/// Like that, but has the rest of the region run against the device's values.
std::string exchangeCall(const std::string &Address, const std::string &Name,
                         const SourceSpan &Where);

} // namespace acccc

#endif

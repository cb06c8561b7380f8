#ifndef ACCCC_FRONTEND_DATA_MENTIONS_H
#define ACCCC_FRONTEND_DATA_MENTIONS_H

#include "Frontend/Lower/FunctionIndex.h"

namespace acccc {

/// A variable, or a member of one, by way of which code may reach memory.
struct Mention {
  /// Null for `this`.
  const clang::ValueDecl *Root = nullptr;
  /// As the user would write it in a clause.
  std::string Name;
  clang::SourceLocation Where;
  /// It is an array or a pointer that the code itself names.
  bool IsPlainArray = false;
  /// It is a container, and the code asks only for its size or the like.
  bool IsUnopened = false;
  /// Expressions for the addresses that it leads to. They may be evaluated just
  /// ahead of the code.
  std::vector<std::string> Addresses;

  /// Whether a clause that names Base names this too.
  bool isNamedBy(const clang::Expr *Base) const;
};

/// Whether S does more than compute with its function's own scalars.
bool touchesMemory(const clang::Stmt *S, const DirectiveIndex &Directives);

/// What Parts of the statement At mention that is declared outside it. That
/// includes what the functions that they call mention, as far as those are
/// visible and the names mean the same at At. The rest stands for any memory.
/// Names may be null, and then no
/// call is followed.
std::vector<Mention> mentionsIn(llvm::ArrayRef<const clang::Stmt *> Parts,
                                const clang::Stmt *At,
                                const lowering::FunctionIndex *Names,
                                const DirectiveIndex &Directives,
                                const clang::ASTContext &Context);

} // namespace acccc

#endif

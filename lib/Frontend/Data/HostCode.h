#ifndef ACCCC_FRONTEND_DATA_HOSTCODE_H
#define ACCCC_FRONTEND_DATA_HOSTCODE_H

#include "Frontend/Data/Mentions.h"

namespace acccc {

/// A statement that was meant for a device, and runs as the user wrote it.
struct HostStatement {
  /// No marker, label or attribute, so that a check can go ahead of it.
  const clang::Stmt *Statement = nullptr;
  /// Its parent has room for one more statement.
  bool IsInBlock = false;
  std::vector<Mention> Mentions;
};

/// The last statement of each fragment that a call replaces, by its first.
using ReplacedRuns = llvm::DenseMap<const clang::Stmt *, const clang::Stmt *>;

/// The statements of a construct that may reach memory with no regard for what
/// a device holds. Control enters each only at its start. Function may be null.
std::vector<HostStatement> findHostCode(const clang::Stmt *Construct,
                                        const ReplacedRuns &Replaced,
                                        const clang::FunctionDecl *Function,
                                        const DirectiveIndex &Directives,
                                        const clang::ASTContext &Context);

} // namespace acccc

#endif

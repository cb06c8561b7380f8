#ifndef ACCCC_FRONTEND_PRAGMA_FIXITS_H
#define ACCCC_FRONTEND_PRAGMA_FIXITS_H

#include "Frontend/Pragma/Reader.h"

#include "clang/AST/ASTContext.h"

namespace acccc {

// Each of these gives a null hint where a macro holds the text to be edited.

clang::FixItHint appendClause(const Pragma &P, const std::string &Text,
                              const clang::ASTContext &Context);
clang::FixItHint removeClause(const Pragma &P, const Clause &C,
                              const clang::ASTContext &Context);
clang::FixItHint replaceTokens(const Pragma &P, TokenRange Tokens,
                               const std::string &Text,
                               const clang::ASTContext &Context);

/// Makes Text a line of its own ahead of Where, with that line's indentation
/// and its kind of line end.
clang::FixItHint insertLine(clang::SourceLocation Where,
                            const std::string &Text,
                            const clang::ASTContext &Context);
/// Where, or the first of the tuning pragmas on the lines just above it.
clang::SourceLocation abovePragmas(clang::SourceLocation Where,
                                   const clang::ASTContext &Context);

/// The hints as edits of the user's files. None, unless all can be made.
std::vector<FixIt> editsOf(llvm::ArrayRef<clang::FixItHint> Hints,
                           const clang::SourceManager &SM,
                           const clang::LangOptions &Language);

} // namespace acccc

#endif

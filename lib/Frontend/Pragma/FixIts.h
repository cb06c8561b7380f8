#ifndef ACCCC_FRONTEND_PRAGMA_FIXITS_H
#define ACCCC_FRONTEND_PRAGMA_FIXITS_H

#include "Frontend/Pragma/Reader.h"

#include "clang/AST/ASTContext.h"
#include "clang/Lex/Lexer.h"

namespace acccc {

/// Nothing for a directive that a macro or a string holds.
inline clang::FixItHint appendClause(const Pragma &P, const std::string &Text,
                                     const clang::ASTContext &Context) {
  const clang::SourceLocation End = clang::Lexer::getLocForEndOfToken(
      P.Places[P.Places.size() - 2], 0, Context.getSourceManager(),
      Context.getLangOpts());
  return End.isValid() ? clang::FixItHint::CreateInsertion(End, " " + Text)
                       : clang::FixItHint();
}

} // namespace acccc

#endif

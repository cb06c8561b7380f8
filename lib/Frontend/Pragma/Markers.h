#ifndef ACCCC_FRONTEND_PRAGMA_MARKERS_H
#define ACCCC_FRONTEND_PRAGMA_MARKERS_H

#include "Frontend/Pragma/Reader.h"

namespace clang {
class SourceManager;
} // namespace clang

namespace acccc {

/// A new place inside a macro of a system header, where Clang warns of nothing.
/// The made-up tokens of one marker share it.
clang::SourceLocation makeGlue(clang::SourceManager &SM,
                               clang::SourceLocation Near);

/// PragmaReader shows the forms of these two.
std::vector<clang::Token> writeMarker(clang::Preprocessor &PP, const Pragma &P,
                                      clang::SourceLocation Glue);
std::vector<clang::Token> writeTaskMarker(clang::Preprocessor &PP,
                                          const Pragma &P,
                                          clang::SourceLocation Glue);

/// For a function task: an attribute that follows the function's declarator.
std::vector<clang::Token> writeAttribute(clang::Preprocessor &PP,
                                         const Pragma &P,
                                         clang::SourceLocation Glue);

/// How many loops lie between a loop directive and its marker. That is settled
/// before any name is looked up, so only a number in `collapse` counts.
unsigned depthOf(const Directive &D);

/// As a second entry, which those who watch the user's tokens do not see.
void enterMarker(clang::Preprocessor &PP, llvm::ArrayRef<clang::Token> Tokens);

/// For a watcher of tokens: the parser gets Others in place of T.
void substituteToken(clang::Preprocessor &PP, clang::Token &T,
                     std::vector<clang::Token> Others);

/// A made-up token. A number is 0.
clang::Token makeToken(clang::Preprocessor &PP, clang::tok::TokenKind Kind,
                       clang::SourceLocation Where);

/// The operands of the marker that Root is part of, in their order.
std::vector<const clang::Expr *> operandsIn(const clang::Stmt *Root,
                                            clang::SourceLocation Glue);

} // namespace acccc

#endif

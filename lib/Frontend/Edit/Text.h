#ifndef ACCCC_FRONTEND_EDIT_TEXT_H
#define ACCCC_FRONTEND_EDIT_TEXT_H

#include "clang/Basic/SourceLocation.h"

#include <map>
#include <string>
#include <vector>

namespace clang {
class Preprocessor;
} // namespace clang

namespace acccc {

/// New text in place of a range of one file. The range may be empty.
struct Splice {
  clang::SourceLocation Begin;
  clang::SourceLocation End;
  std::string Text;
};

/// A header has a FileID, and so its own splices, for each inclusion.
using SplicesByFile = std::map<clang::FileID, std::vector<Splice>>;

/// The file's text with the splices made, which must not overlap. `#line` and
/// padding keep all the rest at its line and column.
std::string applySplices(const clang::Preprocessor &PP, clang::FileID File,
                         const std::vector<Splice> &Splices);

/// Text for the line of Where, between directives that hide from it each macro
/// of the user's that it names.
std::string shieldFromMacros(const clang::Preprocessor &PP,
                             clang::SourceLocation Where, std::string Text);

/// The `#line` directive, with its file name, for what stands at Where.
std::string lineDirective(const clang::Preprocessor &PP,
                          clang::SourceLocation Where);

/// During PPCallbacks::PragmaDirective, for `#pragma` and `_Pragma`.
clang::SourceLocation startOfPragmaWords(const clang::Preprocessor &PP);

/// The next token from Where on, unexpanded; empty at the end of a directive.
std::string wordAt(const clang::Preprocessor &PP, clang::SourceLocation Where);

/// The rest of the directive that Where is in, without its newline.
llvm::StringRef restOfDirective(const clang::Preprocessor &PP,
                                clang::SourceLocation Where);

/// The directives between two places in a file, each after a newline.
std::string directivesBetween(const clang::Preprocessor &PP,
                              clang::SourceLocation Begin,
                              clang::SourceLocation End);

} // namespace acccc

#endif

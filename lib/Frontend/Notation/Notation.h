#ifndef ACCCC_FRONTEND_NOTATION_NOTATION_H
#define ACCCC_FRONTEND_NOTATION_NOTATION_H

#include "Frontend/Notation/Reader.h"

namespace clang {
class ASTContext;
class FunctionDecl;
} // namespace clang

namespace acccc {

class PragmaReader;
class SourceEditor;
struct Options;

/// A parse that has the markers of array notation, and no error.
struct NotationUnit {
  clang::ASTContext &Context;
  const NotationReader &Tokens;
  const PragmaReader &Directives;
  const Options &Opts;
  unsigned VectorBytes;
  Diagnoser &Diags;
  SourceEditor &Editor;
};

using RemarksByFunction = llvm::MapVector<const clang::FunctionDecl *, Remarks>;

/// Checks the array notation, and has the editor put plain loops in its place.
/// A template gets one text, which is right for all of its instantiations.
RemarksByFunction lowerNotation(const NotationUnit &Unit);

} // namespace acccc

#endif

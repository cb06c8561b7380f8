#ifndef ACCCC_FRONTEND_PRAGMA_READER_H
#define ACCCC_FRONTEND_PRAGMA_READER_H

#include "Directive/Directive.h"
#include "Frontend/Diagnoser.h"
#include "Frontend/Pragma/Placer.h"

#include "clang/Lex/Token.h"
#include "llvm/ADT/DenseMap.h"

#include <deque>

namespace clang {
class Decl;
class Expr;
class FunctionDecl;
class LockReturnedAttr;
class Preprocessor;
class Stmt;
} // namespace clang

namespace acccc {

/// A well-formed directive of the user's text.
struct Pragma {
  Directive Syntax;
  /// One for each token, and one for the end of the line.
  std::vector<clang::SourceLocation> Places;
  /// Its `#` or `_Pragma`.
  clang::SourceLocation Introducer;
  /// One for each of Places.
  std::vector<clang::Token> Tokens;

  clang::SourceLocation where() const { return Places.front(); }
  /// It is a `target` with `implements` and no `task`. That gives another task
  /// a version, and leaves the function's own calls plain.
  bool isOnlyVersion() const { return Syntax.Tokens.front().Text == "target"; }
};

/// A pragma as the syntax tree holds it, in one instantiation.
struct Marker {
  const Pragma *Source = nullptr;
  /// One for each of the directive's operands, or fewer after an error.
  std::vector<const clang::Expr *> Operands;
  /// What a construct applies to; null for a directive that stands alone.
  const clang::Stmt *Body = nullptr;

  const Directive &syntax() const { return Source->Syntax; }
};

/// Reads `#pragma acc`, and gives the parser a marker in its place, so that
/// Sema checks the clauses' expressions in scope and for each instantiation.
///
/// A construct becomes `if (0 && (operands)) ; else`, which takes exactly the
/// next statement and, unlike a `switch`, leaves `break` and `case` alone. Any
/// other directive becomes `static_assert(sizeof(operands));`, which is valid
/// among statements, among C89's declarations, and outside functions.
///
/// An OmpSs directive becomes `if (call() && 0 && ({ operands; })) ; else`,
/// with a `;` after it unless it is a construct. The call keeps it out of every
/// fragment. It starts and ends at the Introducer, which the editor knows. The
/// clauses of a `target` become part of the `task` that follows it.
class PragmaReader {
public:
  /// Call before the first token is read.
  PragmaReader(clang::Preprocessor &PP, Diagnoser &Diags,
               bool SectionsHaveLengths, bool OmpIsOmpSs);
  ~PragmaReader();

  /// Call at the end of the parse.
  void finish();

  const std::deque<Pragma> &pragmas() const { return Pragmas; }
  /// Those that another pragma left no room for, and that have no marker.
  llvm::ArrayRef<Pragma> displaced() const { return Displaced; }
  std::optional<Marker> markerOf(const clang::Stmt *S) const;
  std::optional<Marker> markerOf(const clang::Decl *D) const;

  /// The OmpSs directives, which the functions above know nothing of.
  const std::deque<Pragma> &taskPragmas() const { return TaskPragmas; }
  std::optional<Marker> taskMarkerOf(const clang::Stmt *S) const;
  /// Those among them that stand before a declaration. The marker of each is an
  /// attribute of the function. That of a loop directive is inside its loops.
  llvm::ArrayRef<const Pragma *> functionPragmas() const {
    return FunctionPragmas;
  }
  std::optional<Marker> markerOf(const clang::LockReturnedAttr &A) const;
  /// Whether F, its template, or what it overrides has such a directive.
  bool isTask(const clang::FunctionDecl &F) const;
  /// Call with each token on its way to the parser.
  void see(clang::Token &T);

private:
  class Handler;
  class MisplacementFilter;

  void read(Sentinel Family, clang::SourceLocation Introducer, bool IsTaken);
  bool parse(Sentinel Family, Pragma &P);
  void addDirective(Pragma P, bool IsTaken);
  void addTaskDirective(Pragma P, bool IsTaken);
  void placeTaskMarker(const Pragma &P);
  bool joinTarget(Pragma &P);
  void dropTarget();
  clang::SourceLocation newGlue(const Pragma &P);
  std::optional<Marker> markerAt(clang::SourceLocation Glue,
                                 const clang::Expr *Operands) const;

  clang::Preprocessor &PP;
  Diagnoser &Diags;
  bool SectionsHaveLengths;
  std::deque<Pragma> Pragmas;
  std::vector<Pragma> Displaced;
  std::deque<Pragma> TaskPragmas;
  /// A `target` that waits for its `task`, and the count of tokens before it.
  std::optional<Pragma> Target;
  unsigned TokensBeforeTarget = 0;
  std::vector<const Pragma *> FunctionPragmas;
  MarkerPlacer Placer{PP};
  /// By the place that the made-up tokens of a marker share.
  llvm::DenseMap<clang::SourceLocation, const Pragma *> ByGlue;
  std::unique_ptr<MisplacementFilter> Filter;
};

} // namespace acccc

#endif

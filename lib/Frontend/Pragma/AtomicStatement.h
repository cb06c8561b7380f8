#ifndef ACCCC_FRONTEND_PRAGMA_ATOMICSTATEMENT_H
#define ACCCC_FRONTEND_PRAGMA_ATOMICSTATEMENT_H

#include "Frontend/AttachedDirective.h"

namespace clang {
class ASTContext;
class BinaryOperator;
class FunctionDecl;
} // namespace clang

namespace acccc {

class Diagnoser;
class SourceEditor;
struct Marker;

/// The statement of an `atomic` directive, in the specification's terms.
struct AtomicStatement {
  /// `read`, `write`, `update` or `capture`.
  llvm::StringRef Form = "update";
  /// x.
  const clang::Expr *Target = nullptr;
  /// The assignment, increment or decrement of x; null for a read.
  const clang::Expr *Change = nullptr;
  /// The operators that lead from x to its new value, innermost first: one, or
  /// several in `x = x + a + b`. None for a write or an increment.
  std::vector<const clang::BinaryOperator *> Steps;
  /// It is `x = expr binop x`.
  bool IsMirrored = false;
  /// v, or null.
  const clang::Expr *Capture = nullptr;
  bool CapturesOld = true;
  /// The `if` clause and its text, where it has side effects. Its value does
  /// not matter: an atomic operation is right where a plain one is allowed.
  const clang::Expr *Condition = nullptr;
  std::string ConditionText;
  /// It stands in a constexpr function, where OpenMP's `atomic` may not.
  bool MayBeConstant = false;
};

/// Null after an error, and where the statement's types are not known yet.
std::shared_ptr<const AtomicStatement>
readAtomic(const Marker &M, const clang::FunctionDecl *Function,
           const clang::ASTContext &Context, Diagnoser &Diags);

/// Makes each such statement atomic in the user's own text, which runs outside
/// regions, in loops that stay as written, and where a region declines. Call it
/// after the edits that go around statements.
void writeAtomics(const DirectiveIndex &Index, SourceEditor &Editor);

} // namespace acccc

#endif

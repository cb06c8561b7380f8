#ifndef ACCCC_FRONTEND_LOWER_SYNTAX_H
#define ACCCC_FRONTEND_LOWER_SYNTAX_H

#include "Frontend/AttachedDirective.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"

/// Questions about Clang's tree that need no analysis.
namespace acccc::syntax {

using Visitor = llvm::function_ref<void(const clang::Stmt *)>;

/// Visits the parts of S that its own function evaluates. Those include the
/// extents in its types, but not a marker's clauses or a lambda's body.
void forEachChild(const clang::Stmt *S, const DirectiveIndex &Directives,
                  Visitor Visit);
/// Visits S, and then its descendants by forEachChild.
void forEachDescendant(const clang::Stmt *S, const DirectiveIndex &Directives,
                       Visitor Visit);
/// Visits the extents that are evaluated where Ty is written.
void forEachExtent(clang::QualType Ty,
                   llvm::function_ref<void(const clang::Expr *)> Visit);

/// The statement behind any markers.
const clang::Stmt *unmarked(const clang::Stmt *S,
                            const DirectiveIndex &Directives);
/// What Directive, which may be null, and the clauses further out ask of Loop.
std::optional<LoopSchedule> scheduleOf(const clang::Stmt *Loop,
                                       const AttachedDirective *Directive,
                                       const DirectiveIndex &Directives);
/// False for `do ... while (0)`, which macros use as a block.
bool isLoop(const clang::Stmt *S);
bool holdsLoop(const clang::Stmt *S, const DirectiveIndex &Directives);

/// E without the wrappers that compute nothing.
const clang::Expr *unwrapped(const clang::Expr *E);
/// The variable that E names, apart from parentheses and implicit conversions.
const clang::VarDecl *variableOf(const clang::Expr *E);
/// The value of a constant expression that fits in an int.
std::optional<std::int64_t> integerOf(const clang::Expr *E,
                                      const clang::ASTContext &Context);
/// The operand that S assigns, increments or decrements, or null.
const clang::Expr *targetOf(const clang::Stmt *S);
/// The reduction operator that suits an update such as `s -= x` or `s = s * x`,
/// or zero if the text does not show one.
char combinerOf(const clang::Stmt *Update);
/// The object of a call to a member function, or null.
const clang::Expr *objectOf(const clang::CallExpr *Call);
/// The arguments that go to parameters, which leaves out the object.
llvm::ArrayRef<const clang::Expr *> argumentsOf(const clang::CallExpr *Call);
/// The function that Call is certain to run, or null.
const clang::FunctionDecl *calleeOf(const clang::CallExpr *Call);
/// F's definition, if this unit has it and the linker cannot replace it.
const clang::FunctionDecl *definitionOf(const clang::FunctionDecl *F);
/// The name of a function that the compiler knows, without `__builtin_`.
llvm::StringRef builtinName(const clang::FunctionDecl *F);
/// Whether Builtin is a maths function that gives results through pointers.
bool hasOutputs(llvm::StringRef Builtin);

/// E as it is written, on one line.
std::string textOf(const clang::Expr *E, const clang::ASTContext &Context);

} // namespace acccc::syntax

#endif

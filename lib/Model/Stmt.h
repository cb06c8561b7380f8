#ifndef ACCCC_MODEL_STMT_H
#define ACCCC_MODEL_STMT_H

#include "Model/Loop.h"

namespace acccc {

struct Stmt;
using Block = std::vector<Stmt>;

/// How the iterations of a For loop go to vector lanes.
struct VectorHint {
  enum Mode : std::uint8_t {
    None,
    /// The back end may vectorise the loop if it finds that safe.
    Checked,
    /// No memory dependence is carried.
    Independent,
    /// A loop stays plain, being short or seldom run. A Scope that seldom runs
    /// is left out of estimates.
    Never,
  };
  Mode Kind = None;
  /// Lanes; 0 leaves the choice to the back end.
  unsigned Width = 0;
  unsigned Unroll = 0;
  /// Scalars that the lanes accumulate, each with its operator.
  std::vector<std::pair<Op, Var>> Reductions;
  /// Scalars that keep the value of the last iteration.
  std::vector<Var> LastValues;
};

/// A statement. Every kind has the same fields, so that walks need no cases.
struct Stmt {
  enum Class : std::uint8_t {
    /// Target = value().
    Assign,
    /// *address() = value(), with Source.
    Store,
    /// if (condition()) Body else Other.
    If,
    /// Repeats { Other; if (!condition()) stop; Body }. Other, the head, holds
    /// what the test needs computed. A do-while loop is all head and no Body.
    While,
    /// Runs Body; a Leave inside with the same Label jumps to its end. These
    /// stand for break, continue, switch and an inlined function's return.
    Scope,
    Leave,
    /// Target is the address of value() fresh bytes while Body runs.
    Storage,

    // The front end makes none of the following.

    /// Target runs from begin() in steps of Step while it is short of end(),
    /// and never wraps. Both are evaluated once. Body does not assign Target,
    /// which has no value afterwards.
    For,
    /// The statements after this are right only if condition() holds here.
    Assume,
    /// Evaluates value(), a Runtime call, for its effect.
    Effect,
    /// Calls the plan's routine number Label, with Operands.
    Invoke,
    /// A team of value() threads runs Body; each has its own copy of Target,
    /// the address of its view of the team.
    Fork,
    /// While a plan is made: code that every member of the team runs. See
    /// Plan/Threads/Team.h.
    Together,
  };

  Class Kind;
  SourceSpan Where;
  Var Target = nullptr;
  std::vector<Expr> Operands;
  Block Body;
  Block Other;
  /// On other kinds than those above, a pass may use it as a mark of its own.
  unsigned Label = 0;
  std::shared_ptr<const Reference> Source;
  std::shared_ptr<const LoopSource> Loop;
  std::int64_t Step = 0;
  VectorHint Vector;

  const Expr &value() const { return Operands.back(); }
  const Expr &address() const { return Operands.front(); }
  const Expr &condition() const { return Operands.front(); }
  const Expr &begin() const { return Operands.front(); }
  const Expr &end() const { return Operands.back(); }
  bool isLoop() const { return Kind == While || Kind == For; }
};

Stmt assign(Var Target, Expr Value, SourceSpan Where = {});
Stmt store(Expr Address, Expr Value, std::shared_ptr<const Reference> Source,
           SourceSpan Where = {});
Stmt ifThen(Expr Condition, Block Then, Block Else = {}, SourceSpan Where = {});
Stmt whileLoop(Block Head, Expr Condition, Block Body,
               std::shared_ptr<const LoopSource> Loop = nullptr);
Stmt forLoop(Var Counter, Expr Begin, Expr End, std::int64_t Step, Block Body,
             std::shared_ptr<const LoopSource> Loop = nullptr);
Stmt scope(unsigned Label, Block Body);
Stmt leave(unsigned Label, SourceSpan Where = {});
Stmt storage(Var Address, Expr Bytes, Block Body, SourceSpan Where = {});
Stmt assume(Expr Condition);
Stmt effect(std::string Callee, std::vector<Expr> Operands);

/// A block of one statement, without the copy that braces would make.
Block only(Stmt S);
void append(Block &To, Block From);

/// Visits S and all statements in it, each before its children.
void forEachStmt(const Stmt &S, llvm::function_ref<void(const Stmt &)> Visit);
void forEachStmt(const Block &B, llvm::function_ref<void(const Stmt &)> Visit);
bool anyStmt(const Stmt &S, llvm::function_ref<bool(const Stmt &)> Test);
bool anyStmt(const Block &B, llvm::function_ref<bool(const Stmt &)> Test);
/// Visits every node of every expression.
void forEachNode(const Block &B, llvm::function_ref<void(const Expr &)> Visit);
/// Replaces each statement, children first, by what Replace gives for it.
void rewriteStmts(Block &B, llvm::function_ref<Block(Stmt)> Replace);
/// Applies rewrite() to every expression.
void rewriteExprs(Block &B, llvm::function_ref<Expr(const Expr &)> Replace);

/// Puts Added after each assignment to V.
void afterAssignments(Block &B, Var V, const Stmt &Added);
/// Gives the address that a load or store is to use in place of its own.
using Redirection = llvm::function_ref<Expr(
    const Expr &Address, Type Ty, const Reference *Source, bool IsStore)>;
void redirectAccesses(Block &B, Redirection Redirect);

VarSet assignedIn(const Stmt &S);
VarSet assignedIn(const Block &B);
VarSet readIn(const Stmt &S);
VarSet readIn(const Block &B);
bool hasLoop(const Block &B);
/// How deep loops nest in B.
unsigned depthOf(const Block &B);
bool hasStore(const Stmt &S);
/// Whether a Leave in S jumps to a scope around S.
bool leavesEarly(const Stmt &S);

} // namespace acccc

#endif

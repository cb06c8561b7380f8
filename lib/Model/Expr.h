#ifndef ACCCC_MODEL_EXPR_H
#define ACCCC_MODEL_EXPR_H

#include "Model/SourceSpan.h"
#include "Model/Variable.h"

#include "llvm/ADT/STLFunctionalExtras.h"

#include <map>
#include <optional>

namespace acccc {

/// Operands of an arithmetic operator have the result's type, except that a
/// shift count has its own, and a Complex operation may have one Real operand.
/// Signed overflow cannot happen; arithmetic that wraps is Unsigned.
///
/// The target may fuse a Real Mul that is a direct operand of an Add or Sub.
/// To keep the sequential program's rounding, nobody makes or parts such a
/// pair.
enum class Op : std::uint8_t {
  Integer,  // Value: a constant of any discrete type.
  Floating, // Number: a Real constant.
  Read,     // Name.
  Load,     // (address), with Reference.
  Advance,  // (address, IndexType count): count times Value bytes further.
  Field,    // (address of a record): its member Value bytes in.
  Convert,  // (x): as C converts. To Bool is a test against zero.
  Negate,
  Not, // Of a Bool.
  BitNot,
  Add,
  Sub,
  Mul,
  Div, // Integers round towards zero.
  Rem,
  ShiftLeft,
  ShiftRight,
  BitAnd,
  BitOr,
  BitXor,
  Min, // Of discrete values.
  Max,
  Less, // Comparisons take two values of one type and give a Bool.
  LessEqual,
  Greater,
  GreaterEqual,
  Equal,
  NotEqual,
  And,    // Of Bools. The second is evaluated only if needed.
  Or,     // Likewise.
  Select, // (Bool, x, y): only the chosen one is evaluated.
  MakeComplex,
  RealPart,
  ImagPart,
  /// Callee, a function of the maths library or a bit operation, by its C name
  /// (`sqrtf`, `isnan`, `popcountl`). It depends on its operands alone.
  Maths,
  /// (address of a function, arguments...): a call that writes nothing, throws
  /// nothing and depends on its arguments alone. Callee names it in remarks.
  PureCall,

  // Only plans hold the following.

  /// Callee, a function of acccc's runtime.
  Runtime,
  /// Callee, a variable that the target provides, such as `threadIdx.x`.
  Builtin,
  /// The address of Callee's characters.
  Text,

  // Vectors. The operators above work on them lane by lane, and then evaluate
  // all their operands. A vector is loaded and stored at any alignment.

  /// (scalars...): a vector of them. A single one goes into every lane.
  MakeVector,
  /// (vector): its lane number Value.
  Lane,
  /// (vector, vector, constants...): those lanes of the two, end to end.
  Shuffle,
};

/// What a load or store is in the user's text.
struct Reference {
  /// The reference as written, such as `r[j - 1][i - 2]`.
  std::string Text;
  /// The array, pointer or member that it goes through, such as `r` or `g->at`.
  std::string Name;
  SourceSpan Where;
  /// The memory may also be accessed with other types: a union's member, a
  /// character, a copy of bytes, anything under -fno-strict-aliasing.
  bool IsUntyped = false;
  /// It is the target of an `atomic` statement; see Model/Atomics.h.
  bool IsAtomic = false;
};

struct ExprNode;
/// Expressions are immutable and shared, and have no side effects.
using Expr = std::shared_ptr<const ExprNode>;

struct ExprNode {
  Op Kind;
  Type Ty;
  std::vector<Expr> Operands;
  Wide Value = 0;
  long double Number = 0;
  Var Name = nullptr;
  std::string Callee;
  std::shared_ptr<const Reference> Source;

  // Derived when the node is made.
  std::size_t Hash = 0;
  /// Nodes in the tree, counting shared ones each time; saturates.
  unsigned Size = 1;
  bool HasLoad = false;
};

// Builders. They fold discrete constants and the plainest identities.

/// Value is wrapped into Ty.
Expr integer(Type Ty, Wide Value);
Expr index(Wide Value);
Expr boolean(bool Value);
Expr floating(Type Ty, long double Number);
/// A small whole number in any type.
Expr number(Type Ty, int Value);
Expr read(Var V);
Expr load(Type Ty, Expr Address, std::shared_ptr<const Reference> Source);
/// Count may have any integer type.
Expr advance(Expr Address, Expr Count, std::int64_t Bytes);
Expr field(Expr Record, std::int64_t Offset);
Expr convert(Type Ty, Expr X);
/// Negate, Not, BitNot, RealPart or ImagPart.
Expr unary(Op Kind, Expr X);
/// Any operator from Add to Or, or MakeComplex.
Expr binary(Op Kind, Expr X, Expr Y);
Expr select(Expr Condition, Expr X, Expr Y);
/// Maths, PureCall or Runtime.
Expr call(Op Kind, Type Ty, std::string Callee, std::vector<Expr> Operands);
Expr text(std::string Characters);
Expr broadcast(Expr X, unsigned Lanes);
Expr makeVector(std::vector<Expr> Lanes);
Expr laneOf(Expr Vector, unsigned Lane);
Expr shuffle(Expr X, Expr Y, const std::vector<unsigned> &Lanes);
/// The same operation on other operands.
Expr withOperands(const Expr &E, std::vector<Expr> Operands);

inline bool isComparison(Op Kind) {
  return Kind >= Op::Less && Kind <= Op::NotEqual;
}
/// The comparison that gives the same answer with its operands exchanged.
Op mirrored(Op Comparison);
/// The comparison that gives the other answer, on discrete operands.
Op opposite(Op Comparison);

/// Min or Max, if the Select E chooses between two integers that it compares.
std::optional<Op> extremeOf(const Expr &E);

inline bool isInteger(const Expr &E, Wide Value) {
  return E->Kind == Op::Integer && E->Value == Value;
}
inline bool isRead(const Expr &E, Var V) {
  return E->Kind == Op::Read && E->Name == V;
}

/// Structural equality. Where a load is written does not count.
bool same(const Expr &A, const Expr &B);

/// Visits every node, operands first.
void forEachNode(const Expr &E, llvm::function_ref<void(const Expr &)> Visit);
bool anyNode(const Expr &E, llvm::function_ref<bool(const Expr &)> Test);
bool reads(const Expr &E, Var V);
bool readsAny(const Expr &E, const VarSet &Vars);
void addReads(const Expr &E, VarSet &Out);

/// Rebuilds E from the top. Where Replace gives an expression, that stands for
/// the whole subtree; where it gives null, the operands are rewritten.
Expr rewrite(const Expr &E, llvm::function_ref<Expr(const Expr &)> Replace);
using Substitution = std::map<Var, Expr, VarOrder>;
Expr substitute(const Expr &E, const Substitution &Values);

} // namespace acccc

#endif

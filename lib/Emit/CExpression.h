#ifndef ACCCC_EMIT_CEXPRESSION_H
#define ACCCC_EMIT_CEXPRESSION_H

#include "Plan/Plan.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringSet.h"

namespace acccc {

enum class Flavour : std::uint8_t {
  Host,
  /// Inlined among the user's accesses, so that none relies on its type.
  Entry,
  Kernel,
};

/// How loosely an operator binds.
enum Looseness : std::uint8_t {
  Primary,
  Prefix,
  Product,
  Sum,
  Shift,
  Relation,
  Bitwise,
  Logical,
  Conditional,
};

/// The name that <acccc/vectors.h> gives a vector type.
std::string vectorSpelling(Type Ty);
/// Memory holds a byte for each Bool, and a vector of them only a bit.
inline Type bytesFor(Type Bools) { return {Type::Unsigned, 1, Bools.Lanes}; }

/// Names that C leaves to the user, and CUDA does not.
llvm::ArrayRef<llvm::StringRef> reservedInKernels();

/// Prints the expressions of one routine, so that they mean the same in C, in
/// C++ and in CUDA.
class ExpressionPrinter {
public:
  ExpressionPrinter(const Routine &R, Flavour Kind);

  std::string spelling(Type Ty) const;
  /// All the names that have been given out.
  std::vector<std::string> names() const;

  /// The user's name, made unique in the routine.
  const std::string &name(Var V);
  std::string freshName(std::string Wanted);
  /// An address points at the type that it is first used to reach.
  std::string typeOf(Var V) const;
  /// V's type and name.
  std::string declarator(Var V);

  std::string print(const Expr &E);
  /// E, cast if it is an address of another type than TypeName.
  std::string printAs(const std::string &TypeName, const Expr &E);
  std::string store(const Stmt &Store);

private:
  /// Text, and how loosely its outermost operator binds.
  struct Printed {
    std::string Text;
    int Looseness = 0;
  };
  struct Path;

  Printed visit(const Expr &E);
  /// What a kernel writes in another way; nothing for the rest.
  std::optional<Printed> visitInKernel(const Expr &E);
  /// What vectors write in another way than scalars; nothing for the rest.
  std::optional<Printed> visitVector(const Expr &E);
  bool isUntyped(Type Ty, const Reference *Source) const;
  /// The lvalue of type Ty at Address.
  std::string access(Type Ty, const Expr &Address, const Reference *Source);
  std::string pointerTo(Type Ty) const;
  std::string operand(const Expr &E, int Loosest);
  std::string castOperand(const std::string &TypeName, const Expr &E);
  std::string arguments(llvm::ArrayRef<Expr> Operands);
  Printed infix(const Expr &E);
  Printed invocation(const Expr &E);
  Printed address(const Expr &E);
  std::string subscript(const Path &P, std::int64_t Unit);
  std::string pointerType(const Expr &E) const;

  Flavour Kind;
  std::map<Var, Type, VarOrder> Pointees;
  std::map<Var, std::string, VarOrder> Names;
  llvm::StringSet<> Taken;
};

} // namespace acccc

#endif

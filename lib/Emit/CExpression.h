#ifndef ACCCC_EMIT_CEXPRESSION_H
#define ACCCC_EMIT_CEXPRESSION_H

#include "Plan/Plan.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringSet.h"

namespace acccc {

std::string spelling(Type Ty);

/// Prints the expressions of one routine, so that they mean the same in C and
/// in C++.
class ExpressionPrinter {
public:
  /// With AllUntyped, no access relies on the types that other code uses.
  ExpressionPrinter(const Routine &R, bool AllUntyped);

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
  /// The lvalue of type Ty at Address.
  std::string access(Type Ty, const Expr &Address, const Reference *Source);

private:
  /// Text, and how loosely its outermost operator binds.
  struct Printed {
    std::string Text;
    int Looseness = 0;
  };
  struct Path;

  Printed visit(const Expr &E);
  std::string operand(const Expr &E, int Loosest);
  std::string castOperand(const std::string &TypeName, const Expr &E);
  std::string arguments(llvm::ArrayRef<Expr> Operands);
  Printed infix(const Expr &E);
  Printed invocation(const Expr &E);
  Printed address(const Expr &E);
  std::string subscript(const Path &P, std::int64_t Unit);
  std::string pointerType(const Expr &E) const;

  bool AllUntyped;
  std::map<Var, Type, VarOrder> Pointees;
  std::map<Var, std::string, VarOrder> Names;
  llvm::StringSet<> Taken;
};

} // namespace acccc

#endif

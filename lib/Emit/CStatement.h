#ifndef ACCCC_EMIT_CSTATEMENT_H
#define ACCCC_EMIT_CSTATEMENT_H

#include "Emit/CExpression.h"
#include "Emit/Declarations.h"
#include "Emit/Listing.h"

namespace acccc {

/// Prints the statements of one routine that all targets write alike.
class StatementPrinter {
public:
  virtual ~StatementPrinter() = default;

protected:
  StatementPrinter(const Routine &R, Flavour Kind, Listing &Out)
      : R(R), Out(Out), Text(R, Kind), Declared(placeDeclarations(R)) {}

  void statements(const Block &B);
  /// Points Address at a new array.
  void declareBytes(Var Address, std::int64_t Bytes,
                    const std::string &Qualifiers);

  /// What goes ahead of a loop.
  virtual void hint(const Stmt &Loop) = 0;
  virtual void reserve(const Stmt &Storage) = 0;
  /// An Invoke, a Fork, or a Leave out of the routine.
  virtual void special(const Stmt &S) = 0;

  const Routine &R;
  Listing &Out;
  ExpressionPrinter Text;
  std::map<const Block *, VarSet> Declared;

private:
  void braced(const std::string &Head, const Block &B);
  void statement(const Stmt &S);
  void branch(const Stmt &S);
  void repeat(const Stmt &S);
  void count(const Stmt &S);

  std::map<unsigned, std::string> Labels;
  /// Those of the loops so far.
  VarSet Counters;
};

} // namespace acccc

#endif

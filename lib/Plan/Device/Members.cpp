#include "Plan/Device/Members.h"

namespace acccc {

Block separateMembers(LoopFacts &Facts, VariablePool &Variables) {
  const auto RecordOf = [](const Expr &E) {
    return E->Kind == Op::Field ? E->Operands[0]->Name : nullptr;
  };
  // What is used in any other way stays in one piece.
  Block Rest = Facts.Loop.Body;
  rewriteExprs(Rest, [&](const Expr &E) {
    return RecordOf(E) ? integer(AddressType, 0) : nullptr;
  });
  VarSet Whole = joined(readIn(Rest), assignedIn(Facts.Loop));
  for (const ArrayCopy &Each : Facts.Copies)
    Whole = joined(std::move(Whole), Each.Carriers);

  Block Code;
  rewriteExprs(Facts.Loop.Body, [&](const Expr &E) -> Expr {
    const Var Record = RecordOf(E);
    if (!Record || Whole.contains(Record))
      return nullptr;
    for (const Stmt &Known : Code)
      if (same(Known.value(), E))
        return read(Known.Target);
    Code.push_back(assign(Variables.add(Record->Name, AddressType), E));
    return read(Code.back().Target);
  });
  return Code;
}

} // namespace acccc

#include "Analysis/Variables/ReducedMembers.h"

#include "Analysis/Slice.h"
#include "Analysis/Variables/Reductions.h"

namespace acccc {
namespace {

struct Record {
  /// By name and type; each with its new base, once it has one.
  std::map<std::pair<std::string, Type>, Var> Members;
  bool HasSubscript = false;
};

} // namespace

Block separateReducedMembers(Stmt &Loop, VariablePool &Variables) {
  const LoopSource &Clauses = *Loop.Loop;
  if (Clauses.Reductions.empty() ||
      Clauses.Schedule.Assertion == LoopSchedule::None)
    return {};
  const VarSet Changing = assignedIn(Loop);
  std::map<Var, Record, VarOrder> Records;
  Block Rest = Loop.Body;
  redirectAccesses(Rest, [&](const Expr &Address, Type Ty,
                             const Reference *Source, bool) {
    const Var Root = rootOf(Address)->Name;
    if (!Root || !Source)
      return Address;
    Records[Root].Members[{Source->Name, Ty}];
    Records[Root].HasSubscript |=
        readsAny(Address, Changing) && declaredOperator(Clauses, Source->Name);
    return withRoot(Address, integer(AddressType, 0));
  });
  // An address that is used in any other way may lead to any member.
  const VarSet Whole = joined(readIn(Rest), Changing);
  std::erase_if(Records, [&](const auto &Each) {
    return Whole.contains(Each.first) || !Each.second.HasSubscript ||
           Each.second.Members.size() == 1;
  });

  Block Code;
  redirectAccesses(Loop.Body, [&](const Expr &Address, Type Ty,
                                  const Reference *Source, bool) {
    const Var Root = rootOf(Address)->Name;
    if (!Root || !Source || !Records.contains(Root) ||
        !declaredOperator(Clauses, Source->Name))
      return Address;
    Var &Base = Records[Root].Members[{Source->Name, Ty}];
    if (!Base) {
      Base = Variables.add(Source->Name, AddressType);
      Code.push_back(assign(Base, read(Root)));
    }
    return withRoot(Address, read(Base));
  });
  return Code;
}

} // namespace acccc

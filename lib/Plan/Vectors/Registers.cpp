#include "Plan/Vectors/Registers.h"

#include "Analysis/Variables/Induction.h"

#include "llvm/ADT/STLExtras.h"

namespace acccc {
namespace {

bool isSameElement(const MemoryUse &A, const MemoryUse &B) {
  return A.Ty == B.Ty && same(A.Address, B.Address);
}

/// Whether Element's value can be held while All are made.
bool canHold(const MemoryUse &Element, bool IsWritten,
             const std::vector<MemoryUse> &All, Separation &Arrays) {
  return Element.IsSure && Element.IsStore == IsWritten &&
         llvm::all_of(All, [&](const MemoryUse &Other) {
           return isSameElement(Element, Other) ||
                  (!IsWritten && !Other.IsStore) ||
                  Arrays.areApart(Element, Other);
         });
}

void replace(Block &B, const MemoryUse &Element, Var Held) {
  rewriteExprs(B, [&](const Expr &E) {
    return E->Kind == Op::Load &&
                   isSameElement(Element, {E->Operands[0], E->Ty})
               ? read(Held)
               : nullptr;
  });
  rewriteStmts(B, [&](Stmt S) {
    const bool IsMine = S.Kind == Stmt::Store &&
                        isSameElement(Element, {S.address(), S.value()->Ty});
    return only(IsMine ? assign(Held, S.value(), S.Where) : std::move(S));
  });
}

} // namespace

void keepInRegisters(Block &B, Var Counter, Separation &Arrays,
                     VariablePool &Variables) {
  rewriteStmts(B, [&](Stmt Loop) {
    if (Loop.Kind != Stmt::For || leavesEarly(Loop))
      return only(std::move(Loop));
    const VarSet Changing = assignedIn(Loop);
    const std::vector<MemoryUse> All = memoryUsesOf(Loop.Body);
    std::vector<MemoryUse> Taken;
    Block Code;
    Block Stores;
    for (const MemoryUse &Each : All) {
      const auto IsSame = [&](const MemoryUse &T) {
        return isSameElement(T, Each);
      };
      const bool IsWritten = llvm::any_of(
          All, [&](const MemoryUse &T) { return T.IsStore && IsSame(T); });
      if (Each.Address->HasLoad || !reads(Each.Address, Counter) ||
          readsAny(Each.Address, Changing) || llvm::any_of(Taken, IsSame) ||
          !canHold(Each, IsWritten, All, Arrays))
        continue;
      Taken.push_back(Each);
      const Var Held =
          Variables.add(Each.Source ? Each.Source->Text : "held", Each.Ty);
      Code.push_back(
          assign(Held, load(Each.Ty, Each.Address, Each.Source), Loop.Where));
      if (IsWritten)
        Stores.push_back(
            store(Each.Address, read(Held), Each.Source, Loop.Where));
      replace(Loop.Body, Each, Held);
    }
    const Expr Runs = Taken.empty() ? boolean(true) : runsAtAll(Loop);
    Code.push_back(std::move(Loop));
    append(Code, std::move(Stores));
    return isInteger(Runs, 1) ? Code : only(ifThen(Runs, std::move(Code)));
  });
}

} // namespace acccc

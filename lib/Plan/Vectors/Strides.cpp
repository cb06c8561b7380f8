#include "Plan/Vectors/Strides.h"

#include "Analysis/Slice.h"

#include "llvm/ADT/STLExtras.h"

namespace acccc {
namespace {

void addUses(const Expr &E, bool IsSure, std::vector<MemoryUse> &Out) {
  const bool Chooses =
      E->Kind == Op::Select || E->Kind == Op::And || E->Kind == Op::Or;
  for (const auto &[At, Operand] : llvm::enumerate(E->Operands))
    if (Operand->HasLoad)
      addUses(Operand, IsSure && (At == 0 || !Chooses), Out);
  if (E->Kind == Op::Load)
    Out.push_back({E->Operands[0], E->Ty, E->Source, false, IsSure});
}

void addUses(const Block &B, bool IsSure, std::vector<MemoryUse> &Out) {
  for (const Stmt &S : B) {
    for (const Expr &E : S.Operands)
      addUses(E, IsSure && S.Kind != Stmt::While, Out);
    if (S.Kind == Stmt::Store)
      Out.push_back({S.address(), S.value()->Ty, S.Source, true, IsSure});
    addUses(S.Other, false, Out);
    addUses(S.Body, false, Out);
  }
}

} // namespace

Symbol Strides::symbolOf(const Expr &E) {
  const auto Found =
      llvm::find_if(Atoms, [&](const Expr &Atom) { return same(Atom, E); });
  if (Found != Atoms.end())
    return Found - Atoms.begin();
  Atoms.push_back(E);
  return Atoms.size() - 1;
}

Polynomial Strides::formOf(const Expr &E) {
  constexpr unsigned MostNodes = 200;
  const std::vector<Expr> &X = E->Operands;
  const bool IsWhole = E->Ty.Bytes == IndexType.Bytes;
  if (E->Kind == Op::Integer)
    return Wide(std::int64_t(E->Value));
  if (E->Kind == Op::Convert && X[0]->Ty.isDiscrete() &&
      (IsWhole || E->Ty.holds(X[0]->Ty)))
    return formOf(X[0]);
  if ((IsWhole || E->Ty.Kind == Type::Signed) && E->Size <= MostNodes)
    switch (E->Kind) {
    case Op::Advance:
      return formOf(X[0]) + (formOf(X[1]) * E->Value);
    case Op::Field:
      return formOf(X[0]) + E->Value;
    case Op::Add:
      return formOf(X[0]) + formOf(X[1]);
    case Op::Sub:
      return formOf(X[0]) - formOf(X[1]);
    case Op::Mul:
      return formOf(X[0]) * formOf(X[1]);
    case Op::Negate:
      return -formOf(X[0]);
    default:
      break;
    }
  return Polynomial::of(symbolOf(E));
}

std::optional<Polynomial> Strides::along(const Expr &Address, Var Counter,
                                         const VarSet &Changing) {
  const Symbol Own = symbolOf(read(Counter));
  const Polynomial Form = formOf(Address);
  Polynomial Step = Form.multiplesOf({Own});
  if (Step.mentions(Own) || Form.anySymbol([&](Symbol S) {
        return S != Own &&
               (reads(Atoms[S], Counter) || readsAny(Atoms[S], Changing));
      }))
    return std::nullopt;
  return Step;
}

std::optional<Wide> Strides::between(const Expr &From, const Expr &To) {
  return (formOf(To) - formOf(From)).asConstant();
}

Expr Strides::valueOf(const Polynomial &P) const {
  Expr Sum = index(0);
  for (const auto &[Product, Factor] : P.terms()) {
    Expr Term = index(Factor);
    for (const Symbol S : Product)
      Term = binary(Op::Mul, convert(IndexType, Atoms[S]), Term);
    Sum = binary(Op::Add, Sum, Term);
  }
  return Sum;
}

std::vector<MemoryUse> memoryUsesOf(const Block &B) {
  std::vector<MemoryUse> All;
  addUses(B, true, All);
  return All;
}

bool Separation::areApart(const MemoryUse &A, const MemoryUse &B) {
  const Var X = rootOf(A.Address)->Name;
  const Var Y = rootOf(B.Address)->Name;
  if (!X || !Y || X == Y || !Around.Bases.contains(X) ||
      !Around.Bases.contains(Y))
    return false;
  if (Around.Twins.contains({X, Y})) {
    Twins.insert({X, Y});
    return true;
  }
  return Around.Bases.at(X) || Around.Bases.at(Y);
}

Expr Separation::proviso() const {
  Expr Differ = boolean(true);
  for (const VarSet &Pair : Twins)
    Differ =
        binary(Op::And, Differ,
               binary(Op::NotEqual, read(*Pair.begin()), read(*Pair.rbegin())));
  return Differ;
}

void spellOutAddresses(Block &B, const Known &AtStart) {
  Known Here = AtStart;
  for (Stmt &S : B) {
    const Known InBody = Here.inBody(S);
    const Known InOther = Here.inOther(S);
    const Substitution &Values =
        S.Kind == Stmt::While ? InOther.Values : Here.Values;
    for (Expr &E : S.Operands)
      E = rewrite(E, [&](const Expr &Node) {
        return Node->Kind == Op::Load ? substitute(Node, Values) : nullptr;
      });
    if (S.Kind == Stmt::Store)
      S.Operands.front() = substitute(S.address(), Values);
    spellOutAddresses(S.Other, InOther);
    spellOutAddresses(S.Body, InBody);
    Here.pass(S);
  }
}

} // namespace acccc

#include "Model/Simplify/Steps.h"

#include "llvm/ADT/STLExtras.h"

namespace acccc {
namespace {

/// The bytes of an object that one variable stands for.
struct Slot {
  Type Ty;
  std::string Name;
  Var Scalar = nullptr;
};

struct Object {
  Wide Bytes = 0;
  bool IsDivisible = true;
  std::map<Wide, Slot> Slots;
};

bool isPartOf(Type Part, Type Whole) {
  return Whole.Kind == Type::Complex && Part.Kind == Type::Real &&
         Whole.Bytes == 2 * Part.Bytes;
}

/// Whether a conversion between the types keeps the bits.
bool isInterchangeable(Type A, Type B) {
  return A == B || (A.isInteger() && B.isInteger() && A.Bytes == B.Bytes &&
                    A != BoolType && B != BoolType);
}

/// Merges imaginary parts into their numbers. Gives false if slots overlap in
/// any other way, or lie outside the object.
bool separateSlots(Object &O) {
  Wide End = 0;
  Type Previous;
  for (auto At = O.Slots.begin(); At != O.Slots.end();) {
    const Type Ty = At->second.Ty;
    if (At->first >= End) {
      End = At->first + Ty.Bytes;
      Previous = Ty;
      ++At;
    } else if (isPartOf(Ty, Previous) && At->first + Ty.Bytes == End) {
      At = O.Slots.erase(At);
    } else {
      return false;
    }
  }
  return End <= O.Bytes;
}

class Scalarizer {
public:
  explicit Scalarizer(Simplification &State) : State(State) {}

  void run(Block &B) {
    forEachStmt(B, [&](const Stmt &S) { survey(S); });
    std::erase_if(Objects,
                  [](auto &Entry) { return !Entry.second.IsDivisible; });
    for (auto At = Objects.begin(); At != Objects.end();)
      At = separateSlots(At->second) ? std::next(At) : Objects.erase(At);
    if (Objects.empty())
      return;
    State.Changed = true;
    for (auto &[Address, O] : Objects)
      nameSlots(Address, O);
    rewriteStmts(B, [&](Stmt S) { return replace(std::move(S)); });
  }

private:
  void survey(const Stmt &S) {
    if (S.Kind == Stmt::Storage && S.value()->Kind == Op::Integer &&
        !State.Pinned.contains(S.Target))
      Objects[S.Target].Bytes = S.value()->Value;
    if (Objects.empty())
      return;
    if (S.Kind == Stmt::Store) {
      surveyAccess(S.address(), S.value()->Ty, *S.Source);
      survey(S.value());
      return;
    }
    for (const Expr &E : S.Operands)
      survey(E);
  }

  void survey(const Expr &E) {
    if (E->Kind == Op::Load)
      return surveyAccess(E->Operands[0], E->Ty, *E->Source);
    if (Object *O = objectAt(E))
      O->IsDivisible = false;
    for (const Expr &Operand : E->Operands)
      survey(Operand);
  }

  void surveyAccess(const Expr &Address, Type Ty, const Reference &Source) {
    const Displacement At = displacementOf(Address);
    Object *O = objectAt(At.Base);
    if (!O)
      return survey(Address);
    Slot &S = O->Slots.try_emplace(At.Bytes, Slot{.Ty = Ty}).first->second;
    if (S.Name.size() < Source.Name.size())
      S.Name = Source.Name;
    if (isPartOf(S.Ty, Ty))
      S.Ty = Ty;
    O->IsDivisible &=
        !Source.IsAtomic && (isInterchangeable(Ty, S.Ty) || isPartOf(Ty, S.Ty));
  }

  Object *objectAt(const Expr &Base) {
    if (Base->Kind != Op::Read)
      return nullptr;
    const auto Found = Objects.find(Base->Name);
    return Found == Objects.end() ? nullptr : &Found->second;
  }

  void nameSlots(Var Address, Object &O) {
    const auto Cell = State.Added.Cells.find(Address);
    for (auto &[Offset, S] : O.Slots) {
      const bool IsMember =
          O.Slots.size() > 1 && S.Name.starts_with(Address->Name + ".");
      if (Cell != State.Added.Cells.end() && Cell->second->Ty == S.Ty)
        S.Scalar = Cell->second;
      else
        S.Scalar = State.newTemporary(IsMember ? S.Name : Address->Name, S.Ty);
    }
  }

  /// The variable at Address, or null; and whether Address is its second half.
  std::pair<Var, bool> scalarAt(const Expr &Address) {
    const Displacement At = displacementOf(Address);
    const Object *O = objectAt(At.Base);
    if (!O)
      return {nullptr, false};
    const auto Found = std::prev(O->Slots.upper_bound(At.Bytes));
    return {Found->second.Scalar, Found->first != At.Bytes};
  }

  Expr replaceLoad(const Expr &E) {
    if (!E->HasLoad)
      return E;
    if (E->Kind != Op::Load)
      return nullptr;
    const auto [Scalar, IsImaginary] = scalarAt(E->Operands[0]);
    if (!Scalar)
      return nullptr;
    if (isPartOf(E->Ty, Scalar->Ty))
      return unary(IsImaginary ? Op::ImagPart : Op::RealPart, read(Scalar));
    return convert(E->Ty, read(Scalar));
  }

  Stmt replaceStore(Stmt S) {
    const auto [Scalar, IsImaginary] = scalarAt(S.address());
    if (!Scalar)
      return S;
    const Expr Old = read(Scalar);
    Expr New = S.value();
    if (isPartOf(New->Ty, Scalar->Ty))
      New = IsImaginary
                ? binary(Op::MakeComplex, unary(Op::RealPart, Old), New)
                : binary(Op::MakeComplex, New, unary(Op::ImagPart, Old));
    return assign(Scalar, convert(Scalar->Ty, New), S.Where);
  }

  Block replace(Stmt S) {
    for (Expr &E : S.Operands)
      E = rewrite(E, [&](const Expr &Node) { return replaceLoad(Node); });
    Block Result;
    if (S.Kind != Stmt::Storage || !Objects.contains(S.Target)) {
      Result.push_back(S.Kind == Stmt::Store ? replaceStore(std::move(S))
                                             : std::move(S));
      return Result;
    }
    // Fresh bytes carry nothing from one iteration to the next.
    for (const auto &[Offset, Part] : Objects[S.Target].Slots)
      if (!Part.Scalar->IsOuter)
        Result.push_back(assign(Part.Scalar, number(Part.Ty, 0), S.Where));
    append(Result, std::move(S.Body));
    return Result;
  }

  Simplification &State;
  std::map<Var, Object, VarOrder> Objects;
};

} // namespace

void scalarizeStorage(Block &B, Simplification &State) {
  Scalarizer(State).run(B);
}

} // namespace acccc

#include "Plan/Vectors/Lockstep.h"

#include "Plan/Vectors/Strides.h"
#include "Plan/Vectors/Widen.h"

#include "llvm/ADT/STLExtras.h"

namespace acccc {
namespace {

/// A null mask has all lanes.
Expr both(const Expr &Mask, const Expr &Condition) {
  return Mask ? binary(Op::And, Mask, Condition) : Condition;
}

Expr anyLane(const Expr &Mask) {
  return call(Op::Runtime, BoolType, "acccc_any_lane", {Mask});
}

class Stepper {
public:
  Stepper(const Divergence &Parting, const std::vector<Ramp> &Ramps,
          unsigned Lanes, VariablePool &Variables)
      : Parting(Parting), Ramps(Ramps), Lanes(Lanes),
        Vectors(Ramps[0].Firsts.size()), Variables(Variables) {}

  /// The current mask has a lane, if B needs one.
  Block translate(const Block &B) {
    Block Code;
    for (const auto &[At, S] : llvm::enumerate(B)) {
      translate(S, Code);
      if (leavesEarly(S)) {
        append(Code, ifAnyLane(Block(B.begin() + At + 1, B.end())));
        break;
      }
    }
    return Code;
  }

private:
  /// The lanes that run a branch or a scope: a variable for each vector.
  struct Mask {
    std::vector<Var> Parts;
    /// Of the scope; 0 for a branch.
    unsigned Label = 0;
  };

  bool varies(const Expr &E) const { return readsAny(E, Parting.Varying); }
  Expr zero(Type Ty) const { return broadcast(number(Ty.lane(), 0), Lanes); }
  Expr maskOf(size_t Vector) const {
    return Masks.empty() ? nullptr : read(Masks.back().Parts[Vector]);
  }

  std::vector<Var> fresh(const std::string &Name, Type Ty) {
    std::vector<Var> Parts(Vectors);
    for (Var &Part : Parts)
      Part = Variables.add(Name, Ty.times(Lanes));
    return Parts;
  }

  Var partOf(Var V, size_t Vector) {
    const auto [Found, IsNew] = Widened.try_emplace(V);
    if (IsNew)
      Found->second = fresh(V->Name, V->Ty);
    return Found->second[Vector];
  }

  const Ramp *rampOf(Var V) const {
    const auto Found = std::ranges::find(Ramps, V, &Ramp::Name);
    return Found == Ramps.end() ? nullptr : &*Found;
  }

  /// E as one lane evaluates it.
  Expr inLane(const Expr &E, size_t Vector, unsigned Lane) {
    return rewrite(E, [&](const Expr &Node) -> Expr {
      if (Node->Kind != Op::Read || !varies(Node))
        return nullptr;
      if (const Ramp *R = rampOf(Node->Name))
        return binary(Op::Add, R->Firsts[Vector],
                      integer(Node->Ty, Wide(R->Step) * Lane));
      return laneOf(read(partOf(Node->Name, Vector)), Lane);
    });
  }

  bool isContiguous(const Expr &Address, Type Ty, bool IsMasked) {
    VarSet Others = Parting.Varying;
    for (const Ramp &R : Ramps)
      Others.erase(R.Name);
    Polynomial Step;
    for (const Ramp &R : Ramps) {
      const std::optional<Polynomial> Own =
          Forms.along(Address, R.Name, Others);
      if (!Own)
        return false;
      Step += *Own * R.Step;
    }
    return Step == Ty.Bytes &&
           !(IsMasked && (Ty == BoolType || mayTrap(Address)));
  }

  Expr laneByLane(const Expr &E, size_t Vector, const Expr &Active) {
    std::vector<Expr> Values;
    for (unsigned Lane = 0; Lane < Lanes; ++Lane) {
      const Expr Value = inLane(E, Vector, Lane);
      Values.push_back(Active && mayTrap(E) ? select(laneOf(Active, Lane),
                                                     Value, number(E->Ty, 0))
                                            : Value);
    }
    return makeVector(std::move(Values));
  }

  /// A choice, whose later operands may be evaluated only where it needs them.
  Expr choice(const Expr &E, size_t Vector, const Expr &Active, bool IsSure) {
    const Expr Test = vectorOf(E->Operands[0], Vector, Active, IsSure);
    std::vector<Expr> Operands{Test};
    for (const Expr &Arm : llvm::drop_begin(E->Operands)) {
      const bool IfTrue = Operands.size() == 1 && E->Kind != Op::Or;
      Operands.push_back(vectorOf(
          Arm, Vector, both(Active, IfTrue ? Test : unary(Op::Not, Test)),
          /*IsSure=*/false));
    }
    return withOperands(E, std::move(Operands));
  }

  /// E calls one of the functions acccc_vector_*, which cannot trap.
  Expr maths(const Expr &E, size_t Vector, const Expr &Active, bool IsSure) {
    std::vector<Expr> Operands{call(Op::Builtin, AddressType, E->Callee, {})};
    for (const Expr &Operand : E->Operands)
      Operands.push_back(vectorOf(Operand, Vector, Active, IsSure));
    return call(Op::Runtime, E->Ty.times(Lanes),
                E->Operands.size() == 1 ? "acccc_map_lanes" : "acccc_zip_lanes",
                std::move(Operands));
  }

  /// With IsSure, some lane of some vector evaluates Whole.
  Expr vectorOf(const Expr &Whole, size_t Vector, const Expr &Active,
                bool IsSure = true) {
    return widen(Whole, Lanes, [&](const Expr &E) -> Expr {
      const bool MayFuse = E->Ty.Kind == Type::Real &&
                           (E->Kind == Op::Mul || E->Kind == Op::Negate);
      if (!varies(E) && !MayFuse)
        return broadcast(IsSure || !mayTrap(E)
                             ? E
                             : select(anyLane(Active), E, number(E->Ty, 0)),
                         Lanes);
      if (E->Kind == Op::Read)
        return variable(E->Name, Vector);
      if (E->Kind == Op::Load &&
          isContiguous(E->Operands[0], E->Ty, Active != nullptr)) {
        const Expr Address = inLane(E->Operands[0], Vector, 0);
        return Active ? call(Op::Runtime, E->Ty.times(Lanes),
                             "acccc_load_lanes", {Active, Address, zero(E->Ty)})
                      : load(E->Ty.times(Lanes), Address, E->Source);
      }
      if (E->Kind == Op::Runtime)
        return maths(E, Vector, Active, IsSure);
      if (E->Kind == Op::Load || !canWidenOperation(E))
        return laneByLane(E, Vector, Active);
      const bool Chooses =
          E->Kind == Op::Select || E->Kind == Op::And || E->Kind == Op::Or;
      return Chooses && mayTrap(E) ? choice(E, Vector, Active, IsSure)
                                   : nullptr;
    });
  }

  Expr variable(Var V, size_t Vector) {
    const Ramp *R = rampOf(V);
    if (!R)
      return read(partOf(V, Vector));
    std::vector<Expr> Steps(Lanes);
    for (unsigned Lane = 0; Lane < Lanes; ++Lane)
      Steps[Lane] = integer(V->Ty, Wide(R->Step) * Lane);
    return binary(Op::Add, broadcast(R->Firsts[Vector], Lanes),
                  makeVector(std::move(Steps)));
  }

  Expr hasALane() const {
    Expr Any = maskOf(0);
    for (size_t Vector = 1; Vector < Vectors; ++Vector)
      Any = binary(Op::BitOr, Any, maskOf(Vector));
    return anyLane(Any);
  }

  /// Whether B must not run for no lane at all, or had better not.
  bool needsALane(const Block &B) const {
    return anyStmt(B, [&](const Stmt &S) {
      return S.isLoop() || S.Kind == Stmt::Store ||
             (S.Kind == Stmt::If && !varies(S.condition())) ||
             llvm::any_of(S.Operands, mayTrap);
    });
  }

  Block ifAnyLane(const Block &B) {
    Block Code = translate(B);
    return needsALane(B) ? only(ifThen(hasALane(), std::move(Code))) : Code;
  }

  Block under(Mask Own, const Block &B) {
    const bool IsScope = Own.Label != 0;
    Masks.push_back(std::move(Own));
    Block Code = IsScope ? translate(B) : ifAnyLane(B);
    Masks.pop_back();
    return Code;
  }

  void assignment(const Stmt &S, Block &Code) {
    for (size_t Vector = 0; Vector < Vectors; ++Vector) {
      const Var Part = partOf(S.Target, Vector);
      Expr Value = vectorOf(S.value(), Vector, maskOf(Vector));
      if (!Masks.empty() && Parting.Kept.contains(S.Target))
        Value = select(maskOf(Vector), Value, read(Part));
      Code.push_back(assign(Part, Value, S.Where));
    }
  }

  void write(const Stmt &S, Block &Code) {
    const Type Ty = S.value()->Ty;
    const std::vector<Var> Values = fresh("stored", Ty);
    for (const auto &[Vector, Value] : llvm::enumerate(Values))
      Code.push_back(
          assign(Value, vectorOf(S.value(), Vector, maskOf(Vector)), S.Where));
    const bool IsWhole = isContiguous(S.address(), Ty, !Masks.empty());
    for (const auto &[Vector, Value] : llvm::enumerate(Values))
      for (unsigned Lane = 0; Lane < (IsWhole ? 1 : Lanes); ++Lane) {
        const Expr Address = inLane(S.address(), Vector, Lane);
        const Expr Active = maskOf(Vector);
        Stmt Store =
            store(Address, IsWhole ? read(Value) : laneOf(read(Value), Lane),
                  S.Source, S.Where);
        if (Active)
          Store =
              IsWhole
                  ? effect("acccc_store_lanes", {Active, Address, read(Value)})
                  : ifThen(laneOf(Active, Lane), only(std::move(Store)));
        Code.push_back(std::move(Store));
      }
  }

  void branch(const Stmt &S, Block &Code) {
    const Mask Then{fresh("taken", BoolType)};
    const Mask Else{fresh("skipped", BoolType)};
    for (size_t Vector = 0; Vector < Vectors; ++Vector) {
      const Expr Active = maskOf(Vector);
      Code.push_back(assign(
          Then.Parts[Vector],
          both(Active, vectorOf(S.condition(), Vector, Active)), S.Where));
      if (!S.Other.empty())
        Code.push_back(
            assign(Else.Parts[Vector],
                   both(Active, unary(Op::Not, read(Then.Parts[Vector])))));
    }
    append(Code, under(Then, S.Body));
    append(Code, under(Else, S.Other));
  }

  void enter(const Stmt &S, Block &Code) {
    const Mask Own{fresh("active", BoolType), S.Label};
    for (const auto &[Vector, Part] : llvm::enumerate(Own.Parts))
      Code.push_back(assign(Part, Masks.empty()
                                      ? broadcast(boolean(true), Lanes)
                                      : maskOf(Vector)));
    append(Code, under(Own, S.Body));
  }

  /// The current lanes drop out of all masks up to their scope's.
  void dropOut(const Stmt &S, Block &Code) {
    for (auto Each = std::ranges::find(Masks, S.Label, &Mask::Label);
         Each != Masks.end(); ++Each)
      for (const auto &[Vector, Part] : llvm::enumerate(Each->Parts))
        Code.push_back(assign(
            Part, both(read(Part), unary(Op::Not, maskOf(Vector))), S.Where));
  }

  /// A loop or branch that all lanes take alike.
  void together(const Stmt &S, Block &Code) {
    Stmt Own = S;
    Own.Body = translate(S.Body);
    Own.Other = translate(S.Other);
    if (S.Kind == Stmt::While && leavesEarly(S)) {
      Own.Operands = {hasALane()};
    } else if (S.Kind == Stmt::For && leavesEarly(S)) {
      const unsigned Exit = Variables.newLabel();
      Own.Body.push_back(ifThen(unary(Op::Not, hasALane()), {leave(Exit)}));
      Own = scope(Exit, only(std::move(Own)));
    }
    Code.push_back(std::move(Own));
  }

  void translate(const Stmt &S, Block &Code) {
    switch (S.Kind) {
    case Stmt::Assign:
      return Parting.Varying.contains(S.Target) ? assignment(S, Code)
                                                : Code.push_back(S);
    case Stmt::Store:
      return write(S, Code);
    case Stmt::If:
      return varies(S.condition()) ? branch(S, Code) : together(S, Code);
    case Stmt::Scope:
      return enter(S, Code);
    case Stmt::Leave:
      return dropOut(S, Code);
    case Stmt::Effect:
      for (size_t Vector = 0; Vector < Vectors; ++Vector)
        Code.emplace_back(S).Operands = {inLane(S.value(), Vector, 0)};
      return;
    default:
      return together(S, Code);
    }
  }

  const Divergence &Parting;
  const std::vector<Ramp> &Ramps;
  unsigned Lanes;
  size_t Vectors;
  VariablePool &Variables;
  Strides Forms;
  std::map<Var, std::vector<Var>, VarOrder> Widened;
  /// Around the current statement, outermost first.
  std::vector<Mask> Masks;
};

} // namespace

bool canRunInLockstep(const Block &Body, const Divergence &Parting) {
  return llvm::all_of(Parting.Varying,
                      [](Var V) { return fitsInLane(V->Ty); }) &&
         !anyStmt(Body, [](const Stmt &S) {
           return S.Kind == Stmt::Store
                      ? !fitsInLane(S.value()->Ty)
                      : S.Kind == Stmt::Storage || S.Kind > Stmt::For;
         });
}

Block runInLockstep(const Block &Body, const Divergence &Parting,
                    const std::vector<Ramp> &Ramps, unsigned Lanes,
                    VariablePool &Variables) {
  Block Steps = Stepper(Parting, Ramps, Lanes, Variables).translate(Body);
  // A lane that sits out an assignment keeps a value, even if it has none yet.
  Block Code;
  for (const Var V : common(liveBefore(Steps), assignedIn(Steps))) {
    const Expr Zero = number(V->Ty.lane(), 0);
    Code.push_back(assign(V, V->Ty.isVector() ? broadcast(Zero, Lanes) : Zero));
  }
  append(Code, std::move(Steps));
  return Code;
}

} // namespace acccc

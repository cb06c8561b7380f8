#include "Plan/Tiles/Products/Formula.h"

#include "Plan/Tiles/Straight.h"
#include "Plan/Vectors/Widen.h"

#include "llvm/ADT/STLExtras.h"

namespace acccc {
namespace {

bool isSum(const Expr &E) { return E->Kind == Op::Add || E->Kind == Op::Sub; }

/// Whether the target may fuse E, or the product that it negates, with a sum.
bool couldFuse(const Expr &E) {
  return E->Ty.Kind == Type::Real &&
         (E->Kind == Op::Mul || E->Kind == Op::Negate);
}

/// Whether E's operation gives a NaN for a NaN.
bool passesNaN(const Expr &E) {
  return E->Operands.empty() ||
         (E->Ty.isFloating() &&
          (isSum(E) || E->Kind == Op::Mul || E->Kind == Op::Negate ||
           E->Kind == Op::Convert));
}

/// The type that memory and registers hold a part of Ty in.
Type partOf(Type Ty) {
  return Ty == BoolType ? Type{Type::Unsigned, 1}
         : Ty.Kind == Type::Complex
             ? Type{Type::Real, std::uint8_t(Ty.Bytes / 2)}
             : Ty;
}

/// A number; or a real and an imaginary part.
using Parts = llvm::SmallVector<Expr, 2>;

class FormulaWriter {
public:
  FormulaWriter(const Statement &S, size_t Row, size_t Lane, Planning &P)
      : S(S), Row(S.Loops[Row]->Name), Lane(S.Loops[Lane]->Name), P(P),
        Own(assignedIn(S.Body)), Uses(memoryUsesOf(S.Body)) {
    for (const AffineLoop *L : S.Loops)
      Counters.insert(L->Name);
  }

  std::optional<Formula> write() {
    for (const Stmt &Each : S.Body)
      if (Each.Kind == Stmt::Store)
        addTotals(Each);
    for (const Stmt &Each : S.Body)
      addStep(Each);
    if (Out.DoubtsNaN)
      forEachNode(Out.Step, [&](const Expr &E) { Fits &= passesNaN(E); });
    if (!Fits || !Accumulates || Out.OfRows.empty() || Out.OfLanes.empty())
      return std::nullopt;
    return std::move(Out);
  }

private:
  /// A place that the statement stores to, and its totals.
  struct Place {
    Expr Address;
    Type Ty;
    Parts Totals;
  };

  const Place *placeAt(const Expr &Address) const {
    const auto Found = llvm::find_if(
        Places, [&](const Place &Each) { return same(Each.Address, Address); });
    return Found == Places.end() ? nullptr : &*Found;
  }

  void addTotals(const Stmt &Store) {
    const Type Ty = Store.value()->Ty;
    Fits &= !Ty.isAddress() && !readsAny(Store.address(), Own);
    if (const Place *Known = placeAt(Store.address())) {
      Fits &= Known->Ty == Ty;
      return;
    }
    const Type Part = partOf(Ty);
    Reference Source = *Store.Source;
    Source.IsUntyped |= Part != Ty;
    Place &New = Places.emplace_back(Store.address(), Ty);
    for (int Offset = 0; Offset < Ty.Bytes; Offset += Part.Bytes) {
      const Var Name = P.Variables.add("total", Part);
      New.Totals.push_back(read(Name));
      Out.Totals.push_back(
          {.Name = Name,
           .Address = Offset ? field(Store.address(), Offset) : Store.address(),
           .Source = std::make_shared<const Reference>(Source)});
    }
  }

  void addStep(const Stmt &Each) {
    Parts Values = lower(withoutScale(Each), /*IsTerm=*/false, /*IsSure=*/true);
    if (!Fits)
      return;
    const auto Name = [&](Expr &Value) {
      const Var V =
          P.Variables.add(Each.Target ? Each.Target->Name : "part", Value->Ty);
      Out.Step.push_back(assign(V, std::exchange(Value, read(V)), Each.Where));
    };
    if (Each.Target) {
      llvm::for_each(Values, Name);
      Locals[Each.Target] = std::move(Values);
      return;
    }
    const Parts &Totals = placeAt(Each.address())->Totals;
    for (const auto &[Value, Total] : llvm::zip_equal(Values, Totals)) {
      Value = termByTerm(convert(Total->Ty, Value), Total);
      if (Totals.size() > 1)
        Name(Value);
    }
    for (const auto &[Value, Total] : llvm::zip_equal(Values, Totals))
      Out.Step.push_back(assign(Total->Name, Value, Each.Where));
  }

  bool mayReassociate(const Expr &E) const {
    return !P.Options.StrictFloatingPoint && E->Ty.Kind == Type::Real &&
           isSum(E);
  }

  /// The value of `c += s * (a * b)` without s; or else Each's own.
  Expr withoutScale(const Stmt &Each) {
    const Expr &Sum = Each.value();
    if (S.Body.size() != 1 || !mayReassociate(Sum) ||
        Sum->Operands[0]->Kind != Op::Load ||
        !placeAt(Sum->Operands[0]->Operands[0]) ||
        Sum->Operands[1]->Kind != Op::Mul)
      return Sum;
    const std::vector<Expr> &Factors = Sum->Operands[1]->Operands;
    for (const size_t At : {0, 1})
      if (const Expr &Rest = Factors[1 - At];
          !readsAny(Factors[At], Counters) && reads(Rest, Row) &&
          reads(Rest, Lane) && !loadsTotal(Rest)) {
        Out.Scale = Factors[At];
        return binary(Sum->Kind, Sum->Operands[0], Rest);
      }
    return Sum;
  }

  bool loadsTotal(const Expr &E) const {
    return anyNode(E, [&](const Expr &X) {
      return X->Kind == Op::Load && placeAt(X->Operands[0]);
    });
  }

  /// Turns `total + (a * b - c * d)` into `total + a * b - c * d`.
  Expr termByTerm(const Expr &Sum, const Expr &Total) {
    if (!mayReassociate(Sum) || !same(Sum->Operands[0], Total))
      return Sum;
    const Expr &Terms = Sum->Operands[1];
    if (!isSum(Terms) || !llvm::all_of(Terms->Operands, couldFuse) ||
        reads(Terms, Total->Name))
      return Sum;
    Out.PartsTerms = true;
    return binary(Sum->Kind == Terms->Kind ? Op::Add : Op::Sub,
                  binary(Sum->Kind, Total, Terms->Operands[0]),
                  Terms->Operands[1]);
  }

  static Parts partsOf(const Expr &E) {
    if (E->Ty.Kind == Type::Complex)
      return {unary(Op::RealPart, E), unary(Op::ImagPart, E)};
    return {E};
  }

  /// A panel evaluates E in every step, so it must do no harm.
  bool isHarmless(const Expr &E) const {
    return canWiden(E) && !anyNode(E, [&](const Expr &X) {
             return X->Kind == Op::Load &&
                    !isReachedAnyway({X->Operands[0], X->Ty}, Uses);
           });
  }

  Parts operand(const Expr &E, bool IsSure) {
    Fits &= !E->Ty.isAddress() && (IsSure || isHarmless(E));
    auto &Side = reads(E, Lane) ? Out.OfLanes : Out.OfRows;
    Parts Values = partsOf(E);
    for (Expr &Value : Values) {
      const Type Ty = Value->Ty;
      const Expr Held = convert(partOf(Ty), Value);
      auto Found = llvm::find_if(Side, [&](const Formula::Operand &Each) {
        return same(Each.Value, Held);
      });
      if (Found == Side.end())
        Found = Side.insert(Found, {P.Variables.add("x", Held->Ty), Held});
      Value = convert(Ty, read(Found->Name));
    }
    return Values;
  }

  Parts total(const Expr &Load) {
    const Place *Home = placeAt(Load->Operands[0]);
    Fits &= Home && Home->Ty == Load->Ty;
    Accumulates = true;
    if (!Fits)
      return {};
    return Load->Ty == BoolType ? Parts{convert(BoolType, Home->Totals[0])}
                                : Home->Totals;
  }

  /// IsTerm says that E is a term of a sum, and IsSure that it is evaluated.
  Parts lower(const Expr &E, bool IsTerm, bool IsSure) {
    if (E->Kind == Op::Read && Own.contains(E->Name)) {
      Fits &= Locals.contains(E->Name);
      return Locals[E->Name];
    }
    if (E->Operands.empty() && !readsAny(E, Counters) &&
        E->Ty.Kind != Type::Complex)
      return {E};
    if (!readsAny(E, Own) && !(reads(E, Row) && reads(E, Lane)) &&
        !(IsTerm && couldFuse(E)) &&
        (E->HasLoad || readsAny(E, Counters) || E->Ty.Kind == Type::Complex))
      return operand(E, IsSure);
    if (E->Kind == Op::Load)
      return total(E);

    const bool Chooses =
        E->Kind == Op::Select || E->Kind == Op::And || E->Kind == Op::Or;
    std::vector<Parts> X;
    bool IsComplex = E->Ty.Kind == Type::Complex;
    for (const Expr &Operand : E->Operands) {
      X.push_back(lower(Operand, isSum(E) || (IsTerm && E->Kind == Op::Negate),
                        IsSure && (!Chooses || X.empty())));
      IsComplex |= X.back().size() > 1;
    }
    if (!Fits)
      return {};
    if (IsComplex)
      return inParts(E, X);
    // Types that no vector holds get a register tile of scalars.
    const auto IsLong = [](const Expr &Each) {
      return Each->Ty.Kind == Type::Real && !fitsInLane(Each->Ty);
    };
    Fits &= canWidenOperation(E) ||
            (E->Kind <= Op::Maths &&
             (IsLong(E) || llvm::any_of(E->Operands, IsLong)));
    std::vector<Expr> Operands;
    Operands.reserve(X.size());
    for (const Parts &Each : X)
      Operands.push_back(Each[0]);
    return {withOperands(E, std::move(Operands))};
  }

  Parts inParts(const Expr &E, const std::vector<Parts> &X) {
    const Parts &A = X.front();
    const Parts &B = X.back();
    const auto Times = [](const Expr &Left, const Expr &Right) {
      return binary(Op::Mul, Left, Right);
    };
    const Type Part = partOf(E->Ty);
    switch (E->Kind) {
    case Op::MakeComplex:
      return {A[0], B[0]};
    case Op::RealPart:
    case Op::ImagPart:
      return {A[E->Kind == Op::ImagPart]};
    case Op::Negate:
      return {unary(Op::Negate, A[0]), unary(Op::Negate, A[1])};
    case Op::Convert:
      if (E->Ty.Kind != Type::Complex)
        break;
      return {convert(Part, A[0]),
              A.size() > 1 ? convert(Part, A[1]) : number(Part, 0)};
    case Op::Add:
    case Op::Sub:
      return {binary(E->Kind, A[0], B[0]),
              B.size() == 1        ? A[1]
              : A.size() > 1       ? binary(E->Kind, A[1], B[1])
              : E->Kind == Op::Add ? B[1]
                                   : unary(Op::Negate, B[1])};
    case Op::Mul:
      if (A.size() != B.size())
        return {Times(A[0], B[0]), Times(A.back(), B.back())};
      Out.DoubtsNaN = true;
      return {binary(Op::Sub, Times(A[0], B[0]), Times(A[1], B[1])),
              binary(Op::Add, Times(A[0], B[1]), Times(A[1], B[0]))};
    default:
      break;
    }
    Fits = false;
    return {};
  }

  const Statement &S;
  const Var Row;
  const Var Lane;
  Planning &P;
  VarSet Counters;
  const VarSet Own;
  const std::vector<MemoryUse> Uses;
  std::vector<Place> Places;
  std::map<Var, Parts, VarOrder> Locals;
  Formula Out;
  bool Fits = true;
  bool Accumulates = false;
};

} // namespace

std::optional<Formula> formulaOf(const Statement &S, size_t Row, size_t Lane,
                                 Planning &P) {
  return FormulaWriter(S, Row, Lane, P).write();
}

} // namespace acccc

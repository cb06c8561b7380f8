#include "Plan/Device/Groups/Accumulation.h"

#include "Analysis/Variables/Induction.h"

#include "llvm/ADT/STLExtras.h"

namespace acccc {
namespace {

const AffineLoop *rowsOf(llvm::ArrayRef<const AffineLoop *> Along) {
  return Along.size() > 1 ? Along.end()[-2] : nullptr;
}
const AffineLoop *columnsOf(const Spread::Member &M) { return M.Along.back(); }

bool isSame(const Polyhedra &A, const Polyhedra &B) {
  return (A - B).isEmpty() && (B - A).isEmpty();
}

class AccumulationFinder {
public:
  AccumulationFinder(const Spread &Nests, const Spread::Member &First,
                     VariablePool &Variables)
      : Nests(Nests), Loop(*First.Inner), Around(First.Around),
        Variables(Variables), Row(rowsOf(Nests.Dimensions)),
        Column(*Nests.Dimensions.back()), Out{.Loop = &Loop} {
    for (const Spread::Member &M : Nests.Members) {
      Own = joined(std::move(Own), assignedIn(M.Body));
      if (M.Inner == &Loop)
        append(Out.Update, M.Body);
    }
    Changing = joined(assignedIn(Out.Update), {Loop.Name});
    for (const AffineLoop *L : Around)
      Changing.insert(L->Name);
  }

  std::optional<Accumulation> run() {
    if (!findBounds() || !findPoints())
      return std::nullopt;
    replace(Out.Update, /*IsSure=*/true);
    const auto HasOperand = [&](bool IsOfColumn) {
      return llvm::any_of(Out.Operands, [&](const Accumulation::Operand &X) {
        return X.IsOfColumn == IsOfColumn && reads(X.Value, Loop.Name);
      });
    };
    const auto IsUnsafe = [](const Stmt &S) {
      return S.Kind == Stmt::Store || S.Kind == Stmt::Scope ||
             llvm::any_of(S.Operands, mayTrap);
    };
    if ((Row && !HasOperand(false)) || !HasOperand(true) ||
        anyStmt(Out.Update, IsUnsafe) || !areApart())
      return std::nullopt;
    return std::move(Out);
  }

private:
  /// Nothing unless its bounds are the same throughout the nests.
  std::optional<Stmt> headerOf(const AffineLoop &Sum) const {
    const Stmt &Written = *Sum.Written;
    const VarSet Assigned = assignedIn(Nests.Nests->Code);
    const Level &L = llvm::find_if(Nests.Nests->N.Inner, [&](const Point &At) {
                       return At.Loops.back().Loop == &Written;
                     })->Loops.back();
    Stmt Header = L.IsDirect
                      ? forLoop(Sum.Name, convert(IndexType, Written.begin()),
                                convert(IndexType, Written.end()), 1, {})
                      : forLoop(Sum.Name, index(0), tripsOf(Written), 1, {});
    Header.Where = Written.Where;
    return readsAny(Header.begin(), Assigned) ||
                   readsAny(Header.end(), Assigned)
               ? std::nullopt
               : std::optional(std::move(Header));
  }

  bool findBounds() {
    for (const Spread::Member &M : Nests.Members)
      if (M.Inner != &Loop && M.Inner && !Around.empty() &&
          (M.Inner == Around[0] || llvm::is_contained(M.Around, Around[0])))
        return false;
    for (const AffineLoop *L : Around) {
      std::optional<Stmt> Header = headerOf(*L);
      if (!Header)
        return false;
      Out.Around.push_back(std::move(*Header));
    }
    const std::optional<Stmt> Header = headerOf(Loop);
    if (Header) {
      Out.Begin = Header->begin();
      Out.End = Header->end();
    }
    return Header || Around.empty();
  }

  /// All statements have to run at the same points, and in all iterations.
  bool findPoints() {
    std::optional<Polyhedra> Domain;
    for (const Spread::Member &M : Nests.Members) {
      if (M.Inner != &Loop)
        continue;
      const Polyhedra Its = Nests.onGrid(M.Of->Domain, M);
      if (M.isFull() && !Domain)
        Domain = Its;
      // One that runs at more points computes a value for this iteration only.
      if (M.isFull() ? !isSame(Its, *Domain)
                     : llvm::any_of(M.Of->Touches, [&](const Touch &T) {
                         return T.IsWrite &&
                                T.Subscripts.size() != M.Of->depth();
                       }))
        return false;
    }
    if (!Domain)
      return false;
    std::vector<Symbol> Counters;
    Counters.reserve(Nests.Dimensions.size());
    for (const AffineLoop *L : Nests.Dimensions)
      Counters.push_back(L->Counter);
    Polyhedra Points = Domain->without(Loop.Counter);
    for (const AffineLoop *L : Around)
      Points = Points.without(L->Counter);
    const Polyhedra Rows = Domain->without(Column.Counter);
    const Polyhedra Columns = Row ? Domain->without(Row->Counter) : *Domain;
    Out.Points = Points.pieces();
    Out.RowRuns = Rows.pieces();
    Out.ColumnRuns = Columns.pieces();
    if (Out.Points.size() != 1 || Out.RowRuns.size() != 1 ||
        Out.ColumnRuns.size() != 1 || !Points.isConvex() || !Rows.isConvex() ||
        !Columns.isConvex())
      return false;
    if (!Out.Begin || !isSame(*Domain, Points & Domain->without(Counters)))
      return Around.empty() && findTies(*Domain);
    // The block skips the loop unless these hold.
    Facts Given = Out.Points[0];
    std::erase_if(Given, [&](const Polynomial &P) { return isOfPoint(P); });
    Out.NeedsCopies = isUsedBeyond(Out.Points[0], Given);
    return true;
  }

  bool isOfPoint(const Polynomial &P) const {
    return (Row && P.mentions(Row->Counter)) || P.mentions(Column.Counter);
  }

  /// For a loop whose iterations differ from point to point.
  bool findTies(const Polyhedra &Domain) {
    const Condition Pieces = Domain.pieces();
    if (Pieces.size() != 1 || !Domain.isConvex())
      return false;
    Out.Begin = Out.End = nullptr;
    Facts Others;
    std::set<Wide> Factors;
    for (const Polynomial &P : Pieces[0]) {
      const Wide Factor = P.factorOf({Loop.Counter});
      Factors.insert(Factor);
      (Factor == 0 ? Others : Out.Limits).push_back(P);
      if (Factor != 0 && (isOfPoint(P) || magnitude(Factor) != 1))
        Out.Ties.push_back(P);
    }
    Out.NeedsCopies = isUsedBeyond(Others, {});
    return Factors.contains(1) && Factors.contains(-1);
  }

  /// Whether a variable of the loop is read at a point that is not Within.
  bool isUsedBeyond(const Facts &Within, const Facts &Given) const {
    const VarSet Assigned = assignedIn(Out.Update);
    return llvm::any_of(Nests.Members, [&](const Spread::Member &M) {
      if (M.Inner == &Loop || common(liveBefore(M.Body), Assigned).empty())
        return false;
      const Polyhedra Its = Nests.onGrid(M.Of->Domain, M).where(Given);
      return !llvm::all_of(Within,
                           [&](const Polynomial &P) { return Its.implies(P); });
    });
  }

  void replace(Block &B, bool IsSure) {
    for (Stmt &S : B) {
      if (S.Kind != Stmt::Store) {
        for (Expr &E : S.Operands)
          E = replace(E, IsSure, /*IsTerm=*/false);
        replace(S.Body, /*IsSure=*/false);
        replace(S.Other, /*IsSure=*/false);
        continue;
      }
      const Expr Value = replace(S.value(), IsSure, /*IsTerm=*/false);
      // The variable goes back to memory even if no iteration has stored it.
      if (!IsSure)
        elementFor(load(Value->Ty, S.address(), S.Source), IsSure);
      Accumulation::Element *Known = elementAt(S.address(), Value->Ty);
      if (Known && usesOf(S.Source.get()).second->Of->At.When.Holds.empty()) {
        Known->Store = S.Source;
        Sources.emplace_back(S.Source.get(), Known->Name);
        S = assign(Known->Name, Value, S.Where);
      }
    }
  }

  /// IsTerm says that E is added to something, and so may be fused with that.
  Expr replace(const Expr &E, bool IsSure, bool IsTerm) {
    if (!E->HasLoad)
      return E;
    if (isOneSided(E) && !(IsTerm && E->Kind == Op::Mul && E->Ty.isFloating()))
      if (const Var V = operandFor(E, IsSure))
        return read(V);
    if (E->Kind == Op::Load) {
      const Var V = elementFor(E, IsSure);
      return V ? read(V) : E;
    }
    std::vector<Expr> Operands;
    for (const Expr &Operand : E->Operands) {
      Operands.push_back(
          replace(Operand, IsSure, E->Kind == Op::Add || E->Kind == Op::Sub));
      IsSure &=
          E->Kind != Op::And && E->Kind != Op::Or && E->Kind != Op::Select;
    }
    return withOperands(E, std::move(Operands));
  }

  bool isOneSided(const Expr &E) const {
    const auto IsElement = [&](const Expr &Node) {
      return Node->Kind == Op::Load && !reads(Node, Loop.Name);
    };
    return !readsAny(E, Own) &&
           !(reads(E, Column.Name) &&
             (Row ? reads(E, Row->Name) : anyNode(E, IsElement)));
  }

  /// Agrees to make a load in every iteration, if only data decides on it. The
  /// sections of the launch then cover all of those iterations.
  bool speculate(const Expr &E) {
    const bool May = E->Kind == Op::Load && !mayTrap(E->Operands[0]) &&
                     usesOf(E->Source.get()).second->Of->At.When.Holds.empty();
    Out.IsSpeculative |= May;
    return May;
  }

  Var operandFor(const Expr &E, bool IsSure) {
    for (const Accumulation::Operand &Known : Out.Operands)
      if (same(Known.Value, E))
        return Known.Name;
    if (!IsSure && !speculate(E))
      return nullptr;
    Accumulation::Operand New{.Value = E, .IsOfColumn = reads(E, Column.Name)};
    forEachNode(E, [&](const Expr &Node) {
      if (Node->Kind != Op::Load)
        return;
      Sources.emplace_back(Node->Source.get(), nullptr);
      if (New.Source && !reads(Node, Loop.Name))
        return;
      const auto [M, T] = usesOf(New.Source = Node->Source.get());
      const Move Step = moveAlong(&Loop, *T, *M->Of);
      New.IsAlongLoop =
          Step != Move::Still &&
          Step < moveAlong(New.IsOfColumn ? columnsOf(*M) : rowsOf(M->Along),
                           *T, *M->Of);
    });
    New.IsAlongLoop |= !Row && !New.IsOfColumn;
    New.Name = Variables.add(New.IsOfColumn ? "of_column" : "of_row", E->Ty);
    return Out.Operands.emplace_back(New).Name;
  }

  Accumulation::Element *elementAt(const Expr &Address, Type Ty) {
    for (Accumulation::Element &Known : Out.Elements)
      if (Known.Load->Ty == Ty && same(Known.Load->Operands[0], Address))
        return &Known;
    return nullptr;
  }

  Var elementFor(const Expr &Load, bool IsSure) {
    const Expr &Address = Load->Operands[0];
    const Accumulation::Element *Known = elementAt(Address, Load->Ty);
    if (!Known && (Address->HasLoad || readsAny(Address, Changing) ||
                   (!IsSure && !speculate(Load))))
      return nullptr;
    if (!Known)
      Known =
          &Out.Elements.emplace_back(Load, Variables.add("element", Load->Ty));
    Sources.emplace_back(Load->Source.get(), Known->Name);
    return Known->Name;
  }

  std::pair<const Spread::Member *, const Touch *>
  usesOf(const Reference *Source) const {
    for (const Spread::Member &M : Nests.Members)
      if (const Touch *T = M.Of->touchOf(Source))
        return {&M, T};
    llvm_unreachable("each access is a touch");
  }

  /// No store of the nests may reach an operand, which other threads load, and
  /// none of the loop an element that another variable stands for.
  bool areApart() const {
    for (const auto &[Source, Element] : Sources) {
      const auto [By, Used] = usesOf(Source);
      for (const Spread::Member &M : Nests.Members)
        for (const Touch &T : M.Of->Touches)
          if (T.IsWrite && T.Array == Used->Array &&
              (!Element ||
               (M.Inner == &Loop &&
                !llvm::is_contained(Sources, std::pair(T.Source, Element)))) &&
              !(elementsOf(T, *M.Of) & elementsOf(*Used, *By->Of)).isEmpty())
            return false;
    }
    return true;
  }

  const Spread &Nests;
  const AffineLoop &Loop;
  llvm::ArrayRef<const AffineLoop *> Around;
  VariablePool &Variables;
  /// May be null.
  const AffineLoop *Row;
  const AffineLoop &Column;
  /// The variables that each point has for itself, and those that the loop
  /// changes.
  VarSet Own;
  VarSet Changing;
  /// The accesses that were replaced, each with its element's variable, if any.
  std::vector<std::pair<const Reference *, Var>> Sources;
  Accumulation Out;
};

} // namespace

std::int64_t operationsOf(const Accumulation &A) {
  constexpr std::int64_t OfRoutine = 8;
  std::int64_t Operations = 1;
  forEachNode(A.Update, [&](const Expr &E) {
    if (!E->Operands.empty())
      Operations +=
          E->Ty.Kind == Type::Complex || E->Kind == Op::Div ? OfRoutine : 1;
  });
  return Operations;
}

bool looksLikeProduct(const Spread &Nests) {
  const size_t Count = Nests.Dimensions.size();
  if (Count > 1)
    return Nests.crosses(Count - 2, Count - 1);
  const auto Reads = [&](const AffineLoop *Loop, bool IsMatrix) {
    return llvm::any_of(Nests.Members, [&](const Spread::Member &M) {
      return M.Inner == Loop &&
             llvm::any_of(M.Of->Touches, [&](const Touch &T) {
               const Move Down = moveAlong(Loop, T, *M.Of);
               const Move Across = moveAlong(M.Along[0], T, *M.Of);
               return !T.IsWrite &&
                      (IsMatrix ? Down == Move::Far && Across == Move::Next
                                : Down != Move::Still && Across == Move::Still);
             });
    });
  };
  return llvm::all_of(Nests.Members, [&](const Spread::Member &M) {
    return !M.Inner || (Reads(M.Inner, true) && Reads(M.Inner, false));
  });
}

std::optional<Accumulation> findAccumulation(const Spread &Nests,
                                             const Spread::Member &First,
                                             VariablePool &Variables) {
  return AccumulationFinder(Nests, First, Variables).run();
}

} // namespace acccc

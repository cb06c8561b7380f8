#include "Analysis/Evidence/Explain.h"

#include "Analysis/Dependences/Conflicts.h"
#include "Analysis/Evidence/Distance.h"
#include "Analysis/Evidence/Naming.h"
#include "Analysis/Guards/Guard.h"
#include "Analysis/Slice.h"

#include "llvm/ADT/STLExtras.h"

namespace acccc {
namespace {

Evidence::Side sideOf(const Reference &Source, bool IsWrite) {
  return {.Text = Source.Text,
          .Line = Source.Where.Line,
          .IsWrite = IsWrite,
          .Element = Source.Text};
}

/// The bytes in the shortest row that A's type declares; 0 if it has none.
Wide declaredRow(const Access &A) {
  std::set<Wide> Units;
  for (Expr E = A.Address; E->Kind == Op::Advance || E->Kind == Op::Field;
       E = Expr(E->Operands[0]))
    if (E->Kind == Op::Advance)
      Units.insert(E->Value);
  return Units.size() < 2 ? 0 : *std::next(Units.begin());
}

/// Where a variable of the user's is computed from one of the compiler's, makes
/// it a parameter itself.
Known inUserTerms(Known OnEntry) {
  llvm::append_range(OnEntry.Conditions, OnEntry.Steps);
  for (const auto &[V, Value] : Substitution(OnEntry.Values)) {
    const auto IsForeign = [&](const Expr &E) {
      return E->Kind == Op::Read && E->Name->IsMadeUp;
    };
    if (V->IsMadeUp || !V->Ty.isInteger() || !anyNode(Value, IsForeign))
      continue;
    OnEntry.Conditions.push_back(binary(Op::Equal, read(V), Value));
    OnEntry.Values.erase(V);
  }
  return OnEntry;
}

class Explainer {
public:
  Explainer(const Block &Code, const Known &OnEntry, std::uint64_t SolverBudget)
      : Code(Code), OnEntry(OnEntry), SolverBudget(SolverBudget),
        N(describeNest(Code, {}, OnEntry)) {}

  void explain(Hindrance &O) {
    if (!N.Root.Loop)
      return;
    if (O.Kind == Hindrance::Scalar)
      return explainScalar(O);
    if (!O.Earlier)
      return;
    O.Shown = explainPair(O);
    if (O.Against)
      O.ShownAgainst = explainPair(*O.Against);
    O.MayBePrivate = mayBeScratch(*O.Earlier);
  }

private:
  Evidence explainPair(const Hindrance &O) {
    std::optional<Evidence> Best;
    for (const Access &X : N.Accesses)
      for (const Access &Y : N.Accesses) {
        if (X.Source != O.Earlier || Y.Source != O.Later ||
            (!X.IsWrite && !Y.IsWrite) || X.IsAhead || Y.IsAhead)
          continue;
        Evidence Found = explainPair(X, Y);
        if (Found.Meets)
          return Found;
        if (!Best)
          Best = std::move(Found);
      }
    return Best.value_or(Evidence{.Earlier = sideOf(*O.Earlier, true),
                                  .Later = sideOf(*O.Later, false)});
  }

  Evidence explainPair(const Access &X, const Access &Y) {
    const Evidence Bare{.Earlier = sideOf(*X.Source, X.IsWrite),
                        .Later = sideOf(*Y.Source, Y.IsWrite)};
    Evidence Result = Bare;
    for (const ArrayShape &Shape : shapesOf(X, Y)) {
      Result = Bare;
      if (findMeeting(Shape.Elements[0], Shape.Elements[1], Result))
        break;
    }
    if (!Result.Meets)
      findAnyTwo(Result);
    return Result;
  }

  /// The ways to see the two as elements of one array, the most telling first.
  std::vector<ArrayShape> shapesOf(const Access &X, const Access &Y) {
    const auto [Table, Mine] = asElement(X, N);
    const auto [Other, Theirs] = asElement(Y, N);
    if (Table != Other || N.varies(Table) ||
        Mine.Subscripts.size() != Theirs.Subscripts.size())
      return {};
    std::vector<ArrayShape> Shapes{{.Elements = {Mine, Theirs}}};
    if (X.Base != Table)
      return Shapes;
    // Subscripts tell the distance only if each row keeps to itself.
    ArrayShape Rows = shapeOf({&X, &Y}, N);
    if (!Guard(N).require(Rows.RowsAreApart, {}))
      return Shapes;
    Shapes.insert(Shapes.begin(), Rows);
    const Wide Row = std::max(declaredRow(X), declaredRow(Y));
    splitFixedRows(Rows, N);
    const auto StaysInRow = [&](const Element &E) {
      return llvm::all_of(E.Subscripts.back().terms(), [&](const auto &Term) {
        return magnitude(Term.second) < Row;
      });
    };
    if (Row != 0 && llvm::all_of(Rows.Elements, StaysInRow))
      Shapes.insert(Shapes.begin(), std::move(Rows));
    return Shapes;
  }

  /// What the count of the root rests on.
  Facts assumed() const {
    Facts All;
    for (const Assumption &Each : N.Assumptions)
      if (Each.At.Loops.empty() && Each.At.When.Holds.empty())
        llvm::append_range(All, Each.Claim.Holds);
    return All;
  }

  void require(const Facts &All, int Instance, Problem &P,
               Problem::Formula &F) {
    F.add(P.domain({.Bounds = All}, Instance, All));
  }

  /// False if the two never meet in this shape.
  bool findMeeting(const Element &X, const Element &Y, Evidence &Out) {
    Budget Limit(SolverBudget);
    Problem P(N, Limit);
    Problem::Formula Meet =
        P.domain(X.Of->At, 0, X.Subscripts + X.Of->At.When.NonZero);
    Meet.add(P.domain(Y.Of->At, 1, Y.Subscripts + Y.Of->At.When.NonZero));
    Meet.add(ahead(P, N.Root, 0, 1, 1));
    Meet.add(overlapping(P, X, Y));
    for (const Element *E : {&X, &Y})
      for (const Level &L : E->Of->At.Loops)
        P.row(Polynomial::of(L.Counter), E == &Y);
    const IntegerSet Meetings = P.solve(Meet);
    if (Meetings.isEmpty())
      return false;
    Evidence Found = Out;
    findDistance(X, Y, Meetings, Meet.IsExact, P, N, Found);
    if (isExact(P, X, Y))
      findCollision(X, Y, std::move(Meet), P, Found);
    if (!Limit.isSpent())
      Out = std::move(Found);
    return true;
  }

  /// No value that only the run can tell has a say in P. Only the counter of a
  /// loop that cannot be counted is free to be any number.
  bool isExact(const Problem &P, const Element &X, const Element &Y) const {
    const auto IsCounter = [&](Symbol S) {
      return llvm::any_of(
          llvm::concat<const Level>(X.Of->At.Loops, Y.Of->At.Loops),
          [&](const Level &L) { return L.Counter == S; });
    };
    return llvm::all_of(P.columns(), [&](const Problem::Column &C) {
      return llvm::all_of(C.second, [&](Symbol S) {
        return N.Symbols[S].IsExact || IsCounter(S);
      });
    });
  }

  /// A loop's start may have one that its number of iterations does not.
  Facts namedParameters() const {
    Facts All;
    for (Symbol S = 0; S < N.Symbols.next(); ++S)
      if (!userNameOf(S, N).empty())
        All.push_back(Polynomial::of(S));
    return All;
  }

  /// Subscripts that are not negative, in rows of a plausible length.
  Facts wishesFor(const Element &X, const Element &Y) const {
    constexpr Wide Stride = 10;
    Facts Wishes = X.Subscripts;
    for (const Element *E : {&X, &Y})
      E->Of->Offset.anySymbol([&](Symbol S) {
        if (!N.varies(S) &&
            llvm::none_of(E->Subscripts, [&](const Polynomial &Subscript) {
              return Subscript.mentions(S);
            }))
          Wishes.push_back(Polynomial::of(S) - Stride);
        return false;
      });
    for (const Polynomial &Own : namedParameters()) {
      const auto HasIt = [&](const Polynomial &P) {
        return P.mentions(Own.leading().first[0]);
      };
      Wishes.push_back(Own - Wide(HasIt(X.Of->Offset + Y.Of->Offset) &&
                                  llvm::none_of(X.Of->At.Bounds, HasIt)));
    }
    return Wishes;
  }

  void findCollision(const Element &X, const Element &Y, Problem::Formula Meet,
                     Problem &P, Evidence &Out) {
    require(N.Context + assumed(), 0, P, Meet);
    for (const Element *E : {&X, &Y})
      for (const Need &Each : E->Of->At.When.Needed)
        require({Each.Claim}, E == &Y, P, Meet);
    const std::optional<SamplePoint> Sample =
        findSample(P, std::move(Meet), wishesFor(X, Y), N);
    if (!Sample)
      return;
    SampleNames Names(Code, OnEntry, N, *Sample);
    for (const auto &[Mine, Theirs] : llvm::zip(X.Subscripts, Y.Subscripts))
      if (!Names.state(Mine - Theirs) ||
          !Names.state(N.Symbols.varyingPart(Mine)))
        return;
    const auto Describe = [&](const Access &A, int Instance,
                              Evidence::Side &Side) {
      Side.Iteration = Names.iteration(A.At, Instance);
      Side.IsCertain = isCertain(A);
      for (const Polynomial &Test : A.At.When.Holds + A.At.When.NonZero)
        Side.IsCertain &= Names.state(Test);
      const std::optional<std::string> Element = Names.element(A, Instance);
      Side.Element = Element.value_or(Side.Text);
      return Element;
    };
    const std::optional<std::string> First = Describe(*X.Of, 0, Out.Earlier);
    const std::optional<std::string> Second = Describe(*Y.Of, 1, Out.Later);
    Out.Meets = !Out.Earlier.Iteration.empty() &&
                !Out.Later.Iteration.empty() && !Names.leavesRow();
    Out.IsOneName = First && First == Second;
    Out.Given = Names.given();
  }

  /// Gives Out the first two iterations of the root, if it can have two.
  void findAnyTwo(Evidence &Out) {
    Out.Earlier.Element = Out.Earlier.Text;
    Out.Later.Element = Out.Later.Text;
    Out.Earlier.Iteration = Out.Later.Iteration = Out.Given = "";
    const SymbolInfo &Root = N.Symbols[N.Root.Counter];
    const Polynomial Counter = Polynomial::of(N.Root.Counter);
    Point At{.Loops = {N.Root}, .Bounds = N.Context};
    At.Bounds.push_back(Counter - Root.Lowers[0]);
    for (const Polynomial &Last : Root.Uppers)
      At.Bounds.push_back(Last - Counter);
    Budget Limit(SolverBudget);
    Problem P(N, Limit);
    Problem::Formula Two = P.domain(At, 0);
    Two.add(P.domain(At, 1));
    Two.add(ahead(P, N.Root, 0, 1, 1));
    require(assumed(), 0, P, Two);
    const std::optional<SamplePoint> Sample =
        findSample(P, Two, namedParameters(), N);
    if (!Sample || Limit.isSpent())
      return;
    SampleNames Names(Code, OnEntry, N, *Sample);
    Out.Earlier.Iteration = Names.iteration(At, 0);
    Out.Later.Iteration = Names.iteration(At, 1);
    Out.Given = Names.given();
  }

  void explainScalar(Hindrance &O) {
    const Block &Body = N.Root.Loop->Body;
    const VarSet Carried = common(liveBefore(Body), assignedIn(Body));
    const auto Found = std::ranges::find(Carried, O.Name, &Variable::Name);
    if (Found == Carried.end())
      return;
    const Var V = *Found;
    const auto Reads = [&](const Stmt &S) {
      return llvm::any_of(S.Operands,
                          [&](const Expr &E) { return reads(E, V); });
    };
    const auto IsExposed = [&](const Stmt &S) {
      return liveBefore(S).contains(V);
    };
    const auto Home = llvm::find_if(Body, IsExposed);
    Evidence Shown{.Earlier = {.Text = O.Name,
                               .IsWrite = true,
                               .IsCertain = alwaysAssigns(Body, V)},
                   .Later = {.Text = O.Name},
                   .IsOneName = true};
    bool IsUpdated = false;
    bool IsRead = false;
    for (const Stmt &Top : Body)
      forEachStmt(Top, [&](const Stmt &S) {
        if (&Top == std::to_address(Home) && Reads(S) &&
            !std::exchange(IsRead, true)) {
          Shown.Later.Line = S.Where.Line;
          O.MayBePrivate = Shown.Earlier.Line != 0;
        }
        if (S.Target == V) {
          Shown.Earlier.Line = S.Where.Line;
          IsUpdated |= Reads(S);
        }
      });
    if (!IsRead)
      return;
    const auto AlwaysReads = [&](const Expr &E) {
      return isInteger(reaches(E, [&](const Expr &X) { return isRead(X, V); }),
                       1);
    };
    Shown.Later.IsCertain = !O.MayBePrivate &&
                            llvm::any_of(Home->Operands, AlwaysReads) &&
                            std::none_of(Body.begin(), Home, leavesEarly);
    O.MayBePrivate &= !IsUpdated;
    findAnyTwo(Shown);
    Shown.Meets = !Shown.Earlier.Iteration.empty();
    if (Shown.Earlier.IsCertain) {
      Shown.Distance = "1";
      Shown.Unit = iterationsOf(N.Root, /*IsOne=*/true);
    }
    O.Shown = std::move(Shown);
  }

  /// Whether all iterations use the same part of the array, write it first,
  /// and are not known to read more than they write.
  bool mayBeScratch(const Reference &Source) {
    std::vector<const Access *> All;
    for (const Access &A : N.Accesses)
      if (A.Source && A.Source->Name == Source.Name)
        All.push_back(&A);
    const auto Moves = [&](const Access *A) {
      return A->Base != All[0]->Base || N.varies(A->Base) || A->IsAhead ||
             A->Offset.mentions(N.Root.Counter);
    };
    if (All.empty() || !All[0]->IsWrite || llvm::any_of(All, Moves) ||
        llvm::all_of(All, std::mem_fn(&Access::IsWrite)))
      return false;
    if (llvm::any_of(All, [&](const Access *A) {
          return !isCertain(*A) || !N.Symbols.isExact(A->Offset);
        }))
      return true;
    Budget Limit(SolverBudget);
    const ArrayShape Shape = shapeOf(All, N);
    return llvm::all_of(Shape.Elements, [&](const Element &E) {
      return E.Of->IsWrite ||
             findExposedRead(E, Shape, 0, N, Limit).Kind == Hazard::Avoidable;
    });
  }

  const Block &Code;
  const Known &OnEntry;
  std::uint64_t SolverBudget;
  Nest N;
};

} // namespace

void explainDependences(const Block &Code, Known OnEntry,
                        std::uint64_t SolverBudget, LoopFacts &Facts) {
  auto All = llvm::concat<Hindrance>(Facts.Hindrances, Facts.Overruled,
                                     Facts.Overcome);
  if (All.begin() == All.end())
    return;
  OnEntry = inUserTerms(std::move(OnEntry));
  Explainer Steps(Code, OnEntry, SolverBudget);
  for (Hindrance &O : All)
    Steps.explain(O);
}

} // namespace acccc

// Cuts loop nests into the statements that a schedule moves.
#include "Analysis/Addresses/Ranges.h"
#include "Analysis/Affine/Choices.h"
#include "Analysis/Affine/Describing.h"
#include "Analysis/Slice.h"
#include "Analysis/Study.h"
#include "Analysis/Variables/Induction.h"

#include "llvm/ADT/STLExtras.h"

namespace acccc {
namespace {

/// E with the values of the user's counters written out. Signed arithmetic on
/// them is done in 64 bits, which keeps addresses linear for the back end.
Expr withCounters(const Expr &E, const Substitution &Counters) {
  const std::function<Expr(const Expr &)> Widened = [&](const Expr &X) -> Expr {
    if (X->Kind == Op::Read && Counters.contains(X->Name))
      return Counters.at(X->Name);
    if (X->Ty.Kind == Type::Signed && X->Ty.Bytes <= IndexType.Bytes &&
        (X->Kind == Op::Add || X->Kind == Op::Sub || X->Kind == Op::Mul))
      return binary(X->Kind, Widened(X->Operands[0]), Widened(X->Operands[1]));
    return convert(IndexType, withCounters(X, Counters));
  };
  return rewrite(E, [&](const Expr &Node) -> Expr {
    if (Node->Kind == Op::Read && Counters.contains(Node->Name))
      return convert(Node->Ty, Counters.at(Node->Name));
    const bool Widens = Node->Kind == Op::Convert && Node->Ty.isInteger() &&
                        Node->Ty.Bytes == IndexType.Bytes &&
                        Node->Operands[0]->Ty.isInteger();
    return Widens ? convert(Node->Ty, Widened(Node->Operands[0])) : nullptr;
  });
}

Move moveOf(const Access &A, size_t Depth, const SymbolTable &Symbols) {
  const Symbol Counter = A.At.Loops[Depth].Counter;
  const Wide Step = A.Offset.factorOf({Counter});
  constexpr Wide NearElements = 4;
  if (((Symbols.varies(A.Offset - Polynomial({Counter}, Step)) |
        Symbols[A.Base].Varies) &
       loopBit(Depth)) != 0 ||
      magnitude(Step) > NearElements * A.Ty.Bytes)
    return Move::Far;
  return Step == 0 ? Move::Still : Step == A.Ty.Bytes ? Move::Next : Move::Near;
}

class StatementFinder {
public:
  explicit StatementFinder(Describing &D)
      : D(D), Out(D.Out), Variables(D.Setting.Variables),
        Assigned(assignedIn(Out.Code)) {
    for (const Access &A : Out.N.Accesses)
      Accesses.emplace(A.Site, &A);
  }

  bool run(const VarSet &LiveAfter) {
    Domains = {Polyhedra(Out.Limit, {})};
    enter(Out.Code[0], {.Next = LiveAfter});
    constexpr size_t MostStatements = 24;
    return IsAffine && !Out.Statements.empty() &&
           Out.Statements.size() <= MostStatements;
  }

private:
  /// An open loop, and the variables that each of its iterations starts anew.
  struct Frame {
    const Stmt *Loop;
    VarSet Private;
  };
  struct Cells {
    Symbol Array;
    Expr Address;
    size_t Depth;
  };

  void enter(const Stmt &Loop, const Liveness &After) {
    const Liveness Inside = livenessInside(Loop, After);
    Frames.push_back({&Loop, without(assignedIn(Loop.Body), Inside.Next)});
    const llvm::ArrayRef<Stmt> Body = Loop.Body;
    const std::vector<Liveness> Afters = livenessAfterEach(Loop.Body, Inside);
    size_t First = 0;
    const auto Flush = [&](size_t End) {
      addRun(Body.slice(First, End - First),
             llvm::ArrayRef(Afters).slice(First, End - First));
      First = End + 1;
    };
    for (size_t At = 0; At < Body.size() && IsAffine; ++At)
      if (std::optional<Polyhedra> Domain = domainOf(Body[At])) {
        Flush(At);
        open(Body[At], std::move(*Domain));
        enter(Body[At], Afters[At]);
        Counters.erase(Body[At].Target);
        Loops.pop_back();
        Domains.pop_back();
      }
    if (IsAffine)
      Flush(Body.size());
    Frames.pop_back();
  }

  const Point &pointOf(const Stmt &Loop) const {
    return *llvm::find_if(Out.N.Inner, [&](const Point &At) {
      return At.Loops.back().Loop == &Loop;
    });
  }

  /// Nothing unless S is a loop whose iterations can be moved one by one.
  std::optional<Polyhedra> domainOf(const Stmt &S) {
    constexpr size_t MostLoops = 6;
    if (S.Kind != Stmt::For || !S.Loop || Loops.size() == MostLoops ||
        leavesEarly(S))
      return std::nullopt;

    const Expr Trips = tripsOf(S);
    VarSet Unknown = Assigned;
    std::erase_if(Unknown, [&](Var V) { return Counters.contains(V); });
    if ((Trips->Kind == Op::Integer && Trips->Value <= MostUnrolledTrips &&
         !Loops.empty() && depthOf(S.Body) <= 1 &&
         !anyStmt(S.Body,
                  [](const Stmt &Inner) {
                    return Inner.isLoop() &&
                           (Inner.Kind != Stmt::For ||
                            tripsOf(Inner)->Kind != Op::Integer);
                  })) ||
        llvm::any_of(S.Operands, [&](const Expr &E) {
          return mayTrap(E) || readsAny(E, Unknown);
        }))
      return std::nullopt;
    const Point &At = pointOf(S);
    std::vector<Symbol> Kept;
    for (const Level &L : llvm::drop_begin(At.Loops))
      Kept.push_back(L.Counter);
    Facts Bounds = At.Bounds;
    std::erase_if(
        Bounds, [&](const Polynomial &P) { return !P.mentions(Kept.back()); });
    bool IsExact = true;
    Polyhedra Domain =
        (Domains.back() & D.solve(Bounds, Kept, IsExact)).merged();
    if (!IsExact || !Domain.isConvex() ||
        !rangeOf(Polynomial::of(Kept.back()), At, Out.N.Symbols))
      return std::nullopt;
    IsAffine &= D.Checks.requireNeeds(At);
    return Domain;
  }

  void open(const Stmt &S, Polyhedra Domain) {
    const Point &At = pointOf(S);
    const Level &L = At.Loops.back();
    const Range Values =
        rangeOf(Polynomial::of(L.Counter), At, Out.N.Symbols).value_or(Range());
    const Var Name = Out.Names[L.Counter] =
        Variables.add(S.Target->Name + (L.IsDirect ? "" : "_trip"), IndexType);
    Loops.push_back(
        &Out.Loops.emplace_back(&S, L.Counter, Name, Values.Low, Values.High));
    Domains.push_back(std::move(Domain));
    Counters[S.Target] =
        L.IsDirect
            ? read(Name)
            : binary(Op::Add,
                     withCounters(convert(IndexType, S.begin()), Counters),
                     binary(Op::Mul, read(Name), index(S.Step)));
  }

  /// Whether S updates one place throughout a loop other than the outermost.
  bool accumulates(const Stmt &S, const VarSet &Passed) const {
    if (S.Kind == Stmt::Assign)
      return Passed.contains(S.Target) && reads(S.value(), S.Target) &&
             !isReduction(S.Target);
    return S.Kind == Stmt::Store && Loops.size() > 1 &&
           llvm::any_of(llvm::drop_begin(Loops), [&](const AffineLoop *L) {
             return !reads(S.address(), L->Written->Target);
           });
  }

  /// Whether the two store to different ends of an array, as boundary
  /// conditions do.
  bool areFarApart(const Stmt &First, const Stmt &Second) const {
    const auto WriteOf = [&](const Stmt &S) -> const Access * {
      for (const auto &[Site, A] : llvm::make_range(Accesses.equal_range(&S)))
        if (A->IsWrite)
          return A;
      return nullptr;
    };
    const Access *A = WriteOf(First);
    const Access *B = WriteOf(Second);
    if (!A || !B || A->Base != B->Base ||
        Out.N.Symbols.varies(A->Offset - B->Offset) != 0)
      return false;
    constexpr Wide NearBytes = 128;
    return magnitude(
               (A->Offset - B->Offset).asConstant().value_or(NearBytes)) >=
           NearBytes;
  }

  bool isReduction(Var V) const {
    return llvm::none_of(Frames,
                         [&](const Frame &F) { return F.Private.contains(V); });
  }

  /// Run holds no open loop. It stays whole, apart from its accumulations and
  /// boundaries.
  void addRun(llvm::ArrayRef<Stmt> Run, llvm::ArrayRef<Liveness> Afters) {
    if (Run.empty())
      return;
    const Block Whole(Run.begin(), Run.end());
    VarSet Changing = Assigned;
    std::erase_if(Changing, [&](Var V) { return Counters.contains(V); });
    const VarSet Passed =
        common(common(Changing, joined(readIn(Whole), assignedIn(Whole))),
               joined(liveBefore(Whole), Afters.back().Next));
    const VarSet Own = without(assignedIn(Whole), Passed);
    size_t First = 0;
    bool Accumulates = false;
    for (size_t At = 0; At < Run.size(); ++At) {
      Accumulates |= accumulates(Run[At], Passed);
      if (At + 1 == Run.size() ||
          ((Accumulates || accumulates(Run[At + 1], Passed) ||
            areFarApart(Run[At], Run[At + 1])) &&
           common(Own, Afters[At].Next).empty())) {
        addStatement(Run.slice(First, At + 1 - First), Passed);
        First = At + 1;
        Accumulates = false;
      }
    }
  }

  void addStatement(llvm::ArrayRef<Stmt> Part, const VarSet &Passed) {
    Statement S{.Loops = Loops,
                .Body = {Part.begin(), Part.end()},
                .Domain = Domains.back()};
    rewriteStmts(S.Body, [&](Stmt Each) {
      for (Expr &E : Each.Operands)
        E = withCounters(E, Counters);
      return Each.Kind == Stmt::Assume ? Block() : only(std::move(Each));
    });
    for (const Stmt &Top : Part)
      forEachStmt(Top, [&](const Stmt &Site) {
        for (const auto &[Key, A] :
             llvm::make_range(Accesses.equal_range(&Site))) {
          Touch &T = S.Touches.emplace_back(A->Source.get(), Out.arrayOf(*A),
                                            A->IsWrite, A->Ty);
          T.Of = A;
          for (size_t Depth = 1; Depth <= Loops.size(); ++Depth)
            T.Moves.push_back(moveOf(*A, Depth, Out.N.Symbols));
        }
      });
    for (const Var V :
         common(Passed, joined(readIn(S.Body), assignedIn(S.Body))))
      if (isReduction(V))
        addReduction(V);
      else
        expand(V, S);
    if (!S.Body.empty())
      Out.Statements.push_back(std::move(S));
  }

  void addReduction(Var V) {
    if (std::ranges::count(Out.Reductions, V, &Reduction::Target) != 0)
      return;
    if (V->Ty.Bytes <= DoubleType.Bytes &&
        keepsGreatestMagnitude(Out.Code, V)) {
      Out.Reductions.push_back({V, Op::Max});
      return;
    }
    const std::optional<Op> Kind = commonOperator(Out.Code, V);
    IsAffine &= Kind && isOnlyUpdated(Out.Code, V) && V->Ty != BoolType &&
                V->Ty.Kind != Type::Complex &&
                mayReorder(V->Name, V->Ty, *Out.Code[0].Loop, D.Setting);
    Out.Reductions.push_back({V, Kind.value_or(Op::Add)});
  }

  /// Makes an array for V, with a cell for each iteration of the first loops.
  Cells cellsFor(Var V, size_t Depth) {
    const auto Home = llvm::ArrayRef(Loops).take_front(Depth);
    const Var Base = Variables.add(V->Name + "_cells", AddressType);
    if (!D.NeedsCells) {
      Out.Expansions.push_back({.Scalar = V, .Address = Base});
      return {Out.N.Symbols.parameter(read(Base)), read(Base), Depth};
    }
    // So it is no larger than an array of the user's.
    IsAffine &= llvm::any_of(Out.N.Accesses, [&](const Access &A) {
      return llvm::all_of(Home, [&](const AffineLoop *L) {
        return A.Offset.mentions(L->Counter) ||
               (Out.N.varies(A.Base) &&
                Out.N.Rows.at(A.Base).second.mentions(L->Counter));
      });
    });
    const auto Computed = [&](const std::string &Suffix, const Polynomial &P) {
      const Var Value = Variables.add(V->Name + Suffix, IndexType);
      D.Checks.compute(Value, P);
      return Value;
    };
    Expr Place = index(0);
    Polynomial Bytes = V->Ty.Bytes;
    for (const AffineLoop *L : Home) {
      const Polynomial Length = Out.N.Symbols.greatest(L->High - L->Low + 1, 1);
      Bytes = Bytes * Length;
      Place = binary(
          Op::Add, binary(Op::Mul, Place, read(Computed("_length", Length))),
          binary(Op::Sub, read(L->Name), read(Computed("_low", L->Low))));
    }
    Bytes = Out.N.Symbols.least(Bytes, Expansion::TooLarge);
    Out.Expansions.push_back({.Scalar = V,
                              .Home = Depth ? Home.back()->Written : nullptr,
                              .Address = Base,
                              .Bytes = Computed("_bytes", Bytes)});
    Out.Restricted.insert(Base);
    return {.Array = Out.N.Symbols.parameter(read(Base)),
            .Address = advance(read(Base), Place, V->Ty.Bytes),
            .Depth = Depth};
  }

  void expand(Var V, Statement &S) {
    size_t Depth = Frames.size() - 1;
    while (!Frames[Depth].Private.contains(V))
      --Depth;
    const std::pair Key(V->Id, Frames[Depth].Loop);
    if (!Expanded.contains(Key))
      Expanded.emplace(Key, cellsFor(V, Depth));
    const Cells &Home = Expanded.at(Key);
    const auto Note = [&](bool IsWrite) {
      auto Source = std::make_shared<const Reference>(
          Reference{.Text = V->Name, .Name = V->Name});
      Touch &T =
          S.Touches.emplace_back(Source.get(), Home.Array, IsWrite, V->Ty);
      for (size_t At = 0; At < S.depth(); ++At) {
        T.Moves.push_back(At >= Depth       ? Move::Still
                          : At + 1 == Depth ? Move::Next
                                            : Move::Far);
        if (At < Depth)
          T.Subscripts.push_back(S.counter(At));
      }
      return Source;
    };
    rewriteExprs(S.Body, [&](const Expr &E) {
      return isRead(E, V) ? load(V->Ty, Home.Address, Note(false)) : nullptr;
    });
    rewriteStmts(S.Body, [&](Stmt Each) {
      return only(Each.Target == V ? store(Home.Address, Each.value(),
                                           Note(true), Each.Where)
                                   : std::move(Each));
    });
  }

  Describing &D;
  AffineNest &Out;
  VariablePool &Variables;
  const VarSet Assigned;
  std::multimap<const Stmt *, const Access *> Accesses;
  std::map<std::pair<unsigned, const Stmt *>, Cells> Expanded;
  bool IsAffine = true;

  // Of the open loops. The one that runs once has a frame and a domain only.
  std::vector<Frame> Frames;
  std::vector<Polyhedra> Domains;
  std::vector<const AffineLoop *> Loops;
  Substitution Counters;
};

} // namespace

bool findStatements(Describing &D, const VarSet &LiveAfter) {
  return StatementFinder(D).run(LiveAfter);
}

} // namespace acccc

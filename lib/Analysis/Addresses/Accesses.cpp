#include "Analysis/Addresses/Accesses.h"

#include "Analysis/Addresses/Ranges.h"
#include "Analysis/Liveness.h"
#include "Analysis/Slice.h"
#include "Model/Atomics.h"

#include "llvm/ADT/STLExtras.h"

namespace acccc {
namespace {

/// Walks a nest's statements in order, and records its accesses.
class NestWalk : public Evaluator {
public:
  /// Stored holds the bases that an earlier walk found written. Two loads from
  /// one address elsewhere give the same value.
  NestWalk(Nest &Out, const std::optional<std::set<Symbol>> &Stored,
           Foresight Foresee = {})
      : Evaluator(Out.Symbols), Out(Out), Stored(Stored), Foresee(Foresee) {}

  void run(const Block &Code, const std::vector<Cell> &Cells,
           const Known &OnEntry) {
    enter(OnEntry);
    Out.Context = Bounds;
    for (const Cell &Each : Cells) {
      Access &A = record(Each.Address, evaluate(Each.Address), Each.Name->Ty,
                         Each.Source, Each.IsWritten);
      A.Promoted = &Each;
    }
    walk(Code);
    Out.Escaped = std::move(Escaped);
  }

private:
  void enter(const Known &OnEntry) {
    std::map<Var, Value, VarOrder> Starts;
    for (const auto &[V, E] : OnEntry.Values)
      if (Value Start = evaluate(E);
          Start.Varies == 0 && (Start.Needed.empty() || V->Ty.isAddress())) {
        Start.Entry = read(V);
        Starts[V] = std::move(Start);
      }
    Variables = std::move(Starts);
    for (const Expr &Condition : OnEntry.Conditions) {
      const Situation When = withoutOpaque(outcome(evaluate(Condition), true));
      Bounds = std::move(Bounds) + When.Holds;
      llvm::append_range(Now.NonZero, When.NonZero);
      addNeeds(Now.Needed, When.Needed);
    }
    Escaped.clear();
  }

  /// A store may come between two tests of one loaded value.
  Situation withoutOpaque(Situation When) const {
    const auto IsOpaque = [&](const Polynomial &P) {
      return !Symbols.isExact(P);
    };
    std::erase_if(When.Holds, IsOpaque);
    std::erase_if(When.NonZero, IsOpaque);
    return When;
  }

  LoopMask everyLoop() const {
    return (loopBit(Loops.size()) - 1) | loopBit(0);
  }
  Point here() const {
    return {.Loops = Loops, .Bounds = Bounds, .When = withoutOpaque(Now)};
  }

  Access &record(const Expr &Address, const Value &Where, Type Ty,
                 const std::shared_ptr<const Reference> &Source, bool IsWrite) {
    Access A{.Source = Source,
             .IsWrite = IsWrite,
             .Ty = Ty,
             .Base = *Where.Base,
             .Offset = Where.Poly,
             .At = here(),
             .IsCongruent = Where.Needed.empty() || wrapsOnlyAt64Bits(Address),
             .Site = Site,
             .Address = Address,
             .Order = Out.Accesses.size(),
             .Statement = Statement,
             .BoundOf = BoundOf};
    for (Need Each : Where.Needed)
      if (!llvm::is_contained(Now.Needed, Each)) {
        Each.IsForOffset = true;
        A.At.When.Needed.push_back(std::move(Each));
      }
    return Out.Accesses.emplace_back(std::move(A));
  }

  bool wrapsOnlyAt64Bits(const Expr &Address) {
    return !anyNode(Address, [&](const Expr &Node) {
      if (Node->Kind == Op::Read)
        return !valueOf(Node->Name).Needed.empty() ||
               (valueOf(Node->Name).Modulus != 0 && Node->Ty.Bytes != 8);
      const bool IsRing = Node->Kind <= Op::Mul && Node->Kind != Op::Load;
      return !IsRing ||
             (Node->Ty.Bytes != 8 && Node->Kind != Op::Integer &&
              (Node->Ty.Kind != Type::Signed || Node->Kind == Op::Convert));
    });
  }

  Value loadFrom(const Expr &Load, const Value &Address) override {
    const Symbol Base = *Address.Base;
    if (Symbols[Base].IsLocal)
      return unknown(Load->Ty, everyLoop());
    Access &A = record(Load->Operands[0], Address, Load->Ty, Load->Source,
                       /*IsWrite=*/false);
    A.IsAhead = Loops.empty();
    const Var Foreseen = Foresee ? Foresee(A, Out) : nullptr;
    Value V = Foreseen ? valueOf(Foreseen) : valueAt(Load, Address);
    if (V.Base)
      Out.Rows[*V.Base] = {Base, Address.Poly};
    return V;
  }

  Value valueAt(const Expr &Load, const Value &Address) {
    const Symbol Base = *Address.Base;
    if (!Stored || Stored->contains(Base) || !Load->Ty.isDiscrete() ||
        isAtomic(Load))
      return unknown(Load->Ty, everyLoop());
    if (Symbols[Base].Varies != 0 || !Address.Needed.empty())
      return unknown(Load->Ty, Address.Varies);
    auto [Found, IsNew] = Loaded.try_emplace({Base, Address.Poly, Load->Ty});
    if (IsNew)
      Found->second = unknown(Load->Ty, Address.Varies);
    return Found->second;
  }

  /// Forgets what S assigns. A pointer that only moves keeps its base.
  void forget(const Stmt &S) {
    std::map<Var, bool, VarOrder> OnlyMoves;
    forEachStmt(S, [&](const Stmt &Inner) {
      if (Inner.Kind == Stmt::Assign)
        OnlyMoves.try_emplace(Inner.Target, Inner.Target->Ty.isAddress())
            .first->second &= isRead(rootOf(Inner.value()), Inner.Target);
    });
    for (const auto &[V, KeepsBase] : OnlyMoves) {
      Value Later = unknown(KeepsBase ? IndexType : V->Ty, everyLoop());
      if (KeepsBase)
        Later.Base = valueOf(V).Base;
      Variables[V] = std::move(Later);
    }
  }

  void walk(const Block &B) {
    const bool IsRootBody = Loops.size() == 1 && &B == &Loops[0].Loop->Body;
    for (const Stmt &S : B) {
      if (IsRootBody)
        Statement = &S - B.data();
      Site = &S;
      walk(S);
    }
  }

  void walk(const Stmt &S) {
    switch (S.Kind) {
    case Stmt::Assign:
      Variables[S.Target] = evaluate(S.value());

      return;
    case Stmt::Store: {
      const Value Address = evaluate(S.address());
      escape(evaluate(S.value()));
      if (!Symbols[*Address.Base].IsLocal)
        record(S.address(), Address, S.value()->Ty, S.Source, /*IsWrite=*/true);
      return;
    }
    case Stmt::If:
      return branch(S);
    case Stmt::While:
    case Stmt::For:
      return loop(S);
    case Stmt::Scope:
      return enclose(S);
    case Stmt::Leave:
      Left.insert(S.Label);
      return;
    case Stmt::Storage:
      evaluate(S.value());
      Variables[S.Target] = unknown(AddressType, everyLoop());
      Symbols[*Variables[S.Target].Base].IsLocal = true;
      return walk(S.Body);
    case Stmt::Assume: {
      const std::vector<Situation> Outcomes = evaluate(S.condition()).Outcomes;
      Out.Assumptions.push_back(
          {.Loop = S.Loop.get(),
           .At = here(),
           .Claim = Outcomes.empty() ? Situation() : Outcomes[1]});
      return;
    }
    default:
      llvm_unreachable("plans are not analysed");
    }
  }

  void doubt() { Now.Doubts.push_back(++DoubtsSoFar); }

  void suppose(const Value &Condition, bool IsTrue) {
    Now.add(outcome(Condition, IsTrue));
    if (!std::exchange(Now.IsExact, true))
      doubt();
  }

  void moveBeyond(const Stmt &S, Situation Before) {
    Now = std::move(Before);
    if (!Left.empty() && leavesEarly(S))
      doubt();
  }

  void enclose(const Stmt &S) {
    const Situation Before = Now;
    walk(S.Body);
    if (Left.erase(S.Label) != 0)
      forget(S);
    moveBeyond(S, Before);
  }

  void branch(const Stmt &S) {
    const Value Condition = evaluate(S.condition());
    const Situation Before = Now;
    std::map<Var, Value, VarOrder> Others;
    for (const Var V : assignedIn(S))
      Others[V] = valueOf(V);
    suppose(Condition, true);
    walk(S.Body);
    Now = Before;
    for (auto &[V, Other] : Others)
      Other = std::exchange(Variables[V] = valueOf(V), std::move(Other));
    suppose(Condition, false);
    walk(S.Other);
    Now = Before;
    for (const auto &[V, Then] : Others)
      Variables[V] = choose(Condition, Then, valueOf(V), V->Ty);
    moveBeyond(S, Before);
    // `if (c) continue;` says as much as an else branch would.
    if (!S.Body.empty() && S.Body.back().Kind == Stmt::Leave)
      suppose(Condition, false);
  }

  /// Bounds on an end that is the least, or the greatest, of several.
  std::vector<Polynomial> uppersOf(const Polynomial &Last) const {
    std::vector<Polynomial> Uppers{Last};
    for (const auto &[Product, Factor] : Last.terms())
      if (Product.size() == 1 &&
          Symbols[Product[0]].Kind == SymbolInfo::Derived) {
        const SymbolInfo &Info = Symbols[Product[0]];
        if (const auto &Parts = Factor > 0 ? Info.Uppers : Info.Lowers;
            Parts.size() > 1) {
          Uppers.clear();
          for (const Polynomial &Part : Parts)
            Uppers.push_back(Last.replace(Product[0], Part));
        }
      }
    return Uppers;
  }

  Level count(const Stmt &S) {
    const Type Ty = S.Target->Ty;
    const Value Begin = exact(evaluate(S.begin()), Ty);
    BoundOf = &S;
    const Value End = exact(evaluate(S.end()), Ty);
    BoundOf = nullptr;
    addNeeds(Now.Needed, Begin.Needed);
    addNeeds(Now.Needed, End.Needed);
    // The user's counter serves where it can, which keeps subscripts simple.
    const bool IsDirect =
        S.Step == 1 &&
        llvm::all_of(Symbols.varyingPart(Begin.Poly).terms(),
                     [](const auto &Term) { return Term.first.size() == 1; });
    const Polynomial First = IsDirect ? Begin.Poly : 0;
    const Polynomial Room =
        ((End.Poly - Begin.Poly) * (S.Step > 0 ? 1 : -1)) - 1;
    const Wide Size = std::abs(S.Step);
    SymbolInfo Info{.Kind = SymbolInfo::Counter,
                    .Varies = loopBit(Loops.size()),
                    .Lowers = {First},
                    .IsExact = true};
    const std::vector<Polynomial> Rooms = uppersOf(Room);
    for (const Polynomial &Each : Rooms)
      Info.Uppers.push_back(First + Symbols.quotient(Each, Size));
    const Interval Lasts =
        Symbols.intervalOf(First + Symbols.quotient(Room, Size));
    const Interval Firsts = Symbols.intervalOf(First);
    Info.Static = {
        Firsts.Low,
        std::max(Firsts.Low, std::min(Lasts.High, Ty.highest() - Ty.lowest()))};
    const Symbol Counter = Symbols.add(std::move(Info));
    const Polynomial Done = Polynomial::of(Counter) - First;
    Bounds.push_back(Done);
    for (const Polynomial &Each : Rooms)
      Bounds.push_back(Each - (Done * Size));
    if (leavesEarly(S))
      doubt();
    const LoopMask Varies =
        loopBit(Loops.size()) | (IsDirect ? 0 : Begin.Varies);
    Variables[S.Target] = {.Poly = Begin.Poly + (Done * Wide(S.Step)),
                           .Varies = Varies};
    if (Loops.empty()) {
      Out.Context.push_back(Room);
      for (const Var V : liveBefore(S.Body))
        if (V->Ty.isAddress())
          Out.Carriers[*valueOf(V).Base].insert(V);
    }
    return {.Loop = &S,
            .Counter = Counter,
            .TripsVary = Symbols.varies(Room),
            .IsDirect = IsDirect};
  }

  Level repeat(const Stmt &S) {
    doubt();
    return {.Loop = &S,
            .Counter = Symbols.add(
                {.Varies = loopBit(Loops.size()), .IsExact = false}),
            .TripsVary = everyLoop()};
  }

  void loop(const Stmt &S) {
    const Situation Before = Now;
    const size_t BoundsBefore = Bounds.size();
    Loops.push_back(S.Kind == Stmt::For ? count(S) : repeat(S));
    if (Loops.size() == 1)
      Out.Root = Loops[0];
    else
      Out.Inner.push_back(here());

    forget(S);
    if (S.Kind == Stmt::While) {
      walk(S.Other);
      Site = &S;
      suppose(evaluate(S.condition()), true);
    }
    walk(S.Body);
    Loops.pop_back();

    Bounds.resize(BoundsBefore);
    moveBeyond(S, Before);
    forget(S);
  }

  Nest &Out;
  const std::optional<std::set<Symbol>> &Stored;
  Foresight Foresee;
  std::map<std::tuple<Symbol, Polynomial, Type>, Value> Loaded;
  std::vector<Level> Loops;

  /// The open scopes that a Leave may have jumped to the end of.
  std::set<unsigned> Left;
  const Stmt *Site = nullptr;
  const Stmt *BoundOf = nullptr;
  size_t Statement = 0;
  unsigned DoubtsSoFar = 0;
};

} // namespace

Var Nest::variableOf(Symbol Base) const {
  const Expr &Value = Symbols[Base].Value;
  return Value && Value->Kind == Op::Read ? Value->Name : nullptr;
}

Nest describeNest(const Block &Code, const std::vector<Cell> &Cells,
                  const Known &OnEntry) {
  Nest First;
  std::optional<std::set<Symbol>> Stored;
  NestWalk(First, Stored).run(Code, Cells, OnEntry);
  if (llvm::none_of(First.Accesses, [](const Access &A) {
        return !A.IsWrite && !A.Promoted && A.Ty.isDiscrete();
      }))
    return First;
  Stored.emplace();
  for (const Access &A : First.Accesses)
    if (A.IsWrite && !A.Promoted)
      Stored->insert(A.Base);
  Nest Second{.Symbols = std::move(First.Symbols)};
  NestWalk(Second, Stored).run(Code, Cells, OnEntry);
  return Second;
}

Nest describeCode(const Block &Code, Foresight Foresee) {
  Nest N;
  const std::optional<std::set<Symbol>> Stored;
  NestWalk(N, Stored, Foresee).run(Code, {}, {});
  N.Context.clear();
  return N;
}

bool fillsBox(const Access &A, const SymbolTable &Symbols) {
  const Situation &When = A.At.When;
  const auto IsFixed = [&](const Polynomial &P) {
    return Symbols.varies(P) == 0;
  };
  const auto IsSide = [&](const Level &L) {
    const SymbolInfo &Counter = Symbols[L.Counter];
    return L.Loop->Kind == Stmt::For && Counter.Uppers.size() == 1 &&
           IsFixed(Counter.Lowers[0]) && IsFixed(Counter.Uppers[0]);
  };
  return When.IsExact && When.Doubts.empty() &&
         llvm::all_of(When.NonZero, IsFixed) &&
         llvm::all_of(When.Holds, IsFixed) &&
         llvm::all_of(A.At.Loops, IsSide) && !A.Offset.anySymbol([&](Symbol S) {
           return Symbols[S].Varies != 0 &&
                  Symbols[S].Kind != SymbolInfo::Counter;
         });
}

std::set<Polynomial> conditionsOf(const Access &A, SymbolTable &Symbols) {
  // That a counter has reached its first value says nothing new.
  const auto IsCounterBound = [&](const Polynomial &Fact) {
    return llvm::any_of(A.At.Loops, [&](const Level &L) {
      const std::vector<Polynomial> &Firsts = Symbols[L.Counter].Lowers;
      return !Firsts.empty() && Fact == Polynomial::of(L.Counter) - Firsts[0];
    });
  };
  std::set<Polynomial> When;
  for (const Polynomial &Fact : A.At.given())
    if (const auto Least = lowestOf(-Fact, {.Loops = A.At.Loops}, Symbols);
        Least && !Symbols.proves(-*Least, {}) && !IsCounterBound(Fact))
      When.insert(-*Least);
  for (const Polynomial &P : A.At.When.NonZero)
    if (Symbols.varies(P) == 0)
      When.insert(Symbols.greatest(P, -P) - 1);
  return When;
}

bool typesMayAlias(Type A, const Reference *OfA, Type B, const Reference *OfB) {
  if (!OfA || !OfB || OfA->IsUntyped || OfB->IsUntyped || A.Bytes == 1 ||
      B.Bytes == 1)
    return true;
  const auto Family = [](Type Ty) {
    if (Ty.Kind == Type::Complex)
      return Type{Type::Real, std::uint8_t(Ty.Bytes / 2)};
    return Ty.isInteger() ? Type{Type::Signed, Ty.Bytes} : Ty;
  };
  return Family(A) == Family(B);
}

} // namespace acccc

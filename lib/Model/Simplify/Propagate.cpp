#include "Model/Atomics.h"
#include "Model/Simplify/Steps.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"

#include <unordered_map>

namespace acccc {
namespace {

/// The most nodes in a value that is moved to its one use, or copied to many.
constexpr unsigned MostMoved = 512;
constexpr unsigned MostCopied = 64;
/// The most iterations, and statements in all, of a loop that is unrolled.
constexpr unsigned MostTrips = 8;
constexpr unsigned MostUnrolled = 512;

bool isClosed(const Expr &E) {
  return !anyNode(E, [](const Expr &Node) {
    return Node->Kind == Op::Read || Node->Kind == Op::Load ||
           Node->Kind == Op::Maths || Node->Kind == Op::PureCall;
  });
}

/// Whether the target would fuse E with a sum that has it as an operand. A
/// product of constants is rounded before that.
bool isFusable(const Expr &E) {
  if (E->Kind == Op::Negate)
    return isFusable(E->Operands[0]);
  if (E->Kind == Op::Select && E->Operands[0]->Kind == Op::Integer)
    return isFusable(E->Operands[E->Operands[0]->Value ? 1 : 2]);
  return E->Kind == Op::Mul && E->Ty.Kind == Type::Real && !isClosed(E);
}

/// A choice of addresses is copied, so that the loads through it can go.
bool isCostly(const Expr &Node) {
  return Node->Kind == Op::Maths || Node->Kind == Op::PureCall ||
         (Node->Kind == Op::Select && !Node->Ty.isAddress());
}

bool isAddressAsNumber(const Expr &E) {
  return E->Kind == Op::Convert && E->Operands[0]->Ty.isAddress();
}

/// Folds the comparison or difference of two addresses with one base.
Expr foldAddresses(const Expr &E) {
  const bool IsDifference = E->Kind == Op::Sub && E->Ty == IndexType &&
                            llvm::all_of(E->Operands, isAddressAsNumber);
  if (!IsDifference &&
      !(isComparison(E->Kind) && E->Operands[0]->Ty.isAddress()))
    return E;
  const auto Side = [&](unsigned N) {
    const Expr &Operand = E->Operands[N];
    return displacementOf(IsDifference ? Operand->Operands[0] : Operand);
  };
  const Displacement X = Side(0);
  const Displacement Y = Side(1);
  return same(X.Base, Y.Base) ? binary(E->Kind, index(X.Bytes), index(Y.Bytes))
                              : E;
}

bool isChoiceOfConstants(const Expr &E) {
  if (E->Kind == Op::Convert)
    return E->Ty.isInteger() && isChoiceOfConstants(E->Operands[0]);
  return E->Kind == Op::Integer ||
         (E->Kind == Op::Select && isChoiceOfConstants(E->Operands[1]) &&
          isChoiceOfConstants(E->Operands[2]));
}

/// Applies Test to each constant that Choice may come to.
Expr testEach(const Expr &Choice, llvm::function_ref<Expr(const Expr &)> Test) {
  if (Choice->Kind == Op::Convert)
    return testEach(Choice->Operands[0], [&](const Expr &Constant) {
      return Test(convert(Choice->Ty, Constant));
    });
  if (Choice->Kind != Op::Select)
    return Test(Choice);
  return chooseValue(Choice->Operands[0], testEach(Choice->Operands[1], Test),
                     testEach(Choice->Operands[2], Test));
}

/// Folds the top of E, whose operands are folded already.
Expr fold(const Expr &E) {
  if (E->Operands.size() != 2 || E->Operands[1]->Kind != Op::Integer)
    return foldAddresses(E);
  const Expr &X = E->Operands[0];
  const Expr &Constant = E->Operands[1];
  if (E->Kind == Op::Advance && X->Kind == Op::Advance &&
      X->Value == E->Value && X->Operands[1]->Kind == Op::Integer)
    return advance(X->Operands[0], binary(Op::Add, X->Operands[1], Constant),
                   std::int64_t(E->Value));
  // Such as `(a <=> b) < 0`.
  if (isComparison(E->Kind) && isChoiceOfConstants(X))
    return testEach(
        X, [&](const Expr &Value) { return binary(E->Kind, Value, Constant); });
  return foldAddresses(E);
}

Expr foldAll(const Expr &E) {
  std::vector<Expr> Operands;
  llvm::transform(E->Operands, std::back_inserter(Operands), foldAll);
  return fold(withOperands(E, std::move(Operands)));
}

/// Runs a loop on the few values that are known, to count its iterations.
class TripCounter {
public:
  TripCounter(const Stmt &Loop, const Substitution &OnEntry)
      : Loop(Loop), Changing(assignedIn(Loop)) {
    for (const auto &[V, Value] : OnEntry)
      set(V, Value);
  }

  std::optional<unsigned> count() {
    for (unsigned Trips = 0; Trips <= MostTrips; ++Trips) {
      run(Loop.Other);
      const Expr Continues = evaluate(Loop.condition());
      if (isInteger(Continues, 0))
        return Trips;
      if (!isInteger(Continues, 1))
        break;
      run(Loop.Body);
    }
    return std::nullopt;
  }

private:
  Expr evaluate(const Expr &E) const { return foldAll(substitute(E, Known)); }

  void set(Var V, const Expr &Value) {
    const Expr Base = displacementOf(Value).Base;
    if (Base->Kind == Op::Integer ||
        (Base->Kind == Op::Read && !Changing.contains(Base->Name)))
      Known[V] = Value;
    else
      Known.erase(V);
  }

  void run(const Block &B) {
    for (const Stmt &S : B) {
      if (S.Kind == Stmt::Assign)
        set(S.Target, evaluate(S.value()));
      else
        for (const Var V : assignedIn(S))
          Known.erase(V);
    }
  }

  const Stmt &Loop;
  const VarSet Changing;
  Substitution Known;
};

/// Accesses of different classes never overlap, unless one is untyped.
unsigned aliasClass(Type Ty) {
  constexpr unsigned FirstReal = 32;
  if (Ty.isFloating())
    return FirstReal + (Ty.Kind == Type::Complex ? Ty.Bytes / 2 : Ty.Bytes);
  return Ty.isAddress() ? 0 : Ty.Bytes;
}

/// Walks forwards with a clock. A temporary's value may stand for it as long as
/// all that the value reads was last written before the assignment.
class Propagator {
public:
  explicit Propagator(Simplification &State) : State(State) {}

  void walk(Block &B) {
    Block Result;
    Result.reserve(B.size());
    for (Stmt &S : B) {
      if (std::optional<Block> Copies = unrolled(S)) {
        State.Changed = true;
        walk(*Copies);
        append(Result, std::move(*Copies));
      } else {
        walk(S);
        Result.push_back(std::move(S));
      }
    }
    B = std::move(Result);
  }

private:
  struct Definition {
    Expr Value;
    unsigned Time = 0;
    unsigned LoopDepth = 0;
    bool IsUsedOnce = false;
  };

  void walk(Stmt &S) {
    if (S.Kind == Stmt::While)
      return walkLoop(S);
    const bool IsUsedOnce =
        S.Kind == Stmt::Assign && State.UsedOnce.contains(S.value());
    replaceOperands(S);
    noteWrite(S);
    if (S.Kind == Stmt::Storage) {
      walk(S.Body);
      // No load may move to where its object is gone.
      LastUntypedStore = LastWrite[S.Target] = ++Clock;
    } else if (S.Kind != Stmt::Assign) {
      for (Block *Arm : {&S.Body, &S.Other})
        forgetAfter([&] { walk(*Arm); });
    } else if (State.isTemporary(S.Target)) {
      Definitions[S.Target] = {S.value(), Clock, LoopDepth, IsUsedOnce};
      Defined.push_back(S.Target);
    }
  }

  void walkLoop(Stmt &Loop) {
    forEachStmt(Loop, [&](const Stmt &S) { noteWrite(S); });
    ++LoopDepth;
    forgetAfter([&] {
      walk(Loop.Other);
      replaceOperands(Loop);
      walk(Loop.Body);
    });
    --LoopDepth;
  }

  /// For statements that may not run, or not to their end.
  void forgetAfter(llvm::function_ref<void()> Walk) {
    const size_t Known = Defined.size();
    Walk();
    for (const Var V : llvm::drop_begin(Defined, Known))
      Definitions.erase(V);
    Defined.resize(Known);
  }

  void noteWrite(const Stmt &S) {
    ++Clock;
    if (S.Target) {
      LastWrite[S.Target] = Clock;
      Definitions.erase(S.Target);
    }
    if (S.Kind != Stmt::Store)
      return;
    LastAnyStore = Clock;
    (S.Source->IsUntyped ? LastUntypedStore
                         : LastStore[aliasClass(S.value()->Ty)]) = Clock;
  }

  unsigned lastChangeOf(const Expr &Node) const {
    if (Node->Kind == Op::Read)
      return LastWrite.lookup(Node->Name);
    if (Node->Kind != Op::Load)
      return 0;
    return std::max(LastUntypedStore,
                    Node->Source->IsUntyped
                        ? LastAnyStore
                        : LastStore.lookup(aliasClass(Node->Ty)));
  }

  bool isWorthMoving(const Definition &D) const {
    const Expr &Value = D.Value;
    if (Value->Operands.empty())
      return true;
    if (isAtomic(Value))
      return false;
    const bool IsSmall = Value->Size <= MostCopied && !anyNode(Value, isCostly);
    if (State.AddressesOnly || D.LoopDepth != LoopDepth)
      return IsSmall && !Value->HasLoad && Value->Ty.isDiscrete() &&
             Value->Ty != BoolType;
    if (D.IsUsedOnce)
      return Value->Size <= MostMoved;
    if (Value->Kind == Op::MakeComplex || Value->Kind == Op::RealPart ||
        Value->Kind == Op::ImagPart)
      return Value->Size == Value->Operands.size() + 1;
    return IsSmall && (Value->Ty.isDiscrete() || Value->Kind == Op::Load);
  }

  /// What may stand for V here, or null.
  Expr valueOf(Var V) const {
    const auto Found = Definitions.find(V);
    if (Found == Definitions.end() || !isWorthMoving(Found->second))
      return nullptr;
    const Definition &D = Found->second;
    const bool IsStale = anyNode(D.Value, [&](const Expr &Node) {
      return lastChangeOf(Node) >= D.Time;
    });
    return IsStale ? nullptr : D.Value;
  }

  void replaceOperands(Stmt &S) {
    for (Expr &E : S.Operands) {
      Expr New = replace(E);
      State.Changed |= New != E;
      E = std::move(New);
    }
  }

  Expr replace(const Expr &E) {
    if (E->Kind == Op::Read) {
      const Expr Value = valueOf(E->Name);
      return Value ? Value : E;
    }
    const bool IsSum =
        (E->Kind == Op::Add || E->Kind == Op::Sub) && E->Ty.Kind == Type::Real;
    std::vector<Expr> Operands = E->Operands;
    for (Expr &Operand : Operands)
      if (Expr New = replace(Operand);
          !IsSum || isFusable(New) == isFusable(Operand))
        Operand = std::move(New);
    Expr Result = fold(withOperands(E, std::move(Operands)));
    if (E->Kind != Op::Load || isAtomic(E))
      return Result;
    if (Expr Chosen = loadChoice(Result, Result->Operands[0]))
      return Chosen;
    Spellings[Result->Operands[0]->Hash] = Result->Source;
    return Result;
  }

  /// Turns `*(c ? p : q)` into `c ? *p : *q`. Null if Address is no choice.
  Expr loadChoice(const Expr &Load, const Expr &Address) {
    const auto [Base, Bytes] = displacementOf(Address);
    if (Base->Kind != Op::Select)
      return nullptr;
    const auto Arm = [&](unsigned N) {
      const Expr At = Address == Base
                          ? Base->Operands[N]
                          : field(Base->Operands[N], std::int64_t(Bytes));
      if (Expr Nested = loadChoice(Load, At))
        return Nested;
      const auto &Known = Spellings[At->Hash];
      const bool IsAlike = Known && Known->IsUntyped == Load->Source->IsUntyped;
      return load(Load->Ty, At, IsAlike ? Known : Load->Source);
    };
    return select(Base->Operands[0], Arm(1), Arm(2));
  }

  std::optional<Block> unrolled(const Stmt &S) const {
    if (S.Kind != Stmt::While || !S.Loop->IsInlined)
      return std::nullopt;
    unsigned Size = 0;
    if (anyStmt(S, [&](const Stmt &Inner) {
          return ++Size > MostUnrolled || Inner.Kind == Stmt::Leave ||
                 Inner.Kind == Stmt::Scope || Inner.Kind == Stmt::Storage;
        }))
      return std::nullopt;
    Substitution OnEntry;
    for (const Var V : readIn(S))
      if (Expr Value = valueOf(V))
        OnEntry[V] = std::move(Value);
    const std::optional<unsigned> Trips = TripCounter(S, OnEntry).count();
    if (!Trips || *Trips * Size > MostUnrolled)
      return std::nullopt;
    Block Copies = S.Other;
    for (unsigned Trip = 0; Trip < *Trips; ++Trip) {
      append(Copies, S.Body);
      append(Copies, S.Other);
    }
    return Copies;
  }

  Simplification &State;
  llvm::DenseMap<Var, Definition> Definitions;
  std::vector<Var> Defined;
  llvm::DenseMap<Var, unsigned> LastWrite;
  llvm::DenseMap<unsigned, unsigned> LastStore;
  unsigned LastUntypedStore = 0;
  unsigned LastAnyStore = 0;
  unsigned Clock = 0;
  unsigned LoopDepth = 0;
  /// How the latest load from each address was written, by the address's hash.
  std::unordered_map<std::size_t, std::shared_ptr<const Reference>> Spellings;
};

} // namespace

void propagateValues(Block &B, Simplification &State) {
  Propagator(State).walk(B);
}

} // namespace acccc

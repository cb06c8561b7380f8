#include "Plan/Device/Groups/Fetching.h"

#include "Analysis/Known.h"

#include "llvm/ADT/STLExtras.h"

#include <numeric>

namespace acccc {
namespace {

/// Takes the loads out of Value, into Loads. What is left is computed when they
/// have arrived, and also where they were not made, so it must not trap.
Expr withoutLoads(const Expr &Value, Block &Loads, VariablePool &Variables) {
  const auto Fetched = [&](const Expr &E) {
    Loads.push_back(assign(Variables.add("fetched", E->Ty), E));
    return read(Loads.back().Target);
  };
  Expr Rest = rewrite(Value, [&](const Expr &E) {
    const bool IsLazy =
        E->Kind == Op::Select || E->Kind == Op::And || E->Kind == Op::Or;
    return E->Kind == Op::Load || (IsLazy && E->HasLoad) ? Fetched(E) : nullptr;
  });
  if (!mayTrap(Rest))
    return Rest;
  Loads.clear();
  return Fetched(Value);
}

/// How much E grows with V, modulo 2^64; null unless that is always the same.
Expr slopeOf(const Expr &E, Var V) {
  if (!reads(E, V))
    return index(0);
  if (E->Kind == Op::Read)
    return index(1);
  if (!E->Ty.isDiscrete() || E->Ty.Bytes != IndexType.Bytes)
    return nullptr;
  const std::vector<Expr> &X = E->Operands;
  std::vector<Expr> Slopes;
  for (const Expr &Each : X)
    if (!Slopes.emplace_back(slopeOf(Each, V)))
      return nullptr;
  switch (E->Kind) {
  case Op::Convert:
  case Op::Field:
    return Slopes[0];
  case Op::Add:
  case Op::Sub:
    return binary(E->Kind, Slopes[0], Slopes[1]);
  case Op::Advance:
    return binary(Op::Add, Slopes[0],
                  binary(Op::Mul, Slopes[1], index(E->Value)));
  case Op::Mul:
    for (const size_t At : {0, 1})
      if (!reads(X[At], V))
        return binary(Op::Mul, convert(IndexType, X[At]), Slopes[1 - At]);
    return nullptr;
  default:
    return nullptr;
  }
}

class OperandFetcher {
public:
  OperandFetcher(Fetching &Code, const Accumulation &A,
                 const Accumulation::Operand &X, const Expr &First,
                 SlotAddress AddressOf, const Points &Own, Addresses &Memory)
      : Code(Code), A(A), X(X), First(First), AddressOf(AddressOf), Own(Own),
        Memory(Memory), Variables(Own.Team.Variables),
        Value(withoutLoads(X.Value, Loads, Variables)) {}

  /// A run of threads takes neighbours in memory: a sector along the loop, or
  /// else a warp's worth of the side.
  void run() {
    constexpr std::int64_t RunAlongLoop = 8;
    const TileShape &Shape = Own.Shape;
    const std::int64_t Length = Shape.sideOf(X).length();
    const std::int64_t Close = X.IsAlongLoop ? Shape.Depth : Length;
    const std::int64_t Far = X.IsAlongLoop ? Length : Shape.Depth;
    std::int64_t Run = std::gcd(Close, Shape.threads());
    if (Shape.threads() / Run < Far)
      Run = std::gcd(Run, std::max(X.IsAlongLoop ? RunAlongLoop : WarpThreads,
                                   Shape.threads() / Far));
    const std::int64_t Runs = Shape.threads() / Run;
    const Expr InRun = binary(Op::Rem, Own.rank(), small(Run));
    const Expr OfRun = binary(Op::Div, Own.rank(), small(Run));
    for (std::int64_t Beyond = 0; Beyond < Far; Beyond += Runs)
      for (std::int64_t Further = 0; Further < Close; Further += Run) {
        const Expr Exists = Beyond + Runs <= Far
                                ? boolean(true)
                                : binary(Op::Less, OfRun, small(Far - Beyond));
        const Number Near{.Own = InRun, .More = Further};
        const Number Apart{.Own = OfRun, .More = Beyond};
        addElement(X.IsAlongLoop ? Apart : Near, X.IsAlongLoop ? Near : Apart,
                   Exists);
      }
    append(Code.Quick, std::move(Moves));
    for (const Var Mask : Masks)
      Code.Prepare.push_back(assign(Mask, opaque(read(Mask))));
  }

private:
  /// A thread's own part, and a constant.
  struct Number {
    Expr Own;
    std::int64_t More;
  };

  Substitution countersAt(const Number &Place, const Number &Step) const {
    const Expr Iteration = binary(Op::Add, First, convert(IndexType, Step.Own));
    return {{Own.counter(X.IsOfColumn),
             plus(Own.counterAt(X.IsOfColumn, Place.Own), Place.More)},
            {A.Loop->Name, plus(Iteration, Step.More)}};
  }

  /// Line is a slot if X is along the loop, so that the stores meet in no bank,
  /// and else a place, so that the loads are coalesced.
  void addElement(const Number &Line, const Number &Step, const Expr &Exists) {
    // Places and slots differ only within a warp's worth of them.
    const std::int64_t Rest = Line.More % WarpThreads;
    const std::int64_t Whole = Line.More - Rest;
    const Expr Given = plus(Line.Own, Rest);
    Number Place = Line;
    Expr Slot = Given;
    if (!X.IsAlongLoop)
      Slot = Own.slotOf(X.IsOfColumn, Given);
    else if (const Expr Its = Own.placeOf(X.IsOfColumn, Given); Its != Given)
      Place = {.Own = Its, .More = Whole};

    Substitution Names = countersAt(Place, Step);
    const SourceSpan &Where = X.Source->Where;
    Block Zeroes;
    Block Careful;
    Block Quick;
    for (const Stmt &Load : Loads) {
      const Var V = Variables.add("fetched", Load.Target->Ty);
      Names[Load.Target] = read(V);
      Zeroes.push_back(assign(V, number(V->Ty, 0)));
      Careful.push_back(assign(V, substitute(Load.value(), Names), Where));
      const Expr Moving = byPointer(Load, Place, Step);
      Quick.push_back(Moving ? assign(V, Moving, Where) : Careful.back());
    }
    Condition Runs = X.IsOfColumn ? A.ColumnRuns : A.RowRuns;
    const auto IsUsed = [&] {
      return binary(Op::And, Exists, substitute(Own.Nests.holds(Runs), Names));
    };
    Code.Careful.push_back(ifThen(IsUsed(), std::move(Careful), Zeroes));
    std::erase_if(Runs[0], [&](const Polynomial &P) {
      return P.mentions(A.Loop->Counter);
    });
    Code.Quick.push_back(
        ifThen(testedOnce(IsUsed()), std::move(Quick), std::move(Zeroes)));
    Stmt Stash = store(AddressOf(plus(Step.Own, Step.More), plus(Slot, Whole)),
                       substitute(Value, Names), nullptr, Where);
    Code.Stash.push_back(isInteger(Exists, 1)
                             ? std::move(Stash)
                             : ifThen(Exists, only(std::move(Stash))));
  }

  /// Keeps the outcome in one bit. Short of registers for predicates, ptxas
  /// would hold on to the 64-bit operands, and compare them in each slice.
  Expr testedOnce(const Expr &Test) {
    constexpr size_t Bits = 32;
    const size_t At =
        llvm::find_if(Tests, [&](const Expr &Old) { return same(Old, Test); }) -
        Tests.begin();
    const Expr Bit = integer(WordType, Wide(1) << (At % Bits));
    if (At == Tests.size()) {
      Tests.push_back(Test);
      if (At % Bits == 0) {
        Masks.push_back(Variables.add("inside", WordType));
        Code.Prepare.push_back(assign(Masks.back(), number(WordType, 0)));
      }
      Code.Prepare.push_back(
          assign(Masks.back(), binary(Op::BitOr, read(Masks.back()),
                                      select(Test, Bit, number(WordType, 0)))));
    }
    return convert(BoolType, binary(Op::BitAnd, read(Masks[At / Bits]), Bit));
  }

  /// The load through a pointer that moves from slice to slice, and that serves
  /// all of the thread's elements. nvcc would compute each address anew, which
  /// takes a tenth of the loop. Gives null if the address is not linear.
  Expr byPointer(const Stmt &Load, const Number &Place, const Number &Step) {
    const Expr &Original = Load.value();
    if (Original->Kind != Op::Load || Original->Operands[0]->HasLoad)
      return nullptr;
    Block OnDevice{Load};
    Memory.relocate(OnDevice);
    const Expr Address = OnDevice[0].value()->Operands[0];
    const Var Line = Own.counter(X.IsOfColumn);
    const Expr Along = slopeOf(Address, A.Loop->Name);
    const Expr Across = slopeOf(Address, Line);
    if (!Along || !Across || reads(Along, Line) || reads(Across, A.Loop->Name))
      return nullptr;
    auto Found = llvm::find_if(Pointers, [&](const Pointer &Each) {
      return Each.Of == &Load && same(Each.Place, Place.Own);
    });
    if (Found == Pointers.end()) {
      const Var At = Variables.add(Original->Source->Name + "_at", AddressType);
      Found = Pointers.insert(Found, {&Load, Place.Own, At});
      Code.Prepare.push_back(assign(
          At, substitute(Address, countersAt({Place.Own, 0}, {Step.Own, 0}))));
      const Expr Bytes = binary(Op::Mul, Along, index(Own.Shape.Depth));
      Moves.push_back(assign(At, advance(read(At), Bytes, 1)));
    }
    const Expr Bytes =
        binary(Op::Add, binary(Op::Mul, Across, index(Place.More)),
               binary(Op::Mul, Along, index(Step.More)));
    // With a reference of its own, it is not displaced a second time.
    return load(Original->Ty, advance(read(Found->At), Bytes, 1),
                std::make_shared<Reference>(*Original->Source));
  }

  struct Pointer {
    const Stmt *Of;
    Expr Place;
    Var At;
  };

  Fetching &Code;
  const Accumulation &A;
  const Accumulation::Operand &X;
  const Expr &First;
  SlotAddress AddressOf;
  const Points &Own;
  Addresses &Memory;
  VariablePool &Variables;
  Block Loads;
  /// The operand, from what Loads assign.
  Expr Value;
  std::vector<Pointer> Pointers;
  Block Moves;
  std::vector<Expr> Tests;
  std::vector<Var> Masks;
};

} // namespace

void addOperand(Fetching &Code, const Accumulation &A,
                const Accumulation::Operand &X, const Expr &First,
                SlotAddress AddressOf, const Points &Own, Addresses &Memory) {
  OperandFetcher(Code, A, X, First, AddressOf, Own, Memory).run();
}

} // namespace acccc

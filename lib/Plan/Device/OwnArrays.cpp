#include "Plan/Device/OwnArrays.h"

#include "Analysis/Slice.h"
#include "Analysis/Variables/Cells.h"
#include "Plan/Atomics.h"

#include "llvm/ADT/STLExtras.h"

namespace acccc {
namespace {

constexpr std::int64_t MostLocalBytes = 4 << 10;
constexpr std::int64_t MostBlockBytes = 16 << 10;
constexpr std::int64_t Alignment = 16;

bool isAtMost(const Expr &Bytes, std::int64_t Most) {
  return Bytes->Kind == Op::Integer && Bytes->Value <= Most;
}

bool isLarge(const Stmt &S) {
  return S.Kind == Stmt::Storage && !isAtMost(S.value(), MostLocalBytes);
}

Stmt updateAtomically(const ArrayCopy &Array, const Expr &Address,
                      const Expr &Value, const SourceSpan &Where) {
  const Op Kind = *Array.Combine;
  if (Array.IsOpaque)
    return madeAtomic(
        store(Address, reduce(Kind, load(Array.Ty, Address, nullptr), Value),
              nullptr, Where));
  static const std::map<Op, std::string> Names{
      {Op::Add, "add"},   {Op::Mul, "mul"}, {Op::BitAnd, "and"},
      {Op::BitOr, "or"},  {Op::Min, "min"}, {Op::Max, "max"},
      {Op::BitXor, "xor"}};
  Stmt Update = effect("acccc_atomic_" + Names.at(Kind), {Address, Value});
  Update.Where = Where;
  return Update;
}

class ArrayPlacer {
public:
  ArrayPlacer(const LoopFacts &Facts, Addresses &Memory, Threads &Team)
      : Facts(Facts), Memory(Memory), Team(Team), Variables(Team.Variables) {}

  OwnArrays run(Block &Body, const Expr &IsLast) {
    rewriteStmts(Body, [&](Stmt S) {
      if (!isLarge(S))
        return only(std::move(S));
      S.Body.insert(S.Body.begin(), assign(S.Target, takeScratch(S.value())));
      return std::move(S.Body);
    });
    for (const ArrayCopy &Each : Facts.Copies)
      if (Each.Combine)
        addReduction(Each);
      else
        addPrivate(Each, IsLast, Body);
    takeOutElements(Body);
    takeInTests(Body);
    Memory.relocate(Body);
    dropAtomicity(Body, Private);
    rewriteStmts(Body, [&](Stmt S) {
      const ArrayCopy *Array = reductionOf(S);
      if (Array && Array->IsOpaque)
        return only(madeAtomic(std::move(S)));
      return only(
          Array ? updateAtomically(*Array, S.address(), S.value(), S.Where)
                : std::move(S));
    });
    if (Out.Merged != 0) {
      Out.Start.push_back(Threads::barrier());
      Out.End.insert(Out.End.begin(), Threads::barrier());
    }
    if (Out.Scratch)
      Out.Start.push_back(assign(
          Own, advance(read(Out.Scratch),
                       binary(Op::Mul, Team.globalRank(),
                              Memory.invariant(Out.ScratchBytes, "own_bytes")),
                       1)));
    return std::move(Out);
  }

private:
  const ArrayCopy *reductionOf(const Stmt &S) const {
    const Var Carrier =
        S.Kind == Stmt::Store ? Memory.carrierOf(S.Source.get()) : nullptr;
    for (const ArrayCopy &Each : Facts.Copies)
      if (Carrier && Each.Combine && Each.Carriers.contains(Carrier))
        return &Each;
    return nullptr;
  }

  /// Leaves each update with just what it brings to its element.
  void takeOutElements(Block &Body) const {
    rewriteStmts(Body, [&](Stmt S) {
      if (const ArrayCopy *Array = reductionOf(S); Array && !Array->IsOpaque)
        S.Operands.back() = rewrite(S.value(), [&](const Expr &E) {
          return E->Kind == Op::Load && same(E->Operands[0], S.address())
                     ? identityOf(*Array->Combine, Array->Ty)
                     : nullptr;
        });
      return only(std::move(S));
    });
  }

  /// Makes one update of a store and the test of its element.
  void takeInTests(Block &Body) const {
    rewriteStmts(Body, [&](Stmt S) {
      const ArrayCopy *Array = S.Kind == Stmt::If && S.Body.size() == 1
                                   ? reductionOf(S.Body[0])
                                   : nullptr;
      if (!Array || !Array->IsOpaque)
        return only(std::move(S));
      Stmt &Write = S.Body[0];
      const Expr Old = load(Array->Ty, Write.address(), Write.Source);
      if (!anyNode(S.condition(), [&](const Expr &E) { return same(E, Old); }))
        return only(std::move(S));
      Write.Operands.back() = select(S.condition(), Write.value(), Old);
      // The element may exist only where the test gets as far as it.
      S.Operands = {
          reaches(S.condition(), [&](const Expr &E) { return same(E, Old); })};
      return only(std::move(S));
    });
  }

  Expr takeScratch(const Expr &Bytes) {
    if (!Out.Scratch) {
      Out.Scratch = Variables.add("scratch", AddressType);
      Out.ScratchBytes = index(0);
      Own = Variables.add("own", AddressType);
    }
    const Expr Offset = Memory.invariant(Out.ScratchBytes, "own_offset");
    const Expr Size = binary(Op::Max, convert(IndexType, Bytes), index(0));
    Out.ScratchBytes = binary(
        Op::Add, Out.ScratchBytes,
        binary(Op::Mul, divideUp(Size, index(Alignment)), index(Alignment)));
    return advance(read(Own), Offset, 1);
  }

  /// Where Carrier points if the array's part starts at Copy.
  Expr within(const Expr &Copy, Var Carrier, const ArrayCopy &Array) {
    if (isRead(Array.Start, Carrier))
      return Copy;
    const Expr Lead = binary(Op::Sub, convert(IndexType, read(Carrier)),
                             convert(IndexType, Array.Start));
    return advance(Copy, Memory.invariant(Lead, Carrier->Name + "_lead"), 1);
  }

  void addPrivate(const ArrayCopy &Array, const Expr &IsLast, Block &Body) {
    const Expr Bytes = binary(Op::Add, Array.Bytes, index(Alignment));
    const Var Local = Variables.add("own_" + Array.Name, AddressType);
    const bool IsLocal = isAtMost(Array.Bytes, MostLocalBytes);
    Expr Copy = IsLocal ? read(Local) : takeScratch(Bytes);
    if (Array.Start->Kind != Op::Read)
      Copy = advance(
          Copy,
          Memory.invariant(binary(Op::BitAnd, convert(IndexType, Array.Start),
                                  index(Alignment - 1)),
                           Array.Name + "_skew"),
          1);
    for (const Var Carrier : Array.Carriers) {
      const Var Moved = Variables.add(Carrier->Name, AddressType);
      Expr Place = within(Copy, Carrier, Array);
      if (Array.KeepsLast)
        Place = select(IsLast, read(Memory.onDevice(read(Carrier))), Place);
      Body.insert(Body.begin(), assign(Moved, Place));
      Memory.redirect(Carrier, Moved, Array.KeepsLast);
      Private.insert(Moved);
    }
    if (IsLocal)
      Body = only(storage(Local, Bytes, std::move(Body)));
  }

  void addReduction(const ArrayCopy &Array) {
    const bool IsInBlock =
        fitsInBlock(Array) && Team.hasRoomFor(std::int64_t(Array.Bytes->Value));
    // Narrow elements are updated as part of a word.
    const Var Copy = IsInBlock
                         ? Team.addShared("own_" + Array.Name,
                                          std::int64_t(Array.Bytes->Value) + 4)
                         : nullptr;
    for (const Var Carrier : Array.Carriers) {
      const Var Moved =
          Copy ? Variables.add(Carrier->Name, AddressType) : nullptr;
      if (Copy)
        Out.Start.push_back(assign(Moved, within(read(Copy), Carrier, Array)));
      Memory.redirect(Carrier, Moved, /*IsStillNeeded=*/true);
    }
    if (!Copy)
      return;
    const std::int64_t Size = Array.Ty.Bytes;
    const Expr Count = index(Array.Bytes->Value / Size);
    const Expr Identity = identityOf(*Array.Combine, Array.Ty);
    const Var At = Variables.add("element", IntType);
    const Expr Slot = advance(read(Copy), read(At), Size);
    append(Out.Start,
           Team.forEach(At, Count, {store(Slot, Identity, nullptr)}));

    const Var Carrier = *Array.Carriers.begin();
    const Expr Lag = binary(Op::Sub, convert(IndexType, Array.Start),
                            convert(IndexType, read(Carrier)));
    const Expr Start = advance(read(Memory.onDevice(read(Carrier))),
                               Memory.invariant(Lag, Array.Name + "_lag"), 1);
    const Expr Part = load(Array.Ty, Slot, nullptr);
    // The copy may hold elements that the loop never touches.
    append(Out.End,
           Team.forEach(
               At, Count,
               {ifThen(unary(Op::Not, sameBits(Part, Identity)),
                       {updateAtomically(Array, advance(Start, read(At), Size),
                                         Part, Facts.Loop.Where)})}));
    Out.Merged += std::int64_t(Count->Value);
  }

  const LoopFacts &Facts;
  Addresses &Memory;
  Threads &Team;
  VariablePool &Variables;
  Var Own = nullptr;
  /// The addresses of the thread's own copies.
  VarSet Private;
  OwnArrays Out;
};

} // namespace

bool needsScratch(const LoopFacts &Facts) {
  return anyStmt(Facts.Loop, isLarge) ||
         llvm::any_of(Facts.Copies, [](const ArrayCopy &Each) {
           return !Each.Combine && !isAtMost(Each.Bytes, MostLocalBytes);
         });
}

bool fitsInBlock(const ArrayCopy &Array) {
  return Array.Combine && Array.Carriers.size() == 1 &&
         isAtMost(Array.Bytes, MostBlockBytes);
}

OwnArrays placeArrays(Block &Body, const LoopFacts &Facts, const Expr &IsLast,
                      Addresses &Memory, Threads &Team) {
  return ArrayPlacer(Facts, Memory, Team).run(Body, IsLast);
}

} // namespace acccc

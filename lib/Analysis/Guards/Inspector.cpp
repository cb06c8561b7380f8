#include "Analysis/Guards/Inspector.h"

#include "Analysis/Guards/Guard.h"
#include "Analysis/Liveness.h"
#include "Analysis/Slice.h"
#include "Analysis/Variables/Induction.h"

#include "llvm/ADT/STLExtras.h"

#include <bit>

namespace acccc {
namespace {

bool holds(const Block &B, const Stmt *Site) {
  return anyStmt(B, [&](const Stmt &S) { return &S == Site; });
}

/// Whether every run of B that starts evaluates Wanted.
bool surelyEvaluates(const Block &B, const Expr &Wanted) {
  for (const Stmt &S : B) {
    const auto IsIn = [&](const Expr &E) {
      return isInteger(
          reaches(E, [&](const Expr &Node) { return same(Node, Wanted); }), 1);
    };
    if (llvm::any_of(S.Operands, IsIn) ||
        (S.Kind == Stmt::If && surelyEvaluates(S.Body, Wanted) &&
         surelyEvaluates(S.Other, Wanted)))
      return true;
    if (leavesEarly(S))
      break;
  }
  return false;
}

/// Whether the conditions around A within its innermost loop can be ignored,
/// because its address can be computed in any iteration.
bool isAddressAlwaysSafe(const Access &A) {
  const Stmt &Loop = *A.At.Loops.back().Loop;
  const VarSet Changing = assignedIn(Loop.Body);
  const Expr Rest = rewrite(A.Address, [&](const Expr &E) {
    const bool IsSure = E->Kind == Op::Load && !readsAny(E, Changing) &&
                        surelyEvaluates(Loop.Body, E);
    return IsSure ? number(E->Ty, 1) : nullptr;
  });
  VarSet Conditional;
  for (const Stmt &S : Loop.Body)
    if (S.Kind != Stmt::Assign)
      Conditional = joined(std::move(Conditional), assignedIn(S));
  return Loop.Kind == Stmt::For && !mayTrap(Rest) &&
         !readsAny(Rest, Conditional) && holds(Loop.Body, A.Site) &&
         !leavesEarly(Loop);
}

Expr conditionOf(const Access &A) {
  Expr When = boolean(A.IsWrite);
  for (const Expr &E : A.Site->Operands)
    When = binary(Op::Or, When, reaches(E, [&](const Expr &Node) {
                    return Node->Kind == Op::Load &&
                           Node->Operands[0] == A.Address;
                  }));
  return When;
}

/// Whether Load may see what Write stored in the same iteration of the root.
bool mayComeFirst(const Access &Write, const Access &Load, const Nest &N) {
  const auto IsSole = [&](const Access &A) {
    const Var V = N.variableOf(A.Base);
    return V && (V->IsObject || V->IsRestrict);
  };
  const bool ShareLoop = Write.At.Loops.size() > 1 &&
                         Load.At.Loops.size() > 1 &&
                         Write.At.Loops[1].Loop == Load.At.Loops[1].Loop;
  return (Write.Order < Load.Order || ShareLoop) &&
         typesMayAlias(Write, Load) && !(IsSole(Write) && IsSole(Load));
}

/// Marks the If that stands for a skipped loop.
constexpr unsigned SkippedLoop = 1;

/// Makes a For loop run only its first iteration, and leave the number of the
/// others in Further.
void runOnce(Stmt &Loop, Var Further) {
  Block Once{assign(Further, binary(Op::Sub, tripsOf(Loop), index(1))),
             assign(Loop.Target, Loop.begin())};
  append(Once, std::move(Loop.Body));
  Loop = ifThen(runsAtAll(Loop), std::move(Once));
  Loop.Label = SkippedLoop;
}

/// Whether a skipped loop assigns what is read later, which would be wrong.
bool handsOnValues(const Block &B, const Liveness &After,
                   const VarSet &Results) {
  const std::vector<Liveness> Afters = livenessAfterEach(B, After);
  return llvm::any_of(llvm::zip(B, Afters), [&](const auto &Each) {
    const auto &[S, Live] = Each;
    if (S.Kind == Stmt::If && S.Label == SkippedLoop &&
        !without(common(assignedIn(S), Live.Next), Results).empty())
      return true;
    const Liveness Inside = livenessInside(S, Live);
    return handsOnValues(S.Body, Inside, Results) ||
           handsOnValues(S.Other, Inside, Results);
  });
}

} // namespace

LoopMask Inspector::skippableLoops(const Access &A) const {
  const std::vector<Level> &Loops = A.At.Loops;
  LoopMask Busy = N.Symbols[A.Base].Varies;
  A.Offset.anySymbol([&](Symbol S) {
    if (N.Symbols[S].Kind != SymbolInfo::Counter)
      Busy |= N.Symbols[S].Varies;
    return false;
  });
  LoopMask Skipped = 0;
  for (size_t Depth = Loops.size(); Depth-- > 0;) {
    const Stmt &Loop = *Loops[Depth].Loop;
    const Stmt *Next =
        Depth + 1 == Loops.size() ? A.Site : Loops[Depth + 1].Loop;
    const bool IsUnconditional =
        (llvm::any_of(Loop.Body, [&](const Stmt &S) { return &S == Next; }) &&
         (Next != A.Site || isInteger(conditionOf(A), 1))) ||
        (Next == A.Site && isAddressAlwaysSafe(A));
    if (Loop.Kind != Stmt::For || !IsUnconditional || leavesEarly(Loop))
      break;
    if ((Busy & loopBit(Depth)) == 0)
      Skipped |= loopBit(Depth);
    Busy |= Loops[Depth].TripsVary |
            N.Symbols.varies(N.Symbols[Loops[Depth].Counter].Lowers[0]);
  }
  return Skipped;
}

bool Inspector::isIndependentOfStores(const Block &Sliced) const {
  std::set<const Reference *> Read;
  forEachNode(Sliced, [&](const Expr &E) {
    if (E->Kind == Op::Load)
      Read.insert(E->Source.get());
  });
  const Stmt &Root = *N.Root.Loop;
  const bool IsAsserted =
      Root.Loop && Root.Loop->Schedule.Assertion != LoopSchedule::None;
  const auto MayFeed = [&](const Access &Write, const Access &Load) {
    if (!Write.IsWrite || Load.IsWrite || !Read.contains(Load.Source.get()))
      return false;
    // Any other overlap makes the guard fail, but an asserted loop has none.
    return Write.Base == Load.Base ||
           (IsAsserted && mayComeFirst(Write, Load, N)) ||
           (N.varies(Load.Base) && !Load.Ty.isAddress() &&
            typesMayAlias(Write, Load));
  };
  for (const Access &Write : N.Accesses)
    if (llvm::any_of(N.Accesses,
                     [&](const Access &Load) { return MayFeed(Write, Load); }))
      return false;
  return !anyStmt(Sliced,
                  [](const Stmt &S) { return S.Kind == Stmt::Storage; });
}

std::optional<Block> Inspector::observe(const Access &A, LoopMask Skipped,
                                        Observer Note, const VarSet &Results) {
  std::map<const Stmt *, Var> Further;
  Expr Least = index(0);
  Expr Most = index(0);
  for (const auto &[Depth, L] : llvm::enumerate(A.At.Loops))
    if ((Skipped & loopBit(Depth)) != 0) {
      Further[L.Loop] = Variables.add("further", IndexType);
      const Expr Reach =
          binary(Op::Mul, read(Further[L.Loop]),
                 expressionOf(A.Offset.multiplesOf({L.Counter}), N.Symbols));
      Least = binary(Op::Add, Least, binary(Op::Min, Reach, index(0)));
      Most = binary(Op::Add, Most, binary(Op::Max, Reach, index(0)));
    }
  const Stmt *Innermost = A.At.Loops.back().Loop;
  const bool IsHoisted = Further.contains(Innermost) && isAddressAlwaysSafe(A);
  const auto Insert = [&](const Stmt &S, Stmt &Copy) -> Block {
    if (Further.contains(&S))
      runOnce(Copy, Further[&S]);
    const bool IsPlace =
        IsHoisted ? llvm::any_of(Innermost->Body,
                                 [&](const Stmt &Top) { return &Top == &S; }) &&
                        (&S == A.Site || holds(S.Body, A.Site) ||
                         holds(S.Other, A.Site))
                  : &S == A.Site;
    if (!IsPlace)
      return {};
    Block Noted = Note(A.Address, Least, Most);
    const Expr When = IsHoisted ? boolean(true) : conditionOf(A);
    return isInteger(When, 1) ? Noted : only(ifThen(When, std::move(Noted)));
  };
  Block Sliced = slice(Code, Insert, Results, Variables);
  return !handsOnValues(Sliced, {.Next = Results}, Results) &&
                 isIndependentOfStores(Sliced)
             ? std::optional(std::move(Sliced))
             : std::nullopt;
}

std::optional<Range> Inspector::rangeOf(const Access &A) {
  const Expr Base = N.Symbols[A.Base].Value;
  const LoopMask Skipped = skippableLoops(A);
  // For `x[column[k]]`, the indices themselves are the quickest to compare.
  const Expr &Address = A.Address;
  const bool IsGather = Address->Kind == Op::Advance && Address->Value > 0 &&
                        same(Address->Operands[0], Base) &&
                        Address->Operands[1]->Kind == Op::Convert &&
                        Skipped == 0 &&
                        Address->Operands[1]->Operands[0]->Ty.isInteger() &&
                        IntType.holds(Address->Operands[1]->Operands[0]->Ty);
  const Type Ty = IsGather ? IntType : IndexType;
  const Var Low = Variables.add("lowest", Ty);
  const Var High = Variables.add("highest", Ty);
  const auto Note = [&](const Expr &At, const Expr &Least,
                        const Expr &Most) -> Block {
    const Var Offset = Variables.add("offset", Ty);
    const auto Shifted = [&](const Expr &By) {
      return binary(Op::Add, read(Offset), convert(Ty, By));
    };
    return {assign(Offset, IsGather ? convert(Ty, At->Operands[1])
                                    : binary(Op::Sub, convert(Ty, At),
                                             convert(Ty, Base))),
            assign(Low, binary(Op::Min, read(Low), Shifted(Least))),
            assign(High, binary(Op::Max, read(High), Shifted(Most)))};
  };
  std::optional<Block> Sliced = observe(A, Skipped, Note, {Low, High});
  if (!Sliced)
    return std::nullopt;
  Block Inspection{assign(Low, integer(Ty, Ty.highest())),
                   assign(High, integer(Ty, Ty.lowest()))};
  append(Inspection, std::move(*Sliced));
  Inspection.push_back(
      ifThen(binary(Op::Less, read(High), read(Low)),
             {assign(Low, integer(Ty, 0)), assign(High, integer(Ty, 0))}));
  const Symbol First = N.Symbols.parameter(read(Low));
  const Symbol Last = N.Symbols.parameter(read(High));
  N.Symbols[First].Inspection = std::move(Inspection);
  N.Symbols[Last].Operands = {Polynomial::of(First)};
  const Wide Unit = IsGather ? Address->Value : 1;
  return Range{{{First}, Unit}, {{Last}, Unit}};
}

/// A number for the iteration or the row that A belongs to; -1 for all.
Expr Inspector::ownerOf(const Access &A, LoopMask Skipped) const {
  if (A.isFrozen() || (!A.IsWrite && A.Ty.isAddress()))
    return index(-1);
  if (!PartsRows)
    return (Skipped & loopBit(0)) != 0 ? index(-1) : tripsSoFar(*N.Root.Loop);
  // Two tables may be the same memory, so each gets numbers of its own.
  const Symbol Table = N.Rows.at(A.Base).first;
  const Expr Offset =
      binary(Op::Sub, convert(IndexType, rootOf(A.Address)->Operands[0]),
             convert(IndexType, N.Symbols[Table].Value));
  constexpr Wide TableBytes = Wide(1) << 44;
  return binary(Op::Add, Offset, index((Wide(Table) + 1) * TableBytes));
}

std::optional<Block> Inspector::noteSpans(const Access &A, Var Spans) {
  size_t Deepest = 1;
  for (const Point &Loop : N.Inner)
    Deepest = std::max(Deepest, Loop.Loops.size());
  LoopMask Skipped = skippableLoops(A);
  // A scatter of single elements is not worth the test.
  if (A.IsWrite && !N.varies(A.Base) && Skipped <= loopBit(0))
    return std::nullopt;
  if (A.IsWrite || !N.varies(A.Base))
    Skipped &= ~loopBit(0);
  if (A.At.Loops.size() - std::popcount(Skipped) >= Deepest)
    return std::nullopt;

  const auto Note = [&](const Expr &At, const Expr &Least, const Expr &Most) {
    const Expr Start = convert(IndexType, At);
    return only(effect(
        A.IsWrite ? "acccc_spans_write" : "acccc_spans_read",
        {read(Spans), binary(Op::Add, Start, Least),
         binary(Op::Add, Start, binary(Op::Add, Most, index(A.Ty.Bytes))),
         ownerOf(A, Skipped)}));
  };
  return observe(A, Skipped, Note, {});
}

std::optional<Polynomial>
Inspector::findNoConflict(const std::vector<const Access *> &Accesses,
                          const std::vector<Area> &Areas) {
  const Var Spans = Variables.add("spans", AddressType);
  const Var IsFree = Variables.add("has_no_conflict", BoolType);
  Block Inspection{
      assign(Spans, call(Op::Runtime, AddressType, "acccc_spans_open", {}))};
  std::vector<Polynomial> Inputs;
  for (const bool IsWrite : {true, false}) {
    for (const auto &[Addresses, IsWritten] : Areas)
      if (IsWritten == IsWrite) {
        Inputs.insert(Inputs.end(), {Addresses.Low, Addresses.High});
        Inspection.push_back(
            effect(IsWrite ? "acccc_spans_write" : "acccc_spans_read",
                   {read(Spans), expressionOf(Addresses.Low, N.Symbols),
                    expressionOf(Addresses.High + 1, N.Symbols), index(-1)}));
      }
    for (const Access *A : Accesses) {
      if (A->IsWrite != IsWrite)
        continue;
      std::optional<Block> Notes =
          A->At.Loops.empty() ? std::nullopt : noteSpans(*A, Spans);
      if (!Notes)
        return std::nullopt;
      append(Inspection, std::move(*Notes));
    }
  }
  Inspection.push_back(assign(
      IsFree, call(Op::Runtime, BoolType, "acccc_spans_close", {read(Spans)})));
  const Symbol Answer = N.Symbols.parameter(read(IsFree));
  N.Symbols[Answer].Inspection = std::move(Inspection);
  N.Symbols[Answer].Operands = std::move(Inputs);
  return Polynomial::of(Answer) - 1;
}

} // namespace acccc

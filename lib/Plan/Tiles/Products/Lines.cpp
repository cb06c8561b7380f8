#include "Plan/Tiles/Products/Lines.h"

#include "Analysis/Slice.h"
#include "Plan/Lanes/Vectorize.h"
#include "Plan/Tiles/Straight.h"
#include "Plan/Vectors/Widen.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"

namespace acccc {
namespace {

/// Whether Loop's accesses run along it or stay, and nothing else of it
/// changes.
bool runsAlongMemory(const Stmt &Loop) {
  const VarSet Own = assignedIn(Loop.Body);
  const auto ReadsCounter = [&](const Stmt &S) {
    return reads(rewrite(S.value(),
                         [](const Expr &E) {
                           return E->Kind == Op::Load ? number(E->Ty, 1)
                                                      : nullptr;
                         }),
                 Loop.Target);
  };
  return isStraight(Loop.Body) && llvm::none_of(Loop.Body, ReadsCounter) &&
         llvm::all_of(memoryUsesOf(Loop.Body), [&](const MemoryUse &Use) {
           const auto Step = Strides().along(Use.Address, Loop.Target, Own);
           return Use.Ty != BoolType && Step &&
                  (*Step == Use.Ty.Bytes ||
                   (!Use.IsStore && !reads(Use.Address, Loop.Target)));
         });
}

/// Loop's body for so many lanes from its counter on, under Mask if that is
/// set.
Block inLanes(const Stmt &Loop, unsigned Lanes, const Expr &Mask, Tiler &T) {
  Block Code;
  Substitution Own;
  for (const Stmt &S : Loop.Body) {
    const Expr Value = widen(S.value(), Lanes, [&](const Expr &E) -> Expr {
      if (E->Kind == Op::Read && Own.contains(E->Name))
        return Own.at(E->Name);
      if (E->Kind != Op::Load)
        return nullptr;
      if (!reads(E, Loop.Target))
        return broadcast(E, Lanes);
      const Type Ty = E->Ty.times(Lanes);
      return Mask ? call(Op::Runtime, Ty, "acccc_load_lanes",
                         {Mask, E->Operands[0],
                          broadcast(number(E->Ty, 0), Lanes)})
                  : load(Ty, E->Operands[0], E->Source);
    });
    const Var Name =
        T.P.Variables.add(S.Target ? S.Target->Name : "value", Value->Ty);
    Code.push_back(assign(Name, Value, S.Where));
    if (S.Target)
      Own[S.Target] = read(Name);
    else if (Mask)
      Code.push_back(
          effect("acccc_store_lanes", {Mask, S.address(), read(Name)}));
    else
      Code.push_back(store(S.address(), read(Name), S.Source, S.Where));
  }
  return Code;
}

Block inVectors(const Stmt &Loop, Tiler &T) {
  const unsigned Lanes = lanesFor(Loop, T.P.Target);
  Block Code;
  const Expr First = T.valueOf(T.define("first", Loop.begin(), Code));
  const Expr Count = T.valueOf(T.define(
      "count", binary(Op::Max, minus(Loop.end(), First), index(0)), Code));
  const Expr Left = binary(Op::BitAnd, Count, index(Lanes - 1));
  const Expr Rest = minus(plus(First, Count), Left);
  Code.push_back(forLoop(Loop.Target, First, Rest, Lanes,
                         inLanes(Loop, Lanes, nullptr, T)));
  Code.back().Vector.Kind = VectorHint::Never;

  const Type Ty{Type::Signed, std::uint8_t(T.P.Target.VectorBytes / Lanes)};
  std::vector<Expr> Numbers;
  for (const unsigned Lane : llvm::seq(Lanes))
    Numbers.push_back(integer(Ty, Lane));
  const Var Mask = T.P.Variables.add("mask", BoolType.times(Lanes));
  Block Last = inLanes(Loop, Lanes, read(Mask), T);
  rewriteExprs(Last, [&](const Expr &E) {
    return isRead(E, Loop.Target) ? Rest : nullptr;
  });
  Last.insert(Last.begin(),
              assign(Mask, binary(Op::Less, makeVector(std::move(Numbers)),
                                  broadcast(convert(Ty, Left), Lanes))));
  append(Code, provided(binary(Op::NotEqual, Left, index(0)), std::move(Last)));
  return Code;
}

} // namespace

Facts over(Facts All, llvm::ArrayRef<Stretch> Sides, bool Everywhere) {
  for (const Stretch &Side : Sides)
    All = throughout(std::move(All), Side.Counter,
                     Everywhere ? Side.Low : Side.High,
                     Everywhere ? Side.High : Side.Low);
  return All;
}

Block plainLoop(const Stretch &Along, Block Body, const Tiler &T,
                std::int64_t Step) {
  Stmt Loop = loopOver(Along.Counter, T.valueOf(Along.Low),
                       T.valueOf(Along.High), Step, std::move(Body), T);
  Loop.Vector.Kind = VectorHint::Never;
  return only(std::move(Loop));
}

Block planLine(const Block &Body, const Stretch &Along, const Facts &Needed,
               Tiler &T) {
  const Span Values = boundsOn(Along.Counter, Needed + Along.facts(), T);
  Block Own = Body;
  renameVariables(Own, assignedIn(Own), T.P.Variables);
  Stmt Loop =
      loopOver(Along.Counter, Values.Low, Values.High, 1, std::move(Own), T);
  const unsigned Lanes = lanesFor(Loop, T.P.Target);
  if (Lanes > 1 && runsAlongMemory(Loop))
    return provided(T.holds(Values.Guard), inVectors(Loop, T));
  if (isWidenable(Loop.Body))
    Loop.Vector = {.Kind = VectorHint::Independent, .Unroll = 1};
  return provided(T.holds(Values.Guard), only(std::move(Loop)));
}

Block clear(const Expr &Address, Type Ty, std::int64_t Count) {
  return only(effect("__builtin_memset", {Address, integer(IntType, 0),
                                          index(Wide(Count) * Ty.Bytes)}));
}

Expr strideOf(const Expr &Address, Symbol Counter, const Tiler &T) {
  Strides Forms;
  const std::optional<Polynomial> Step =
      Forms.along(Address, T.N.Names.at(Counter));
  return Step ? Forms.valueOf(*Step) : nullptr;
}

Expr at(const Expr &E,
        std::initializer_list<std::pair<Symbol, Polynomial>> Values,
        const Tiler &T) {
  Substitution Counters;
  for (const auto &[Counter, Value] : Values)
    Counters[T.N.Names.at(Counter)] = T.valueOf(Value);
  return substitute(E, Counters);
}

} // namespace acccc

#include "Plan/Vectors/Streams.h"

#include "Analysis/Slice.h"
#include "Analysis/Variables/Induction.h"
#include "Plan/Cost.h"
#include "Plan/Lanes/Vectorize.h"
#include "Plan/Vectors/Lockstep.h"
#include "Plan/Vectors/Outer.h"
#include "Plan/Vectors/Strides.h"

#include "llvm/ADT/STLExtras.h"

namespace acccc {
namespace {

/// Whether B has an operation for each lane, where LLVM might do better.
bool goesLaneByLane(const Block &B) {
  bool Found = false;
  forEachNode(B, [&](const Expr &E) {
    Found |= E->Kind == Op::Lane || E->Kind == Op::Builtin ||
             (E->Kind == Op::MakeVector && E->Operands.size() > 1 &&
              E->Operands[0]->Kind != Op::Integer);
  });
  return Found;
}

/// Body for the Lanes iterations from Loop's current one; empty if it is not
/// all plain vector operations.
Block inOneVector(const Stmt &Loop, Block Body, unsigned Lanes,
                  VariablePool &Variables) {
  renameVariables(Body, assignedIn(Body), Variables);
  const Divergence Parting = studyDivergence(Body, {Loop.Target}, Variables);
  if (!canRunInLockstep(Body, Parting))
    return {};
  Body = runInLockstep(Body, Parting, {{Loop.Target, 1, {read(Loop.Target)}}},
                       Lanes, Variables);
  if (goesLaneByLane(Body))
    return {};
  for (Stmt &S : Body)
    if (S.Kind == Stmt::Store)
      S = effect("acccc_stream", S.Operands);
  return Body;
}

/// The iterations before the first aligned vector and after the last one stay
/// scalar.
Block streamed(const Stmt &Loop, Planning &P) {
  Block Body = Loop.Body;
  spellOutAddresses(Body);
  removeDeadCode(Body, {});
  const auto Write = llvm::find_if(Body, hasStore);
  const unsigned Lanes = lanesFor(Loop, P.Target);
  if (Write == Body.end() || Write->Kind != Stmt::Store || Loop.Step != 1 ||
      !Loop.Vector.Reductions.empty() || !Loop.Vector.LastValues.empty() ||
      Write->value()->Ty.Bytes * Lanes != P.Target.VectorBytes ||
      Write->value()->Ty == BoolType || mayTrap(Write->address()) ||
      Strides().along(Write->address(), Loop.Target, assignedIn(Loop)) !=
          Polynomial(Write->value()->Ty.Bytes))
    return {};
  Block Vector = inOneVector(Loop, Body, Lanes, P.Variables);
  if (Vector.empty())
    return {};

  const Expr Size = index(Write->value()->Ty.Bytes);
  const Expr First = convert(
      IndexType, substitute(Write->address(), {{Loop.Target, Loop.begin()}}));
  const Expr Gap = binary(Op::BitAnd, unary(Op::Negate, First),
                          index(P.Target.VectorBytes - 1));
  const Expr Trips = tripsOf(Loop);
  const Var Lead = P.Variables.add("lead", IndexType);
  const Var Low = P.Variables.add(Loop.Target->Name + "_low", Loop.Target->Ty);
  const Var High =
      P.Variables.add(Loop.Target->Name + "_high", Loop.Target->Ty);
  const Expr Whole = binary(Op::BitAnd, binary(Op::Sub, Trips, read(Lead)),
                            index(-Wide(Lanes)));
  const auto OneByOne = [&](const Expr &Begin, const Expr &End) {
    Stmt Part = forLoop(Loop.Target, Begin, End, 1, Loop.Body, Loop.Loop);
    Part.Vector.Kind = VectorHint::Never;
    return Part;
  };
  // Elements that are not aligned themselves never come to an aligned vector.
  return {assign(Lead,
                 select(convert(BoolType, binary(Op::Rem, Gap, Size)), Trips,
                        binary(Op::Min, binary(Op::Div, Gap, Size), Trips)),
                 Loop.Where),
          assign(Low, counterAfter(Loop, read(Lead))),
          assign(High, counterAfter(Loop, binary(Op::Add, read(Lead), Whole))),
          OneByOne(Loop.begin(), read(Low)),
          forLoop(Loop.Target, read(Low), read(High), Lanes, std::move(Vector),
                  Loop.Loop),
          OneByOne(read(High), Loop.end())};
}

} // namespace

Expr outgrowsCaches(const Chain &Loops, const Surroundings &Around,
                    const Planning &P) {
  const auto IsPlain = [](const Chain::Link &L) {
    return L.IsFree && L.Facts.isPlainlyParallel() &&
           L.Facts.Reductions.empty();
  };
  if (!P.Options.allows(Transformation::Streaming) || hasLoop(Loops.Body) ||
      !llvm::all_of(Loops.Links, IsPlain) || hasOwnShape(nestOf(Loops, 0)[0]))
    return nullptr;
  const std::vector<MemoryUse> All = memoryUsesOf(Loops.Body);
  const auto Write = llvm::find_if(All, std::mem_fn(&MemoryUse::IsStore));
  Separation Arrays(Around);
  if (Write == All.end() || !llvm::all_of(All, [&](const MemoryUse &Other) {
        return &Other == &*Write ||
               (!Other.IsStore && Arrays.areApart(*Write, Other));
      }))
    return nullptr;

  // The ends of a row are scalar, so rows must be long.
  constexpr std::int64_t LongRowBytes = 4096;
  Expr Bytes = index(Write->Ty.Bytes);
  for (const Chain::Link &L : Loops.Links)
    Bytes = binary(Op::Mul, Bytes, tripsOf(L.Header));
  const Expr IsLarge =
      binary(Op::And, binary(Op::Greater, Bytes, index(P.Target.Level3Bytes)),
             binary(Op::GreaterEqual, tripsOf(Loops.Links.back().Header),
                    index(LongRowBytes / Write->Ty.Bytes)));
  // A declared array may be too small in any case.
  const Var Array = rootOf(Write->Address)->Name;
  if (isInteger(IsLarge, 0) ||
      (Array && Array->IsObject && Array->ObjectBytes != 0 &&
       Array->ObjectBytes <= P.Target.Level3Bytes))
    return nullptr;
  return binary(Op::And, IsLarge, Arrays.proviso());
}

Block withStreamingStores(Block Work, Planning &P) {
  bool HasStreams = false;
  rewriteStmts(Work, [&](Stmt S) {
    Block Parts =
        S.Kind == Stmt::For && S.Vector.Kind == VectorHint::Independent
            ? streamed(S, P)
            : Block();
    if (Parts.empty() || !P.hasRoomForVersion(S))
      return only(std::move(S));
    const Stmt &Write = *llvm::find_if(S.Body, hasStore);
    const std::string Name = Write.Source ? Write.Source->Name : "an array";
    P.Told.note(S, RemarkKind::Streamed, {Name});
    P.Told.decide(S, "streamed(" + Name + ")");
    HasStreams = true;
    return Parts;
  });
  if (!HasStreams)
    return {};
  ++P.ExtraVersions;
  Work.push_back(effect("acccc_end_streams", {}));
  return Work;
}

} // namespace acccc

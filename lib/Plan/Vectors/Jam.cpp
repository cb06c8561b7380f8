#include "Plan/Vectors/Jam.h"

#include "Analysis/Slice.h"
#include "Analysis/Variables/Induction.h"
#include "Model/Atomics.h"
#include "Plan/Cost.h"
#include "Plan/Vectors/Divergence.h"
#include "Plan/Vectors/Instructions.h"
#include "Plan/Vectors/Outer.h"
#include "Plan/Vectors/Strides.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace acccc {
namespace {

class Jammer {
public:
  Jammer(const Stmt &Loop, Planning &P)
      : Loop(Loop), P(P), Spelled(Loop.Body),
        Carried(common(liveBefore(Loop.Body), assignedIn(Loop.Body))) {
    spellOutAddresses(Spelled);
    Block Scratch = Loop.Body;
    Varying =
        studyDivergence(Scratch, joined(Carried, {Loop.Target}), P.Variables)
            .Varying;
  }

  /// Whether the inner loops of several iterations can be merged, and gain.
  bool isWorthwhile() {
    bool Gains = false;
    for (const Stmt &S : Spelled) {
      if (!anyStmt(S, std::mem_fn(&Stmt::isLoop)))
        continue;
      if (S.Kind != Stmt::For || hasLoop(S.Body) || varies(S.begin()) ||
          varies(S.end()) || !common(readIn(S), Carried).empty() ||
          !common(assignedIn(S), Carried).empty() ||
          S.Vector.Kind == VectorHint::Checked)
        return false;
      Gains |= sharesVectors(S);
    }
    return Gains && !anyStmt(Spelled, [](const Stmt &S) {
             return S.Kind == Stmt::Storage;
           });
  }

  /// Whether each store that all iterations make to one place only updates it,
  /// in an inner loop that takes each such place once.
  bool sharesOnlyUpdates(const VarSet &Arrays) const {
    const auto IsOther = [&](const Stmt &S) {
      if (S.Kind != Stmt::Store || !mayBeIn(S.address(), Arrays))
        return false;
      return varies(S.address()) ||
             !updateOperator(S.value(),
                             load(S.value()->Ty, S.address(), nullptr));
    };
    return !anyStmt(Spelled, IsOther);
  }

  /// Whether all iterations store to the same places, and only in inner loops,
  /// and what is loaded outside those is not among them.
  bool storesAlike(const Surroundings &Around) const {
    const std::vector<MemoryUse> All = memoryUsesOf(Spelled);
    Block Outside = Spelled;
    std::erase_if(Outside, std::mem_fn(&Stmt::isLoop));
    const std::vector<MemoryUse> Early = memoryUsesOf(Outside);
    Separation Arrays(Around);
    return Carried.empty() &&
           llvm::all_of(All,
                        [&](const MemoryUse &T) {
                          return !T.IsStore ||
                                 (!varies(T.Address) &&
                                  llvm::all_of(Early, [&](const MemoryUse &E) {
                                    return Arrays.areApart(T, E);
                                  }));
                        }) &&
           isInteger(Arrays.proviso(), 1);
  }

  Block jam() {
    // Eight gain a few percent more, for twice the code.
    constexpr unsigned Times = 4;
    const Var Rest =
        P.Variables.add(Loop.Target->Name + "_rest", Loop.Target->Ty);
    const Expr Whole = binary(Op::BitAnd, tripsOf(Loop), index(-Wide(Times)));
    Stmt Main = forLoop(Loop.Target, Loop.begin(), read(Rest),
                        Loop.Step * Times, {}, Loop.Loop);
    std::vector<Block> Copies(Times);
    for (const auto &[At, Copy] : llvm::enumerate(Copies))
      Copy = copyFor(At);
    for (size_t At = 0; At < Loop.Body.size(); ++At)
      for (Block &Copy : Copies)
        if (Copy[At].isLoop() && &Copy != Copies.data())
          merge(Main.Body.back(), std::move(Copy[At]));
        else
          Main.Body.push_back(std::move(Copy[At]));
    P.Told.note(Loop, RemarkKind::Jammed, {llvm::utostr(Times)});
    P.Told.decide(Loop, "jam(" + llvm::utostr(Times) + ")");
    P.IsChanged = P.HasEdge = true;
    Block Code{assign(Rest, counterAfter(Loop, Whole), Loop.Where)};
    Code.push_back(std::move(Main));
    Code.emplace_back(Loop).Operands.front() = read(Rest);
    return Code;
  }

private:
  bool varies(const Expr &E) const { return readsAny(E, Varying); }

  static bool mayBeIn(const Expr &Address, const VarSet &Arrays) {
    return !Arrays.empty() &&
           (readsAny(Address, Arrays) || !rootOf(Address)->Name ||
            !rootOf(Address)->Name->IsOuter);
  }

  /// Whether Inner is a light vector loop that sums, or updates, a vector that
  /// all iterations of Loop use.
  bool sharesVectors(const Stmt &Inner) const {
    constexpr size_t MostNodes = 100;
    constexpr size_t MostSums = 2;
    constexpr std::int64_t LongTrips = 64;
    const std::vector<MemoryUse> All = memoryUsesOf(Inner.Body);
    const auto IsShared = [&](const MemoryUse &T) {
      return !varies(T.Address) && reads(T.Address, Inner.Target) &&
             (T.IsStore || !Inner.Vector.Reductions.empty());
    };
    const auto IsRow = [&](const MemoryUse &T) {
      return varies(T.Address) && reads(T.Address, Inner.Target);
    };
    return Inner.Vector.Kind == VectorHint::Independent &&
           sizeOf(Inner.Body) <= MostNodes &&
           Inner.Vector.Reductions.size() <= MostSums &&
           constantTrips(Inner).value_or(LongTrips) >= LongTrips &&
           llvm::any_of(All, IsShared) && llvm::any_of(All, IsRow);
  }

  /// The body for the iteration that is Ahead of the current one.
  Block copyFor(size_t Ahead) const {
    Block Copy = Loop.Body;
    VarSet Own = without(assignedIn(Copy), Carried);
    for (const Stmt &S : Copy)
      if (S.isLoop())
        Own.erase(S.Target);
    const Substitution Names = renameVariables(Copy, Own, P.Variables);
    const Expr Counter =
        binary(Op::Add, read(Loop.Target),
               integer(Loop.Target->Ty, Wide(Ahead) * Loop.Step));
    rewriteExprs(Copy, [&](const Expr &E) {
      return isRead(E, Loop.Target) ? Counter : nullptr;
    });
    for (Stmt &S : Copy) {
      for (auto &[Kind, V] : S.Vector.Reductions)
        V = substitute(read(V), Names)->Name;
      for (Var &V : S.Vector.LastValues)
        V = substitute(read(V), Names)->Name;
    }
    return Copy;
  }

  static void merge(Stmt &Into, Stmt Other) {
    append(Into.Body, std::move(Other.Body));
    llvm::append_range(Into.Vector.Reductions, Other.Vector.Reductions);
    llvm::append_range(Into.Vector.LastValues, Other.Vector.LastValues);
  }

  const Stmt &Loop;
  Planning &P;
  /// The body, with its addresses spelled out.
  Block Spelled;
  VarSet Carried;
  VarSet Varying;
};

bool mayJam(const Stmt &Loop, const Planning &P) {
  constexpr std::int64_t FewTrips = 8;
  return P.Options.allows(Transformation::RegisterTiling) &&
         Loop.Kind == Stmt::For && Loop.Loop && std::abs(Loop.Step) == 1 &&
         Loop.Vector.Kind == VectorHint::None && depthOf(Loop.Body) == 1 &&
         !isKeptInOrder(Loop) && !hasOwnShape(Loop) && !hasAtomics(Loop) &&
         constantTrips(Loop).value_or(FewTrips) >= FewTrips &&
         llvm::none_of(Loop.Operands, [&](const Expr &Bound) {
           return Bound->HasLoad || readsAny(Bound, assignedIn(Loop));
         });
}

} // namespace

Block jamParallel(Stmt Loop, const LoopFacts &Facts, Planning &P) {
  VarSet Sums;
  for (const ArrayCopy &Each : Facts.Copies) {
    if (!Each.Combine || Each.IsOpaque)
      return only(std::move(Loop));
    Sums = joined(std::move(Sums), Each.Carriers);
  }
  VarSet Carried = common(liveBefore(Loop.Body), assignedIn(Loop.Body));
  for (const Reduction &R : Facts.Reductions)
    if (!R.IsOpaque && isOnlyUpdated(Loop.Body, R.Target))
      Carried.erase(R.Target);
  if (!mayJam(Loop, P) || !Carried.empty() || !Facts.Scans.empty() ||
      !Facts.Selections.empty() || !Facts.LastValues.empty())
    return only(std::move(Loop));
  Jammer Copies(Loop, P);
  return Copies.isWorthwhile() && Copies.sharesOnlyUpdates(Sums)
             ? Copies.jam()
             : only(std::move(Loop));
}

Block jamAroundParallel(Stmt Loop, const Surroundings &Around, Planning &P) {
  if (!mayJam(Loop, P) ||
      llvm::count_if(Loop.Body, std::mem_fn(&Stmt::isLoop)) != 1 ||
      !common(assignedIn(Loop), Around.After.Next).empty())
    return only(std::move(Loop));
  Jammer Copies(Loop, P);
  return Copies.isWorthwhile() && Copies.storesAlike(Around)
             ? Copies.jam()
             : only(std::move(Loop));
}

} // namespace acccc

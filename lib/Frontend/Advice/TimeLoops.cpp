// Finds the loops whose every step copies the same arrays to a device, and the
// data region that would keep them there.

#include "Frontend/Advice/Fixes.h"
#include "Frontend/Advice/Lengths.h"
#include "Frontend/Advice/Steps.h"
#include "Frontend/Pragma/FixIts.h"

#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace acccc::advice {
namespace {

class TimeLoop {
public:
  /// A data directive cannot stand inside a region, so Anchor may be that.
  TimeLoop(Node Loop, Node Anchor, const Outline &Text)
      : Loop(Loop), Anchor(Anchor), Text(Text), Unit(Text.Unit),
        Uses(studyStep(Anchor, Text)) {}

  std::optional<Remark> advise() {
    for (const Declared V : llvm::make_first_range(Uses.OnDevice))
      if (llvm::none_of(groupOf(V),
                        [&](Declared Each) { return isSettled(Each); }))
        Moved.push_back(V);
    if (Moved.empty())
      return std::nullopt;
    const auto Names =
        llvm::map_range(Moved, [](Declared V) { return V->getNameAsString(); });
    Remark Result{.Kind = RemarkKind::CopiesEachStep,
                  .Where = spanOf(Unit.Context, Loop->getBeginLoc()),
                  .Arguments = {llvm::join(Names, ",")}};
    Result.Children = {
        keepsMeaning() && findSections() ? dataRegion(Result.Where) : Obstacle};
    return Result;
  }

private:
  /// Gives false.
  bool refuse(Node At, const std::string &Why) {
    const SourceSpan Where = spanOf(Unit.Context, At->getBeginLoc());
    Obstacle.Where = Where;
    Obstacle.Arguments = {"No data region is offered because of " + Why,
                          std::to_string(Where.Line)};
    return false;
  }

  std::vector<Declared> groupOf(Declared V) const {
    if (!Uses.Swapped.contains(V))
      return {V};
    const auto Members = Uses.Swapped.members(V);
    return {Members.begin(), Members.end()};
  }

  /// Whether V is on the device already, or has to come back in each step.
  bool isSettled(Declared V) const {
    const auto Holds = [&](const AttachedDirective *A) {
      return A && llvm::any_of(A->Data, [&](const ClauseItem &Item) {
               return Item.Name == V->getName();
             });
    };
    for (Node S = Text.Tree.parentOf(Anchor); S; S = Text.Tree.parentOf(S))
      if (Holds(Unit.Index.find(S)))
        return true;
    return Uses.Unmoved.contains(V) ||
           llvm::any_of(Unit.Index.FileScope,
                        [&](const auto &A) { return Holds(&A); }) ||
           llvm::any_of(
               Unit.Index.Standalone,
               [&](const auto &Each) { return Holds(&Each.second); }) ||
           llvm::any_of(Uses.OnHost, [&](const Step::HostUse &Use) {
             return Use.Array == V && !Use.Branch && !Uses.Obstacle;
           });
  }

  bool areApart(Declared X, Declared Y) const {
    const auto IsStorage = [](Declared V) {
      return !V->getType()->isPointerType() &&
             !V->getType()->isReferenceType() && !elementsOf(V).isNull() &&
             (V->getType()->isArrayType() ||
              V->needsDestruction(V->getASTContext()));
    };
    const auto IsFresh = [&](Declared V) {
      return Text.Tree.owns(V) && !isa<ParmVarDecl>(V) &&
             (IsStorage(V) ||
              (!Uses.Swapped.contains(V) &&
               Lengths(Text, Anchor).allocated(V) && Text.isSteady(V, Anchor)));
    };
    const auto IsGiven = [&](Declared V) {
      return isa<ParmVarDecl>(V) &&
             llvm::all_of(Text.Tree.usesOf(V), [&](const clang::Expr *Use) {
               return !Text.changes(Use) || Text.isInside(Use, Anchor);
             });
    };
    const auto IsSole = [&](Declared V) {
      return IsStorage(V) || V->getType().isRestrictQualified() ||
             (Text.Tree.owns(V) && !isa<ParmVarDecl>(V) &&
              V->getType()->isPointerType() &&
              Lengths(Text, Anchor).allocated(V));
    };
    // A table of pointers may lead anywhere.
    return !elementsOf(X).isNull() && !leadsToPointers(X) &&
           ((IsSole(X) && IsSole(Y)) || (IsFresh(X) && IsGiven(Y)) ||
            (IsFresh(Y) && IsGiven(X)));
  }

  bool leadsToPointers(Declared V) const {
    const QualType Element = Unit.Context.getBaseElementType(elementsOf(V));
    return Element->isPointerType() || Element->isIncompleteType() ||
           !Element.isTriviallyCopyableType(Unit.Context);
  }

  bool isMoved(Declared V) const { return llvm::is_contained(Moved, V); }

  /// Whether the host sees no held array, except between updates.
  bool keepsMeaning() {
    if (Uses.Obstacle)
      return refuse(Uses.Obstacle, Uses.Why);
    // Sections that overlap in part cannot both be held.
    if (isGivenOneArrayTwice(Text))
      return refuse(Loop, "a caller that gives one array twice to the loop");
    for (const Declared V : Moved)
      for (const Declared Other : groupOf(V))
        if (Uses.Incoming.contains(Other) && !isMoved(Other))
          return refuse(Loop, "the swap with " + Other->getNameAsString() +
                                  " in the loop");
    for (const Declared V : Moved)
      if (V->hasInit() && V->getType()->isPointerType() &&
          Unit.anyIn(V->getInit(), [&](Node S) {
            const Declared From = syntax::variableOf(dyn_cast<clang::Expr>(S));
            return From && From != V && isMoved(From->getCanonicalDecl());
          }))
        return refuse(V->getInit(), V->getNameAsString() +
                                        ", which points into another of them,");
    for (const auto &[V, MayWrite, Statement, Branch] : Uses.OnHost) {
      if (!isMoved(V)) {
        if (llvm::any_of(Moved, [&](Declared Held) {
              return llvm::is_contained(groupOf(Held), V) ||
                     llvm::any_of(groupOf(V), [&](Declared Each) {
                       return !areApart(Each, Held);
                     });
            }))
          return refuse(Statement, V->getNameAsString() +
                                       ", which may reach those arrays,");
        continue;
      }
      const bool MayMissUpdate =
          MayWrite &&
          (!Text.isSteady(V, Branch) ||
           Unit.anyIn(Branch, llvm::IsaPred<BreakStmt, ContinueStmt>));
      if (Text.regionAround(Branch) || MayMissUpdate)
        return refuse(Statement, "the host's use of " + V->getNameAsString());
      Updates[Branch][V] |= MayWrite;
    }
    return true;
  }

  bool findSections() {
    const Lengths Find(Text, Anchor);
    for (const Declared V : Moved) {
      const std::string Name = V->getNameAsString();
      if (leadsToPointers(V) || !canName(V))
        return refuse(Loop, Name + ", which no clause can hold,");
      std::vector<Declared> Group = groupOf(V);
      std::erase_if(Group, [&](Declared Each) { return !isMoved(Each); });
      std::optional<std::string> Length = Find.allocated(V);
      const bool IsAllocated = Length && !isa<ParmVarDecl>(V);
      if (!Length && llvm::none_of(Group, [&](Declared Each) {
            return Uses.OnDevice.lookup(Each).IsInCallee;
          }))
        Length = Find.used(Group);
      if (!Length)
        return refuse(Loop, "the unknown length of " + Name);
      // Only a launch shows that the memory behind a parameter is there.
      if (!IsAllocated && !Uses.OnDevice.lookup(V).IsCertain)
        return refuse(Loop,
                      "a test that may keep " + Name + " from being used");
      IsFromUse |= !IsAllocated;
      LengthOf[V] = *Length;
    }
    // An update names a pointer, whichever of the buffers it then has.
    const bool AreAlike = llvm::all_of(Updates, [&](const auto &Each) {
      return llvm::all_of(Each.second.keys(), [&](Declared V) {
        return llvm::all_of(groupOf(V), [&](Declared Other) {
          return !isMoved(Other) || !V->getType()->isPointerType() ||
                 LengthOf[Other] == LengthOf[V];
        });
      });
    });
    return AreAlike ||
           refuse(Loop, "arrays of different lengths that are swapped");
  }

  /// A global may be one that only a callee names.
  bool canName(Declared V) const {
    return Text.variableNamed(V->getName(), Anchor) == V ||
           (V->getDeclContext()->isTranslationUnit() &&
            !Text.Tree.isHidden(V, Anchor) &&
            Unit.Context.getSourceManager().isBeforeInTranslationUnit(
                V->getLocation(), Anchor->getBeginLoc()));
  }

  /// The dialect of the first region in the loop, or else of the unit.
  bool isLegacy() const {
    const RegionSite *First = nullptr;
    Unit.forEachIn(Anchor, [&](Node S) {
      First = First ? First : Unit.RegionOf.lookup(S);
    });
    return First ? First->Spelling == Dialect::Legacy
                 : llvm::all_of(Unit.RegionOf, [](const auto &Each) {
                     return Each.second->Spelling == Dialect::Legacy;
                   });
  }

  /// Empty if no array passes Test.
  std::string clause(StringRef Name,
                     llvm::function_ref<bool(Declared)> Test) const {
    const bool HasLastIndices = isLegacy() && !Unit.Opts.SectionsHaveLengths;
    std::vector<std::string> Items;
    for (const Declared V : llvm::make_filter_range(Moved, Test))
      Items.push_back(
          V->getNameAsString() +
          (V->getMostRecentDecl()->getType()->isArrayType()
               ? ""
               : "[" + boundsFor(LengthOf.at(V), HasLastIndices) + "]"));
    return Items.empty()
               ? ""
               : " " + Name.str() + "(" + llvm::join(Items, ", ") + ")";
  }

  Remark dataRegion(const SourceSpan &Where) const {
    const auto IsInput = [&](Declared V) {
      return !Uses.OnDevice.lookup(V).IsWritten && !Uses.Swapped.contains(V);
    };
    const std::string Directive =
        std::string("#pragma acc data") + (isLegacy() ? " region" : "") +
        clause("copy", [&](Declared V) { return !IsInput(V); }) +
        clause("copyin", IsInput);
    const SourceLocation Start = Text.startOf(Anchor);
    std::vector Hints{insertLine(Start, Directive, Unit.Context)};
    std::vector<std::string> Lines;
    for (const auto &[Branch, Arrays] : Updates) {
      const auto Update = [&](StringRef Side, auto Test) {
        const std::string Own = clause(Side, Test);
        return Own.empty() ? Own : "#pragma acc update" + Own;
      };
      llvm::append_range(
          Hints,
          Text.surround(
              Branch,
              Update("host", [&](Declared V) { return Arrays.contains(V); }),
              Update("device", [&](Declared V) { return Arrays.lookup(V); })));
      Lines.push_back(lineOf(Branch->getBeginLoc()));
    }
    std::string Rest;
    if (!Lines.empty())
      Rest = ", and 'update' for the host's code at line " +
             llvm::join(Lines, ", ");
    if (IsFromUse)
      Rest += ", if the arrays are that long even when the loop does not run";
    return {.Kind = RemarkKind::FixDataRegion,
            .Where = Where,
            .Arguments = {Directive,
                          lineOf(Start.isValid() ? Start : Loop->getBeginLoc()),
                          Rest},
            .Fixes = Unit.edits(Hints)};
  }

  std::string lineOf(SourceLocation Place) const {
    return std::to_string(spanOf(Unit.Context, Place).Line);
  }

  Node Loop;
  Node Anchor;
  const Outline &Text;
  Advising &Unit;
  const Step Uses;
  std::vector<Declared> Moved;
  Remark Obstacle{.Kind = RemarkKind::Culprit};
  /// Some length is not that of a declaration or an allocation.
  bool IsFromUse = false;
  std::map<Declared, std::string> LengthOf;
  /// For each branch: the arrays that it uses, and whether it may write them.
  llvm::MapVector<Node, llvm::MapVector<Declared, bool>> Updates;
};

/// With NeedsFix, a loop around S has been told of already.
void search(Node S, bool NeedsFix, const Outline &Text, Remarks &Out) {
  if (Text.Unit.FragmentOf.contains(S) || isa<clang::Expr, CapturedStmt>(S))
    return;
  if (syntax::isLoop(S)) {
    const RegionSite *Site = Text.regionAround(S);
    const std::optional<Remark> Found =
        TimeLoop(S, Site ? Site->Root : S, Text).advise();
    const bool HasFix =
        Found && Found->Children[0].Kind == RemarkKind::FixDataRegion;
    if (Found && (HasFix || !NeedsFix))
      Out.push_back(*Found);
    if (HasFix || Site)
      return;
    NeedsFix |= Found.has_value();
  }
  syntax::forEachChild(S, Text.Unit.Index,
                       [&](Node Child) { search(Child, NeedsFix, Text, Out); });
}

} // namespace

void adviseOnTimeLoops(const Outline &Text, Remarks &Out) {
  search(Text.Function->getBody(), /*NeedsFix=*/false, Text, Out);
}

} // namespace acccc::advice

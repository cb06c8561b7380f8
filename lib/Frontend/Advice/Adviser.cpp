#include "Frontend/Advice/Adviser.h"

#include "Frontend/Advice/Fixes.h"
#include "Frontend/Pragma/Bodies.h"

using namespace clang;

namespace acccc {
namespace {

using namespace advice;
using enum RemarkKind;

/// The statements of a function, by the places that remarks give for them.
class Places {
public:
  explicit Places(const Outline &Text) {
    const Advising &Unit = Text.Unit;
    const SourceManager &SM = Unit.Context.getSourceManager();
    Unit.forEachIn(Text.Function->getBody(), [&](Node S) {
      const AttachedDirective *A = Unit.Index.findAny(S);
      const std::uint32_t Handle =
          SM.getExpansionLoc(A ? A->Where : S->getBeginLoc()).getRawEncoding();
      (A ? Markers : syntax::isLoop(S) ? Loops : Others).try_emplace(Handle, S);
    });
  }

  llvm::DenseMap<std::uint32_t, Node> Loops;
  llvm::DenseMap<std::uint32_t, Node> Markers;
  llvm::DenseMap<std::uint32_t, Node> Others;
};

/// Loop is null if it stands in another function.
void placeAdvice(Remark &R, Node Loop, const Outline &Text) {
  for (Remark &Child : R.Children)
    placeAdvice(Child, Loop, Text);
  Remarks Kept;
  for (Remark &Child : R.Children) {
    bool Holds = true;
    if (Child.Kind == FixRestrict)
      Holds = Loop && placeRestrict(Child, Loop, Text);
    else if (Loop &&
             llvm::is_contained({FixIndependent, FixPrivate, FixReduction},
                                Child.Kind))
      Holds = placeClauses(Child, Loop, Text);
    if (Holds)
      Kept.push_back(std::move(Child));
  }
  R.Children = std::move(Kept);
}

void fixWarning(Remark &R, const Places &At, const Outline &Text) {
  const std::uint32_t Handle = R.Where.Handle;
  if (const Node Loop = At.Loops.lookup(Handle);
      Loop && (R.Kind == AssertionOverruled || R.Kind == AssertionTrusted))
    withdrawAssertion(R, Loop, Text);
  if (const Node Marker = At.Markers.lookup(Handle);
      Marker && (R.Kind == BoundsMissing || R.Kind == SectionCut))
    correctSection(R, Marker, Text);
  if (const Node Access = At.Others.lookup(Handle);
      Access && R.Kind == UnknownSection)
    addSection(R, Access, Text);
}

void fixRefusal(Remark &R, const Places &At, const Outline &Text) {
  const Node Loop = At.Loops.lookup(R.Where.Handle);
  const size_t Before = R.Children.size();
  if (Loop && (R.Kind == NotCountable || R.Kind == ContainsCall))
    adviseOnBound(R, Loop, Text);
  if (Loop && R.Kind == ContainsCall && R.Children.size() == Before)
    adviseOnCall(R, Loop, Text);
  placeAdvice(R, Loop, Text);
}

/// No loop of a region goes without a word on its intensity.
void completeIntensities(SurveyedFunction &Function, const Advising &Unit) {
  const auto Walk = [&](const auto &Self, Node S) -> void {
    if (Unit.FragmentOf.contains(S))
      return;
    if (syntax::isLoop(S))
      Function.Feedback.push_back(
          {.Kind = NoIntensity,
           .Where = spanOf(Unit.Context, S->getBeginLoc()),
           .Arguments = {"the loop holds code that cannot be analysed"}});
    syntax::forEachChild(S, Unit.Index, [&](Node Child) { Self(Self, Child); });
  };
  for (const SurveyedRegion &Region : Function.Regions)
    Walk(Walk, Region.Site.Root);
}

void addFixes(SurveyedFunction &Function, Advising &Unit) {
  const bool Explains = Unit.Opts.Planning.Explains;
  const auto IsWarning = [](const Remark &R) {
    return groupOf(R.Kind) == RemarkGroup::Warning;
  };
  if (!Explains && llvm::none_of(Function.Feedback, IsWarning))
    return;
  const Outline Text(Unit, Function.Declaration);
  const Places At(Text);
  for (Remark &R : Function.Feedback)
    if (IsWarning(R))
      fixWarning(R, At, Text);
    else if (Explains)
      fixRefusal(R, At, Text);
}

void addTimeLoops(std::vector<SurveyedFunction> &Functions,
                  const PragmaReader &Reader, Advising &Unit) {
  for (const Decl *Owner : contentsOf(Unit.Context, Reader).Bodies) {
    const auto *Function = dyn_cast<FunctionDecl>(Owner);
    if (!Function || Function->isDependentContext() || Unit.isLibrary(Function))
      continue;
    Remarks Said;
    adviseOnTimeLoops(Outline(Unit, Function), Said);
    if (Said.empty())
      continue;
    const auto IsLater = [&](const SurveyedFunction &Other) {
      return Other.Declaration &&
             Unit.Context.getSourceManager().isBeforeInTranslationUnit(
                 Function->getLocation(), Other.Declaration->getLocation());
    };
    auto Home =
        std::ranges::find(Functions, Function, &SurveyedFunction::Declaration);
    if (Home == Functions.end())
      Home = Functions.insert(llvm::find_if(Functions, IsLater),
                              {.Declaration = Function});
    llvm::append_range(Home->Feedback, Said);
  }
}

} // namespace

Adviser::Adviser(ASTContext &Context, const DirectiveIndex &Index,
                 const Options &Opts)
    : Unit(std::make_unique<Advising>(Context, Index, Opts)) {}

Adviser::~Adviser() = default;

void Adviser::addRegion(const SurveyedFunction &Function,
                        const RegionSite &Site, LoweredRegion Lowered) {
  Unit->RegionOf[Site.Root] = &Unit->Sites.emplace_back(Site);
  const Outline Text(*Unit, Function.Declaration);
  for (LoweredFragment &Each : Lowered.Fragments) {
    LoweredFragment &F = Unit->Fragments.emplace_back(std::move(Each));
    Unit->FragmentOf[F.First] = &F;
    if (F.First != F.Last) {
      bool IsInRun = false;
      for (const Node Sibling :
           Text.Tree.parentOf(Text.withDirectives(F.First))->children()) {
        const Node Own = syntax::unmarked(Sibling, Unit->Index);
        IsInRun |= Own == F.First;
        if (IsInRun)
          Unit->FragmentOf[Own] = &F;
        IsInRun &= Own != F.Last;
      }
    }
    const auto HasKernel = [&](const acccc::Stmt &S) {
      return S.Loop && llvm::any_of(Function.Feedback, [&](const Remark &R) {
               return (R.Kind == Kernel || R.Kind == KernelLegacy) &&
                      R.Where == S.Loop->Where;
             });
    };
    if (Unit->Opts.offloads() && Unit->Opts.Planning.Explains &&
        anyStmt(F.Model.Body, HasKernel))
      Unit->Launching.insert(&F);
  }
}

void Adviser::advise(std::vector<SurveyedFunction> &Functions,
                     const PragmaReader &Reader) {
  for (SurveyedFunction &Function : Functions) {
    if (!Function.Declaration || !Function.Declaration->hasBody())
      continue;
    addFixes(Function, *Unit);
    if (Unit->Opts.Planning.CountsIntensity)
      completeIntensities(Function, *Unit);
  }
  // Memory that the host shares needs no data region.
  if (!Unit->Launching.empty() && Unit->Index.WhyNothingIsHeld.empty() &&
      Unit->Opts.Shared == Options::Sharing::Nothing)
    addTimeLoops(Functions, Reader, *Unit);
}

} // namespace acccc

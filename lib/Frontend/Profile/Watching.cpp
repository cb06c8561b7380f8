#include "Frontend/Profile/Watching.h"

#include "Emit/Multicore.h"
#include "Frontend/Lower/Syntax.h"
#include "Plan/Profile/Hooks.h"

#include "clang/AST/Attr.h"

using namespace clang;

namespace acccc {
namespace {

bool holdsNest(const clang::Stmt *Root, const DirectiveIndex &Index) {
  unsigned Loops = 0;
  syntax::forEachDescendant(
      Root, Index, [&](const clang::Stmt *S) { Loops += syntax::isLoop(S); });
  return Loops > 1;
}

} // namespace

void Watching::addRegion(SurveyedFunction &Function,
                         const SurveyedRegion &Region, LoweredRegion &Lowered) {
  // Under -ta=host a program needs no runtime. And the hooks cannot be inlined
  // into a function for a lesser processor.
  if (!Opts.runsTasks() || Function.Declaration->hasAttr<TargetAttr>() ||
      Function.Declaration->isMultiVersion())
    return;
  // -Mconcur also takes in each small helper's search or copy, to which even a
  // test would be a burden.
  const bool IsAutomatic = Region.Site.IsAutomatic;
  bool IsWatched = !IsAutomatic || holdsNest(Region.Site.Root, Index);
  for (LoweredFragment &Fragment : Lowered.Fragments) {
    if (Opts.offloads() || Fragment.Open || Calls.hasCall(Function, Fragment))
      continue;
    Fragment.Model.Name += "_count";
    const auto [Counting, IsTiny] = planCounting(Fragment.Model);
    if (IsAutomatic && IsTiny &&
        Fragment.First == syntax::unmarked(Region.Site.Root, Index))
      return;
    if (Counting.isEmpty() || (IsAutomatic && IsTiny))
      continue;
    IsWatched = true;
    Text += emitMulticore(Counting);
    Counts.push_back({&Function, &Region, Fragment.First, Fragment.Last,
                      callOf(Counting, Fragment)});
  }
  if (IsWatched)
    Calls.watch(Region);
}

std::string Watching::finish() {
  for (const auto &[Function, Region, First, Last, Call] : Counts)
    Calls.offerCall(*Function, *Region, {.First = First, .Last = Last}, Call);
  return std::move(Text);
}

} // namespace acccc

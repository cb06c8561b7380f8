#include "Plan/Tiles/Telling.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace acccc {
namespace {

/// The counters in Form, as in `2*t - i`; empty if there is just one.
std::string skewOf(const Polynomial &Form, const Statement &S) {
  std::string Text;
  size_t Terms = 0;
  for (const AffineLoop *L : S.Loops) {
    const Wide Factor = Form.factorOf({L->Counter});
    if (Factor == 0)
      continue;
    Text +=
        Terms++ == 0 ? (Factor < 0 ? "-" : "") : (Factor < 0 ? " - " : " + ");
    if (magnitude(Factor) != 1)
      Text += llvm::itostr(std::int64_t(magnitude(Factor))) + "*";
    Text += L->Written->Target->Name;
  }
  return Terms > 1 ? Text : "";
}

void tellOfSides(const Tiling &Plan, Tiler &T) {
  const Statement &S = Plan.heaviest();
  std::vector<std::string> Sides;
  std::vector<std::string> Names;
  for (const AffineLoop *L : S.Loops) {
    const auto A = std::ranges::find(Plan.Axes, L, &Axis::Loop);
    if (A == Plan.Axes.end() || Plan.Axes.size() < 2)
      continue;
    Sides.push_back(llvm::itostr(A->most(T.P.Options)));
    Names.push_back(L->Written->Target->Name);
    T.P.Told.tiled(*L->Written, A->most(T.P.Options));
    T.P.Told.decide(*L->Written, "tile(" + Sides.back() + ")");
  }
  if (Sides.size() > 1)
    T.P.Told.note(*S.Loops[0]->Written, RemarkKind::Tiled,
                  {"at most " + llvm::join(Sides, " x ") + " of " +
                   llvm::join(Names, ", ")});
}

void tellOf(const Tiling &Plan, Tiler &T) {
  if (Plan.Kind == Tiling::Alone)
    return;
  const Statement &S = Plan.heaviest();
  const AffineLoop &Root = *S.Loops[0];
  std::vector<std::string> Skews;
  for (const Axis &A : Plan.Axes)
    if (std::string Skew = skewOf(A.H[Plan.G.heaviest()], S); !Skew.empty())
      Skews.push_back(std::move(Skew));
  if (!Skews.empty())
    T.tell(Root, RemarkKind::Skewed, "skewed", {llvm::join(Skews, ", ")});
  tellOfSides(Plan, T);
  if (Plan.Kind == Tiling::Pipeline)
    T.tell(Root, RemarkKind::Pipelined, "pipelined");
  else if (Plan.TilesTime)
    T.tell(Root, RemarkKind::TimeTiled, "time tiles");

  const auto Shared =
      Plan.Kind == Tiling::Shared
          ? llvm::ArrayRef(Plan.Axes).take_front(Plan.Leading)
          : llvm::ArrayRef(Plan.Axes).slice(Plan.Kind == Tiling::Diamonds, 1);
  for (const Axis &A : Shared)
    for (const auto &[Part, Form] : llvm::zip_equal(Plan.G.Parts, A.H))
      if (Part.Of->depth() == S.depth())
        for (const AffineLoop *L : llvm::reverse(Part.Of->Loops))
          if (Form.mentions(L->Counter)) {
            T.P.Told.collapsed(*L->Written);
            break;
          }
  T.P.Told.shared(*Shared[0].Loop->Written, Shared.size());
}

} // namespace

void tellOfTiles(const Stmt &Root, const Gain &Chosen, Tiler &T) {
  Report &Told = T.P.Told;
  Told.note(Root, RemarkKind::Rescheduled);
  Told.decide(Root, "rescheduled");
  Told.guarded(Root, {.Checks = T.N.Checks});
  for (const Expansion &Each : T.N.Expansions) {
    const Stmt &Home = Each.Home ? *Each.Home : Root;
    Told.note(Home, RemarkKind::Expanded, {Each.Scalar->Name});
    Told.decide(Home, "expanded(" + Each.Scalar->Name + ")");
  }
  if (Chosen.Tilings.size() > 1) {
    Told.note(Root, RemarkKind::Distributed,
              {llvm::utostr(Chosen.Tilings.size())});
    Told.decide(Root, "distributed");
  }
  for (const Tiling &Plan : Chosen.Tilings)
    tellOf(Plan, T);
}

} // namespace acccc

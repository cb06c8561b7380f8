#include "Frontend/Pragma/LoopDirectives.h"

#include "Frontend/Lower/PrivateObjects.h"
#include "Frontend/Lower/Region.h"
#include "Frontend/Pragma/Bodies.h"
#include "Frontend/Pragma/TaskUse.h"

using namespace clang;

namespace acccc {
namespace {

using Node = const clang::Stmt *;

Node bodyOf(Node Loop) {
  if (const auto *Do = dyn_cast<DoStmt>(Loop))
    return Do->getBody();
  return llvm::to_vector(Loop->children()).back();
}

/// The only loop directly inside Loop's body, or its marker; else null.
Node innerLoop(const SurveyUnit &U, Node Loop) {
  const auto IsNest = [&](Node S) {
    const std::optional<Marker> M = U.Reader.markerOf(S);
    return M ? M->syntax().is(part::Loop) : isLoop(withoutAttributes(S));
  };
  Node Body = bodyOf(Loop);
  while (const auto *Block = dyn_cast<CompoundStmt>(Body)) {
    if (Block->size() != 1)
      return llvm::count_if(Block->body(), IsNest) == 1
                 ? *llvm::find_if(Block->body(), IsNest)
                 : nullptr;
    Body = Block->body_front();
  }
  return IsNest(Body) ? Body : nullptr;
}

/// Hands `collapse` and `tile` on to the loops that they cover.
void cover(SurveyUnit &U, const Marker &M, const ClauseMeaning &Meaning) {
  const AttachedDirective &A = Meaning.Attached;
  const size_t Depth =
      std::max<size_t>(A.Schedule.Collapse, Meaning.Tiles.size());
  // An inner loop is independent only with the same private copies.
  bool SharesClaim = llvm::all_of(A.Private, [&](const ClauseItem &Item) {
    return lowering::privateObject(Item, A) ||
           (Item.Dimensions.empty() && Item.Base->getType()->isScalarType());
  });
  Node Loop = withoutAttributes(M.Body);
  for (size_t Level = 1; Level < Depth; ++Level) {
    const Node Inner = isLoop(Loop) ? innerLoop(U, Loop) : nullptr;
    if (!Inner) {
      U.Diags.error(A.Where, "the clauses of " + quotedName(M) + " cover " +
                                 Twine(Depth) + " nested loops, but " +
                                 Twine(Level) + " follow");
      return;
    }
    // Code between the loops may fill a private copy for the inner one.
    SharesClaim &= A.Private.empty() || Inner == bodyOf(Loop) ||
                   llvm::hasSingleElement(bodyOf(Loop)->children());
    const std::optional<Marker> Own = U.Reader.markerOf(Inner);
    Loop = withoutAttributes(Own ? Own->Body : Inner);
    U.Index.Covered[Loop] = {
        .Spelling = A.Spelling,
        .Assertion = SharesClaim ? A.Schedule.Assertion : LoopSchedule::None,
        .Tile = Level < Meaning.Tiles.size() ? Meaning.Tiles[Level] : 0,
        .IsAdvice = A.Schedule.IsAdvice,
        .IsImplied = A.Schedule.IsImplied};
  }
}

void noteAdvice(const SurveyUnit &U, const Marker &M, Remarks &Feedback) {
  using enum ClauseKind;
  for (const Clause &C : M.syntax().Clauses)
    if (llvm::is_contained({Gang, Worker, Vector, Collapse, Tile},
                           C.Spec->Kind))
      Feedback.push_back({.Kind = RemarkKind::LeftToInference,
                          .Where = spanOf(U.Context, M.Source->where()),
                          .Arguments = {M.syntax().textOf(C.Tokens),
                                        "a multicore gets its own schedule"}});
}

} // namespace

void finishLoop(SurveyUnit &U, const Marker &M, ClauseMeaning &Meaning,
                const Directive *Construct, Remarks &Feedback) {
  LoopSchedule &Schedule = Meaning.Attached.Schedule;
  if (Construct && Construct->is(part::Parallel)) {
    Schedule.IsAdvice = true;
    // One thread runs `serial`, so its loops may well depend on their order.
    if (Construct->is(part::Serial))
      Schedule.Assertion = LoopSchedule::None;
    else if (!Schedule.find(ScheduleClause::Seq) &&
             !M.syntax().find(ClauseKind::Auto))
      Schedule.implyIndependence();
    if (!U.Opts.offloads())
      noteAdvice(U, M, Feedback);
  }
  if (Schedule.Assertion != LoopSchedule::None && usesTasks(M.Body, U.Reader)) {
    U.Diags.warn(assertionIgnored(Schedule,
                                  spanOf(U.Context, M.Source->where()),
                                  "the loop creates tasks or waits for them"));
    Schedule.Assertion = LoopSchedule::None;
  }
  if (Schedule.Tile == 0)
    Schedule.Tile = U.Index.Covered.lookup(withoutAttributes(M.Body)).Tile;
  cover(U, M, Meaning);
}

} // namespace acccc

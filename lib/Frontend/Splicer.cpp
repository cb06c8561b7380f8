#include "Frontend/Splicer.h"

#include "Frontend/Instantiation.h"
#include "Frontend/Profile/Events.h"
#include "Frontend/Profile/LoopTiming.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/Expr.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace clang;

namespace acccc {

Splicer::Splicer(const ASTContext &Context, const DirectiveIndex &Index,
                 ArrayRef<SurveyedFunction> Functions, bool HasDevice)
    : Context(Context), Index(Index), HasDevice(HasDevice) {
  for (const SurveyedFunction &Function : Functions)
    for (const SurveyedRegion &Region : Function.Regions) {
      RegionEdits &Edits = editsOf(Region);
      Edits.Whole = extentOf(Region.Site.Root, Region.Site.Root);
      Edits.Condition = Region.Condition;
      Edits.Events = constructEvents(Region.Site.Root, Index, Context);
      Edits.MayBeConstant |= Function.Declaration->isConstexpr();
      ++Edits.Instances;
      if (Function.IsTemplated)
        ++Edits.Hashes[hashOf(Function.Declaration)];
    }
}

Splicer::Extent Splicer::extentOf(const clang::Stmt *First,
                                  const clang::Stmt *Last) const {
  while (true) {
    if (const AttachedDirective *Marker = Index.find(First))
      First = Marker->Body;
    else if (const auto *Attributed = dyn_cast<AttributedStmt>(First))
      First = Attributed->getSubStmt();
    else
      return {First->getBeginLoc(), Last->getEndLoc()};
  }
}

Splicer::RegionEdits &Splicer::editsOf(const SurveyedRegion &Region) {
  return Regions[Region.Site.Root->getBeginLoc()];
}

bool Splicer::isBefore(SourceLocation A, SourceLocation B) const {
  return Context.getSourceManager().isBeforeInTranslationUnit(A, B);
}

/// Whether A starts first and B ends last, and yet they share a statement.
bool Splicer::crosses(Extent A, Extent B) const {
  return isBefore(A.first, B.first) && !isBefore(A.second, B.first) &&
         isBefore(A.second, B.second);
}

void Splicer::refuse(SurveyedFunction &Function, SourceLocation Where,
                     std::string Why) const {
  Function.Feedback.push_back({.Kind = RemarkKind::Sequential,
                               .Where = spanOf(Context, Where),
                               .Arguments = {std::move(Why)}});
}

const char *Splicer::obstacleTo(const SurveyedFunction &Function,
                                RegionEdits &Edits, Extent Where) const {
  if (!Function.IsTemplated)
    return nullptr;
  if (Edits.Hashes[hashOf(Function.Declaration)] > 1)
    return "another instantiation has the same name";
  if (!Edits.Calls.contains(Where) &&
      llvm::any_of(Edits.Calls.keys(), [&](Extent Other) {
        return crosses(Where, Other) || crosses(Other, Where);
      }))
    return "another instantiation groups these statements differently";
  return nullptr;
}

bool Splicer::addCall(SurveyedFunction &Function, const SurveyedRegion &Region,
                      const LoweredFragment &Fragment,
                      const std::string &Call) {
  const Extent Where = extentOf(Fragment.First, Fragment.Last);
  if (const char *Why = obstacleTo(Function, editsOf(Region), Where)) {
    refuse(Function, Where.first, Why);
    return false;
  }
  offerCall(Function, Region, Fragment, Call);
  return true;
}

void Splicer::offerCall(const SurveyedFunction &Function,
                        const SurveyedRegion &Region,
                        const LoweredFragment &Fragment,
                        const std::string &Call) {
  RegionEdits &Edits = editsOf(Region);
  const Extent Where = extentOf(Fragment.First, Fragment.Last);
  if (obstacleTo(Function, Edits, Where))
    return;
  Choice New{.Call = Call};
  if (HasDevice && Region.Site.IsAutomatic)
    New.Call = "!acccc_holds_memory() && (" + Call + ")";
  if (Function.IsTemplated)
    New.Instantiation = hashOf(Function.Declaration);
  Edits.Calls[Where].push_back(std::move(New));
  Replaced.emplace(&Function, Fragment.First);
}

void Splicer::addLoop(SurveyedFunction &Function, const SurveyedRegion &Region,
                      const InPlaceLoop &Loop) {
  editsOf(Region).Loops[extentOf(Loop.Loop, Loop.Loop).first].push_back(
      {&Function, Loop});
}

/// A pragma holds for all instantiations, so all must ask for the same one.
void Splicer::dropDisputedLoops(RegionEdits &Edits) const {
  Edits.Loops.remove_if([&](const auto &Entry) {
    const std::vector<LoopRequest> &Requests = Entry.second;
    const FunctionDecl *Owner = Requests.front().Function->Declaration;
    const bool IsConstexpr =
        Owner->isConstexpr() && !isLambdaCallOperator(Owner);
    const auto Agreeing = llvm::count_if(Requests, [&](const LoopRequest &R) {
      const InPlaceLoop &First = Requests.front().Loop;
      return R.Loop.Clauses == First.Clauses &&
             R.Loop.Preparation == First.Preparation;
    });
    if (!IsConstexpr && std::cmp_equal(Agreeing, Edits.Instances))
      return false;
    for (const LoopRequest &Request : Requests) {
      const SourceSpan Where = spanOf(Context, Entry.first);
      llvm::erase_if(Request.Function->Feedback, [&](const Remark &R) {
        return (R.Kind == RemarkKind::AsWritten ||
                R.Kind == RemarkKind::AssertionTrusted) &&
               R.Where == Where;
      });
      const char *Why = IsConstexpr
                            ? "its function is constexpr"
                            : "another instantiation needs a different plan";
      refuse(*Request.Function, Entry.first, Why);
      Request.Function->Feedback.push_back(
          assertionIgnored(Request.Loop.Schedule, Where, Why));
    }
    return true;
  });
}

void Splicer::apply(RegionEdits &Edits, SourceEditor &Editor) const {
  const auto Wrap = [&](Extent Where, const std::string &Before,
                        const std::string &After) {
    Editor.surround(Where.first, Editor.throughSemicolon(Where.second), Before,
                    After);
  };
  if (!Edits.Events.empty())
    Wrap(Edits.Whole, "{ " + Edits.Events, "}");
  std::string Guard =
      Edits.MayBeConstant ? "!__builtin_is_constant_evaluated() && " : "";
  if (!Edits.Condition.empty()) {
    // A const variable's initialiser would count as a constant evaluation.
    Wrap(Edits.Whole,
         "{ int acccc_if = " + Guard + Edits.Condition + " ? 1 : 0;", "}");
    Guard = "acccc_if && ";
  }

  // Of two that start at one token, the longer must open first.
  auto Calls = Edits.Calls.takeVector();
  if (Edits.Instances > 1)
    llvm::sort(Calls, [&](const auto &A, const auto &B) {
      return isBefore(B.first.second, A.first.second);
    });
  for (const auto &[Where, Choices] : Calls) {
    if (!Choices.front().Instantiation) {
      Wrap(Where, "if (" + Guard + Choices.front().Call + ") {} else {", "}");
      continue;
    }
    std::string Text = "{ bool acccc_done = false; ";
    for (const Choice &C : Choices)
      Text += selectorOf(C.Instantiation.value_or(0)) +
              " acccc_done = " + Guard + C.Call + "; ";
    Wrap(Where, Text + "if (acccc_done) {} else {", "} }");
  }

  const std::string Threads = Edits.Condition.empty()
                                  ? "acccc_cores()"
                                  : "acccc_if ? acccc_cores() : 1";
  for (const auto &[Where, Requests] : Edits.Loops) {
    const InPlaceLoop &Loop = Requests.front().Loop;
    timeLoopInPlace(
        llvm::map_to_vector(Requests,
                            [](const LoopRequest &R) { return R.Loop.Loop; }),
        Context, Editor);
    if (!Loop.Preparation.empty())
      Editor.insertBefore(Where, "if (" + Loop.Preparation + ", 0) {} else");
    // Unless it is monotonic, Clang lets the iterations share vectors, and so
    // their private arrays.
    Editor.insertBefore(Where, "_Pragma(\"omp parallel for num_threads(" +
                                   Threads + ") schedule(monotonic:runtime) " +
                                   Loop.Clauses + "\")");
  }
}

void Splicer::apply(SourceEditor &Editor) {
  for (RegionEdits &Edits : Regions.values()) {
    dropDisputedLoops(Edits);
    if (!Edits.Calls.empty() || !Edits.Loops.empty() || Edits.IsWatched)
      apply(Edits, Editor);
  }
}

} // namespace acccc

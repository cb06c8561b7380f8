// Fix-its that add a clause to a directive, change one or take one away.

#include "Frontend/Advice/Fixes.h"
#include "Frontend/Advice/Lengths.h"
#include "Frontend/Data/Sections.h"
#include "Frontend/Lower/InPlace.h"
#include "Frontend/Pragma/FixIts.h"

#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace acccc::advice {
namespace {

/// Whether the region's own directive is any of these.
bool isIn(const RegionSite &Site, Parts Any, const Advising &Unit) {
  const AttachedDirective *A = Unit.Index.find(Site.Root);
  return A && A->Source && A->Source->Syntax.is(Any);
}

/// Puts real bounds in place of `[start:length]`. False if some stay.
bool fillBounds(std::string &Clauses, bool HasLastIndices, Node Loop,
                const Outline &Text) {
  constexpr StringRef Open = "[start:length]";
  for (size_t At = 0; (At = Clauses.find(Open, At)) != std::string::npos;) {
    const size_t Start = Clauses.find_last_of("(:", At) + 1;
    const Declared V =
        Text.variableNamed(StringRef(Clauses).slice(Start, At), Loop);
    const auto Length = V ? Lengths(Text, Loop).of(V) : std::nullopt;
    if (!Length)
      return false;
    Clauses.replace(At, Open.size(),
                    "[" + boundsFor(*Length, HasLastIndices) + "]");
  }
  return true;
}

bool hasSections(const Directive &D) {
  return llvm::any_of(D.Clauses, [](const Clause &C) {
    return llvm::any_of(C.Items,
                        [](const Item &I) { return !I.Dimensions.empty(); });
  });
}

/// The tokens of an item: its base, and the brackets after it.
TokenRange tokensOf(const Item &I, const Directive &D) {
  TokenRange Range = D.Operands[I.Base].Tokens;
  for (int Depth = 0; Depth > 0 || D.Tokens[Range.End].Text == "["; ++Range.End)
    Depth += int(D.Tokens[Range.End].Text == "[") -
             int(D.Tokens[Range.End].Text == "]");
  return Range;
}

} // namespace

bool placeClauses(Remark &Advice, Node Loop, const Outline &Text) {
  const Advising &Unit = Text.Unit;
  const RegionSite *Site = Text.regionAround(Loop);
  if (!Site)
    return true;
  std::string &Clauses = Advice.Arguments[1];
  const bool Asserts = StringRef(Clauses).ends_with("independent");
  if (Asserts && isIn(*Site, part::Serial, Unit))
    return false;
  // Beside a clause that only OpenACC has, sections have lengths.
  const bool Reduces = StringRef(Clauses).contains("reduction(");
  const AttachedDirective *Own = Text.directiveOf(Loop);
  const bool IsLegacy = Site->Spelling == Dialect::Legacy;
  const bool HasLastIndices =
      Own ? Own->HasLastIndices : IsLegacy && !Unit.Opts.SectionsHaveLengths;
  const bool IsComplete =
      fillBounds(Clauses, HasLastIndices && !Reduces, Loop, Text);
  std::vector<FixItHint> Hints;
  if (!Own) {
    const bool WouldAssert = !Asserts && isIn(*Site, part::Parallel, Unit);
    Clauses = std::string("#pragma acc ") + (IsLegacy ? "for " : "loop ") +
              (WouldAssert ? "auto " : "") + Clauses;
    Hints = {insertLine(abovePragmas(Loop->getBeginLoc(), Unit.Context),
                        Clauses, Unit.Context)};
  } else if (const Pragma &P = *Own->Source;
             !Reduces || !HasLastIndices || !hasSections(P.Syntax)) {
    const Clause *Automatic = P.Syntax.find(ClauseKind::Auto);
    Hints = {Asserts && Automatic
                 ? replaceTokens(P, Automatic->Tokens, Clauses, Unit.Context)
                 : appendClause(P, Clauses, Unit.Context)};
  }
  if (IsComplete)
    Advice.Fixes = Unit.edits(Hints);
  return true;
}

void adviseOnCall(Remark &Refusal, Node Loop, const Outline &Text) {
  Advising &Unit = Text.Unit;
  const auto *For = dyn_cast<ForStmt>(Loop);
  const Declared Counter =
      For && For->getInc() ? syntax::variableOf(syntax::targetOf(For->getInc()))
                           : nullptr;
  // On a device, an assertion does not make the call any more possible.
  if (!Counter || Unit.Opts.offloads())
    return;
  const auto Moves = [&](const clang::Expr *Argument) {
    return Unit.anyIn(Argument, [&](Node S) {
      return isa<DeclRefExpr>(S) && cast<DeclRefExpr>(S)->getDecl() == Counter;
    });
  };
  const auto IsShared = [&](const clang::Expr *Argument) {
    const QualType Ty = Argument->getType();
    const QualType Reached = Ty->isPointerType() ? Ty->getPointeeType() : Ty;
    return (Ty->isPointerType() || Argument->isGLValue()) &&
           !Reached.isConstQualified() && !Moves(Argument);
  };
  // Only a function of another file may well keep to its own elements.
  const auto IsDoubtful = [&](Node S) {
    const auto *Call = dyn_cast<CallExpr>(S);
    const FunctionDecl *Callee = Call ? syntax::calleeOf(Call) : nullptr;
    if (!Call || (Callee && Unit.Facts.isPure(Callee)))
      return false;
    return !Callee || Unit.isLibrary(Callee) || syntax::definitionOf(Callee) ||
           llvm::none_of(Call->arguments(), Moves) ||
           llvm::any_of(Call->arguments(), IsShared);
  };
  const AttachedDirective *Own = Text.directiveOf(Loop);
  AttachedDirective Asserted = Own ? *Own : AttachedDirective();
  if (Unit.anyIn(Loop, IsDoubtful) ||
      std::exchange(Asserted.Schedule.Assertion, LoopSchedule::Independent) !=
          LoopSchedule::None)
    return;
  Remarks Objections;
  if (!lowering::planInPlace(Loop, &Asserted, Text.Function, Unit.Facts,
                             Unit.Opts, Objections) ||
      !Objections.empty())
    return;
  Refusal.Children.push_back(
      {.Kind = RemarkKind::FixIndependent,
       .Where = Refusal.Where,
       .Arguments = {"no iteration uses what another writes, in " +
                         Refusal.Arguments[0] + " either",
                     "independent"}});
}

void withdrawAssertion(Remark &Warning, Node Loop, const Outline &Text) {
  const AttachedDirective *Own = Text.directiveOf(Loop);
  if (!Own ||
      Text.Unit.Index.Covered.lookup(Loop).Assertion != LoopSchedule::None)
    return;
  const ASTContext &Context = Text.Unit.Context;
  const Pragma &P = *Own->Source;
  const bool IsImplied = Own->Schedule.IsAdvice;
  std::vector<FixItHint> Hints;
  for (const Clause &C : P.Syntax.Clauses)
    if (C.Spec->Kind == ClauseKind::Independent && IsImplied)
      Hints.push_back(replaceTokens(P, C.Tokens, "auto", Context));
    else if (C.Spec->Kind == ClauseKind::Independent ||
             C.Spec->Kind == ClauseKind::Parallel)
      Hints.push_back(removeClause(P, C, Context));
  if (IsImplied && !P.Syntax.find(ClauseKind::Independent))
    Hints.push_back(appendClause(P, "auto", Context));
  Warning.Fixes = Text.Unit.edits(Hints);
}

void addSection(Remark &Warning, Node At, const Outline &Text) {
  const RegionSite *Site = Text.regionAround(At);
  const AttachedDirective *Own =
      Site ? Text.Unit.Index.find(Site->Root) : nullptr;
  if (!Own || !Own->IsRegion)
    return;
  const std::string &Name = Warning.Arguments[0];
  const Declared V = Text.variableNamed(Name, Site->Root);
  const auto Length = V ? Lengths(Text, Site->Root).allocated(V) : std::nullopt;
  if (!Length || !Text.isSteady(V, Site->Root))
    return;
  Warning.Arguments[2] = boundsFor(*Length, Own->HasLastIndices);
  const std::string Clause =
      Warning.Arguments[1] + "(" + Name + "[" + Warning.Arguments[2] + "])";
  Warning.Fixes =
      Text.Unit.edits(appendClause(*Own->Source, Clause, Text.Unit.Context));
}

void correctSection(Remark &Warning, Node Marker, const Outline &Text) {
  const ASTContext &Context = Text.Unit.Context;
  const AttachedDirective &A = *Text.Unit.Index.findAny(Marker);
  const bool IsCut = Warning.Kind == RemarkKind::SectionCut;
  const auto Item = llvm::find_if(A.Data, [&](const ClauseItem &Each) {
    return Each.Name == Warning.Arguments[0] &&
           (IsCut ? describeSection(Each, A, Context).IsCut
                  : Each.Size == ClauseItem::Unknown);
  });
  if (Item == A.Data.end())
    return;
  std::string Section = Warning.Arguments[1];
  if (!IsCut) {
    const Declared V = syntax::variableOf(Item->Base);
    if (!V || Item->Dimensions.size() > 1 ||
        (!Item->Dimensions.empty() && Item->Dimensions[0].Start))
      return;
    const auto Length = Lengths(Text, Marker).of(V->getCanonicalDecl());
    if (!Length)
      return;
    Section = Item->Name + "[" + boundsFor(*Length, A.HasLastIndices) + "]";
    Warning.Arguments[1] = Item->From->Spec->Name.str() + "(" + Section + ")";
  }
  Warning.Fixes = Text.Unit.edits(replaceTokens(
      *A.Source, tokensOf(*Item->Syntax, A.Source->Syntax), Section, Context));
}

} // namespace acccc::advice

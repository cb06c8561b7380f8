#include "Frontend/Pragma/DataScopes.h"

#include "clang/AST/Expr.h"

using namespace clang;

namespace acccc {
namespace {

/// The first reason is the one that the warnings give.
void holdNothing(const ASTContext &Context, DirectiveIndex &Index,
                 const Twine &What, SourceLocation Where, StringRef Problem) {
  if (Index.WhyNothingIsHeld.empty())
    Index.WhyNothingIsHeld =
        (What + " at line " + Twine(spanOf(Context, Where).Line) + " " +
         Problem)
            .str();
}

} // namespace

void DataScopes::add(Node Marker, const Directive &D) {
  Directives.push_back(Marker);
  if (D.is(part::Executable))
    return;
  Open.push_back(Marker);
  Readings.push_back(D.Bounds);
}

void DataScopes::closeFrom(size_t Depth) {
  Open.resize(Depth);
  Readings.resize(Depth);
}

void DataScopes::noteJumps(Node S, bool InRegion) {
  const auto *Assembly = dyn_cast<GCCAsmStmt>(S);
  if (isa<LabelStmt, SwitchCase>(S)) {
    Labels[S] = Open;
  } else if (const auto *Goto = dyn_cast<GotoStmt>(S)) {
    Jumps.emplace_back(Goto->getLabel()->getStmt(), Open);
  } else if (const auto *Address = dyn_cast<AddrLabelExpr>(S)) {
    Jumps.push_back({Address->getLabel()->getStmt(), {}});
  } else if (const auto *Switch = dyn_cast<SwitchStmt>(S)) {
    for (const SwitchCase *Case = Switch->getSwitchCaseList(); Case;
         Case = Case->getNextSwitchCase())
      Jumps.emplace_back(Case, Open);
  } else if (isa<IndirectGotoStmt>(S) || (Assembly && Assembly->isAsmGoto())) {
    if (InRegion || !Open.empty())
      ComputedJump = S;
  }
}

DataScopes::Node DataScopes::findWildJump() const {
  for (const auto &[Label, From] : Jumps)
    for (const Node Scope : Labels.lookup(Label))
      if (!llvm::is_contained(From, Scope))
        return Label;
  return ComputedJump;
}

void DataScopes::finish(const ASTContext &Context, const PragmaReader &Reader,
                        DirectiveIndex &Index, SurveyedFunction &Out) const {
  for (const Node Marker : Directives)
    Out.DataDirectives.push_back(Index.findAny(Marker));
  Out.HostConstructs = HostConstructs;
  for (const Node Construct : HostConstructs)
    if (const std::optional<Marker> M = Reader.markerOf(Construct))
      holdNothing(Context, Index, "the '" + M->syntax().Spec->Name + "'",
                  M->Source->where(), "runs on the host");
  if (const Node Jump = findWildJump())
    holdNothing(Context, Index, "a jump", Jump->getBeginLoc(),
                "bypasses a data directive");
}

Directive::Reading usualReading(const PragmaReader &Reader) {
  Directive::Reading Usual = Directive::Lengths;
  for (const Pragma &P : Reader.pragmas()) {
    if (!P.Syntax.is(part::Compute | part::Data | part::Declare |
                     part::EnterData | part::ExitData))
      continue;
    Usual = P.Syntax.Bounds;
    if (Usual == Directive::Lengths)
      break;
  }
  return Usual;
}

void checkForUnsupportedData(const ASTContext &Context,
                             const PragmaReader &Reader,
                             DirectiveIndex &Index) {
  for (const Pragma &P : Reader.displaced())
    if (!P.Syntax.is(part::Loop) || P.Syntax.is(part::Compute))
      holdNothing(Context, Index, "the '" + P.Syntax.Spec->Name + "'",
                  P.where(), "is ignored");
}

} // namespace acccc

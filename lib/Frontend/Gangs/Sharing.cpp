#include "Frontend/Gangs/Sharing.h"

#include "llvm/ADT/StringExtras.h"

namespace acccc::gangs {
namespace {

using llvm::dyn_cast;

/// Memory of which each gang has its own.
struct GangArray {
  ClauseItem Item;
  Usage Use;
  /// It holds nothing until a statement stores to it.
  bool StartsEmpty = false;
  /// Null for one from a clause.
  const clang::VarDecl *Local = nullptr;
};

std::vector<GangArray> gangArraysOf(const Construct &C) {
  std::vector<GangArray> Arrays;
  for (const ClauseItem &Item : C.Own.Own)
    if (const clang::VarDecl *V = syntax::variableOf(Item.Base); !V)
      Arrays.push_back({.Item = Item, .Use = {.Escapes = true}});
    else if (!Item.Dimensions.empty() || !Item.Base->getType()->isScalarType())
      Arrays.push_back(
          {.Item = Item,
           .Use = C.usageOf(V, Item.Base->getType()->isPointerType()),
           .StartsEmpty = Item.action() == ClauseKind::Private});
  for (const auto &[V, Names] : C.Variables)
    if (C.Declared.contains(V) && V->hasLocalStorage() &&
        (V->getType()->isArrayType() || V->getType()->isRecordType()))
      Arrays.push_back(
          {.Item = {.Name = V->getNameAsString(), .Base = Names.front()},
           .Use = C.usageOf(V),
           .StartsEmpty = !V->hasInit(),
           .Local = V});
  return Arrays;
}

void leaveToAnalysis(const Construct &C, const clang::Stmt *Marker,
                     const std::string &Name, Remarks &Out) {
  C.dropAssertion(Marker);
  Out.push_back(
      {.Kind = RemarkKind::LeftToInference,
       .Where = spanOf(C.Facts.Context, C.directiveAt(Marker)->Where),
       .Arguments = {"Independence",
                     "it rests on each gang's having its own '" + Name + "'"}});
}

/// Whether the loop may find in the array what an earlier run of it left.
bool isRepeated(const Construct &C, const clang::Stmt *Marker,
                const GangArray &Array) {
  for (const clang::Stmt *S = Marker; S != C.Site.Root;
       S = C.tree().parentOf(S))
    if (syntax::isLoop(S) &&
        (!Array.Local || C.tree().isInScope(Array.Local, S)))
      return true;
  return false;
}

/// Whether the loop hands a value that V got before it from one iteration to
/// the next. A temporary that is only set under a condition has no such value.
bool carries(const Construct &C, const clang::Stmt *Marker,
             const clang::VarDecl *V) {
  const AttachedDirective &Loop = *C.directiveAt(Marker);
  const auto *For =
      dyn_cast<clang::ForStmt>(syntax::unmarked(Marker, C.Facts.Directives));
  if (!For || !V->getType()->isScalarType() || !C.tree().owns(V) ||
      names(Loop.Private, V))
    return false;
  const auto IsReduced = [&](const clang::Stmt *Other) {
    return C.isInside(Other, Marker) &&
           names(C.directiveAt(Other)->Reductions, V);
  };
  const auto IsInBody = [&](const clang::Stmt *S) {
    return C.isInside(S, For->getBody());
  };
  const auto IsInLoop = [&](const clang::Stmt *S) {
    return C.isInside(S, For);
  };
  const Usage Use = C.usageOf(V);
  return llvm::any_of(Use.Writes, IsInBody) &&
         llvm::none_of(C.Markers, IsReduced) &&
         (V->hasInit() || llvm::isa<clang::ParmVarDecl>(V) ||
          names(C.Own.Own, V) || !llvm::all_of(Use.Writes, IsInLoop)) &&
         C.Facts.livenessOf(C.Site.Function).isLiveBefore(V, For->getBody());
}

void settle(const Construct &C, const GangArray &Array,
            const clang::Stmt *Marker, Remarks &Out) {
  AttachedDirective &Loop = *C.directiveAt(Marker);
  const auto IsInLoop = [&](const clang::Stmt *S) {
    return C.isInside(S, Marker);
  };
  const clang::VarDecl *V = syntax::variableOf(Array.Item.Base);
  if ((!Array.Use.Escapes && llvm::none_of(Array.Use.Writes, IsInLoop)) ||
      (Array.Local && !C.tree().isInScope(Array.Local, Marker)) ||
      (V && (names(Loop.Private, V) || names(Loop.Reductions, V))))
    return;
  if (Array.StartsEmpty && !isRepeated(C, Marker, Array) &&
      Loop.Schedule.Collapse <= 1 && Loop.Schedule.Tile == 0 &&
      llvm::all_of(Array.Use.Names, IsInLoop)) {
    Loop.Private.push_back(Array.Item);
    // One thread may work in the original, which a later reader would notice.
    if (V && V->getType()->isArrayType() &&
        !C.Facts.livenessOf(C.Site.Function).isLiveAfter(V, C.Site.Root))
      std::erase_if(C.Own.Own, [&](const ClauseItem &Item) {
        return Item.Base == Array.Item.Base;
      });
    return;
  }
  leaveToAnalysis(C, Marker, Array.Item.Name, Out);
}

/// What the code outside the gangs' loops does.
struct RedundantCode {
  /// Something that happens once for each gang, and shows it.
  bool Counts = false;
  /// A call that may hold a loop for the gangs to share.
  bool MayShare = false;
};

void examine(const Construct &C, const clang::Stmt *S, RedundantCode &Out) {
  const AttachedDirective *A = C.directiveAt(S);
  if (A && C.isSharedByGangs(S))
    return;
  const clang::VarDecl *Target = syntax::variableOf(syntax::targetOf(S));
  Out.Counts |= (A && A->Source->Syntax.is(part::Atomic)) ||
                (Target && names(C.Own.Reductions, Target));
  if (const auto *Call = dyn_cast<clang::CallExpr>(S)) {
    const clang::FunctionDecl *Callee = Call->getDirectCallee();
    const llvm::StringRef Builtin = Callee ? syntax::builtinName(Callee) : "";
    Out.Counts |= Builtin == "printf";
    Out.MayShare |= Builtin.empty() && !(Callee && C.Facts.isPure(Callee));
  }
  syntax::forEachChild(S, C.Facts.Directives, [&](const clang::Stmt *Child) {
    examine(C, Child, Out);
  });
}

} // namespace

void settleGangState(const Construct &C,
                     llvm::ArrayRef<const clang::VarDecl *> Implicit,
                     Remarks &Out) {
  for (const clang::Stmt *Marker : C.Markers) {
    const auto IsAsserted = [&] {
      return C.directiveAt(Marker)->Schedule.Assertion != LoopSchedule::None;
    };
    if (!IsAsserted() || !C.isSharedByGangs(Marker))
      continue;
    for (const GangArray &Array : gangArraysOf(C))
      if (IsAsserted())
        settle(C, Array, Marker, Out);
    for (const clang::VarDecl *V : C.Variables.keys()) {
      const bool IsOwn = llvm::is_contained(Implicit, V) ||
                         names(C.Own.Own, V) ||
                         (C.Declared.contains(V) &&
                          C.tree().isInScope(V, Marker) && !C.isAtomic(V));
      if (IsOwn && IsAsserted() && carries(C, Marker, V))
        leaveToAnalysis(C, Marker, V->getNameAsString(), Out);
    }
  }
}

std::string repeatForGangs(const Construct &C, bool HasDevice) {
  const Directive &D = C.syntax();
  const Clause *Sizes = nullptr;
  for (const Clause &Each : D.Clauses)
    if (Each.Spec->Kind == ClauseKind::NumGangs &&
        (HasDevice ? D.appliesToDevice(Each)
                   : D.appliesTo(Each, {"multicore", "host"})))
      Sizes = &Each;
  if (!Sizes || D.is(part::Loop) || D.find(ClauseKind::If) ||
      D.find(ClauseKind::Self))
    return "";
  RedundantCode Code;
  examine(C, C.Own.Body, Code);
  if (!Code.Counts || Code.MayShare)
    return "";
  C.Own.RunsPerGang = true;
  for (const clang::Stmt *Marker : C.Markers)
    C.directiveAt(Marker)->IsForFirstGang = C.isSharedByGangs(Marker);
  llvm::SmallVector<std::string> Factors;
  for (const Clause::Value &V : Sizes->Values)
    Factors.push_back("(long)" + D.codeOfOperand(V.Id.value_or(0)));
  return llvm::join(Factors, " * ");
}

} // namespace acccc::gangs

#include "Frontend/Tuning/Loops.h"

#include "Frontend/Pragma/Bodies.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;

namespace acccc {
namespace {

using Node = const clang::Stmt *;

/// Lambdas are bodies of their own.
void forEachNodeIn(Node S, llvm::function_ref<void(Node)> Visit) {
  if (!S)
    return;
  Visit(S);
  if (const auto *Captured = dyn_cast<CapturedStmt>(S))
    forEachNodeIn(Captured->getCapturedStmt(), Visit);
  else if (!isa<LambdaExpr>(S))
    for (const Node Child : S->children())
      forEachNodeIn(Child, Visit);
}

/// The token before the loop's body.
SourceLocation endOfHead(Node Loop) {
  if (const auto *For = dyn_cast<ForStmt>(Loop))
    return For->getRParenLoc();
  if (const auto *While = dyn_cast<WhileStmt>(Loop))
    return While->getRParenLoc();
  if (const auto *Range = dyn_cast<CXXForRangeStmt>(Loop))
    return Range->getRParenLoc();
  return Loop->getBeginLoc();
}

/// A variable, or a path of members from one, as the user wrote it.
struct Path {
  std::string Text;
  /// Null for `this`.
  const ValueDecl *Root = nullptr;
};

std::optional<Path> pathOf(const clang::Expr *E) {
  E = E->IgnoreParenImpCasts();
  if (const auto *Name = dyn_cast<DeclRefExpr>(E)) {
    std::string Text;
    llvm::raw_string_ostream OS(Text);
    Name->getQualifier().print(
        OS, Name->getDecl()->getASTContext().getPrintingPolicy());
    return Path{Text + Name->getDecl()->getNameAsString(), Name->getDecl()};
  }
  const auto *Member = dyn_cast<MemberExpr>(E);
  if (!Member)
    return std::nullopt;
  const std::string Own = Member->getMemberDecl()->getNameAsString();
  if (isa<CXXThisExpr>(Member->getBase()->IgnoreParenImpCasts()))
    return Path{Own};
  std::optional<Path> Whole = pathOf(Member->getBase());
  if (Whole)
    Whole->Text += (Member->isArrow() ? "->" : ".") + Own;
  return Whole;
}

/// The loop's first use of Name, if it is declared outside the body.
const clang::Expr *findUse(Node Loop, StringRef Name, const SourceManager &SM) {
  const clang::Expr *Found = nullptr;
  forEachNodeIn(Loop, [&](Node S) {
    if (Found || !isa<DeclRefExpr, MemberExpr>(S))
      return;
    const std::optional<Path> P = pathOf(cast<clang::Expr>(S));
    if (P && P->Text == Name &&
        (!P->Root || (P->Root->getLocation().isValid() &&
                      !SM.isPointWithin(P->Root->getLocation(), endOfHead(Loop),
                                        Loop->getEndLoc()))))
      Found = cast<clang::Expr>(S);
  });
  return Found;
}

bool isDeclared(StringRef Name, ASTContext &Context) {
  struct Finder : DynamicRecursiveASTVisitor {
    StringRef Name;
    bool VisitValueDecl(ValueDecl *D) override {
      return !D->getIdentifier() || D->getName() != Name;
    }
  } Search;
  Search.Name = Name.substr(Name.find_last_of(".>:") + 1);
  return !Search.TraverseAST(Context);
}

/// The request of one of Clang's own hints, if a plan has a use for it.
std::optional<LoopControl> controlOf(const LoopHintAttr &Hint,
                                     const ASTContext &Context) {
  using enum LoopControl::Request;
  const bool IsOff = Hint.getState() == LoopHintAttr::Disable;
  const clang::Expr *Value = Hint.getValue();
  const std::int64_t Count =
      Value && !Value->isValueDependent()
          ? Value->EvaluateKnownConstInt(Context).getExtValue()
          : 0;
  switch (Hint.getOption()) {
  case LoopHintAttr::Unroll:
  case LoopHintAttr::UnrollCount:
    return LoopControl{.Kind = IsOff || Count == 1 ? NoUnroll : Unroll,
                       .Count = Count};
  case LoopHintAttr::UnrollAndJam:
  case LoopHintAttr::UnrollAndJamCount:
    return LoopControl{.Kind = IsOff || Count == 1 ? NoUnroll : Jam,
                       .Count = Count};
  case LoopHintAttr::Vectorize:
    return IsOff ? std::optional(LoopControl{.Kind = NoVector}) : std::nullopt;
  default:
    return std::nullopt;
  }
}

class Attacher {
public:
  Attacher(TuningUnit &U, std::vector<SurveyedFunction> &Functions)
      : U(U), Functions(Functions), SM(U.Context.getSourceManager()) {
    for (const PlacedTuning &P : U.Pragmas.pragmas())
      ByStatement[P.Before].push_back(&P);
  }

  void run() {
    for (const Decl *Owner : contentsOf(U.Context, U.Directives).Bodies) {
      const SourceLocation Start = Owner->getBody()->getBeginLoc();
      if (Start.isValid() && !SM.isInSystemHeader(Start))
        forEachNodeIn(Owner->getBody(), [&](Node S) { visit(S, *Owner); });
    }
    for (const PlacedTuning &P : U.Pragmas.pragmas()) {
      if (P.IsDependent)
        ignore(P, 0, "it names a constant whose value is not known there");
      else if (!Followed.contains(P.Before))
        ignore(P, 0, "it is not followed by a loop");
      for (const unsigned Token : P.Syntax.Unused)
        ignore(P, Token, "acccc does not support this clause");
    }
  }

private:
  void ignore(const PlacedTuning &P, unsigned Token, const Twine &Why) {
    U.Diags.warnIgnored(P.Tokens[Token].getLocation(),
                        P.Tokens[Token].getIdentifierInfo()->getName(), Why);
  }

  void visit(Node S, const Decl &Owner) {
    const bool IsPattern = cast<DeclContext>(Owner).isDependentContext();
    if (const auto *Hinted = dyn_cast<AttributedStmt>(S); Hinted && !IsPattern)
      for (const Attr *Each : Hinted->getAttrs())
        if (const auto *Hint = dyn_cast<LoopHintAttr>(Each))
          addHint(*Hint, withoutAttributes(S), Owner);
    const auto Found =
        isLoop(S) ? ByStatement.find(S->getBeginLoc()) : ByStatement.end();
    if (Found == ByStatement.end() || runsOnce(S, U.Context))
      return;
    Followed.insert(Found->first);
    for (const PlacedTuning *P : Found->second)
      if (Owner.hasAttr<CUDADeviceAttr>() || Owner.hasAttr<CUDAGlobalAttr>())
        ignore(*P, 0, "it stands in CUDA code");
      else if (!IsPattern && !P->IsDependent)
        addPragma(*P, S, Owner);
  }

  /// Gives Control its site, which the instantiations of a template share.
  void add(LoopControl &Control, ControlReport::Site Site, Node Loop,
           const Decl &Owner) {
    const auto [Known, IsNew] =
        Numbers.try_emplace({Site.Handle, Site.Text}, U.Report.Sites.size());
    if (IsNew)
      U.Report.Sites.push_back(std::move(Site));
    Control.Site = Known->second;
    std::vector<LoopControl> &Controls = U.Index.Controls[Loop];
    // OpenMP's statements hold their loops more than once.
    if (llvm::is_contained(
            llvm::map_range(Controls, std::mem_fn(&LoopControl::Site)),
            Control.Site))
      return;
    Controls.push_back(Control);
    const auto *Function = dyn_cast<FunctionDecl>(&Owner);
    auto Entry =
        std::ranges::find(Functions, Function, &SurveyedFunction::Declaration);
    if (Entry == Functions.end())
      Entry = Functions.insert(Entry, {.Declaration = Function});
    Entry->Feedback.push_back(
        U.Report.pending(Control, spanOf(U.Context, Loop->getBeginLoc())));
  }

  void mark(const LoopControl &Control, Node Loop, const std::string &Array) {
    U.Markers[endOfHead(Loop)][Control.Site] =
        llvm::formatv("acccc_control({0}, {1}, {2}, {3}, {4})", Control.Site,
                      int(Control.Kind), Control.Count, Control.Level, Array);
  }

  void addHint(const LoopHintAttr &Hint, Node Loop, const Decl &Owner) {
    std::optional<LoopControl> Control = controlOf(Hint, U.Context);
    if (!Control || !isLoop(Loop))
      return;
    const std::string Text =
        Hint.getSemanticSpelling() == LoopHintAttr::Pragma_clang_loop
            ? "clang loop " +
                  std::string(LoopHintAttr::getOptionName(Hint.getOption()))
            : Hint.getSpelling();
    add(*Control, {Control->Kind, Text, Hint.getLocation().getRawEncoding()},
        Loop, Owner);
    // The second compile would keep Clang from warning of a failure.
    if (Control->Kind == LoopControl::Jam)
      mark(*Control, Loop, "0");
  }

  const clang::Expr *resolve(const PlacedTuning &P, unsigned Token,
                             StringRef Name, Node Loop) {
    const clang::Expr *Use = findUse(Loop, Name, SM);
    if (!Use && !isDeclared(Name, U.Context))
      U.Diags.error(P.Tokens[Token].getLocation(),
                    "use of undeclared identifier '" + Name + "'");
    return Use;
  }

  /// Whether the iterations would share something that `simd` calls private.
  /// The optimiser gives each its own scalars, but no array.
  bool hasPrivateArray(const PlacedTuning &P, Node Loop) {
    bool Found = false;
    for (const TuningPragma::Variable &V : P.Syntax.Variables)
      if (const clang::Expr *Use = resolve(P, V.Token, V.Name, Loop))
        Found |= V.IsPrivate && !Use->getType()->isScalarType();
    return Found;
  }

  /// What shows the optimiser the array that R names; empty after a message.
  std::string arrayOf(const PlacedTuning &P, const TuningPragma::Request &R,
                      Node Loop) {
    const std::string &Name = R.Control.Name;
    const SourceLocation Where = P.Tokens[R.Token].getLocation();
    const clang::Expr *Use = resolve(P, R.Token, Name, Loop);
    if (!Use) {
      if (!U.Diags.sawError())
        U.Diags.warnIgnored(Where, R.Text,
                            "the loop does not use '" + Name + "'");
      return {};
    }
    const QualType Ty = Use->getType();
    if (!Ty->isObjectPointerType() && !Ty->isArrayType() &&
        !Ty->isRecordType()) {
      U.Diags.error(Where, "'" + Name + "' is not an array or a pointer");
      return {};
    }
    const auto *V = dyn_cast_or_null<VarDecl>(pathOf(Use)->Root);
    const bool HasAddress = !V || V->getStorageClass() != SC_Register;
    if (U.Context.getLangOpts().CPlusPlus)
      return "__builtin_addressof(" + Name + ")";
    return HasAddress ? "&" + Name : Name;
  }

  void addPragma(const PlacedTuning &P, Node Loop, const Decl &Owner) {
    const bool SharesArray = hasPrivateArray(P, Loop);
    for (TuningPragma::Request R : P.Syntax.Requests) {
      LoopControl &Control = R.Control;
      if (StringRef(Control.Name).starts_with("this->"))
        Control.Name.erase(0, StringRef("this->").size());
      const std::string Array =
          Control.Name.empty() ? "0" : arrayOf(P, R, Loop);
      if (Array.empty())
        continue;
      if (SharesArray)
        Control.Level &= ~LoopControl::MayAssume;
      add(Control,
          {Control.Kind, R.Text,
           P.Tokens[R.Token].getLocation().getRawEncoding(), R.Asserts},
          Loop, Owner);
      mark(Control, Loop, Array);
    }
  }

  TuningUnit &U;
  std::vector<SurveyedFunction> &Functions;
  const SourceManager &SM;
  std::map<SourceLocation, std::vector<const PlacedTuning *>> ByStatement;
  std::set<SourceLocation> Followed;
  std::map<std::pair<std::uint32_t, std::string>, unsigned> Numbers;
};

} // namespace

void attachControls(TuningUnit &U, std::vector<SurveyedFunction> &Functions) {
  Attacher(U, Functions).run();
}

void markControls(const TuningUnit &U) {
  const char *Guard = U.Context.getLangOpts().CPlusPlus
                          ? "!__builtin_is_constant_evaluated() && "
                          : "";
  // The `continue` puts the calls in this loop, even if its body always leaves.
  for (const auto &[Head, Calls] : U.Markers)
    U.Editor.insertAfter(
        Head, llvm::formatv("if ({0}({1})) continue; else", Guard,
                            llvm::join(llvm::make_second_range(Calls), " | ")));
}

} // namespace acccc

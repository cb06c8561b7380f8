// Divides a region into fragments and text that stays as it is.

#include "Frontend/Lower/Region.h"

#include "Frontend/Data/Mentions.h"
#include "Frontend/Lower/Builder.h"
#include "Frontend/Lower/InPlace.h"
#include "Frontend/Lower/Limits.h"
#include "Frontend/Routines/Levels.h"

#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SaveAndRestore.h"

namespace acccc {
namespace {

using namespace lowering;
using llvm::dyn_cast;
using llvm::isa;
using Statements = llvm::ArrayRef<const clang::Stmt *>;

/// For each declaration, the last of some statements that names it in any way.
class LastMentions : public clang::ConstDynamicRecursiveASTVisitor {
public:
  explicit LastMentions(Statements All) {
    for (; Position < All.size(); ++Position)
      TraverseStmt(All[Position]);
  }
  size_t of(const clang::Decl *D) const { return Positions.lookup(D); }

private:
  bool VisitDeclRefExpr(const clang::DeclRefExpr *Name) override {
    Positions[Name->getDecl()] = Position;
    return true;
  }

  size_t Position = 0;
  llvm::DenseMap<const clang::Decl *, size_t> Positions;
};

/// Standalone directives look like this too, and have no text to edit.
bool doesNothing(const clang::Stmt *S) {
  const auto *Declarations = dyn_cast<clang::DeclStmt>(S);
  return isa<clang::NullStmt>(S) ||
         (Declarations &&
          isa<clang::StaticAssertDecl>(*Declarations->decl_begin()));
}

class RegionWalk {
public:
  RegionWalk(SourceFacts &Facts, const Options &Opts, const RegionSite &Site,
             Remarks &Out)
      : Facts(Facts), Directives(Facts.Directives), Opts(Opts), Site(Site),
        Out(Out), Around(Site.Enclosing) {}

  LoweredRegion run() {
    const std::string Excess = excessOf(Site.Root, Directives);
    if (Excess.empty())
      walk(Site.Root);
    else
      leaveWhole("its region contains " + Excess);
    return std::move(Result);
  }

private:
  void leaveWhole(const std::string &Reason) {
    dismissLoops(Site.Root, Reason);
    dismissAssertions(Site.Root, Reason);
    reportHostNest(Site.Root, Reason);
  }

  /// Even a single assignment may have to reach the memory of a device.
  bool needsFragment(const clang::Stmt *S) const {
    return syntax::holdsLoop(S, Directives) || callsForThreads(S, Directives) ||
           (Opts.offloads() && !Site.IsAutomatic &&
            touchesMemory(S, Directives));
  }

  /// Makes one fragment of S if it can, and otherwise looks inside.
  void walk(const clang::Stmt *S) {
    if (needsFragment(S) && !addFragment(S))
      walkInside(S, nullptr);
  }

  bool addFragment(Statements Run) {
    std::vector<const AttachedDirective *> Covering = Around;
    for (const clang::Stmt *S = Run.front();
         Run.size() == 1 && Directives.find(S); S = Covering.back()->Body)
      Covering.push_back(Directives.find(S));
    // The text of a fragment is put in a block, and a label's place would move.
    const clang::Stmt *Head = syntax::unmarked(Run.front(), Directives);
    if (isa<clang::LabelStmt>(Head) ||
        (Run.size() == 1 && isa<clang::DeclStmt>(Head)))
      return false;
    std::optional<LoweredFragment> Lowered =
        Builder(Facts, Opts, Site, Run.front()).build(Run, Covering);
    if (Lowered && Lowered->Open)
      for (const clang::Stmt *S : Run)
        shareAsWritten(S, nullptr);
    if (Lowered)
      Result.Fragments.push_back(std::move(*Lowered));
    return Lowered.has_value();
  }

  /// Keeps asserted loops parallel should the link not inline their routines.
  void shareAsWritten(const clang::Stmt *S,
                      const AttachedDirective *Directive) {
    if (const AttachedDirective *Marker = Directives.find(S))
      return shareAsWritten(Marker->Body, Marker->IsLoop ? Marker : Directive);
    Remarks Unsaid;
    if (syntax::isLoop(S))
      if (std::optional<InPlaceLoop> Planned =
              planInPlace(S, Directive, Site.Function, Facts, Opts, Unsaid))
        return Result.InPlace.push_back(std::move(*Planned));
    if (!isa<clang::Expr, clang::DeclStmt>(S))
      syntax::forEachChild(S, Directives, [&](const clang::Stmt *Child) {
        shareAsWritten(Child,
                       isa<clang::AttributedStmt>(S) ? Directive : nullptr);
      });
  }

  void walkInside(const clang::Stmt *S, const AttachedDirective *Directive) {
    if (const AttachedDirective *Marker = Directives.find(S)) {
      // Its parts are not atomic without it.
      if (Marker->Atomic)
        return;
      Around.push_back(Marker);
      if (Marker->Holds)
        walk(Marker->Body);
      else
        walkInside(Marker->Body, Marker->IsLoop ? Marker : Directive);
      Around.pop_back();
    } else if (const auto *Hinted = dyn_cast<clang::AttributedStmt>(S)) {
      walkInside(Hinted->getSubStmt(), Directive);
    } else if (const auto *Compound = dyn_cast<clang::CompoundStmt>(S)) {
      walkSiblings({Compound->body_begin(), Compound->size()});
    } else if (isa<clang::Expr, clang::DeclStmt, clang::CapturedStmt>(S)) {
      const char *Reason = isa<clang::CapturedStmt>(S)
                               ? "an OpenMP directive has it"
                               : "it is in an expression that stays as written";
      dismissLoops(S, Reason);
      dismissAssertions(S, Reason);
      if (syntax::holdsLoop(S, Directives))
        reportHostNest(S, Reason);
      else if (callsForThreads(S, Directives))
        reportPlainCall(S);
    } else if (!syntax::isLoop(S)) {
      walkChildren(S);
    } else {
      walkLoop(S, Directive);
    }
  }

  void walkChildren(const clang::Stmt *S) {
    syntax::forEachChild(S, Directives, [&](const clang::Stmt *Child) {
      // The block of a try or of a handler cannot become another statement.
      if (isa<clang::Expr, clang::DeclStmt, clang::CapturedStmt,
              clang::CXXCatchStmt>(Child) ||
          isa<clang::CXXTryStmt, clang::CXXCatchStmt, clang::SwitchStmt>(S))
        walkInside(Child, nullptr);
      else
        walk(Child);
    });
  }

  void walkLoop(const clang::Stmt *Loop, const AttachedDirective *Directive) {
    const bool IsInPlace = addInPlace(Loop, Directive);
    if (IsInPlace && !Opts.offloads())
      return;
    const Remark Refusal = refusalOf(Loop);
    reportHostNest(Loop, reasonOf(Refusal));
    if (IsInPlace)
      return;
    Out.push_back(Refusal);
    const llvm::SaveAndRestore Inside(InHostNest, true);
    walkChildren(Loop);
  }

  static std::string reasonOf(const Remark &Refusal) {
    const auto Chain = llvm::map_to_vector(Refusal.Children, messageOf);
    return Chain.empty() ? Refusal.Arguments.front()
                         : llvm::join(Chain, ", then ");
  }

  /// S calls a routine whose loops were meant for threads, and stays as it is.
  void reportPlainCall(const clang::Stmt *S) {
    if (InHostNest || Site.IsAutomatic || !Opts.runsTasks())
      return;
    const std::string Why = Builder(Facts, Opts, Site, S).examine(S)
                                ? reasonOf(refusalOf(S))
                                : "its statement stays as written";
    Out.push_back({.Kind = RemarkKind::ClauseIgnored,
                   .Where = placeOf(S),
                   .Arguments = {"routine", "this call runs on one thread of "
                                            "the host: " +
                                                Why}});
  }

  void reportHostNest(const clang::Stmt *Nest, const std::string &Why) {
    if (Opts.offloads() && !InHostNest)
      Out.push_back({.Kind = Site.IsAutomatic ? RemarkKind::AutomaticOnHost
                                              : RemarkKind::RegionOnHost,
                     .Where = placeOf(Nest),
                     .Arguments = {Why}});
  }

  void walkSiblings(Statements All) {
    if (llvm::none_of(All,
                      [&](const clang::Stmt *S) { return needsFragment(S); }))
      return;
    const LastMentions Mentions(All);
    std::vector<bool> Joins(All.size());
    // Backwards, since whether a declaration can join depends on the run's end.
    size_t End = All.size();
    for (size_t At = All.size(); At-- > 0;) {
      Joins[At] = canEnclose(All[At], End, Mentions) &&
                  !Builder(Facts, Opts, Site, All[At]).examine(All[At]);
      if (!Joins[At])
        End = At;
    }
    for (size_t At = 0; At < All.size(); ++At) {
      const size_t Begin = At;
      while (At < All.size() && Joins[At])
        ++At;
      walkRun(All.slice(Begin, At - Begin));
      if (At < All.size())
        walkInside(All[At], nullptr);
    }
  }

  void walkRun(Statements Run) {
    Run = Run.drop_while(doesNothing);
    while (!Run.empty() && doesNothing(Run.back()))
      Run = Run.drop_back();
    if (llvm::any_of(Run,
                     [&](const clang::Stmt *S) { return needsFragment(S); }) &&
        !addFragment(Run))
      for (const clang::Stmt *S : Run)
        walk(S);
  }

  /// Whether S can be in a block that ends before the statement numbered End.
  bool canEnclose(const clang::Stmt *S, size_t End,
                  const LastMentions &Mentions) {
    const auto *Declarations = dyn_cast<clang::DeclStmt>(S);
    if (!Declarations || doesNothing(S))
      return true;
    // A template's text may name a variable that this instance does not.
    if (Site.Function->isTemplateInstantiation())
      return false;
    return llvm::all_of(Declarations->decls(), [&](const clang::Decl *D) {
      const auto *V = dyn_cast<clang::VarDecl>(D);
      if (!V || !V->hasLocalStorage() || isa<clang::DecompositionDecl>(V) ||
          V->getType()->isReferenceType() ||
          V->needsDestruction(Facts.Context) || Mentions.of(V) >= End)
        return false;
      const Reach &Address = Facts.reachOfAddress(Site.Function, V);
      return !Address.leavesFunction() && Address.Holders.empty();
    });
  }

  bool addInPlace(const clang::Stmt *Loop, const AttachedDirective *Directive) {
    std::optional<InPlaceLoop> Planned =
        planInPlace(Loop, Directive, Site.Function, Facts, Opts, Out);
    if (!Planned)
      return false;
    Result.InPlace.push_back(std::move(*Planned));
    Out.push_back({.Kind = RemarkKind::AsWritten, .Where = placeOf(Loop)});
    syntax::forEachChild(Loop, Directives, [&](const clang::Stmt *Child) {
      dismissLoops(Child, "the loop around it runs in parallel as written");
    });
    return true;
  }

  Remark refusalOf(const clang::Stmt *Loop) {
    const std::optional<Obstacle> Found =
        Builder(Facts, Opts, Site, Loop).examine(Loop);
    if (!Found)
      return {.Kind = RemarkKind::Unsupported,
              .Where = placeOf(Loop),
              .Arguments = {"a clause that cannot be analysed"}};
    Remark Refusal{.Kind = Found->Kind,
                   .Where = placeOf(Loop),
                   .Children = Found->Culprits};
    if (!Found->Subject.empty())
      Refusal.Arguments = {Found->Subject};
    return Refusal;
  }

  void dismissLoops(const clang::Stmt *Root, const std::string &Reason) {
    syntax::forEachDescendant(Root, Directives, [&](const clang::Stmt *S) {
      if (syntax::isLoop(S))
        Out.push_back({.Kind = RemarkKind::Sequential,
                       .Where = placeOf(S),
                       .Arguments = {Reason}});
    });
  }

  void dismissAssertions(const clang::Stmt *Root, const std::string &Reason) {
    syntax::forEachDescendant(Root, Directives, [&](const clang::Stmt *S) {
      const AttachedDirective *Marker = Directives.find(S);
      if (Marker && Marker->Schedule.Assertion != LoopSchedule::None)
        Out.push_back(assertionIgnored(Marker->Schedule,
                                       placeOf(syntax::unmarked(S, Directives)),
                                       Reason));
    });
  }

  SourceSpan placeOf(const clang::Stmt *S) const {
    return spanOf(Facts.Context, S->getBeginLoc());
  }

  SourceFacts &Facts;
  const DirectiveIndex &Directives;
  const Options &Opts;
  const RegionSite &Site;
  Remarks &Out;
  /// The directives around the statement being walked, outermost first.
  std::vector<const AttachedDirective *> Around;
  bool InHostNest = false;
  LoweredRegion Result;
};

} // namespace

class RegionLowering::State {
public:
  lowering::SourceFacts Facts;
  const Options &Opts;
};

RegionLowering::RegionLowering(clang::ASTContext &Context,
                               const DirectiveIndex &Directives,
                               const Options &Opts)
    : Self(std::make_unique<State>(State{{Context, Directives}, Opts})) {}

RegionLowering::~RegionLowering() = default;

LoweredRegion RegionLowering::lower(const RegionSite &Site, Remarks &Out) {
  return RegionWalk(Self->Facts, Self->Opts, Site, Out).run();
}

LoweredFragment
RegionLowering::lowerRoutine(const clang::FunctionDecl &Definition) {
  const RegionSite Site{.Function = &Definition,
                        .Root = Definition.getBody(),
                        .Spelling = Dialect::OpenACC};
  return Builder(Self->Facts, Self->Opts, Site, Site.Root).buildRoutine();
}

std::string callOf(const Plan &P, const LoweredFragment &F) {
  std::vector<std::string> Arguments;
  // A register variable has no address, so a copy goes in its stead.
  std::string CopyIn;
  std::string CopyOut;
  for (const Parameter &Formal : P.entry().Parameters) {
    const Binding &Actual = F.Bindings.at(Formal.Name);
    std::string Text = Formal.IsShared ? Actual.Address : Actual.Text;
    if (Text.empty()) {
      const std::string Copy = "__acccc_" + Actual.Text;
      CopyIn += llvm::formatv("__typeof__({0}) {1} = {0}; ", Actual.Text, Copy);
      CopyOut += llvm::formatv("{0} = {1}; ", Actual.Text, Copy);
      Text = "&" + Copy;
    }
    Arguments.push_back(Formal.IsShared || Formal.Name->Ty.isAddress()
                            ? "(void *)" + Text
                            : Text);
  }
  std::string Call = P.entry().Name + "(" + llvm::join(Arguments, ", ") + ")";
  if (CopyIn.empty())
    return Call;
  return "__extension__({ " + CopyIn + "int __acccc_done = " + Call + "; " +
         CopyOut + "__acccc_done; })";
}

Remark assertionIgnored(const LoopSchedule &Schedule, SourceSpan Where,
                        std::string Why) {
  if (Schedule.IsImplied)
    return {.Kind = RemarkKind::ImpliedIgnored,
            .Where = std::move(Where),
            .Arguments = {std::move(Why)}};
  return {.Kind = RemarkKind::ClauseIgnored,
          .Where = std::move(Where),
          .Arguments = {Schedule.Assertion == LoopSchedule::Independent
                            ? "independent"
                            : "parallel",
                        std::move(Why)}};
}

SourceSpan spanOf(const clang::ASTContext &Context,
                  clang::SourceLocation Where) {
  const clang::SourceManager &Sources = Context.getSourceManager();
  const clang::SourceLocation Used = Sources.getExpansionLoc(Where);
  const clang::PresumedLoc Presumed = Sources.getPresumedLoc(Used);
  if (Presumed.isInvalid())
    return {};
  // The name reaches the program, so -ffile-prefix-map applies as to __FILE__.
  llvm::SmallString<128> File(Presumed.getFilename());
  Context.getLangOpts().remapPathPrefix(File);
  return {.File = File.str().str(),
          .Line = Presumed.getLine(),
          .Column = Presumed.getColumn(),
          .Handle = Used.getRawEncoding()};
}

} // namespace acccc

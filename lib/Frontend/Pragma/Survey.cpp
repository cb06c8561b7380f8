#include "Frontend/Pragma/Survey.h"

#include "Frontend/Data/Restrictions.h"
#include "Frontend/Data/Scalars.h"
#include "Frontend/Pragma/AtomicStatement.h"
#include "Frontend/Pragma/Bodies.h"
#include "Frontend/Pragma/Clauses.h"
#include "Frontend/Pragma/DataScopes.h"
#include "Frontend/Pragma/LoopDirectives.h"
#include "Frontend/Routines/Levels.h"
#include "Frontend/Tasks/Devices/Kinds.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "clang/AST/StmtOpenMP.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace acccc {
namespace {

using Node = const clang::Stmt *;

void noteData(SurveyUnit &U, const AttachedDirective &A,
              const FunctionDecl *In) {
  checkDataClauses(A, In, U.Opts, U.Diags);
  if (U.Opts.offloads())
    noteHeldScalars(A, U.Index);
}

bool holdsCompute(const SurveyUnit &U, Node S) {
  if (!S || isa<LambdaExpr>(S))
    return false;
  if (const std::optional<Marker> Task = U.Reader.taskMarkerOf(S);
      Task && namesDevice(Task->syntax(), "cuda"))
    return true;
  const std::optional<Marker> M = U.Reader.markerOf(S);
  const Parts Moving =
      part::Data | part::HostData | part::Declare | part::Executable;
  return (M && M->syntax().is(part::Compute | part::Setting |
                              (U.Opts.offloads() ? Moving : 0))) ||
         llvm::any_of(S->children(),
                      [&](Node Child) { return holdsCompute(U, Child); });
}

/// Surveys one body.
class Walker {
public:
  Walker(SurveyUnit &U, const Decl &Owner, bool AutoRegions)
      : U(U), Function(dyn_cast<FunctionDecl>(&Owner)),
        AutoRegions(AutoRegions && Function && !Function->isConsteval()) {
    if (Function && becomesRegion(*Function, U.Reader))
      walkTaskRegion(Owner.getBody(), {});
    else
      walk(Owner.getBody(), {});
  }

  /// Call once the index is complete, since regions point into it.
  SurveyedFunction finish() {
    for (const auto &[Label, From] : Jumps)
      if (const auto To = Labels.find(Label);
          To != Labels.end() && To->second != From)
        Found[To->second].JumpTarget = Label->getLocation();
    SurveyedFunction Result{.Declaration = Function};
    for (Candidate &C : Found) {
      for (const AttachedDirective &Global : U.Index.FileScope)
        C.Region.Site.Enclosing.push_back(&Global);
      for (const Node Outer : C.Enclosing)
        C.Region.Site.Enclosing.push_back(U.Index.findAny(Outer));
      if (C.JumpTarget.isValid())
        refuse(C);
      else
        Result.Regions.push_back(std::move(C.Region));
    }
    Result.Feedback = std::move(Feedback);
    if (U.Opts.offloads())
      Data.finish(U.Context, U.Reader, U.Index, Result);
    return Result;
  }

private:
  static constexpr size_t NoRegion = -1;

  /// What stands around a statement.
  struct Scope {
    /// An index into Found.
    size_t Region = NoRegion;
    /// The region that holds the innermost switch.
    size_t SwitchRegion = NoRegion;
    Node Loop = nullptr;
    bool InCompute = false;
    /// The region is the whole body of a task for a device.
    bool InTaskRegion = false;
    /// The directive of the compute construct.
    const Directive *Construct = nullptr;
    bool InOpenMP = false;
    /// The statement is not the only one that its parent has room for.
    bool InBlock = false;
  };

  struct Candidate {
    SurveyedRegion Region;
    std::vector<Node> Enclosing;
    /// A label in it that is reached from outside.
    SourceLocation JumpTarget;
  };

  SurveyUnit &U;
  const FunctionDecl *Function;
  bool AutoRegions;
  DataScopes Data;
  std::vector<Candidate> Found;
  Remarks Feedback;
  llvm::DenseMap<const LabelDecl *, size_t> Labels;
  std::vector<std::pair<const LabelDecl *, size_t>> Jumps;

  void refuse(const Candidate &C) {
    const Node Root = C.Region.Site.Root;
    const std::optional<Marker> M = U.Reader.markerOf(Root);
    if (M && M->syntax().is(part::Compute))
      Data.addHostConstruct(Root);
    if (M && M->syntax().is(part::Parallel))
      U.Diags.error(C.JumpTarget, "a program may not branch into a " +
                                      quotedName(*M) + " construct");
    else if (M)
      U.Diags.warnIgnored(C.JumpTarget, M->syntax().Spec->Name,
                          "this label is reached from outside it");
    Feedback.push_back({.Kind = RemarkKind::Unsupported,
                        .Where = spanOf(U.Context, Root->getBeginLoc()),
                        .Arguments = {"a label that is reached from outside"}});
  }

  void open(Node Root, Dialect Spelling, std::string Condition, Scope &Here) {
    Here.Region = Found.size();
    Found.push_back({.Region = {{Function, Root, Spelling, {}, !Here.InCompute},
                                std::move(Condition)},
                     .Enclosing = Data.open()});
  }

  void walkTaskRegion(Node Body, Scope Here) {
    Here.InCompute = Here.InTaskRegion = true;
    open(Body, Dialect::OpenACC, {}, Here);
    walk(Body, Here);
  }

  bool opensAutoRegion(Node Loop, const Scope &Here) const {
    return AutoRegions && Here.Region == NoRegion && !Here.InOpenMP &&
           !runsOnce(Loop, U.Context) && !holdsCompute(U, Loop);
  }

  void noteJumps(Node S, Scope &Here) {
    if (const auto *Goto = dyn_cast<GotoStmt>(S))
      Jumps.emplace_back(Goto->getLabel(), Here.Region);
    else if (const auto *Address = dyn_cast<AddrLabelExpr>(S))
      Jumps.emplace_back(Address->getLabel(), NoRegion);
    else if (isa<SwitchStmt>(S))
      Here.SwitchRegion = Here.Region;
    else if (Here.Region == NoRegion)
      return;
    else if (const auto *Label = dyn_cast<LabelStmt>(S))
      Labels[Label->getDecl()] = Here.Region;
    else if (isa<SwitchCase>(S) && Here.SwitchRegion != Here.Region)
      Found[Here.Region].JumpTarget = S->getBeginLoc();
  }

  void walk(Node S, Scope Here) {
    if (!S || isa<LambdaExpr>(S))
      return;
    if (const std::optional<Marker> M = U.Reader.markerOf(S)) {
      walkDirective(S, *M, Here);
      return;
    }
    if (const std::optional<Marker> Task = U.Reader.taskMarkerOf(S);
        Task && Function && Here.Region == NoRegion &&
        becomesRegion(*Task, U.Reader)) {
      Here.InBlock = false;
      return walkTaskRegion(Task->Body, Here);
    }
    if (isLoop(S) && opensAutoRegion(S, Here))
      open(S, Dialect::Legacy, {}, Here);
    if (isLoop(S) && !runsOnce(S, U.Context))
      Here.Loop = S;
    noteJumps(S, Here);
    Data.noteJumps(S, Here.InCompute);
    Here.InOpenMP |= isa<OMPExecutableDirective>(S);
    if (!isa<LabelStmt, SwitchCase>(S))
      Here.InBlock = isa<CompoundStmt>(S);
    if (const auto *Captured = dyn_cast<CapturedStmt>(S))
      walk(Captured->getCapturedStmt(), Here);
    const size_t Depth = Data.open().size();
    for (const Node Child : S->children())
      walk(Child, Here);
    if (isa<CompoundStmt>(S))
      Data.closeFrom(Depth);
  }

  bool checkPlace(const Marker &M, const Scope &Here) {
    const Directive &D = M.syntax();
    const auto Fail = [&](const Twine &Problem) {
      U.Diags.error(M.Source->where(), "directive " + quotedName(M) + Problem);
      return false;
    };
    if (D.is(part::Setting) && Here.InCompute)
      return Fail(" is not allowed inside a compute region");
    if (!M.Body)
      return Here.InBlock || Fail(" is not allowed here");
    if (D.is(part::Loop) && !isa<OMPLoopBasedDirective>(M.Body) &&
        !isLoop(withoutAttributes(M.Body)))
      return Fail(" must be followed by a loop");
    if (isa<DeclStmt>(M.Body) || isMissing(M.Body, U.Context))
      return Fail(" must be followed by a statement");
    return !D.is(part::Compute) || !Here.InCompute || Here.InTaskRegion ||
           Fail(" is not allowed inside another compute region");
  }

  /// Opens the region that M starts. False if M is to have no effect.
  bool enter(Node S, const Marker &M, const ClauseMeaning &Meaning,
             Scope &Here) {
    const Directive &D = M.syntax();
    Here.InCompute |= D.is(part::Compute);
    if (D.is(part::Compute))
      Here.Construct = &D;
    if (D.is(part::Compare))
      return false;
    const auto Ignore = [&](StringRef Why) {
      U.Diags.warnIgnored(M.Source->where(), D.Spec->Name, Why);
      return false;
    };
    if (!Function)
      return Ignore("it stands in a block literal");
    if (D.is(part::Compute | part::Loop) && isa<OMPExecutableDirective>(M.Body))
      return Ignore("an OpenMP directive applies to the same statement");
    if ((D.is(part::Compute) && !Here.InTaskRegion) ||
        (D.is(part::Loop) && opensAutoRegion(withoutAttributes(M.Body), Here)))
      open(S, D.Spec->Spelling, Meaning.Condition, Here);
    return true;
  }

  void addCached(const Marker &M, const ClauseMeaning &Meaning,
                 const Scope &Here) {
    const Node Loop = M.Body ? withoutAttributes(M.Body) : Here.Loop;
    if (!Loop && !Meaning.Cached.empty())
      U.Diags.warnIgnored(M.Source->where(), "cache", "it stands in no loop");
    else
      for (const ClauseItem &Item : Meaning.Cached)
        U.Index.Cached[Loop].push_back(Item.Base);
  }

  /// Leaves to a region in a task's region only what it says of its loops.
  void dissolve(const Marker &M, ClauseMeaning &Meaning) const {
    using enum ClauseKind;
    AttachedDirective &A = Meaning.Attached;
    A.IsRegion = A.Moves = false;
    A.Data.clear();
    for (const Clause &C : M.syntax().Clauses)
      if (namesData(C.Spec->Kind) ||
          llvm::is_contained({If, Async, Wait, Default, NumGangs, VectorLength},
                             C.Spec->Kind))
        Meaning.Notes.push_back(
            {.Kind = RemarkKind::LeftToInference,
             .Where = spanOf(U.Context, A.Where),
             .Arguments = {M.syntax().textOf(C.Tokens),
                           "the task's whole body is one region"}});
  }

  void walkDirective(Node S, const Marker &M, Scope Here) {
    ClauseMeaning Meaning = interpretClauses(M, Data.readingOr(U.UsualBounds),
                                             U.Context, U.Opts, U.Diags);
    if (Here.InTaskRegion && Meaning.Attached.IsRegion)
      dissolve(M, Meaning);

    const bool HasEffect = checkPlace(M, Here) && enter(S, M, Meaning, Here);
    if (HasEffect)
      llvm::append_range(Feedback, Meaning.Notes);
    if (HasEffect && U.Opts.offloads())
      addCached(M, Meaning, Here);
    if (!HasEffect && !Here.InTaskRegion && M.syntax().is(part::Compute))
      Data.addHostConstruct(S);
    const size_t Depth = Data.open().size();
    const AttachedDirective &A = Meaning.Attached;
    if (HasEffect)
      noteData(U, A, Function);
    if (HasEffect && (A.Holds || M.syntax().is(part::Data | part::Declare) ||
                      (A.Moves && !A.IsRegion))) {
      Data.add(S, M.syntax());
      if (!M.Body)
        U.Index.Standalone[S] = A;
    }
    // So that its function is not inlined without it.
    if (HasEffect && M.syntax().is(part::Setting))
      (U.Index.Standalone[S] = A).Moves = true;
    if (!M.Body)
      return;
    if (HasEffect && M.syntax().is(part::Loop) && Here.Region == NoRegion)
      adoptOrphan(Meaning.Attached, *Function, U.Index, U.Opts);
    if (HasEffect && M.syntax().is(part::Loop))
      finishLoop(U, M, Meaning, Here.Construct, Feedback);
    if (HasEffect && M.syntax().is(part::Atomic))
      Meaning.Attached.Atomic = readAtomic(M, Function, U.Context, U.Diags);
    U.Index.ByMarker[S] =
        HasEffect
            ? std::move(Meaning.Attached)
            : AttachedDirective{.Where = M.Source->where(), .Body = M.Body};
    Here.InBlock = false;
    walk(M.Body, Here);
    Data.closeFrom(Depth);
  }
};

void warnOfUnsupported(const PragmaReader &Reader, Diagnoser &Diags) {
  for (const Pragma &P : Reader.pragmas())
    if (P.Syntax.is(part::Compare))
      Diags.warnIgnored(P.where(), P.Syntax.Spec->Name,
                        "acccc does not support this directive");
}

SurveyedFunction surveyOutside(SurveyUnit &U, const UnitContents &All) {
  SurveyedFunction Result;
  for (const Marker &M : All.Outside) {
    const ClauseMeaning Meaning =
        interpretClauses(M, U.UsualBounds, U.Context, U.Opts, U.Diags);
    llvm::append_range(Result.Feedback, Meaning.Notes);
    noteData(U, Meaning.Attached, nullptr);
    U.Index.FileScope.push_back(Meaning.Attached);
    if (!M.syntax().is(part::Declare))
      U.Diags.error(M.Source->where(),
                    "directive " + quotedName(M) + " is not allowed here");
  }
  if (U.Opts.offloads())
    for (const AttachedDirective &Global : U.Index.FileScope)
      Result.DataDirectives.push_back(&Global);
  return Result;
}

} // namespace

std::vector<SurveyedFunction> survey(ASTContext &Context,
                                     const PragmaReader &Reader,
                                     const Options &Opts, DirectiveIndex &Index,
                                     Diagnoser &Diags) {
  warnOfUnsupported(Reader, Diags);
  const UnitContents All = contentsOf(Context, Reader);
  attachRoutines(Context, Reader, Opts, Index, Diags);

  const SourceManager &SM = Context.getSourceManager();
  const bool SystemHasDirectives =
      llvm::any_of(Reader.pragmas(), [&](const Pragma &P) {
        return SM.isInSystemHeader(P.where());
      });
  SurveyUnit U{Context, Reader, Opts, Index, Diags, usualReading(Reader)};
  std::vector<std::pair<SourceLocation, Walker>> Walked;
  llvm::DenseSet<SourceLocation> Templates;
  for (const Decl *Owner : All.Bodies) {
    const SourceLocation Start = Owner->getBody()->getBeginLoc();
    const bool IsSystem = SM.isInSystemHeader(Start);
    if (Start.isInvalid() || (IsSystem && !SystemHasDirectives))
      continue;
    Walker Body(U, *Owner, Opts.AutoRegions && !IsSystem);
    if (cast<DeclContext>(Owner)->isDependentContext())
      Templates.insert(Start);
    else
      Walked.emplace_back(Start, std::move(Body));
  }

  checkLevels(All.Bodies.getArrayRef(), Opts, Index, Diags);
  std::vector<SurveyedFunction> Functions = {surveyOutside(U, All)};
  if (Opts.offloads())
    checkForUnsupportedData(Context, Reader, Index);
  for (auto &[Start, Body] : Walked) {
    Functions.push_back(Body.finish());
    Functions.back().IsTemplated = Templates.contains(Start);
  }
  llvm::erase_if(Functions, [](const SurveyedFunction &F) {
    return F.Regions.empty() && F.Feedback.empty() &&
           F.DataDirectives.empty() && F.HostConstructs.empty();
  });
  return Functions;
}

} // namespace acccc

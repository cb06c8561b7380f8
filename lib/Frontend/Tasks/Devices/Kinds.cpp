#include "Frontend/Tasks/Devices/Kinds.h"

#include "Frontend/Data/Mentions.h"
#include "Frontend/Pragma/Bodies.h"
#include "Frontend/Tasks/Kernels/Keywords.h"
#include "Frontend/Tasks/Uses.h"

#include "clang/AST/Attr.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/SetVector.h"

using namespace clang;

namespace acccc {
namespace {

using Node = const clang::Stmt *;

bool isLibrary(const FunctionDecl &F) {
  return F.getBuiltinID() != 0 || F.isImplicit() ||
         F.getASTContext().getSourceManager().isInSystemHeader(F.getLocation());
}

/// The body that S calls, if it is the user's and in this file.
Node visibleCallee(Node S) {
  const auto *Call = dyn_cast<CallExpr>(S);
  const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
  return Callee && !isLibrary(*Callee) ? Callee->getBody() : nullptr;
}

/// Whether Holds is true of anything in Body, or in what it visibly calls.
bool reaches(Node Body, llvm::function_ref<bool(Node)> Holds) {
  llvm::SmallSetVector<Node, 8> Bodies;
  Bodies.insert(Body);
  const auto Visit = [&](Node S) {
    if (const Node Callee = visibleCallee(S))
      Bodies.insert(Callee);
    return Holds(S);
  };
  for (size_t Done = 0; Done < Bodies.size();)
    if (anyDescendant(Bodies[Done++], Visit))
      return true;
  return false;
}

/// CUDA's names go on with a capital, as in cudaFree, cuInit and cublasDgemm.
bool isOfCuda(StringRef Name) {
  constexpr StringRef Libraries[] = {"cu",       "cuda",     "cublas",
                                     "cudnn",    "cufft",    "curand",
                                     "cusolver", "cusparse", "nccl"};
  constexpr StringRef Streams[] = {
      "nanos_get_kernel_execution_stream", "nanos_get_cublas_handle",
      "nanos6_get_current_cuda_stream", "acccc_task_stream"};
  return llvm::is_contained(Libraries, Name.take_while(llvm::isLower)) ||
         llvm::is_contained(Streams, Name);
}

bool namesCuda(Node S) {
  if (isa<CUDAKernelCallExpr>(S))
    return true;
  if (const auto *Unresolved = dyn_cast<UnresolvedLookupExpr>(S))
    return isOfCuda(Unresolved->getName().getAsString());
  const auto *Name = dyn_cast<DeclRefExpr>(S);
  const auto *F = Name ? dyn_cast<FunctionDecl>(Name->getDecl()) : nullptr;
  return F && F->getIdentifier() && (isLibrary(*F) || !F->hasBody()) &&
         isOfCuda(F->getName());
}

const CallExpr *asHiddenCall(Node S) {
  const auto *Call = dyn_cast<CallExpr>(S);
  const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
  return Callee && (Callee->hasBody() || isLibrary(*Callee)) ? nullptr : Call;
}

/// No task's data can lie behind a number, a literal or a `FILE *`.
bool mayLeadToData(const clang::Expr *Argument) {
  const QualType Ty = Argument->getType();
  const RecordDecl *Target =
      Ty->isPointerType() ? Ty->getPointeeType()->getAsRecordDecl() : nullptr;
  return !isa<StringLiteral, PredefinedExpr>(Argument->IgnoreParenImpCasts()) &&
         !(Target && Target->getName().ends_with("FILE")) &&
         (Argument->isGLValue() || !Ty->isArithmeticType());
}

bool handsOnMemory(Node S) {
  const CallExpr *Call = asHiddenCall(S);
  return Call && llvm::any_of(Call->arguments(), mayLeadToData);
}

/// Finds out whether all use of memory lies in regions that always run,
/// and have ended when the body does.
class Coverage {
public:
  explicit Coverage(const PragmaReader &Reader) : Reader(Reader) {}

  bool covers(Node S) {
    if (!S)
      return true;
    if (const std::optional<Marker> M = Reader.markerOf(S))
      return M->syntax().is(part::Compute)
                 ? !M->syntax().find(ClauseKind::If) &&
                       !M->syntax().find(ClauseKind::Self) &&
                       !M->syntax().find(ClauseKind::Async)
                 : !M->syntax().is(part::Loop) && covers(M->Body);
    if (const auto *Call = dyn_cast<CallExpr>(S))
      return coversCall(*Call);
    const auto *Unary = dyn_cast<UnaryOperator>(S);
    if (Unary && Unary->getOpcode() == UO_AddrOf &&
        isa<ArraySubscriptExpr>(Unary->getSubExpr()))
      return coversChildren(Unary->getSubExpr());
    if (isa<clang::Expr, AsmStmt>(S) &&
        !isa<BinaryOperator, ParenExpr, CastExpr>(S))
      return !touchesMemory(S, DirectiveIndex());
    return coversChildren(S);
  }

private:
  bool coversChildren(Node S) {
    return llvm::all_of(S->children(),
                        [&](Node Child) { return covers(Child); });
  }

  bool coversCall(const CallExpr &Call) {
    if (!coversChildren(&Call))
      return false;
    if (const Node Callee = visibleCallee(&Call))
      return !Followed.insert(Callee).second || covers(Callee);
    return !asHiddenCall(&Call) &&
           llvm::none_of(Call.arguments(), mayLeadToData);
  }

  const PragmaReader &Reader;
  llvm::DenseSet<Node> Followed;
};

bool hasDeviceDirective(const FunctionDecl &F, const PragmaReader &Reader) {
  for (const FunctionDecl *Each : F.redecls())
    for (const auto *Attribute : Each->specific_attrs<LockReturnedAttr>())
      if (const std::optional<Marker> M = Reader.markerOf(*Attribute);
          M && namesDevice(M->syntax(), "cuda"))
        return true;
  const FunctionTemplateDecl *Template = F.getPrimaryTemplate();
  return Template && hasDeviceDirective(*Template->getTemplatedDecl(), Reader);
}

} // namespace

bool namesDevice(const Directive &D, StringRef Device) {
  const Clause *C = D.find(ClauseKind::Device);
  return C ? llvm::is_contained(C->Words, Device) : Device == "smp";
}

bool copiesDependences(const Directive &D) {
  using enum ClauseKind;
  return D.find(CopyDeps) ||
         llvm::none_of(
             std::array{NoCopyDeps, TaskCopyIn, TaskCopyOut, TaskCopyInOut},
             [&](ClauseKind Kind) { return D.find(Kind); });
}

bool usesCuda(Node Body) { return reaches(Body, namesCuda); }

BodyKind kindOfBody(Node Body, const PragmaReader &Reader) {
  const auto IsRegion = [&](Node S) {
    const std::optional<Marker> M = Reader.markerOf(S);
    return M && M->syntax().is(part::Compute | part::Loop);
  };
  if (usesCuda(Body))
    return BodyKind::HostCode;
  const bool HasRegion = anyDescendant(Body, IsRegion);
  if (Coverage(Reader).covers(Body))
    return HasRegion || !anyDescendant(Body, isLoop) || reaches(Body, IsRegion)
               ? BodyKind::Regions
               : BodyKind::OneRegion;
  const bool LeavesWorkToOthers =
      reaches(Body, handsOnMemory) ||
      (reaches(Body, asHiddenCall) && !reaches(Body, isLoop));
  return !HasRegion && LeavesWorkToOthers ? BodyKind::HostCode
                                          : BodyKind::OneRegion;
}

bool becomesRegion(const Marker &Task, const PragmaReader &Reader) {
  return Task.Body && namesDevice(Task.syntax(), "cuda") &&
         kindOfBody(Task.Body, Reader) == BodyKind::OneRegion;
}

bool becomesRegion(const FunctionDecl &F, const PragmaReader &Reader) {
  return hasDeviceDirective(F, Reader) && !isKernel(F) &&
         kindOfBody(F.getBody(), Reader) == BodyKind::OneRegion;
}

} // namespace acccc

// Routines of other files: calls to them, and the model of one for them.

#include "Frontend/Lower/Builder.h"
#include "Frontend/Lower/Limits.h"
#include "Frontend/Routines/Levels.h"
#include "Model/Linking/OpenEnds.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace acccc::lowering {
namespace {

using llvm::dyn_cast;

bool hasObject(const clang::FunctionDecl *F) {
  const auto *Method = dyn_cast<clang::CXXMethodDecl>(F);
  return Method && Method->isImplicitObjectMemberFunction() &&
         !Method->getParent()->isLambda();
}

bool givesScalar(const clang::FunctionDecl *F) {
  return isScalar(F->getReturnType()) && !F->getReturnType()->isVoidType();
}

/// The call, if E is one to this function of the C library.
const clang::CallExpr *callTo(llvm::StringRef Name, const clang::Expr *E) {
  const auto *Call = dyn_cast<clang::CallExpr>(E);
  const clang::FunctionDecl *F = Call ? Call->getDirectCallee() : nullptr;
  return F && F->getIdentifier() && F->getName() == Name && F->isExternC() &&
                 !F->hasBody() && Call->getNumArgs() == F->getNumParams() &&
                 Call->getNumArgs() == (Name == "calloc" ? 2 : 1)
             ? Call
             : nullptr;
}

} // namespace

std::optional<Place> Builder::routineCall(const clang::CallExpr *Call,
                                          const clang::FunctionDecl *F,
                                          const Place &Into) {
  const RoutineDirective *Routine = routineOf(F, Facts.Directives);
  if (!Routine || Task || Site.IsAutomatic)
    return std::nullopt;
  const bool IsBound = Opts.offloads() && !Routine->BoundSymbol.empty();
  Result.IsBound |= IsBound;
  if (IsBound ? syntax::definitionOf(Routine->Bound) != nullptr
              : F->hasBody() || F->getBuiltinID() != 0)
    return std::nullopt;
  // Only a construct has a place to end the run on the host that may be needed.
  const AttachedDirective *Construct = Facts.Directives.find(Site.Root);
  const bool CanWait = (Result.Open && Result.Open->IsRoutine) ||
                       (Construct && Construct->IsRegion);
  if (CanWait && Opts.runsTasks() && !F->isVariadic() &&
      F->getNumParams() == syntax::argumentsOf(Call).size())
    return openCall(Call, F, IsBound ? Routine->BoundSymbol : symbolOf(*F),
                    Into);
  if (!IsBound)
    return std::nullopt;
  refuseCall(Call, F);
  return Place();
}

Place Builder::openCall(const clang::CallExpr *Call,
                        const clang::FunctionDecl *F, std::string Symbol,
                        const Place &Into) {
  OpenCall Open{.Symbol = std::move(Symbol), .Name = F->getNameAsString()};
  Stmt Invoke{.Kind = Stmt::Invoke, .Where = spanAt(Call)};
  const auto Pass = [&](const Place &P, const clang::Expr *E, bool IsValue) {
    Invoke.Operands.push_back(IsValue ? read(P.Scalar) : addressOf(P));
    Open.Subjects.push_back(E && !E->getType()->isArithmeticType() ? nameOf(E)
                                                                   : "");
  };
  if (const clang::Expr *Object = syntax::objectOf(Call); hasObject(F))
    Pass(objectArgument(Object), Object, false);
  const clang::QualType Ty = F->getReturnType();
  if (!isScalar(Ty))
    Pass(frozen(Into), nullptr, false);
  for (const auto [Parameter, E] :
       llvm::zip(F->parameters(), syntax::argumentsOf(Call)))
    Pass(argument(Parameter, E), E,
         isScalar(Parameter->getType()) &&
             !Parameter->getType()->isReferenceType());
  if (givesScalar(F))
    Invoke.Target = newTemporary("result", typeOf(Ty));

  if (!Result.Open)
    Result.Open = std::make_shared<OpenEnds>();
  Invoke.Label = Result.Open->Calls.size();
  Result.Open->Calls.push_back(std::move(Open));
  const Var Returned = Invoke.Target;
  emit(std::move(Invoke));
  if (!Ty->isReferenceType())
    return Returned ? Place{.Scalar = Returned} : Into;
  Frozen.insert(Returned);
  return {.Address = read(Returned)};
}

LoweredFragment Builder::buildRoutine() {
  const clang::FunctionDecl *F = Site.Function;
  Result.Open = std::make_shared<OpenEnds>(OpenEnds{.IsRoutine = true});
  OpenEnds &Ends = *Result.Open;
  Last = First;
  Here = spanAt(First);
  const auto Pointer = [&](const std::string &Name) {
    Frozen.insert(
        Ends.Parameters.emplace_back(newTemporary(Name, AddressType)));
    return placeAt(read(Ends.Parameters.back()), Name);
  };
  Frame Callee{.Function = F};
  if (hasObject(F))
    Callee.Self = Pointer("this");
  if (!isScalar(F->getReturnType()))
    Callee.Result = Pointer("result");
  if (givesScalar(F))
    Callee.Result.Scalar = Ends.Result =
        newTemporary("result", typeOf(F->getReturnType()));
  std::vector<Place> Passed;
  for (const clang::ParmVarDecl *Parameter : F->parameters()) {
    const clang::QualType Ty = Parameter->getType();
    const std::string Name = Parameter->getNameAsString();
    Passed.push_back(isScalar(Ty) && !Ty->isReferenceType()
                         ? Place{.Scalar = Ends.Parameters.emplace_back(
                                     newTemporary(Name, typeOf(Ty)))}
                         : Pointer(Name));
  }
  if (!canInline(F, F->getNumParams()))
    refuse(First, "a form that cannot be inlined");
  Block Body = collect([&] {
    withLifetime(
        false, [&] { enter(std::move(Callee), First, {}, std::move(Passed)); });
  });
  if (const std::string Excess = excessOf(Body); !Excess.empty())
    refuse(First, Excess);
  if (!Failure) {
    Result.Model.Body = finish(std::move(Body));
    return std::move(Result);
  }
  Ends = {.IsRoutine = true,
          .Obstacle = llvm::join(
              llvm::map_to_vector(Failure->Culprits, messageOf), ", then ")};
  Result.Bindings.clear();
  return std::move(Result);
}

bool Builder::leaveOpen() {
  // A call may have been taken back, with the function that made it.
  if (Result.Open && !Result.Open->IsRoutine &&
      !anyStmt(Result.Model.Body,
               [](const Stmt &S) { return S.Kind == Stmt::Invoke; }))
    Result.Open = nullptr;
  if (!Result.Open)
    return false;
  Result.Open->Added = std::move(Added);
  Result.Open->IsBound = Result.IsBound;
  Result.Open->IsSerial = isSerial(Site.Root, Facts.Directives);
  for (const auto &[D, P] : OuterPlaces) {
    const auto *V = llvm::dyn_cast_or_null<clang::VarDecl>(D);
    if (!V || !V->hasGlobalStorage() || !P.Address || !P.Address->Name ||
        !P.Address->Name->IsOuter)
      continue;
    // The name of the file goes ahead of a number when the model is stored.
    Result.Open->Identities[P.Address->Name] =
        V->isExternallyVisible() && !V->isStaticLocal()
            ? symbolOf(*V)
            : ":" + llvm::utostr(V->getLocation().getRawEncoding());
  }
  return true;
}

/// Memory that a routine takes from the heap, and whose address does not
/// outlive the pointer, is as good as an array of variable length.
bool Builder::allocateScratch(const clang::VarDecl *V) {
  const FunctionIndex &Index = *frame().Index;
  if (!isInlining() || Task || !V->getType()->isObjectPointerType() ||
      !V->hasInit() || !routineOf(frame().Function, Facts.Directives) ||
      !Index.isUnchanging(V) || Index.isAddressTaken(V))
    return false;
  const clang::Expr *Init = V->getInit()->IgnoreParenCasts();
  const clang::CallExpr *Zeroed = callTo("calloc", Init);
  const clang::CallExpr *Call = Zeroed ? Zeroed : callTo("malloc", Init);
  const auto *New = dyn_cast<clang::CXXNewExpr>(Init);
  const bool IsPlainArray =
      New && New->getArraySize() && !New->hasInitializer() &&
      New->getAllocatedType()->isArithmeticType() &&
      New->getOperatorNew()->isReplaceableGlobalAllocationFunction();
  if ((!Call && !IsPlainArray) ||
      Facts.isShared(Facts.reachOfValue(frame().Function, V), frame().Function,
                     Statement))
    return false;

  Expr Bytes = index(Call ? 1 : bytesOf(New->getAllocatedType()));
  withLifetime(true, [&] {
    const clang::Expr *Count =
        Call ? nullptr : New->getArraySize().value_or(nullptr);
    for (const Expr &Factor :
         valuesOf(Call ? syntax::argumentsOf(Call) : Arguments(Count)))
      Bytes = binary(Op::Mul, Bytes, convert(IndexType, Factor));
    Bytes = freeze(Bytes);
  });
  const std::string Name = V->getNameAsString();
  const Var Address = Result.Model.Variables.add(
      {.Name = Name, .Ty = AddressType, .IsObject = true});
  Frozen.insert(Address);
  emit(storage(Address, Bytes, {}));
  if (Zeroed)
    copyElements(untyped(placeAt(read(Address), Name)), nullptr,
                 Context.UnsignedCharTy, Bytes, /*MayOverlap=*/false);
  put(newLocal(V), read(Address));
  Scratch.insert(V);
  return true;
}

bool Builder::releaseScratch(const clang::Stmt *S) {
  const auto *E = dyn_cast<clang::Expr>(S);
  if (!E || Scratch.empty())
    return false;
  const clang::Expr *Pointer = nullptr;
  if (const clang::CallExpr *Call = callTo("free", E))
    Pointer = Call->getArg(0);
  else if (const auto *Delete = dyn_cast<clang::CXXDeleteExpr>(E))
    Pointer = Delete->getArgument();
  return Pointer &&
         Scratch.contains(syntax::variableOf(Pointer->IgnoreParenCasts()));
}

} // namespace acccc::lowering

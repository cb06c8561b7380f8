// The builder's entry points, and its blocks, temporaries and lifetimes.

#include "Frontend/Lower/Builder.h"

#include "Frontend/Lower/Limits.h"

#include "llvm/Support/SaveAndRestore.h"

namespace acccc::lowering {
namespace {

/// The most nodes of Clang's tree that one call may bring in.
constexpr unsigned InliningBudget = 20'000;

Block withStorage(llvm::ArrayRef<std::pair<Var, std::int64_t>> Objects,
                  Block Body, const SourceSpan &Where) {
  for (const auto &[Address, Bytes] : llvm::reverse(Objects)) {
    Stmt Outer = storage(Address, index(Bytes), std::move(Body), Where);
    Body = Block();
    Body.push_back(std::move(Outer));
  }
  return Body;
}

} // namespace

bool isScalar(clang::QualType Ty) {
  return !Ty->isArrayType() && !Ty->isRecordType();
}

Builder::Builder(SourceFacts &Facts, const Options &Opts,
                 const RegionSite &Site, const clang::Stmt *First)
    : Facts(Facts), Context(Facts.Context), Opts(Opts), Site(Site),
      First(First), Statement(First) {
  Frames.push_back(
      {.Function = Site.Function, .Index = &Facts.indexOf(Site.Function)});
}

std::optional<Obstacle> Builder::examine(const clang::Stmt *S) {
  Last = S;
  const std::string Excess = excessOf(collect([&] { subStatement(S); }));
  if (!Excess.empty())
    refuse(S, Excess);
  return Failure;
}

std::optional<LoweredFragment>
Builder::build(llvm::ArrayRef<const clang::Stmt *> Statements,
               llvm::ArrayRef<const AttachedDirective *> Around) {
  Result.First = syntax::unmarked(Statements.front(), Facts.Directives);
  Result.Last = syntax::unmarked(Statements.back(), Facts.Directives);
  Last = Statements.back();
  for (const AttachedDirective *Directive : Around)
    llvm::append_range(RegionReductions, Directive->Reductions);
  Block Body =
      collect([&] { withLifetime(false, [&] { sequence(Statements); }); });
  if (failed() || !excessOf(Body).empty())
    return std::nullopt;

  Fragment &F = Result.Model;
  F.Where = spanAt(Result.First);
  describeRegion(Around, Statements.front() == Site.Root);
  F.Body = finish(std::move(Body));
  return std::move(Result);
}

Block Builder::finish(Block Body) {
  Fragment &F = Result.Model;
  append(Prologue, std::move(Body));
  append(Prologue, std::move(Epilogue));
  F.Body = withStorage(Whole.Objects, std::move(Prologue), F.Where);
  if (!leaveOpen())
    simplify(F, std::move(Added));
  return std::move(F.Body);
}

void Builder::describeRegion(llvm::ArrayRef<const AttachedDirective *> Around,
                             bool IsWhole) {
  Fragment &F = Result.Model;
  F.Spelling = Site.Spelling;
  F.Directive = spanOf(Context, Site.Root->getBeginLoc());
  F.Function = Site.Function->getNameAsString();
  for (const AttachedDirective *Directive : Around) {
    if (Directive->IsRegion) {
      F.VectorLength = Directive->VectorLength;
      F.Gangs = Directive->Gangs;
    }
    if ((Directive->IsRegion && !IsWhole) ||
        !Facts.Directives.WhyNothingIsHeld.empty())
      continue;
    for (const ClauseItem &Item : Directive->Data)
      if (Item.isHeld())
        F.Declared.insert(nameOf(Item.Base));
  }
}

bool Builder::staysInText(const clang::Stmt *S) const {
  const AttachedDirective *Directive = Facts.Directives.findAny(S);
  if (!Directive || (S == Site.Root && !isInlining()))
    return false;
  if (!Opts.offloads())
    return Directive->Moves;
  // An automatic region means the host's copies, and any other the device's.
  if (Site.IsAutomatic)
    return Directive->Moves || Directive->Holds || Directive->IsRegion;
  return Directive->Moves || (Directive->Holds && !isInlining());
}

void Builder::refuse(RemarkKind Kind, std::string Subject,
                     const clang::Stmt *At, const std::string &What) {
  if (failed())
    return;
  Failure = {
      .Kind = Kind,
      .Subject = std::move(Subject),
      .Culprits = {{.Kind = RemarkKind::Culprit,
                    .Where = spanAt(At),
                    .Arguments = {What, std::to_string(spanAt(At).Line)}}}};
}

void Builder::refuse(const clang::Stmt *At, const std::string &What) {
  refuse(RemarkKind::Unsupported, What, At, What);
}

void Builder::refuseCall(const clang::Stmt *At,
                         const clang::FunctionDecl *Callee) {
  const auto *Call = llvm::dyn_cast<clang::CallExpr>(At);
  const std::string Name = Callee ? Callee->getNameAsString()
                                  : syntax::textOf(Call->getCallee(), Context);
  // What stopped the inlining is worth telling, unless it is in a library.
  Remarks Causes;
  if (const std::optional<Obstacle> Inner = std::exchange(Failure, {});
      Inner && Inner->Culprits.back().Where != spanAt(At))
    for (const Remark &Step :
         llvm::ArrayRef(Inner->Culprits)
             .take_back(Opts.offloads() ? Inner->Culprits.size() : 1))
      if (Step.Where != spanAt(At))
        Causes.push_back(Step);
  refuse(RemarkKind::ContainsCall, Name, At, "call to " + Name);
  llvm::append_range(Failure->Culprits, Causes);
}

bool Builder::admit(const clang::Stmt *S) {
  if (isInlining() && ++InlinedNodes > InliningBudget)
    refuse(S, "a function too large to inline");
  return !failed();
}

SourceSpan Builder::spanAt(const clang::Stmt *S) {
  if (frame().UserCall)
    S = frame().UserCall;
  return S && S->getBeginLoc().isValid() ? spanOf(Context, S->getBeginLoc())
                                         : Here;
}

Type Builder::typeOf(clang::QualType Ty) {
  if (const clang::EnumDecl *Enumeration = Ty->getAsEnumDecl();
      Enumeration && Enumeration->isComplete())
    Ty = Enumeration->getIntegerType();
  if (Ty->isBooleanType())
    return BoolType;
  if (Ty->isReferenceType() || Ty->isNullPtrType() ||
      (Ty->isPointerType() && !Ty->getPointeeType().hasAddressSpace()))
    return AddressType;
  const auto *Complex = Ty->getAs<clang::ComplexType>();
  const auto *Builtin =
      (Complex ? Complex->getElementType() : Ty)->getAs<clang::BuiltinType>();
  if (Builtin && Builtin->isInteger() && !Complex && bytesOf(Ty) <= 8)
    return {Builtin->isSignedInteger() ? Type::Signed : Type::Unsigned,
            std::uint8_t(bytesOf(Ty))};
  if (Builtin &&
      llvm::is_contained({clang::BuiltinType::Float, clang::BuiltinType::Double,
                          clang::BuiltinType::LongDouble},
                         Builtin->getKind()))
    return {Complex ? Type::Complex : Type::Real, std::uint8_t(bytesOf(Ty))};
  refuse(Statement, "a value of type " + Ty.getUnqualifiedType().getAsString(
                                             Context.getPrintingPolicy()));
  return IntType;
}

std::int64_t Builder::bytesOf(clang::QualType Ty) const {
  if (Ty->isIncompleteType() || Ty->isFunctionType() ||
      !Ty->isConstantSizeType())
    return 0;
  return Context.getTypeSizeInChars(Ty).getQuantity();
}

void Builder::emit(Stmt S) {
  if (S.Where.Line == 0)
    S.Where = Here;
  Current->push_back(std::move(S));
}

Block Builder::collect(Action Fill) {
  Block Statements;
  const llvm::SaveAndRestore Redirect(Current, &Statements);
  Fill();
  // An array of variable length is emitted with no body, and takes the rest.
  for (size_t At = Statements.size(); At-- > 0;) {
    Stmt &S = Statements[At];
    if (S.Kind != Stmt::Storage || !S.Body.empty())
      continue;
    std::move(Statements.begin() + std::ptrdiff_t(At + 1), Statements.end(),
              std::back_inserter(S.Body));
    Statements.resize(S.Body.empty() ? At : At + 1);
  }
  return Statements;
}

Block Builder::collectBranch(Action Fill) {
  const llvm::SaveAndRestore Deeper(BranchDepth, BranchDepth + 1);
  return collect(Fill);
}

Var Builder::newTemporary(std::string Name, Type Ty) {
  const Var V = Result.Model.Variables.add(
      {.Name = std::move(Name), .Ty = Ty, .IsMadeUp = true});
  Added.Temporaries.insert(V);
  return V;
}

Expr Builder::freeze(const Expr &V, std::optional<size_t> Mark) {
  if (!anyNode(V, [&](const Expr &Node) {
        return Node->Kind == Op::Load ||
               (Node->Kind == Op::Read && !Frozen.contains(Node->Name));
      }))
    return V;
  const Var Held =
      newTemporary(V->Kind == Op::Read ? V->Name->Name : "t", V->Ty);
  Frozen.insert(Held);
  Current->insert(Mark ? Current->begin() + std::ptrdiff_t(*Mark)
                       : Current->end(),
                  assign(Held, V, Here));
  return read(Held);
}

Expr Builder::shield(const Expr &V, size_t Mark) {
  if (Current->size() == Mark)
    return V;
  // A product stays in sight of the sum that it may be fused with.
  if (V->Ty.Kind != Type::Real || (V->Kind != Op::Mul && V->Kind != Op::Negate))
    return freeze(V, Mark);
  std::vector<Expr> Operands;
  for (const Expr &Operand : V->Operands)
    Operands.push_back(shield(Operand, Mark));
  return withOperands(V, std::move(Operands));
}

Place Builder::frozen(Place P) {
  if (P.Address)
    P.Address = freeze(P.Address);
  return P;
}

void Builder::withLifetime(bool IsExpression, Action Fill) {
  Lifetimes.push_back(
      {.IsExpression = IsExpression, .BranchDepth = BranchDepth});
  Block Body = collect([&] {
    Fill();
    unwind(Lifetimes.size() - 1, false);
  });
  if (!Body.empty())
    append(*Current,
           withStorage(Lifetimes.back().Objects, std::move(Body), Here));
  Lifetimes.pop_back();
}

Builder::Lifetime &Builder::lifetimeFor(bool IsTemporary) {
  return *llvm::find_if(llvm::reverse(Lifetimes), [&](const Lifetime &Open) {
    return IsTemporary || !Open.IsExpression;
  });
}

Place Builder::allocate(const std::string &Name, clang::QualType Ty,
                        Lifetime &Owner) {
  const std::int64_t Bytes = bytesOf(Ty);
  const Var Address = Result.Model.Variables.add({.Name = Name,
                                                  .Ty = AddressType,
                                                  .IsObject = true,
                                                  .ObjectBytes = Bytes,
                                                  .IsReadable = true});
  Frozen.insert(Address);
  if (Ty->isConstantSizeType()) {
    Owner.Objects.emplace_back(Address, Bytes);
  } else {
    const auto [Count, Unit] = sizeOf(Ty);
    emit(storage(Address, binary(Op::Mul, Count, index(Unit)), {}));
  }
  return placeAt(read(Address), Name);
}

void Builder::destroyLater(Destruction D, bool IsTemporary) {
  if (!D.Ty.isDestructedType())
    return;
  Lifetime &Owner = lifetimeFor(IsTemporary);
  if (Owner.BranchDepth != BranchDepth)
    refuse(Statement, "a conditional temporary with a destructor");
  Owner.Destructions.push_back(std::move(D));
}

void Builder::unwind(size_t Depth, bool IsReturn) {
  for (size_t At = Lifetimes.size(); At-- > Depth;) {
    // Copied, since a destructor opens lifetimes of its own.
    const std::vector<Destruction> Due = Lifetimes[At].Destructions;
    for (const Destruction &D : llvm::reverse(Due))
      if (!IsReturn || !D.IsResult)
        destroy(D.Object, D.Ty);
  }
}

} // namespace acccc::lowering

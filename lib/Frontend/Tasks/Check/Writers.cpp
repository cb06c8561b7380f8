#include "Frontend/Tasks/Check/Writers.h"

namespace acccc {
namespace {

using llvm::dyn_cast;
using llvm::isa;

const clang::Decl *canonical(const clang::ValueDecl *D) {
  return D && !isa<clang::FieldDecl>(D) ? D->getCanonicalDecl() : nullptr;
}

/// The member that a reference such as `g->at[i].x` ends in, or nothing.
llvm::StringRef memberIn(llvm::StringRef Text) {
  const size_t Start = Text.find_last_of(".>[]()");
  return Start != llvm::StringRef::npos &&
                 (Text[Start] == '.' || Text[Start] == '>')
             ? Text.substr(Start + 1)
             : "";
}

/// The memory that an argument points or refers to.
std::optional<Datum> datumBehind(const clang::Expr *E) {
  unsigned Indirections = 0;
  for (;;) {
    E = syntax::unwrapped(E);
    const auto *Cast = dyn_cast<clang::CastExpr>(E);
    Indirections += Cast && Cast->getCastKind() == clang::CK_LValueToRValue;
    if (const auto *Name = dyn_cast<clang::DeclRefExpr>(E))
      return Datum{canonical(Name->getDecl()), Indirections, ""};
    if (!isa<clang::CastExpr, clang::UnaryOperator, clang::BinaryOperator,
             clang::ArraySubscriptExpr, clang::MemberExpr>(E))
      return std::nullopt;
    E = llvm::cast<clang::Expr>(*E->child_begin());
  }
}

/// What a callee reaches from a parameter, if that leads to Passed.
Datum inCaller(const Datum &Reached, const Datum &Passed) {
  // A recursion may go down a list without end.
  constexpr unsigned Deepest = 4;
  return {Passed.Root,
          std::min(Deepest, Passed.Indirections +
                                std::max(Reached.Indirections, 1U) - 1),
          Reached.Member};
}

} // namespace

Datum datumOf(const Access &A, const TaskFacts &Known,
              const LoweredTask &Task) {
  const Var Root = Known.rootOf(A.Base);
  const auto Found =
      Root ? Task.Declarations.find(Root) : Task.Declarations.end();
  const clang::ValueDecl *D =
      Found == Task.Declarations.end() ? nullptr : Found->second;
  llvm::StringRef Member = memberIn(A.Source->Text);
  if (Member.empty())
    Member = memberIn(A.Source->Name);
  if (Member.empty() && !D)
    Member = A.Source->Name;
  unsigned Indirections = Root && !Root->IsReadable;
  for (const auto *Holder = Known.holderOf(A.Base); Holder;
       Holder = Known.holderOf(Holder->first))
    ++Indirections;
  return {canonical(D), Indirections, Member.str()};
}

void Writers::addWrites(const TaskSite &Site) {
  const std::optional<TaskSource> Source = Bodies.sourceOf(Site);
  if (!Source) {
    for (const TaskAccess &Item : Site.Accesses)
      if (Item.kind() != ClauseKind::In && canonical(Item.Root))
        Written.insert({canonical(Item.Root), Item.Indirections, ""});
    return;
  }
  LoweredTask Task = Bodies.lower(*Source);
  const TaskFacts Known(Task.Model, TaskFacts::Checking,
                        Task.Names.Model.Variables);
  const auto Add = [&](const Access *A) {
    if (A && Known.rootOf(A->Base) && !Known.isUnshared(A->Base))
      Written.insert(datumOf(*A, Known, Task));
  };
  for (const Contact &T : Known.Touches)
    Add(T.Of->IsWrite ? T.Of : nullptr);
  if (!Known.Gaps.empty())
    for (const auto &[C, Item] : llvm::zip(Task.Model.Claims, Known.Claimed))
      Add(C.Writes ? Item.Of : nullptr);
}

void Writers::addCalls() {
  for (const auto &[Call, Task] : Bodies.Directory.ByCall) {
    const std::optional<TaskSource> Source = Bodies.sourceOf(*Task);
    const clang::FunctionDecl *F = Source ? Source->Function : Task->Function;
    for (const auto [Parameter, E] :
         llvm::zip(F->parameters(),
                   syntax::argumentsOf(llvm::cast<clang::CallExpr>(Call))))
      if (const std::optional<Datum> Behind = datumBehind(E))
        Passed.emplace(Parameter, *Behind);
  }
}

void Writers::survey() {
  if (std::exchange(IsSurveyed, true))
    return;
  for (const TaskSite *Site : Bodies.Sites)
    addWrites(*Site);
  addCalls();
  for (size_t Before = 0; Before != Written.size();) {
    Before = Written.size();
    for (const Datum &Each : std::set(Written))
      for (const auto &[Parameter, Actual] :
           llvm::make_range(Passed.equal_range(Each.Root)))
        Written.insert(inCaller(Each, Actual));
  }
}

bool Writers::isWritten(const Datum &Read) const {
  return llvm::any_of(Written, [&](const Datum &Each) {
    return Each.Root == Read.Root && Each.Indirections == Read.Indirections &&
           (Each.Member.empty() || Read.Member.empty() ||
            Each.Member == Read.Member);
  });
}

bool Writers::mayWrite(const Datum &Read, const TaskSource &Reader) {
  survey();
  if (isWritten(Read))
    return true;
  if (Reader.Site->Body ||
      !llvm::is_contained(Reader.Function->parameters(), Read.Root))
    return false;
  // Callers in other files may pass any array.
  const auto Calls = llvm::make_range(Passed.equal_range(Read.Root));
  if (Calls.empty())
    return Reader.Function->isExternallyVisible() && Read.Member.empty();
  return llvm::any_of(Calls, [&](const auto &Call) {
    return isWritten(inCaller(Read, Call.second));
  });
}

void Writers::addAncestors(const clang::ValueDecl *D,
                           const clang::FunctionDecl *F, Family &Out) {
  const auto *V = llvm::dyn_cast_or_null<clang::VarDecl>(D);
  if (!Out.insert(canonical(D)).second || !V ||
      Bodies.Unit.Context.getBaseElementType(V->getType())->isArithmeticType())
    return;
  const auto AddNamed = [&](const clang::Stmt *S) {
    const auto *Name = dyn_cast<clang::DeclRefExpr>(S);
    const auto *Use = llvm::dyn_cast_or_null<clang::CastExpr>(
        Bodies.Facts.indexOf(F).parentOf(S));
    if (isa<clang::CXXThisExpr>(S))
      Out.insert(nullptr);
    else if (Name && isa<clang::VarDecl>(Name->getDecl()) &&
             !(Use && Use->getType()->isArithmeticType()))
      addAncestors(Name->getDecl(), F, Out);
  };
  if (const clang::Expr *Init = V->getAnyInitializer())
    syntax::forEachDescendant(Init, Bodies.Unit.Index, AddNamed);
  const lowering::FunctionIndex &Index = Bodies.Facts.indexOf(F);
  for (const clang::Stmt *Target : Index.usesOf(V)) {
    // What is assigned to a member or an element counts too.
    const clang::Stmt *User = Index.parentOf(Target);
    while (llvm::isa_and_nonnull<clang::MemberExpr, clang::CastExpr,
                                 clang::ArraySubscriptExpr>(User))
      User = Index.parentOf(Target = User);
    if (const auto *Assignment =
            llvm::dyn_cast_or_null<clang::BinaryOperator>(User);
        Assignment && Assignment->isAssignmentOp() &&
        Assignment->getLHS() == Target &&
        !Assignment->getType()->isArithmeticType())
      syntax::forEachDescendant(Assignment->getRHS(), Bodies.Unit.Index,
                                AddNamed);
  }
}

bool Writers::areKin(const clang::ValueDecl *A, const clang::ValueDecl *B,
                     const TaskSource &In) {
  Family OfA;
  Family OfB;
  addAncestors(A, In.Function, OfA);
  addAncestors(B, In.Function, OfB);
  return llvm::any_of(OfA,
                      [&](const clang::Decl *D) { return OfB.contains(D); });
}

} // namespace acccc

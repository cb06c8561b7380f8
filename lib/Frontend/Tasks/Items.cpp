#include "Frontend/Tasks/Items.h"

#include "Frontend/Lower/Syntax.h"
#include "Frontend/Tasks/Levels.h"

using namespace clang;

namespace acccc {

bool givesOwnPart(const CXXOperatorCallExpr *Call) {
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Call->getCalleeDecl());
  if (!Method)
    return false;
  const CXXRecordDecl *Class = Method->getParent();
  const auto IsTwin = [&](const NamedDecl *Other) {
    const auto *Twin = dyn_cast_or_null<CXXMethodDecl>(Other->getAsFunction());
    return Twin && Twin->getNumParams() == 0 &&
           Twin->isConst() != Method->isConst();
  };
  return llvm::any_of(Class->lookup(Method->getDeclName()), IsTwin) &&
         !Class->hasMemberName(
             Class->getASTContext().DeclarationNames.getCXXOperatorName(
                 OO_PlusPlus));
}

namespace {

/// A const `operator[]` that gives a mutable element is that of a view.
bool leadsElsewhere(const CXXOperatorCallExpr *Call) {
  if (Call->getOperator() == OO_Star || Call->getOperator() == OO_Arrow)
    return !givesOwnPart(Call);
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Call->getCalleeDecl());
  return Method && Method->isConst() && !Call->getType().isConstQualified();
}

/// What E is a part, an element or the target of; else null. Counts the pointer
/// that leads from there to E, if one does.
const clang::Expr *wholeOf(const clang::Expr *E, unsigned &Indirections) {
  const auto Through = [&](const clang::Expr *Pointer) {
    if (!Pointer->IgnoreParenCasts()->getType()->isArrayType())
      ++Indirections;
    return Pointer;
  };
  if (const auto *Member = dyn_cast<MemberExpr>(E))
    return Member->isArrow() ? Through(Member->getBase()) : Member->getBase();
  if (const auto *Subscript = dyn_cast<ArraySubscriptExpr>(E))
    return Through(Subscript->getBase());
  if (const auto *Unary = dyn_cast<UnaryOperator>(E)) {
    // It takes back the count of the step that goes through this address.
    if (Unary->getOpcode() == UO_AddrOf && Indirections != 0)
      --Indirections;
    return Unary->getOpcode() == UO_Deref ? Through(Unary->getSubExpr())
                                          : Unary->getSubExpr();
  }
  if (const auto *Sum = dyn_cast<BinaryOperator>(E); Sum && Sum->isAdditiveOp())
    return Sum->getRHS()->getType()->isPointerType() ? Sum->getRHS()
                                                     : Sum->getLHS();
  if (const auto *Call = dyn_cast<CXXOperatorCallExpr>(E)) {
    if (leadsElsewhere(Call))
      ++Indirections;
    else if (Call->getOperator() == OO_Arrow && Indirections != 0)
      --Indirections;
    return Call->getArg(0);
  }
  const auto *Call = dyn_cast<CXXMemberCallExpr>(E);
  if (!Call)
    return nullptr;
  const clang::Expr *Object = Call->getImplicitObjectArgument();
  return Object->getType()->isPointerType() ? Through(Object) : Object;
}

/// Checks the clauses of one site.
class ClauseReader {
public:
  ClauseReader(TaskSite &Site, TaskUnit &Unit)
      : Site(Site), D(Site.syntax()), Context(Unit.Context), Diags(Unit.Diags) {
  }

  void run() {
    for (unsigned Id = 0; Id < D.Operands.size(); ++Id)
      checkType(Id);
    for (const Clause &C : D.Clauses) {
      checkClause(C);
      for (const TaskItem &Item : C.TaskItems)
        (ordersTasks(C.Spec->Kind) ? Site.Accesses : Site.Copies)
            .push_back(read(C, Item));
    }
  }

private:
  SourceLocation placeOf(unsigned Id) const {
    return Site.Source->Places[D.Operands[Id].Tokens.Begin];
  }
  std::string quoted(unsigned Id) const {
    return "'" + D.textOf(D.Operands[Id].Tokens) + "'";
  }
  std::optional<std::int64_t> constantOf(OperandId Id) const {
    return Id ? syntax::integerOf(Site.Operands[*Id], Context) : std::nullopt;
  }

  void checkType(unsigned Id) {
    const QualType Ty = Site.Operands[Id]->getType().getAtomicUnqualifiedType();
    const Operand::Role Use = D.Operands[Id].Use;
    if (Ty->getAsCXXRecordDecl())
      return;
    if (Use == Operand::Integer && !Ty->isIntegralOrEnumerationType())
      Diags.error(placeOf(Id), quoted(Id) + " is not an integer");
    if (Use == Operand::Condition && !Ty->isScalarType() && !Ty->isArrayType())
      Diags.error(placeOf(Id), quoted(Id) + " is not a condition");
  }

  void checkClause(const Clause &C) {
    using enum ClauseKind;
    const SourceLocation Where = Site.Source->Places[C.Tokens.Begin];
    const ClauseKind Kind = C.Spec->Kind;
    if (Kind == Ignored)
      Diags.warnIgnored(Where, C.Spec->Name, "OmpSs has no such clause here");
    else if (Kind == Reduction && D.is(part::Release))
      Diags.warnIgnored(Where, C.Spec->Name,
                        "a reduction is released when its task ends");
    else if (Kind == Implements && Site.Body)
      Diags.error(Where, "'implements' is allowed only on a function");
  }

  TaskAccess read(const Clause &C, const TaskItem &Item) {
    TaskAccess Access{.From = &C,
                      .Syntax = &Item,
                      .Text = D.textOf(Item.Tokens),
                      .Base = Site.Operands[Item.Base]};
    findRoot(Access);
    for (const TaskItem::Iterator &Iterator : Item.Iterators)
      if (constantOf(Iterator.Step) == 0)
        Diags.error(placeOf(Iterator.Step.value_or(0)),
                    "the step of an iterator cannot be zero");
    for (const unsigned Extent : Item.Shape)
      checkSize(Access, constantOf(Extent), Extent);
    if (!Item.Shape.empty())
      checkShaped(Access);
    for (size_t Level = 0; Level < Item.Steps.size(); ++Level)
      checkSection(Access, Level);
    if (Item.Shape.empty() || Item.Steps.size() > Item.Shape.size())
      checkObject(Access);
    return Access;
  }

  void findRoot(TaskAccess &Access) const {
    const TaskItem &Item = *Access.Syntax;
    const clang::Expr *E = dataOf(Site, Item);
    // A prefix with a subscript has already gone through the shaped pointer.
    if (E == Access.Base && !Item.Shape.empty() && !E->getType()->isArrayType())
      ++Access.Indirections;
    while (E && !(Access.Root = declarationNamedBy(E)))
      E = wholeOf(E->IgnoreParenCasts(), Access.Indirections);
    const auto IsIterator = [&](const TaskItem::Iterator &Iterator) {
      return declarationNamedBy(Site.Operands[Iterator.Name]) == Access.Root;
    };
    if (Access.Root && llvm::any_of(Item.Iterators, IsIterator))
      Access.Root = nullptr;
  }

  void fail(const TaskAccess &Access, const Twine &Problem) {
    Diags.error(Site.Source->Places[Access.Syntax->Tokens.Begin],
                "'" + Access.Text + "' " + Problem);
  }

  void checkSize(const TaskAccess &Access, std::optional<std::int64_t> Size,
                 unsigned Id) {
    if (Size && *Size < 0)
      Diags.error(placeOf(Id), "'" + Access.Text + "' has a negative size (" +
                                   Twine(*Size) + ")");
  }

  void checkShaped(const TaskAccess &Access) {
    const QualType Ty = Access.Base->getType();
    if (!Ty->isPointerType() && !Ty->isArrayType())
      return fail(Access, "gives a shape to something that is not a pointer");
    const clang::Type *Element = Ty->getPointeeOrArrayElementType();
    if (Element->isFunctionType() ||
        (Element->isIncompleteType() && !Element->isVoidType()))
      fail(Access, "has elements of an incomplete type");
  }

  void checkSection(const TaskAccess &Access, size_t Level) {
    const TaskItem::Step &Step = Access.Syntax->Steps[Level];
    const TaskItem::Range &Range = Step.Subscript;
    if (Step.IsMember || Range.Is == TaskItem::Range::Index)
      return;
    if (!Range.Limit) {
      if (!hasExtent(Site, *Access.Syntax, Level))
        Diags.error(Site.Source->Places[Step.Tokens.End - 1],
                    "'" + Access.Text +
                        "' needs a second bound here: the size is not known");
      return;
    }
    const std::optional<std::int64_t> Limit = constantOf(Range.Limit);
    const std::optional<std::int64_t> Start =
        Range.Start ? constantOf(Range.Start) : 0;
    if (Range.Is == TaskItem::Range::Length)
      checkSize(Access, Limit, *Range.Limit);
    else if (Start && Limit)
      checkSize(Access, *Limit - *Start + 1, *Range.Limit);
  }

  void checkObject(const TaskAccess &Access) {
    const clang::Expr *Data = dataOf(Site, *Access.Syntax);
    const QualType Ty = Data->getType();
    const auto *Variable = dyn_cast_or_null<VarDecl>(Access.Root);
    if (!Access.Syntax->Steps.empty() && Ty->isVoidType())
      return;
    if (!Data->isLValue() || Ty->isFunctionType() || Ty->isVoidType())
      fail(Access, "names no object");
    else if (Data->getObjectKind() != OK_Ordinary || Data->refersToBitField())
      fail(Access, "has no address; name the object that holds it");
    else if (Ty->isIncompleteType())
      fail(Access, "has an incomplete type; give a section with its bounds");
    else if (Variable && Variable->getStorageClass() == SC_Register &&
             Access.Indirections == 0 && !Context.getLangOpts().CPlusPlus)
      fail(Access, "has no address: it is declared 'register'");
  }

  TaskSite &Site;
  const Directive &D;
  const ASTContext &Context;
  Diagnoser &Diags;
};

} // namespace

void readClauses(TaskSite &Site, TaskUnit &Unit) {
  ClauseReader(Site, Unit).run();
}

const ValueDecl *declarationNamedBy(const clang::Expr *E) {
  E = E->IgnoreParenImpCasts();
  if (const auto *Name = dyn_cast<DeclRefExpr>(E))
    return isa<VarDecl, BindingDecl>(Name->getDecl())
               ? cast<ValueDecl>(Name->getDecl()->getCanonicalDecl())
               : nullptr;
  const auto *Member = dyn_cast<MemberExpr>(E);
  return Member && isa<FieldDecl>(Member->getMemberDecl()) &&
                 isa<CXXThisExpr>(Member->getBase()->IgnoreParenImpCasts())
             ? Member->getMemberDecl()
             : nullptr;
}

} // namespace acccc

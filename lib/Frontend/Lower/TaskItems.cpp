// The items of dependence clauses, as loops over their bytes.

#include "Frontend/Lower/Builder.h"
#include "Frontend/Lower/Task.h"

namespace acccc::lowering {

using llvm::dyn_cast;

/// How far an item has been followed: to an array of Shape, or with no Shape to
/// one object, of type Ty.
struct Builder::ItemCursor {
  const TaskSite *Site;
  llvm::ArrayRef<TaskItem::Step> Steps;
  Expr Address;
  clang::QualType Ty;
  std::vector<Expr> Shape;
};

namespace {

Claim claimOf(const TaskAccess &Item) {
  const ClauseKind Kind = Item.kind();
  const TaskItem &Syntax = *Item.Syntax;
  const auto *Unary = dyn_cast<clang::UnaryOperator>(Item.Base);
  const bool IsElement = llvm::isa<clang::ArraySubscriptExpr>(Item.Base) ||
                         (Unary && Unary->getOpcode() == clang::UO_Deref);
  return {.Reads = Kind != ClauseKind::Out,
          .Writes = Kind != ClauseKind::In,
          .IsWeak = Item.isWeak(),
          .IsReduction = Kind == ClauseKind::Reduction,
          .IsElement = IsElement && !Item.Base->getType()->isArrayType() &&
                       Syntax.Steps.empty() && Syntax.Shape.empty()};
}

} // namespace

void Builder::addClaim(const TaskAccess &Item) {
  TaskModel &Model = Task->Out.Model;
  Claim Made = claimOf(Item);
  if (Item.Root)
    Made.Root = llvm::isa<clang::FieldDecl>(Item.Root)
                    ? "this"
                    : inTask(Item.Root)->getNameAsString();
  Made.Source = describe(Item.Base);
  noting(Model.OfCreator, [&] {
    forEachByte(*Task->Source.Site, Item, [&](const Expr &Address) {
      keep(load({Type::Unsigned, 1}, Address, Made.Source));
    });
  });
  Model.OfCreator.erase(Made.Source);
  Model.Claims.push_back(std::move(Made));
}

void Builder::addChildClauses(const TaskSite &Child) {
  for (const TaskAccess &Item : Child.Accesses) {
    Reference Written = *describe(Item.Base);
    Written.Text =
        "a child's " + Item.From->Spec->Name.str() + "(" + Item.Text + ")";
    if (isInlining() && frame().Function == Child.Function && !Child.Body)
      Written.Where = spanAt(frame().Call);
    const auto Source = std::make_shared<const Reference>(std::move(Written));
    Task->Out.Model.OfChildClauses.insert(Source);
    forEachByte(Child, Item, [&](const Expr &Address) {
      const Expr Old = load({Type::Unsigned, 1}, Address, Source);
      if (Item.kind() == ClauseKind::In)
        keep(Old);
      else
        emit(store(Address, fetch(unknownPlace(), Old->Ty), Source));
    });
  }
}

void Builder::addClausesOfCall(const clang::CallExpr *Call,
                               const TaskSite &Child) {
  const Arguments Values = syntax::argumentsOf(Call);
  if (Call->getNumArgs() != Child.Function->getNumParams() ||
      syntax::objectOf(Call) || llvm::any_of(Values, [&](const clang::Expr *E) {
        return E->HasSideEffects(Context);
      }))
    return;
  Frame Callee{
      .Function = Child.Function, .Index = frame().Index, .Call = Call};
  for (const auto [Parameter, E] :
       llvm::zip(Child.Function->parameters(), Values)) {
    Callee.Locals[Parameter] = argument(Parameter, E);
    Callee.Aliases[Parameter] = nameOf(E);
  }
  if (failed())
    return;
  if (!isInlining())
    InlinedNodes = 0;
  Frames.push_back(std::move(Callee));
  for (const clang::ParmVarDecl *Parameter : Child.Function->parameters())
    captureExtents(Parameter->getType());
  if (!failed())
    addChildClauses(Child);
  Frames.pop_back();
}

/// Emits nothing for a multidependence, or an item that the model cannot
/// express.
void Builder::forEachByte(const TaskSite &Site, const TaskAccess &Item,
                          ByteVisitor Visit) {
  const TaskItem &Syntax = *Item.Syntax;
  if (!Syntax.Iterators.empty())
    return;
  const auto Lower = [&] {
    ItemCursor At{.Site = &Site, .Steps = Syntax.Steps};
    At.Ty = Item.Base->getType();
    for (const unsigned Extent : Syntax.Shape)
      At.Shape.push_back(convert(IndexType, value(Site.Operands[Extent])));
    const bool IsSubscripted = !At.Steps.empty() && !At.Steps[0].IsMember;
    if (At.Ty->isPointerType() && (!At.Shape.empty() || IsSubscripted)) {
      At.Address = value(Item.Base);
      At.Ty = At.Ty->getPointeeType();
      if (At.Shape.empty())
        At.Shape.emplace_back();
    } else {
      At.Address = addressOf(place(Item.Base));
      if (!At.Shape.empty() && At.Ty->isArrayType())
        At.Ty = Context.getAsArrayType(At.Ty)->getElementType();
    }
    followItem(std::move(At), Visit);
  };
  attempt([&] { withLifetime(true, Lower); });
}

void Builder::sweep(const Expr &Count, ByteVisitor Body) {
  if (isInteger(Count, 0))
    return;
  repeat(Count, Body);
  Current->back().Loop =
      std::make_shared<LoopSource>(LoopSource{.Where = Here});
}

void Builder::followItem(ItemCursor At, ByteVisitor Visit) {
  if (failed())
    return;
  if (!At.Steps.empty())
    return At.Steps[0].IsMember ? followMember(std::move(At), Visit)
                                : followSubscript(std::move(At), Visit);
  auto [Count, Bytes] = sizeOf(At.Ty);
  for (const Expr &Extent : At.Shape)
    Count = binary(Op::Mul, Count, Extent);
  if (Bytes == 0)
    return refuse(Statement, "an item of unknown size");
  sweep(binary(Op::Mul, Count, index(Bytes)),
        [&](const Expr &Byte) { Visit(advance(At.Address, Byte, 1)); });
}

void Builder::followMember(ItemCursor At, ByteVisitor Visit) {
  const OperandId Chosen = At.Steps.consume_front().Result;
  const auto *Member =
      Chosen ? dyn_cast<clang::MemberExpr>(At.Site->Operands[*Chosen])
             : nullptr;
  const auto *Field =
      Member ? dyn_cast<clang::FieldDecl>(Member->getMemberDecl()) : nullptr;
  if (!Field || Field->getParent() != At.Ty->getAsRecordDecl())
    return refuse(Statement, "a member that is not the record's own");
  At.Address = addressOf(referentOf(placeAt(At.Address, ""), Field));
  At.Ty = Field->getType().getNonReferenceType();
  followItem(std::move(At), Visit);
}

void Builder::followSubscript(ItemCursor At, ByteVisitor Visit) {
  const TaskItem::Range &Range = At.Steps.consume_front().Subscript;
  const auto Operand = [&](OperandId Id) {
    return Id ? convert(IndexType, value(At.Site->Operands[*Id])) : nullptr;
  };
  Expr Extent;
  if (!At.Shape.empty()) {
    Extent = At.Shape.front();
    At.Shape.erase(At.Shape.begin());
  } else if (const clang::ArrayType *Array = Context.getAsArrayType(At.Ty)) {
    if (const auto *Fixed = dyn_cast<clang::ConstantArrayType>(Array))
      Extent = index(Fixed->getZExtSize());
    else if (const auto *Free = dyn_cast<clang::VariableArrayType>(Array))
      Extent = extentOf(Free);
    At.Ty = Array->getElementType();
  } else {
    return refuse(Statement, "a section of what is no array");
  }
  const Expr Start = Range.Start ? Operand(Range.Start) : index(0);
  Expr Count =
      Range.Is == TaskItem::Range::Index ? index(1) : Operand(Range.Limit);
  if (Count && Range.Is == TaskItem::Range::LastIndex)
    Count = binary(Op::Add, binary(Op::Sub, Count, Start), index(1));
  if (!Count && !Extent)
    return refuse(Statement, "a section with no end");
  Expr Row = index(1);
  for (const Expr &Inner : At.Shape)
    Row = binary(Op::Mul, Row, Inner);
  sweep(Count ? Count : binary(Op::Sub, Extent, Start), [&](const Expr &Step) {
    ItemCursor Next = At;
    Next.Address = offsetBy(
        At.Address, binary(Op::Mul, binary(Op::Add, Start, Step), Row), At.Ty);
    followItem(std::move(Next), Visit);
  });
}

} // namespace acccc::lowering

// Loops, and the clauses of their directives.

#include "Frontend/Lower/Builder.h"
#include "Frontend/Lower/PrivateObjects.h"
#include "Frontend/Routines/Levels.h"

#include "llvm/Support/SaveAndRestore.h"

namespace acccc::lowering {
namespace {

using llvm::dyn_cast;

/// What all four kinds of loop come to. Any part but Body may be null.
struct LoopParts {
  llvm::SmallVector<const clang::Stmt *, 4> Setup;
  const clang::DeclStmt *TestVariable = nullptr;
  const clang::Expr *Test = nullptr;
  const clang::Stmt *Element = nullptr;
  const clang::Stmt *Body = nullptr;
  const clang::Stmt *Step = nullptr;
};

LoopParts partsOf(const clang::Stmt *S) {
  if (const auto *For = dyn_cast<clang::ForStmt>(S))
    return {.Setup = {For->getInit()},
            .TestVariable = For->getConditionVariableDeclStmt(),
            .Test = For->getCond(),
            .Body = For->getBody(),
            .Step = For->getInc()};
  if (const auto *While = dyn_cast<clang::WhileStmt>(S))
    return {.TestVariable = While->getConditionVariableDeclStmt(),
            .Test = While->getCond(),
            .Body = While->getBody()};
  if (const auto *Do = dyn_cast<clang::DoStmt>(S))
    return {.Test = Do->getCond(), .Body = Do->getBody()};
  const auto *Range = llvm::cast<clang::CXXForRangeStmt>(S);
  return {.Setup = {Range->getInit(), Range->getRangeStmt(),
                    Range->getBeginStmt(), Range->getEndStmt()},
          .Test = Range->getCond(),
          .Element = Range->getLoopVarStmt(),
          .Body = Range->getBody(),
          .Step = Range->getInc()};
}

} // namespace

void Builder::loopStatement(const clang::Stmt *S,
                            const AttachedDirective *Directive) {
  const LoopParts Parts = partsOf(S);
  std::vector<const AttachedDirective *> Governing =
      directivesCovering(S, *frame().Index, Facts.Directives);
  if (Directive)
    Governing.push_back(Directive);
  const std::vector<const clang::VarDecl *> Own = privateObjectsOf(Governing);
  const auto Iteration = [&] {
    withExit(frame().Continue, [&] {
      withLifetime(false, [&] {
        std::optional<llvm::SaveAndRestore<decltype(Frame::Locals)>> Originals;
        if (!Own.empty())
          Originals.emplace(frame().Locals);
        for (const clang::VarDecl *V : Own)
          frame().Locals[V] =
              allocate(V->getNameAsString(), V->getType(), lifetimeFor(false));
        statement(Parts.Element);
        statement(Parts.Body);
      });
    });
  };
  if (!syntax::isLoop(S))
    return withExit(frame().Break, Iteration);
  if (Parts.TestVariable &&
      !isScalar(llvm::cast<clang::VarDecl>(Parts.TestVariable->getSingleDecl())
                    ->getType()))
    return refuse(S, "an object declared in a loop's test");

  const std::shared_ptr<LoopSource> Source = sourceOf(S, Directive);
  const llvm::SaveAndRestore Asserted(
      InAssertedLoop,
      InAssertedLoop ||
          (!isInlining() && Source->Schedule.Assertion != LoopSchedule::None));
  // Programs seldom repeat a reduction on the loops inside, as they should.
  const llvm::SaveAndRestore Inherited(RegionReductions);
  if (Directive && Source->Schedule.IsAdvice)
    llvm::append_range(RegionReductions, Directive->Reductions);
  for (const clang::Stmt *Part : Parts.Setup)
    statement(Part);
  const bool TestsLast = llvm::isa<clang::DoStmt>(S);
  withExit(frame().Break, [&] {
    Expr Test = boolean(true);
    // Compilers differ on where a jump in the test or the step goes.
    const auto WithoutExits = [&](Action Fill) {
      const llvm::SaveAndRestore NoBreak(frame().Break, Exit());
      const llvm::SaveAndRestore NoContinue(frame().Continue, Exit());
      Fill();
    };
    Block Head = collect([&] {
      if (TestsLast)
        Iteration();
      WithoutExits([&] {
        statement(Parts.TestVariable);
        if (Parts.Test)
          Test = fullCondition(Parts.Test);
      });
    });
    Block Body = collect([&] {
      if (!TestsLast)
        Iteration();
      WithoutExits([&] { statement(Parts.Step); });
    });
    emit(whileLoop(std::move(Head), Test, std::move(Body), Source));
  });
}

std::shared_ptr<LoopSource>
Builder::sourceOf(const clang::Stmt *Loop, const AttachedDirective *Directive) {
  auto Source = std::make_shared<LoopSource>(LoopSource{
      .Where = spanAt(Loop),
      .Schedule = syntax::scheduleOf(Loop, Directive, Facts.Directives)
                      .value_or(LoopSchedule{.Spelling = Site.Spelling}),
      .IsInlined = isInlining() && (!Task || frame().UserCall) &&
                   (!Directive || !Directive->IsOrphan)});
  if (isInlining() && isSerial(Site.Root, Facts.Directives))
    Source->Schedule.Assertion = LoopSchedule::None;
  const auto AddReduction = [&](const ClauseItem &Item) {
    Source->Reductions.push_back(Item.Name);
    Source->ReductionOperators.push_back(Item.Operator);
  };
  llvm::for_each(RegionReductions, AddReduction);
  for (const clang::Expr *Array : Facts.Directives.Cached.lookup(Loop))
    Source->Schedule.Cached.push_back(nameOf(Array));
  for (const LoopControl &Each : Facts.Directives.Controls.lookup(Loop))
    if (Each.Kind == LoopControl::Unroll && Each.Count != 0)
      Source->Schedule.Unroll = Each.Count;
    else
      Source->Controls.push_back(Each);
  for (const AttachedDirective *Outer :
       directivesCovering(Loop, *frame().Index, Facts.Directives))
    llvm::for_each(Outer->Reductions, AddReduction);
  if (!Directive)
    return Source;
  llvm::for_each(Directive->Reductions, AddReduction);
  for (const ClauseItem &Item : Directive->Private)
    if (!privateObject(Item, *Directive))
      addPrivate(Item, *Source);
  return Source;
}

void Builder::addPrivate(const ClauseItem &Item, LoopSource &To) {
  if (Item.Dimensions.empty() && isScalar(Item.Base->getType())) {
    const Place P = place(Item.Base);
    const auto Cell = P.Address && P.Address->Kind == Op::Read
                          ? Added.Cells.find(P.Address->Name)
                          : Added.Cells.end();
    if (P.Scalar || Cell != Added.Cells.end()) {
      To.PrivateScalars.push_back(P.Scalar ? P.Scalar : Cell->second);
      return;
    }
  }
  Section Private = sectionOf(Item);
  // A load here would be out of the simplifier's sight.
  for (Expr *Part : {&Private.Base, &Private.Offset, &Private.Bytes})
    if (*Part && anyNode(*Part, [&](const Expr &Node) {
          return Node->Kind == Op::Read && Added.Cells.contains(Node->Name);
        }))
      *Part = freeze(*Part);
  To.PrivateSections.push_back(std::move(Private));
}

/// Inner dimensions are taken whole, so that the section is one run of bytes.
Section Builder::sectionOf(const ClauseItem &Item) {
  const clang::QualType Ty = Item.Base->getType();
  const auto BytesIn = [&](const Expr &Count, clang::QualType Element) {
    const auto [Units, Bytes] = sizeOf(Element);
    return binary(Op::Mul, binary(Op::Mul, Count, Units), index(Bytes));
  };
  const bool IsPointer = Ty->isPointerType() && !Item.Dimensions.empty();
  Section Part{.Name = Item.Name,
               .Base =
                   IsPointer ? value(Item.Base) : addressOf(place(Item.Base)),
               .Offset = index(0)};
  if (!IsPointer && !Ty->isIncompleteType())
    Part.Bytes = BytesIn(index(1), Ty);
  if (Item.Dimensions.empty())
    return Part;

  clang::QualType Element = Ty->getPointeeType();
  if (const clang::ArrayType *Array = Context.getAsArrayType(Ty))
    Element = Array->getElementType();
  if (Element.isNull()) {
    refuse(Item.Base, "a section of " + Item.Name + ", which is not an array");
    return Part;
  }
  const ClauseItem::Dimension &Range = Item.Dimensions.front();
  const Expr Start =
      Range.Start ? convert(IndexType, value(Range.Start)) : index(0);
  Part.Offset = BytesIn(Start, Element);
  if (Range.Limit) {
    Expr Length = convert(IndexType, value(Range.Limit));
    if (Range.IsInclusive)
      Length = binary(Op::Add, binary(Op::Sub, Length, Start), index(1));
    Part.Bytes = BytesIn(Length, Element);
  } else if (Part.Bytes) {
    Part.Bytes = binary(Op::Sub, Part.Bytes, Part.Offset);
  }
  return Part;
}

void Builder::repeat(const Expr &Count,
                     llvm::function_ref<void(const Expr &)> Body) {
  if (isInteger(Count, 0))
    return;
  const Var Counter = newTemporary("element", IndexType);
  emit(assign(Counter, index(0)));
  Block Iteration = collect([&] {
    withLifetime(true, [&] { Body(read(Counter)); });
    emit(assign(Counter, binary(Op::Add, read(Counter), index(1))));
  });
  emit(whileLoop({}, binary(Op::Less, read(Counter), Count),
                 std::move(Iteration),
                 std::make_shared<LoopSource>(
                     LoopSource{.Where = Here,
                                .Schedule = {.Spelling = Site.Spelling},
                                .IsInlined = true})));
}

} // namespace acccc::lowering

#include "Frontend/Tasks/Reductions.h"

#include "Frontend/Lower/Syntax.h"
#include "Frontend/Tasks/Items.h"
#include "Frontend/Tasks/Levels.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/DJB.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;

namespace acccc {
namespace {

using llvm::formatv;
using Node = const clang::Stmt *;

/// C has no references, so an array keeps its type only as a copy on the stack.
constexpr std::int64_t MostStackBytes = 32768;

/// The partial results of a subtraction are added.
StringRef operatorOf(const TaskAccess &Reduction) {
  const StringRef Written = Reduction.From->Words.front();
  return Written == "-" ? "+" : Written;
}

StringRef unqualified(StringRef Name) {
  return Name.substr(Name.rfind(':') + 1).trim();
}

bool isBuiltIn(StringRef Operator) {
  return llvm::is_contained(llvm::split(ReductionOperators, ' '), Operator);
}

bool isDeclared(const TaskAccess &Reduction, const TaskUnit &Unit) {
  // The name follows `declare reduction (`.
  constexpr unsigned Name = 3;
  return llvm::any_of(Unit.Reader.taskPragmas(), [&](const Pragma &P) {
    return P.Syntax.is(part::DeclareReduction) &&
           P.Syntax.Tokens[Name].Text ==
               unqualified(Reduction.From->Words.front());
  });
}

/// With the dimensions of an array, which its elements lack.
QualType dataTypeOf(const TaskSite &Site, const TaskAccess &Reduction) {
  const TaskItem &Item = *Reduction.Syntax;
  const QualType Ty = dataOf(Site, Item)->getType();
  if (Item.Steps.size() >= Item.Shape.size())
    return Ty;
  return Ty->isArrayType() ? Ty->getAsArrayTypeUnsafe()->getElementType()
                           : Ty->getPointeeType();
}

QualType rootTypeOf(const TaskAccess &Reduction) {
  return Reduction.Root->getType().getNonReferenceType();
}

bool isWholeVariable(const TaskAccess &Reduction) {
  return declarationNamedBy(Reduction.Base) &&
         Reduction.Syntax->Shape.empty() && Reduction.Syntax->Steps.empty();
}

bool isComplexClass(QualType Ty) {
  const CXXRecordDecl *Class = Ty->getAsCXXRecordDecl();
  return Class && Class->isInStdNamespace() && Class->getName() == "complex";
}

bool appliesTo(StringRef Operator, QualType Element) {
  if (Element->isAnyComplexType() || isComplexClass(Element))
    return Operator == "+" || Operator == "*";
  if (Operator == "&" || Operator == "|" || Operator == "^")
    return Element->isIntegralOrEnumerationType();
  return Element->isArithmeticType() ||
         (Element->isPointerType() && (Operator == "max" || Operator == "min"));
}

/// How the body's name for the root is declared.
enum class Disguise : std::uint8_t { Variable, Reference, Pointer };

Disguise disguiseOf(const TaskAccess &Reduction, const ASTContext &Context) {
  const QualType Ty = rootTypeOf(Reduction);
  if (Reduction.Indirections != 0)
    return Disguise::Pointer;
  if (Context.getLangOpts().CPlusPlus)
    return isWholeVariable(Reduction) && !Ty->isArrayType() &&
                   !Reduction.isWeak()
               ? Disguise::Variable
               : Disguise::Reference;
  return !Ty->isIncompleteType() && Ty->isConstantSizeType() &&
                 Context.getTypeSizeInChars(Ty).getQuantity() <= MostStackBytes
             ? Disguise::Variable
             : Disguise::Pointer;
}

class CopyPlanner {
public:
  CopyPlanner(const TaskSite &Site, const TaskAccess &Reduction, TaskUnit &Unit)
      : Site(Site), Reduction(Reduction), Item(*Reduction.Syntax), Unit(Unit),
        Context(Unit.Context),
        Element(Context.getBaseElementType(dataTypeOf(Site, Reduction))) {}

  /// False after an error, or if only the body knows how to combine values.
  bool checkOperator() const {
    const StringRef Operator = operatorOf(Reduction);
    const auto Fail = [&](const Twine &Problem) {
      Unit.Diags.error(Site.Source->Places[Item.Tokens.Begin], Problem);
      return false;
    };
    if (Element.isConstQualified())
      return Fail("'" + Reduction.Text +
                  "' is constant, and cannot be reduced");
    if (isDeclared(Reduction, Unit))
      return true;
    if (!isBuiltIn(Operator))
      return Fail("no 'declare reduction' gives the operator '" + Operator +
                  "'");
    return appliesTo(Operator, Element) ||
           (!Element->getAsCXXRecordDecl() && !Element->isAtomicType() &&
            Fail("the operator '" + Reduction.From->Words.front() +
                 "' cannot reduce '" + Reduction.Text + "', of type '" +
                 Element.getAsString(Context.getPrintingPolicy()) + "'"));
  }

  bool canCopy(const OuterUses &Uses) const {
    const auto *Use = Uses.find(Reduction.Root);
    const auto Items = llvm::count_if(Site.Accesses, [&](const TaskAccess &A) {
      return A.Root == Reduction.Root;
    });
    // The children of a final task update the data itself.
    if (Reduction.isWeak() && Site.syntax().find(ClauseKind::Final))
      return false;
    return Use != Uses.end() && !Use->second.IsQualified && Items == 1 &&
           isOneRun() && isInRoot() && canMakeElements() &&
           !reachesOtherData(Site.Body) && !needsArrayType(Use->second);
  }

private:
  bool isOneRun() const {
    return Item.Iterators.empty() && Item.Steps.size() <= 1 &&
           rectangleStart(Site, Item) == 0;
  }

  /// Whether the data lies at a distance from the origin, with no pointer or
  /// container between them.
  bool isInRoot() const {
    const bool IsPointer = rootTypeOf(Reduction)->isPointerType();
    return (Reduction.Indirections == 0 ||
            (Reduction.Indirections == 1 && IsPointer)) &&
           !anyDescendant(dataOf(Site, Item), llvm::IsaPred<CallExpr>);
  }

  bool canMakeElements() const {
    const CXXRecordDecl *Class = Element->getAsCXXRecordDecl();
    if (Class && disguiseOf(Reduction, Context) == Disguise::Variable)
      return Class->hasDefaultConstructor();
    return Reduction.isWeak() || Element.isTriviallyCopyableType(Context);
  }

  /// Whether S names the root other than in the item's base, or as a pointer to
  /// its only element.
  bool reachesOtherData(Node S) const {
    const auto *E = dyn_cast_or_null<clang::Expr>(S);
    if (!S || (E && isSameExpression(E->IgnoreParenImpCasts(), Reduction.Base,
                                     Context)))
      return false;
    if (E && declarationNamedBy(E) == Reduction.Root)
      return true;
    const bool PassesPointer =
        isa<CallExpr>(S) && isa<UnaryOperator>(Reduction.Base);
    return llvm::any_of(S->children(), [&](Node Child) {
      const auto *Argument = dyn_cast_or_null<clang::Expr>(Child);
      return !(PassesPointer && Argument && declarationNamedBy(Argument)) &&
             reachesOtherData(Child);
    });
  }

  /// Whether a pointer would stand for an object that is more than subscripted.
  bool needsArrayType(const OuterUse &Use) const {
    if (Reduction.Indirections != 0 ||
        disguiseOf(Reduction, Context) != Disguise::Pointer)
      return false;
    llvm::DenseSet<Node> Decayed;
    const bool HasTask = anyDescendant(Site.Body, [&](Node S) {
      const auto *Cast = dyn_cast<ImplicitCastExpr>(S);
      if (Cast && Cast->getCastKind() == CK_ArrayToPointerDecay)
        Decayed.insert(Cast->getSubExpr()->IgnoreParens());
      return Unit.Index.TaskMarkers.contains(S);
    });
    return HasTask || !llvm::all_of(Use.Mentions, [&](Node Mention) {
             return Decayed.contains(Mention);
           });
  }

  const TaskSite &Site;
  const TaskAccess &Reduction;
  const TaskItem &Item;
  TaskUnit &Unit;
  const ASTContext &Context;
  QualType Element;
};

/// In its formats, {0} is the part and {1} the root's name.
class CopyPrinter {
public:
  CopyPrinter(const TaskSite &Site, const TaskAccess &Reduction,
              const std::string &Part, const TaskUnit &Unit)
      : Site(Site), Reduction(Reduction), Part(Part), Unit(Unit),
        Name(Reduction.Root->getName()), Operator(operatorOf(Reduction)),
        Form(disguiseOf(Reduction, Unit.Context)) {}

  TaskText print() const {
    if (Reduction.isWeak())
      return printWeak();
    TaskText Text{.Before = "{ " + declareCopy() + initialize()};
    if (mayCreateTasks())
      announce(Text);
    Text.After += locked(combine());
    if (Form != Disguise::Variable)
      Text.After += fill("__builtin_free({0}_copy); ");
    Text.After += "} ";
    return Text;
  }

private:
  std::string fill(const char *Format) const {
    return formatv(/*Validate=*/false, Format, Part, Name);
  }

  /// The copy of the task around this one may die first, so the children must
  /// find the target itself.
  TaskText printWeak() const {
    if (Form != Disguise::Variable)
      return {"{ " + disguise(fill("{0}.acccc_target")), "} "};
    if (!isCopiedAbove())
      return {};
    TaskText Text{.Before = "{ " + declareCopy()};
    announce(Text);
    Text.After += "} ";
    return Text;
  }

  bool isCopiedAbove() const {
    for (const TaskSite *Outer = Site.Parent; Outer; Outer = Outer->Parent)
      for (const TaskAccess &Access : Outer->Accesses)
        if (Access.Root == Reduction.Root && Access.HasCopy && !Access.isWeak())
          return true;
    return false;
  }

  bool mayCreateTasks() const {
    return !Site.Body || anyDescendant(Site.Body, [&](Node S) {
      const auto *Call = dyn_cast<CallExpr>(S);
      return Unit.Index.TaskMarkers.contains(S) || isa<CXXConstructExpr>(S) ||
             (Call && Call->getBuiltinCallee() == 0);
    });
  }

  void announce(TaskText &Text) const {
    Text.Before += fill("acccc_reduction_begin((void *){0}_copy, "
                        "{0}.acccc_target, {0}.acccc_bytes); ");
    Text.After += fill("acccc_reduction_end((void *){0}_copy); ");
  }

  /// Declares the root's name so that the item lies at Start.
  std::string disguise(const std::string &Start) const {
    const std::string Origin =
        "((char *)" + Start + fill(" - {0}.acccc_offset); ");
    return fill(Form == Disguise::Reference
                    ? "typedef __typeof__({1}) {0}_root; {0}_root &{1} = "
                      "*({0}_root *)"
                    : "typedef __typeof__(&*{1}) {0}_root; {0}_root {1} = "
                      "({0}_root)") +
           Origin;
  }

  std::string anElement() const {
    const Directive &D = Site.syntax();
    const TaskItem &Item = *Reduction.Syntax;
    std::string Text = D.codeOfOperand(Item.Base);
    if (!Item.Shape.empty() || !Item.Steps.empty())
      Text += "[0]";
    for (QualType Ty = dataTypeOf(Site, Reduction); Ty->isArrayType();
         Ty = Ty->getAsArrayTypeUnsafe()->getElementType())
      Text += "[0]";
    return Text;
  }

  std::string declareCopy() const {
    const std::string Types =
        "typedef __typeof__(" + anElement() + fill(") {0}_element; ");
    if (Form != Disguise::Variable)
      return Types +
             fill("{0}_element *{0}_copy = ({0}_element *)"
                  "acccc_task_allocate(&acccc_site, {0}.acccc_bytes, "
                  "__alignof__({0}_element)); ") +
             disguise(fill("{0}_copy"));
    return Types +
           fill(
               "__typeof__({1}) {1}; {0}_element *{0}_copy = ({0}_element *)") +
           fill(isWholeVariable(Reduction)
                    ? "__builtin_addressof({1}); "
                    : "((char *)&{1} + {0}.acccc_offset); ");
  }

  /// Runs Statement with acccc_mine and acccc_total pointing at each element of
  /// the copy and of the target.
  std::string forEachElement(const std::string &Statement) const {
    const bool HasOwnSize =
        Form == Disguise::Variable && isWholeVariable(Reduction);
    return fill("{{ {0}_element *acccc_mine = {0}_copy, *acccc_total = "
                "({0}_element *){0}.acccc_target; long acccc_left = ") +
           fill(HasOwnSize ? "sizeof {1}" : "{0}.acccc_bytes") +
           " / sizeof *acccc_mine; for (; acccc_left > 0; --acccc_left, "
           "++acccc_mine, ++acccc_total) { " +
           Statement + "} } ";
  }

  std::string locked(const std::string &Statement) const {
    const std::string Range = fill("({0}.acccc_target, {0}.acccc_bytes); ");
    return "acccc_reduction_lock" + Range + forEachElement(Statement) +
           "acccc_reduction_unlock" + Range;
  }

  /// Clang finds the declaration for the type. In a loop of one iteration,
  /// acccc_result starts as the identity and is then combined with the target.
  std::string withDeclared(StringRef Statement) const {
    const std::string Move =
        Unit.Context.getLangOpts().CPlusPlus ? fill("({0}_element &&)") : "";
    return formatv(
        "{0}_element acccc_result = {1}*acccc_total; int acccc_once; "
        "_Pragma(\"omp simd reduction({2}: acccc_result)\") for "
        "(acccc_once = 0; acccc_once < 1; ++acccc_once) {3}; "
        "*acccc_total = {1}acccc_result; ",
        Part, Move, Reduction.From->Words.front(), Statement);
  }

  bool isExtreme() const { return Operator == "max" || Operator == "min"; }

  std::string initialize() const {
    if (isDeclared(Reduction, Unit))
      return locked(withDeclared("*acccc_mine = acccc_result"));
    // Any value of the target does as an identity, and exists for every type.
    if (isExtreme())
      return locked("*acccc_mine = *acccc_total; ");
    StringRef Identity = Operator == "&" ? "-1" : "0";
    if (Operator == "*" || Operator == "&&")
      Identity = "1";
    return forEachElement(
        formatv("*acccc_mine = ({0}_element){1}; ", Part, Identity));
  }

  std::string combine() const {
    if (isDeclared(Reduction, Unit))
      return withDeclared("acccc_result = *acccc_mine");
    if (isExtreme())
      return formatv("if (*acccc_mine {0} *acccc_total) *acccc_total = "
                     "*acccc_mine; ",
                     Operator == "max" ? ">" : "<");
    return formatv("*acccc_total = ({0}_element)(*acccc_total {1} "
                   "*acccc_mine); ",
                   Part, Operator);
  }

  const TaskSite &Site;
  const TaskAccess &Reduction;
  const std::string &Part;
  const TaskUnit &Unit;
  StringRef Name;
  StringRef Operator;
  Disguise Form;
};

using SiteAccess = std::pair<const TaskSite *, TaskAccess *>;

bool shareOneText(ArrayRef<SiteAccess> Instances, const TaskUnit &Unit) {
  std::vector<TaskText> Texts;
  for (const auto &[Site, Access] : Instances) {
    if (!Access->HasCopy)
      return false;
    Texts.push_back(reductionText(*Site, *Access, "", Unit));
  }
  return llvm::all_equal(Texts);
}

/// Weak reductions of one target run together, so their children must not
/// update it in place.
bool mayLieUnder(ArrayRef<const TaskAccess *> InPlace, const TaskAccess &Weak) {
  return llvm::any_of(InPlace, [&](const TaskAccess *Access) {
    const auto *Root = dyn_cast_or_null<VarDecl>(Access->Root);
    return !Root || Root == Weak.Root || Access->Indirections != 0 ||
           !Root->hasLocalStorage() || Root->getType()->isReferenceType();
  });
}

} // namespace

void planReductions(TaskSite &Site, const OuterUses &Uses, TaskUnit &Unit) {
  for (TaskAccess &Access : Site.Accesses) {
    if (Access.kind() != ClauseKind::Reduction)
      continue;
    const CopyPlanner Planner(Site, Access, Unit);
    Access.HasCopy = Planner.checkOperator() && Planner.canCopy(Uses);
  }
}

void settleReductions(TaskUnit &Unit) {
  llvm::MapVector<const TaskItem *, std::vector<SiteAccess>> ByItem;
  const auto Add = [&](TaskSite &Site) {
    for (TaskAccess &Access : Site.Accesses)
      if (Access.kind() == ClauseKind::Reduction &&
          Site.syntax().is(part::MakesTasks))
        ByItem[Access.Syntax].emplace_back(&Site, &Access);
  };
  llvm::for_each(Unit.Sites, Add);
  for (FunctionTask &Task : Unit.Functions.Tasks)
    llvm::for_each(Task.Sites, Add);
  std::vector<const TaskAccess *> InPlace;
  for (const auto &Instances : ByItem.values()) {
    const bool HasCopy = shareOneText(Instances, Unit);
    for (const auto &[Site, Access] : Instances)
      if (Access->HasCopy = HasCopy; !HasCopy)
        InPlace.push_back(Access);
  }
  for (const auto &Instances : ByItem.values())
    if (llvm::any_of(Instances, [&](const SiteAccess &Each) {
          return Each.second->isWeak() && (mayLieUnder(InPlace, *Each.second) ||
                                           mayCallOtherFiles(Each.first->Body));
        }))
      for (const auto &[Site, Access] : Instances)
        Access->HasCopy = false;
}

unsigned operatorNumber(const TaskAccess &Reduction) {
  constexpr unsigned Numbers = 1U << 22U;
  return llvm::djbHash(unqualified(operatorOf(Reduction))) % Numbers;
}

std::string originOf(const TaskAccess &Reduction) {
  const std::string Name = Reduction.Root->getNameAsString();
  return Reduction.Indirections == 0 ? "__builtin_addressof(" + Name + ")"
                                     : Name;
}

TaskText reductionText(const TaskSite &Site, const TaskAccess &Reduction,
                       const std::string &Part, const TaskUnit &Unit) {
  return CopyPrinter(Site, Reduction, Part, Unit).print();
}

} // namespace acccc

#include "Frontend/Notation/Elements.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;
using llvm::formatv;

namespace acccc::notation {
namespace {

bool isName(Node E) {
  return isa<DeclRefExpr, CXXThisExpr, DependentScopeDeclRefExpr,
             UnresolvedLookupExpr, StringLiteral, PredefinedExpr>(E);
}

bool isMember(Node E) {
  return isa<MemberExpr, CXXDependentScopeMemberExpr, UnresolvedMemberExpr>(E);
}

} // namespace

bool Lowering::isCXX() const { return Unit.Context.getLangOpts().CPlusPlus; }

std::string Lowering::newName(StringRef Stem) {
  return formatv("__sec{0}_{1}", ++Names, Stem);
}

Elements::Elements(Lowering &L, const Shape &Whole, const Facts &Known)
    : L(L), Known(Known) {
  for (const Extent &Each : Whole.Extents) {
    Counters.push_back(L.newName("i"));
    Lengths.push_back(Each.Count ? std::to_string(*Each.Count) : "");
  }
}

std::string Elements::textOf(Node E) const {
  return L.Text.textOf(E->getSourceRange());
}

std::string Elements::atStart(std::string Element) const {
  for (const std::string &Counter : Counters)
    Element = substitute(Element, Counter, "0L");
  return Element;
}

std::string Elements::typeOf(const std::string &Element) {
  const std::string Name = L.newName("type");
  // The comma makes a value of a bit-field.
  Prologue += formatv(L.isCXX() ? "typedef __decay(__decltype(({0}))) {1}; "
                                : "typedef __typeof__(((void)0, {0})) {1}; ",
                      atStart(Element), Name);
  return Name;
}

std::string Elements::declare(const std::string &Type,
                              const std::string &Value) {
  const std::string Name = L.newName("value");
  Prologue += formatv("{0} {1} = {2}; ", Type, Name, Value);
  return Name;
}

std::string Elements::loop(unsigned Dimension) const {
  return formatv("for (long {0} = 0; {0} < {1}; ++{0}) ", Counters[Dimension],
                 Lengths[Dimension]);
}

std::string Elements::rewrite(Node E) {
  element(E, 0);
  return textOf(E);
}

std::string Elements::rewritePlace(Node E) {
  place(E, 0);
  return textOf(E);
}

void Elements::rewriteStatement(const clang::Stmt *S) {
  if (!S)
    return;
  if (const auto *E = dyn_cast<clang::Expr>(S)) {
    element(E, 0);
  } else if (const auto *If = dyn_cast<IfStmt>(S)) {
    element(If->getCond(), 0);
    under(If->getCond(), true, [&] { rewriteStatement(If->getThen()); });
    under(If->getCond(), false, [&] { rewriteStatement(If->getElse()); });
  } else {
    for (const clang::Stmt *Child : S->children())
      rewriteStatement(Child);
  }
}

void Elements::under(Node Condition, bool Truth,
                     llvm::function_ref<void()> Rewrite) {
  if (L.All.of(Condition).varies())
    return Rewrite();
  Guards.push_back((Truth ? "(" : "!(") + textOf(Condition) + ")");
  Rewrite();
  Guards.pop_back();
}

std::string Elements::guarded(const std::string &Value,
                              const std::string &Type) const {
  if (Guards.empty())
    return "(" + Value + ")";
  return formatv(L.isCXX() ? "({0} ? ({1}) : {2}())" : "({0} ? ({1}) : ({2})0)",
                 llvm::join(Guards, " && "), Value, Type);
}

void Elements::element(Node E, unsigned First) {
  if (!L.All.of(E).varies())
    scalar(E);
  else if (const std::optional<Subscript> S = subscriptOf(E, L.Unit.Tokens))
    subscript(E, *S, First);
  else if (const std::optional<BuiltIn> B = builtInOf(E, L.Unit))
    builtIn(E, *B, First);
  else
    operands(E, First);
}

void Elements::operands(Node E, unsigned First) {
  const Nodes All = operandsOf(E);
  const auto *Logic = dyn_cast<BinaryOperator>(E);
  const bool Chooses =
      isa<AbstractConditionalOperator>(E) || (Logic && Logic->isLogicalOp());
  const bool SecondNeedsTruth =
      isa<ConditionalOperator>(E) || (Logic && Logic->getOpcode() == BO_LAnd);
  const auto *Op = dyn_cast<CXXOperatorCallExpr>(E);
  const bool Calls = Op ? Op->getOperator() == OO_Call : isa<CallExpr>(E);
  for (const auto &[Index, Operand] : llvm::enumerate(All))
    if (Index == 0 && Calls)
      place(Operand, First);
    else if (Index > 0 && Chooses)
      under(All[0], Index == 1 && SecondNeedsTruth,
            [&, Each = Operand] { element(Each, First); });
    // Only one operand of these is evaluated.
    else if (!isa<GenericSelectionExpr, ChooseExpr>(E) ||
             L.All.of(Operand).varies())
      element(Operand, First);
}

bool Elements::isSteady(Node E) const {
  return L.Steady.isConstant(E) ||
         (!Known.HasScalarEffects && L.Steady.readsOnlyUnreachable(E));
}

/// The names and subscripts stay in the loop, where the analysis can tell what
/// they reach. Pointers among them are read first if the loop may move them.
void Elements::place(Node E, unsigned First) {
  if (L.All.of(E).varies())
    return element(E, First);
  const Node Plain = asWritten(E, L.Unit);
  const bool MayMove =
      Known.HasCalls || Known.MayMovePointers || Known.HasScalarEffects;
  const auto *Unary = dyn_cast<UnaryOperator>(Plain);
  if (Plain->getType()->isPointerType() && (MayMove || !Plain->isGLValue())) {
    scalar(Plain);
  } else if (const auto *Row = dyn_cast<ArraySubscriptExpr>(Plain)) {
    place(Row->getLHS(), First);
    scalar(Row->getRHS());
  } else if (isMember(Plain) || (Unary && Unary->getOpcode() == UO_Deref)) {
    for (const Node Base : operandsOf(Plain))
      place(Base, First);
  } else if (!isName(Plain) && !isa<CompoundLiteralExpr>(Plain)) {
    hoist(Plain, /*ByReference=*/true);
  }
}

void Elements::scalar(Node E) {
  const Node Plain = asWritten(E, L.Unit);
  const QualType Ty = Plain->getType();
  if (isa<CXXThisExpr, UnresolvedLookupExpr>(Plain) || isSteady(Plain))
    return;
  if (isa<InitListExpr, DesignatedInitExpr>(Plain)) {
    operands(Plain, 0);
  } else if (Ty->isVoidType()) {
    Prologue += formatv("if ({0}) {1}; ",
                        Guards.empty() ? "1" : llvm::join(Guards, " && "),
                        textOf(Plain));
    L.Text.replace(Plain->getSourceRange(), "(void)0");
  } else if (!Ty->isPointerType() &&
             (Ty->isArrayType() || Ty->isFunctionType())) {
    place(Plain, 0);
  } else if (Known.Referenced.contains({E->getBeginLoc(), E->getEndLoc()}) &&
             (!Ty->isPointerType() || E->isGLValue())) {
    if (!isName(Plain))
      hoist(Plain, /*ByReference=*/true);
  } else {
    hoist(Plain, /*ByReference=*/false);
  }
}

void Elements::hoist(Node E, bool ByReference) {
  const QualType Ty = E->getType();
  // These have no value to take when they must not be evaluated.
  if (!Guards.empty() && (ByReference || Ty->isRecordType()))
    return;
  std::string Value = textOf(E);
  // A bit-field would lose its promotion to int.
  if (E->refersToBitField() && !Ty->isEnumeralType())
    Value = "+(" + Value + ")";
  std::string Type = !L.isCXX()    ? "__auto_type"
                     : ByReference ? "auto &&"
                                   : "auto";
  // A conversion has no text of its own.
  if (isa<CXXMemberCallExpr>(E) && Ty->isBuiltinType())
    Type =
        Ty.getCanonicalType().getAsString(L.Unit.Context.getPrintingPolicy());
  if (!Guards.empty())
    Type = typeOf(Type.starts_with("auto") || !L.isCXX() ? Value
                                                         : "(" + Type + ")0");
  L.Text.replace(E->getSourceRange(), declare(Type, guarded(Value, Type)));
}

/// E may be null.
std::string Elements::integer(Node E, SourceRange Tokens) {
  if (const std::optional<std::int64_t> Value = constantOf(E, L.Unit.Context);
      Value && llvm::isInt<32>(*Value))
    return formatv("({0})", *Value);
  const std::string Text = "(long)(" + L.Text.textOf(Tokens) + ")";
  return E && isSteady(E) ? Text : declare("long", guarded(Text, "long"));
}

void Elements::measure(const Subscript &S, unsigned Dimension) {
  std::string &Length = Lengths[Dimension];
  if (S.Length) {
    if (Length.empty() || S.Length->HasSideEffects(L.Unit.Context)) {
      const std::string Own = integer(S.Length, S.Length->getSourceRange());
      Length = Length.empty() ? Own : Length;
    }
  } else if (Length.empty()) {
    const bool IsArray =
        S.Base->IgnoreParenImpCasts()->getType()->isArrayType();
    const std::string Size = formatv(
        IsArray
            ? "sizeof(({0})[0]) ? (long)(sizeof({0}) / sizeof(({0})[0])) : 0"
            : "::__acccc_extent({0})",
        atStart(textOf(S.Base)));
    Length = declare("long", guarded(Size, "long"));
  }
}

void Elements::subscript(Node E, const Subscript &S, unsigned First) {
  place(S.Base, First);
  const unsigned Own = First + L.All.of(S.Base).rank();
  if (!S.Parts)
    return element(S.Index, Own);
  const SourceEditor &Editor = L.Unit.Editor;
  const SourceLocation Inside = Editor.next(S.Parts->Open).getLocation();
  std::string Index = Counters[Own];
  std::string Start;
  if (!S.Parts->IsWhole && constantOf(S.Lower, L.Unit.Context) != 0)
    Start =
        integer(S.Lower,
                {Inside, Editor.previous(S.Parts->Colons[0]).getLocation()}) +
        " + ";
  measure(S, Own);
  if (S.Stride)
    Index += " * " + integer(S.Stride, S.Stride->getSourceRange());
  L.Text.replace({Inside, S.Parts->Close}, Start + Index + "]");
  L.Done.insert(E->getEndLoc());
}

void Elements::builtIn(Node E, const BuiltIn &B, unsigned First) {
  L.Done.insert(E->getEndLoc());
  const Node Last = B.Arguments.back();
  if (B.isPosition())
    return L.Text.replace(E->getSourceRange(),
                          "(+" + Counters[*constantOf(Last, L.Unit.Context)] +
                              ")");
  element(Last, First);
  const Node Distance = B.Arguments.end()[-2];
  std::string By = integer(Distance, Distance->getSourceRange());
  const std::string &Counter = Counters[First];
  const std::string &Length = Lengths[First];
  const auto At = [&](const std::string &Position) {
    return "(" + substitute(textOf(Last), Counter, "(" + Position + ")") + ")";
  };
  if (B.Name == "__sec_rotate") {
    By = declare("long",
                 formatv("{1} > 0 ? ({0} % {1} + {1}) % {1} : 0", By, Length));
    return L.Text.replace(
        E->getSourceRange(),
        At(formatv("{0} + {1} < {2} ? {0} + {1} : {0} + {1} - {2}", Counter, By,
                   Length)));
  }
  const std::string Position = Counter + " + " + By;
  const std::string Fill = rewrite(B.Arguments.front());
  L.Text.replace(E->getSourceRange(),
                 formatv("(0 <= {0} && {0} < {1} ? {2} : ({3})({4}))", Position,
                         Length, At(Position), typeOf(textOf(Last)), Fill));
}

} // namespace acccc::notation

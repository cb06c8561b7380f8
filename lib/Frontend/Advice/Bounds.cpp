// The fix-it that evaluates a loop's bound once, ahead of the loop.

#include "Frontend/Advice/Fixes.h"
#include "Frontend/Data/Sections.h"

using namespace clang;

namespace acccc::advice {
namespace {

class BoundSearch {
public:
  BoundSearch(const ForStmt *Loop, const Outline &Text)
      : Loop(Loop), Text(Text), Unit(Text.Unit) {}

  /// The side of the test that is all that keeps Loop from being counted.
  const clang::Expr *find() {
    const auto *Test = dyn_cast_or_null<BinaryOperator>(
        Loop->getCond() ? syntax::unwrapped(Loop->getCond()) : nullptr);
    if (!Test || (!Test->isRelationalOp() && Test->getOpcode() != BO_NE) ||
        !hasCounter() ||
        Unit.anyIn(Loop->getBody(),
                   llvm::IsaPred<BreakStmt, ReturnStmt, GotoStmt>))
      return nullptr;
    const bool IsOnLeft = syntax::variableOf(Test->getLHS()) == Counter;
    if (!IsOnLeft && syntax::variableOf(Test->getRHS()) != Counter)
      return nullptr;
    const clang::Expr *Bound =
        (IsOnLeft ? Test->getRHS() : Test->getLHS())->IgnoreImpCasts();
    return Bound->getType()->isIntegerType() &&
                   Unit.anyIn(Bound, [&](Node S) { return isFetched(S); }) &&
                   !Unit.anyIn(Bound, [&](Node S) { return isChanging(S); })
               ? Bound
               : nullptr;
  }

  Declared Counter = nullptr;

private:
  bool hasCounter() {
    const clang::Expr *Step = Loop->getInc();
    Counter = Step ? syntax::variableOf(syntax::targetOf(Step)) : nullptr;
    if (!Counter || !Text.Tree.owns(Counter) ||
        Text.Tree.isAddressTaken(Counter) ||
        !Counter->getType()->isIntegerType())
      return false;
    const auto *Update = dyn_cast<BinaryOperator>(Step);
    if (Update && ((Update->getOpcode() != BO_AddAssign &&
                    Update->getOpcode() != BO_SubAssign) ||
                   !syntax::integerOf(Update->getRHS(), Unit.Context)))
      return false;
    return llvm::none_of(
        Text.Tree.usesOf(Counter), [&](const clang::Expr *Use) {
          return Text.changes(Use) && Text.isInside(Use, Loop->getBody());
        });
  }

  /// Whether S gets its value from memory, or from a call.
  bool isFetched(Node S) const {
    if (const auto *Name = dyn_cast<DeclRefExpr>(S)) {
      const auto *V = dyn_cast<VarDecl>(Name->getDecl());
      return V && !V->getType().isConstQualified() &&
             (!Text.Tree.owns(V) || V->getType()->isReferenceType() ||
              Text.Tree.isAddressTaken(V));
    }
    const auto *Unary = dyn_cast<UnaryOperator>(S);
    return isa<CallExpr, MemberExpr, ArraySubscriptExpr>(S) ||
           (Unary && Unary->getOpcode() == UO_Deref);
  }

  /// Whether the text shows that S does not stay the same, or has an effect.
  bool isChanging(Node S) const {
    const auto *E = dyn_cast<clang::Expr>(S);
    if (!E || syntax::targetOf(E) || E->getType().isVolatileQualified())
      return true;
    if (const auto *Call = dyn_cast<CallExpr>(E)) {
      const FunctionDecl *Callee = Call->getDirectCallee();
      const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Callee);
      return !Callee ||
             (Unit.isLibrary(Callee) && !(Method && Method->isConst()) &&
              syntax::builtinName(Callee) != "strlen" &&
              Call->HasSideEffects(Unit.Context));
    }
    if (const Declared V = syntax::variableOf(E); V && !Text.isSteady(V, Loop))
      return V->getType()->isScalarType() || isResized(V);
    return Unit.anyIn(Loop, [&](Node Each) {
      const clang::Expr *Target = syntax::targetOf(Each);
      return Target && isSameObject(Target, E);
    });
  }

  bool isResized(Declared Object) const {
    return Unit.anyIn(Loop, [&](Node S) {
      const auto *Call = dyn_cast<CXXMemberCallExpr>(S);
      return Call && Call->getMethodDecl() &&
             !Call->getMethodDecl()->isConst() &&
             syntax::variableOf(Call->getImplicitObjectArgument()) == Object;
    });
  }

  const ForStmt *Loop;
  const Outline &Text;
  const Advising &Unit;
};

/// A name that the unit does not have, and that no other fix-it takes.
std::string newName(Node Loop, Declared Counter, Advising &Unit) {
  const auto IsTaken = [&](const std::string &Name) {
    return Unit.Context.Idents.find(Name) != Unit.Context.Idents.end() ||
           llvm::is_contained(llvm::make_second_range(Unit.NewNames), Name);
  };
  if (!Unit.NewNames.contains(Loop->getBeginLoc())) {
    const std::string Stem = Counter->getNameAsString() + "_end";
    std::string Name = Stem;
    for (int Number = 2; IsTaken(Name); ++Number)
      Name = Stem + std::to_string(Number);
    Unit.NewNames[Loop->getBeginLoc()] = Name;
  }
  return Unit.NewNames[Loop->getBeginLoc()];
}

std::string typeNameOf(QualType Ty, const ASTContext &Context) {
  if (Context.getLangOpts().CPlusPlus11)
    return "auto";
  return Ty.getCanonicalType().getUnqualifiedType().getAsString(
      Context.getPrintingPolicy());
}

} // namespace

void adviseOnBound(Remark &Refusal, Node Loop, const Outline &Text) {
  Advising &Unit = Text.Unit;
  const auto *For = dyn_cast<ForStmt>(Loop);
  if (!For || Unit.Index.Covered.contains(Loop))
    return;
  BoundSearch Search(For, Text);
  const clang::Expr *Bound = Search.find();
  if (!Bound)
    return;
  if (Refusal.Kind == RemarkKind::ContainsCall) {
    const auto IsCulprit = [&](Node S) {
      const auto *Call = dyn_cast<CallExpr>(S);
      return Call && Call->getDirectCallee() &&
             Call->getDirectCallee()->getNameAsString() == Refusal.Arguments[0];
    };
    if (!Unit.anyIn(Bound, IsCulprit) || Unit.anyIn(For->getBody(), IsCulprit))
      return;
  }
  const std::string Name = newName(Loop, Search.Counter, Unit);
  const std::string Value = syntax::textOf(Bound, Unit.Context);
  const std::string Declaration = "const " +
                                  typeNameOf(Bound->getType(), Unit.Context) +
                                  " " + Name + " = " + Value + ";";
  std::vector<FixItHint> Hints =
      Text.surround(Text.withDirectives(Loop), Declaration);
  Hints.push_back(FixItHint::CreateReplacement(Bound->getSourceRange(), Name));
  Refusal.Children.push_back(
      {.Kind = RemarkKind::FixBound,
       .Where = Refusal.Where,
       .Arguments = {"evaluating " + Value + " once is enough", Declaration,
                     Name},
       .Fixes = Unit.edits(Hints)});
}

} // namespace acccc::advice

// How the host code of an inline task gets device addresses. Its own copies are
// changed in place. For what it shares, the creator takes an address, and the
// body's text uses that.

#include "Frontend/Lower/Syntax.h"
#include "Frontend/Tasks/CaptureText.h"
#include "Frontend/Tasks/Devices/Origins.h"
#include "Frontend/Tasks/Devices/Pointers.h"
#include "Frontend/Tasks/Items.h"
#include "Frontend/Tasks/Uses.h"

#include "llvm/Support/FormatVariadic.h"

using namespace clang;
using llvm::formatv;

namespace acccc {
namespace {

using Node = const clang::Stmt *;

constexpr const char *UsePointer =
    "point a local variable to the data, and use that in the clause and in the "
    "body";

bool isNumber(Node S) {
  const auto *E = dyn_cast<clang::Expr>(S);
  const auto *Call = dyn_cast<CXXMemberCallExpr>(S);
  return E && E->isPRValue() && E->getType()->isArithmeticType() &&
         (isa<ImplicitCastExpr, UnaryExprOrTypeTraitExpr>(E)
              ? !isa<CallExpr>(E->IgnoreParenImpCasts())
              : Call && Call->getNumArgs() == 0);
}

class CapturePlanner {
public:
  CapturePlanner(const TaskSite &Site, const TaskUnit &Unit)
      : Site(Site), Unit(Unit), Uses(outerUsesIn(Site.Body, Unit.Reader)),
        HasDirectives(anyDescendant(Site.Body, [&](Node S) {
          return Unit.Reader.markerOf(S).has_value();
        })) {}

  PointerPlan run() {
    const std::vector<const TaskAccess *> Items = copiedItems(Site);
    for (const TaskCapture &Capture : Site.Captures)
      addCopy(Capture);
    // A pointer may lie in an object that is itself an item.
    for (const TaskAccess *Item : Items)
      addPointer(*Item);
    for (const TaskAccess *Item : Items)
      addObject(*Item);
    for (const TaskAccess *Item : Items)
      check(*Item);
    findWhyLocal();
    return std::move(Plan);
  }

private:
  bool isOwn(const ValueDecl *V) const {
    return llvm::any_of(Site.Captures, [&](const TaskCapture &Capture) {
      return Capture.Variable == V && Capture.Is != TaskCapture::Shared;
    });
  }

  void addCopy(const TaskCapture &Capture) {
    const ValueDecl &V = *Capture.Variable;
    const bool IsUsed = Uses.contains(&V) && !Uses.lookup(&V).IsQualified;
    if (Capture.Is == TaskCapture::Shared)
      return;
    if (isPack(&V, Unit))
      Plan.keepLocal("it has a pack of parameters");
    else if ((Capture.Is == TaskCapture::FirstPrivate && IsUsed) ||
             !travelsAsBytes(V.getType().getNonReferenceType(), Unit.Context))
      if (Plan.translate(V, V.getNameAsString()))
        Served.insert(&V);
  }

  /// Whether Holds is true of a part of S whose text stays. It does not look
  /// into the parts that it should Skip.
  bool anyLeft(Node S, llvm::function_ref<bool(Node)> Holds,
               llvm::function_ref<bool(Node)> Skip = nullptr) const {
    if (!S || Replaced.contains(S) || (Skip && Skip(S)))
      return false;
    // What a lambda captures by default follows from what is left in it.
    if (const auto *Lambda = dyn_cast<LambdaExpr>(S);
        Lambda && Lambda->explicit_captures().empty())
      return anyLeft(Lambda->getBody(), Holds, Skip);
    return Holds(S) || llvm::any_of(S->children(), [&](Node Child) {
             return anyLeft(Child, Holds, Skip);
           });
  }

  bool isLeft(const ValueDecl *V,
              llvm::function_ref<bool(Node)> Skip = nullptr) const {
    const auto Names = [&](Node S) {
      return isa<DeclRefExpr, MemberExpr>(S) &&
             declarationNamedBy(cast<clang::Expr>(S)) == V;
    };
    return anyLeft(Site.Body, Names, Skip);
  }

  /// Whether E has one value from the task's creation to its end.
  bool isSteady(const clang::Expr *E) const {
    const OuterUses Operands = outerUsesIn(E, Unit.Reader);
    return llvm::none_of(Operands.keys(), [&](const ValueDecl *V) {
      return Site.Nest.counts(V) ||
             (V->getType().getNonReferenceType()->isScalarType() &&
              Uses.lookup(V).MayChange);
    });
  }

  std::string textOf(const clang::Expr *E) const {
    return Unit.Editor.textOf(E->getSourceRange());
  }

  void replace(const clang::Expr *E, const std::string &Text) {
    Plan.Replacements.emplace_back(E->getSourceRange(), Text);
    Replaced.insert(E);
  }

  /// Where the body repeats the item's pointer, as with `tiles[i][j]` or
  /// `this->p`, it gets the value that the creator found.
  void addPointer(const TaskAccess &Item) {
    const Origin From = originOfItem(Site, Item);
    if (!From.IsPointer || Served.contains(holderOf(From.Start)) ||
        HasDirectives || !isSteady(From.Start))
      return;
    std::vector<const clang::Expr *> Repeats;
    anyLeft(Site.Body, [&](Node S) {
      const auto *E = dyn_cast<clang::Expr>(S);
      const auto *Cast = dyn_cast<ImplicitCastExpr>(S);
      if (Cast && Cast->getCastKind() == CK_LValueToRValue)
        E = Cast->getSubExpr()->IgnoreParens();
      else if (!E || !E->isPRValue())
        return false;
      if (isSameExpression(E, From.Start, Unit.Context))
        Repeats.push_back(E);
      return false;
    });
    if (Repeats.empty())
      return;
    const std::string Text = textOf(Repeats.front());
    const std::string Address = Plan.carry(
        "(" + Text + ")", syntax::textOf(Repeats.front(), Unit.Context));
    for (const clang::Expr *E : Repeats)
      replace(E, formatv("((__typeof__({0})){1})", Text, Address));
  }

  /// C has no references to hide a name with, so there each mention changes.
  void addObject(const TaskAccess &Item) {
    const Origin From = originOfItem(Site, Item);
    const ValueDecl *V = From.Start && !From.IsPointer
                             ? declarationNamedBy(From.Start)
                             : nullptr;
    if (!V || isOwn(V) || Moved.contains(V) || !isLeft(V))
      return;
    const OuterUse Use = Uses.lookup(V);
    const bool CanHide =
        Unit.Context.getLangOpts().CPlusPlus && !Use.IsQualified;
    if (!CanHide && HasDirectives)
      return;
    Moved.insert(V);
    const std::string Text = textOf(Use.Mentions.front());
    const std::string Object =
        formatv("(*(__typeof__({0}) *){1})", Text,
                Plan.carry("__builtin_addressof(" + Text + ")", V->getName()));
    if (CanHide)
      Plan.Inside += formatv("__typeof__({0}) &{0} = {1}; ", Text, Object);
    std::vector<const clang::Expr *> Left;
    for (const clang::Expr *Mention : Use.Mentions)
      if (anyLeft(Site.Body, [&](Node S) { return S == Mention; }))
        Left.push_back(Mention);
    for (const clang::Expr *Mention : Left)
      if (CanHide)
        Replaced.insert(Mention);
      else
        replace(Mention, Object);
  }

  bool usesThis() const {
    return anyLeft(Site.Body, llvm::IsaPred<CXXThisExpr>);
  }

  /// Whether `this` goes somewhere as a whole, and so with all its members.
  bool handsOnThis() const {
    return anyLeft(Site.Body, llvm::IsaPred<CXXThisExpr>, [](Node S) {
      return isa<MemberExpr>(S) && declarationNamedBy(cast<MemberExpr>(S));
    });
  }

  /// The body may still read a number from what leads to the item, as in
  /// `m->rows` or `v.size()`.
  void check(const TaskAccess &Item) {
    const Origin From = originOfItem(Site, Item);
    const ValueDecl *Holder = From.Start ? holderOf(From.Start) : nullptr;
    const bool IsInRoot = Holder && !From.IsPointer;
    if (!Item.Root || (IsInRoot ? isOwn(Holder) : Served.contains(Holder)))
      return;
    if ((IsInRoot ? isLeft(Item.Root) : isLeft(Item.Root, isNumber)) ||
        (isa<FieldDecl>(Item.Root) && handsOnThis()))
      Plan.lose(Item, UsePointer);
    else if (isLeft(Item.Root))
      Plan.keepLocal("it reads the host's memory through '" +
                     Item.Root->getName() + "'");
    if (Holder && From.IsPointer && Moved.contains(Holder) &&
        llvm::none_of(Replaced, [&](Node S) {
          return isSameExpression(cast<clang::Expr>(S), From.Start,
                                  Unit.Context);
        }))
      Plan.lose(Item, UsePointer);
  }

  /// A server has its own globals, and stops host code that needs the client's.
  void findWhyLocal() {
    for (const TaskCapture &Capture : Site.Captures) {
      const VarDecl *Storage =
          Capture.Variable->getPotentiallyDecomposedVarDecl();
      if (Capture.Is == TaskCapture::Shared && Storage &&
          Storage->hasLocalStorage() && isLeft(Capture.Variable))
        Plan.keepLocal("it shares '" + Capture.Variable->getName() +
                       "' with its creator");
    }
    if (usesThis())
      Plan.keepLocal("it uses 'this'");
    if (Site.syntax().find(ClauseKind::LastPrivate))
      Plan.keepLocal("it has a 'lastprivate' clause");
  }

  const TaskSite &Site;
  const TaskUnit &Unit;
  OuterUses Uses;
  /// The code of a region names variables on its own, so no text can change.
  bool HasDirectives;
  /// The copies whose pointers are translated.
  llvm::DenseSet<const ValueDecl *> Served;
  /// The variables whose names stand for their copies on the device.
  llvm::DenseSet<const ValueDecl *> Moved;
  llvm::DenseSet<Node> Replaced;
  PointerPlan Plan;
};

} // namespace

PointerPlan planCapturedPointers(const TaskSite &Site, const TaskUnit &Unit) {
  return CapturePlanner(Site, Unit).run();
}

} // namespace acccc

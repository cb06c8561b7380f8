#include "Frontend/Gangs/Restrictions.h"

namespace acccc::gangs {
namespace {

using llvm::dyn_cast;
using llvm::isa;
using llvm::Twine;

constexpr std::int64_t GangDimensions = 3;

/// Levels of parallelism; a loop may only hold lower ones.
enum Level : std::uint8_t { NoLevel, VectorLevel, WorkerLevel, GangLevel };

class Checker {
public:
  Checker(const Construct &C, Diagnoser &Diags)
      : C(C), Diags(Diags), Name("'" + C.syntax().Spec->Name.str() + "'") {}

  void run() {
    checkSizes();
    for (const clang::Stmt *Marker : C.Markers) {
      checkNesting(Marker);
      checkCopies(*C.directiveAt(Marker));
    }
    syntax::forEachDescendant(C.Site.Root, C.Facts.Directives,
                              [&](const clang::Stmt *S) { checkJump(S); });
  }

private:
  static clang::SourceLocation placeOf(const AttachedDirective &A,
                                       const Clause &Each) {
    return A.Source->Places[Each.Tokens.Begin];
  }

  std::optional<std::int64_t> constantOf(const AttachedDirective &A,
                                         const Clause::Value &V) const {
    return V.Id && *V.Id < A.Operands.size()
               ? syntax::integerOf(A.Operands[*V.Id], C.Facts.Context)
               : std::nullopt;
  }

  void checkSizes() {
    using enum ClauseKind;
    for (const Clause &Each : C.syntax().Clauses) {
      if (!llvm::is_contained({NumGangs, NumWorkers, VectorLength},
                              Each.Spec->Kind))
        continue;
      const auto Fail = [&](const Twine &Problem) {
        Diags.error(placeOf(C.Own, Each),
                    "'" + Each.Spec->Name + "' " + Problem);
      };
      if (C.syntax().is(part::Serial))
        Fail("is not allowed on " + Name);
      else if (std::cmp_greater(Each.Values.size(), GangDimensions))
        Fail("takes at most three sizes");
      else if (llvm::any_of(Each.Values, [&](const Clause::Value &V) {
                 return constantOf(C.Own, V).value_or(1) < 1;
               }))
        Fail("needs a positive size");
    }
  }

  /// Gangs in dimension n count as GangLevel + n - 1.
  std::int64_t levelOf(const AttachedDirective &A, const Clause &Each) {
    if (Each.Spec->Kind != ClauseKind::Gang)
      return Each.Spec->Kind == ClauseKind::Worker   ? WorkerLevel
             : Each.Spec->Kind == ClauseKind::Vector ? VectorLevel
                                                     : NoLevel;
    for (const Clause::Value &V : Each.Values) {
      if (V.Label != "dim")
        continue;
      const std::int64_t Dimension = constantOf(A, V).value_or(0);
      if (Dimension >= 1 && Dimension <= GangDimensions)
        return GangLevel + Dimension - 1;
      Diags.error(placeOf(A, Each), "'dim:' takes the constant 1, 2 or 3");
    }
    return GangLevel;
  }

  void checkNesting(const clang::Stmt *Marker) {
    const AttachedDirective &Inner = *C.directiveAt(Marker);
    for (const Clause &Mine : Inner.Source->Syntax.Clauses) {
      const std::int64_t Wanted = levelOf(Inner, Mine);
      for (const clang::Stmt *Loop : C.loopsAround(Marker)) {
        const AttachedDirective &Outer = *C.directiveAt(Loop);
        for (const Clause &Theirs : Outer.Source->Syntax.Clauses)
          if (const std::int64_t Taken = levelOf(Outer, Theirs);
              Taken != NoLevel && Wanted >= Taken && !Mine.DeviceType &&
              !Theirs.DeviceType)
            Diags.error(placeOf(Inner, Mine),
                        "a '" + Inner.Source->Syntax.textOf(Mine.Tokens) +
                            "' loop is not allowed inside the '" +
                            Outer.Source->Syntax.textOf(Theirs.Tokens) +
                            "' loop at line " +
                            Twine(spanOf(C.Facts.Context, Outer.Where).Line));
      }
    }
  }

  void checkCopies(const AttachedDirective &A) {
    std::map<std::string, const ClauseItem *> Seen;
    for (const ClauseItem &Item :
         llvm::concat<const ClauseItem>(A.Own, A.Private, A.Reductions)) {
      // On a combined construct these belong to different parts of it.
      if (A.IsLoop && Item.action() == ClauseKind::FirstPrivate)
        continue;
      const ClauseItem &Other =
          *Seen.try_emplace(Item.Name, &Item).first->second;
      if (Other.action() != Item.action() || Other.Operator != Item.Operator)
        Diags.error(placeOf(A, *Item.From),
                    "'" + Item.Name + "' is already in '" +
                        A.Source->Syntax.textOf(Other.From->Tokens) + "'");
    }
  }

  bool staysInside(const clang::Stmt *Jump) const {
    if (const auto *Goto = dyn_cast<clang::GotoStmt>(Jump))
      return C.isInside(Goto->getLabel()->getStmt(), C.Site.Root);
    if (isa<clang::ReturnStmt>(Jump))
      return false;
    for (const clang::Stmt *S = Jump; S != C.Site.Root;
         S = C.tree().parentOf(S))
      if (syntax::isLoop(S) || isa<clang::DoStmt>(S) ||
          (isa<clang::SwitchStmt>(S) && isa<clang::BreakStmt>(Jump)))
        return true;
    return false;
  }

  void checkJump(const clang::Stmt *S) {
    if (isa<clang::ReturnStmt, clang::GotoStmt, clang::BreakStmt,
            clang::ContinueStmt>(S) &&
        !staysInside(S))
      Diags.error(S->getBeginLoc(),
                  "a program may not branch out of a " + Name + " construct");
  }

  const Construct &C;
  Diagnoser &Diags;
  std::string Name;
};

} // namespace

void checkRestrictions(const Construct &C, Diagnoser &Diags) {
  Checker(C, Diags).run();
}

} // namespace acccc::gangs

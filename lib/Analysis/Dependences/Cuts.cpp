// Finds where a loop's body can be cut into loops of their own. The parts keep
// the order of the text, so only backward dependences and variables tie them.
#include "Analysis/Study.h"

#include "llvm/ADT/STLExtras.h"

namespace acccc {

void findCuts(Study &S, const VarSet &LiveAfter) {
  const Block &Body = S.N.Root.Loop->Body;
  const VarSet Assigned = assignedIn(Body);
  const VarSet Carried = common(liveBefore(Body), Assigned);
  const auto ReadsStores = [&](size_t Statement) {
    return llvm::any_of(S.N.Accesses, [&](const Access &A) {
      return !A.Promoted && A.Statement == Statement &&
             (S.N.varies(A.Base) ||
              llvm::any_of(S.Arrays, [&](const Array &Each) {
                return Each.Base == A.Base && Each.IsWritten;
              }));
    });
  };

  // Variables that a later part cannot compute again.
  VarSet Unique = Carried;
  std::vector<VarSet> Mentioned;
  for (const auto &[At, Statement] : llvm::enumerate(Body)) {
    const bool IsCheap =
        Statement.Kind == Stmt::Assign &&
        !anyNode(Statement.value(), [](const Expr &E) {
          return E->Kind == Op::Maths || E->Kind == Op::PureCall;
        });
    // A part that repeats it must not undo a later assignment.
    const auto Assigns = [&](const Stmt &Later) {
      return assignedIn(Later).contains(Statement.Target);
    };
    const bool IsFinal =
        IsCheap && (!LiveAfter.contains(Statement.Target) ||
                    llvm::none_of(llvm::drop_begin(Body, At + 1), Assigns));
    if (IsFinal && !readsAny(Statement.value(), Unique) &&
        !Unique.contains(Statement.Target) && !ReadsStores(At))
      S.Out.Repeatable.insert(At);
    else
      Unique = joined(std::move(Unique), assignedIn(Statement));
    Mentioned.push_back(
        common(joined(readIn(Statement), assignedIn(Statement)), Unique));
  }
  const std::vector<Liveness> Live =
      livenessAfterEach(Body, {.Next = joined(Carried, LiveAfter)});
  for (const Var V : Unique) {
    const auto Mentions = [&](const VarSet &Each) { return Each.contains(V); };
    const size_t First = llvm::find_if(Mentioned, Mentions) - Mentioned.begin();
    const size_t End =
        llvm::find_if(llvm::reverse(Mentioned), Mentions).base() -
        Mentioned.begin();
    for (size_t At = First + 1; At < End; ++At)
      if (Live[At - 1].Next.contains(V) || Carried.contains(V) ||
          LiveAfter.contains(V))
        S.Tied[At] = true;
  }
  // A copy hides the dependences that it takes care of.
  for (const Array &A : S.Arrays)
    if (A.IsCopied)
      S.tie(A.Accesses.front()->Statement, A.Accesses.back()->Statement);
  for (size_t At = 1; At < Body.size(); ++At)
    if (!S.Tied[At] && !S.Out.Repeatable.contains(At - 1))
      S.Out.Cuts.push_back(At);
}

} // namespace acccc

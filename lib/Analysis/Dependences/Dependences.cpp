// Finds the dependences that a loop carries within each of its arrays.
#include "Analysis/Dependences/Conflicts.h"
#include "Analysis/Study.h"

#include "llvm/ADT/STLExtras.h"

namespace acccc {
namespace {

bool isBackward(const Access &Earlier, const Access &Later) {
  const bool ShareInnerLoop =
      Earlier.At.Loops.size() > 1 && Later.At.Loops.size() > 1 &&
      Earlier.At.Loops[1].Loop == Later.At.Loops[1].Loop;
  return ShareInnerLoop || Later.Order <= Earlier.Order;
}

class ArrayTest {
public:
  ArrayTest(Study &S, Array &A)
      : S(S), A(A), Shape(shapeOf(A.Accesses, S.N)), Before(S.Checks) {}

  void run() {
    const bool IsFree = hasFreeAtomics();
    const bool IsModelled =
        S.Checks.require(Shape.RowsAreApart,
                         "the rows of " + A.name() + " do not overlap") &&
        llvm::all_of(A.Accesses, [&](const Access *Each) {
          return S.Checks.requireNeeds(Each->At);
        });
    if (!IsModelled)
      S.Checks = Before;
    const Guard Modelled = S.Checks;
    std::vector<Hindrance> Found = testPairs(IsModelled);
    if (IsFree) {
      S.Checks = Before;
      // Copies spare the threads their contention, if there can be any.
      if (!Found.empty())
        copyReduction(S, A);
      return;
    }
    // Where all accesses move alike, only rows longer than their stride fail.
    const auto MovesOtherwise = [&](const Access *Each) {
      return S.N.Symbols.varies(Each->Offset - A.Accesses[0]->Offset) != 0;
    };
    S.Out.IsSpeculative |= S.Checks.size() != Before.size() &&
                           llvm::any_of(A.Accesses, MovesOtherwise);
    if (S.isAsserted() &&
        llvm::none_of(A.Accesses, std::mem_fn(&Access::isFrozen)))
      S.Checks = Before;
    if (Found.empty())
      return;

    // A cell cannot be part of a copy, so the next attempt leaves it in memory.
    for (const Access *Each : A.Accesses)
      if (Each->Promoted)
        S.Withdrawn.Cells.insert(Each->Source.get());
    const Guard Tested = S.Checks;
    S.Checks = Modelled;
    if (IsModelled && copyScratch(S, A, Shape))
      return;
    S.Checks = Before;
    const bool IsProven =
        llvm::any_of(Found, [](const Hindrance &O) { return O.IsProven; });
    const bool IsDeclared = declaredOperator(S.Source, A.name()).has_value();
    if ((!S.isAsserted() || IsProven || IsDeclared) && copyReduction(S, A))
      return;
    const auto IsOpaque = [&](const Polynomial &P) {
      return !S.N.Symbols.isExact(P);
    };
    const bool IsIrregular = llvm::any_of(A.Accesses, [&](const Access *Each) {
      return IsOpaque(Each->Offset) || llvm::any_of(Each->At.Bounds, IsOpaque);
    });
    if (!S.isAsserted() && !IsProven && IsIrregular && inspect())
      return;
    S.Checks = Tested;
    for (const auto &[First, Last] : Ties)
      S.tie(First, Last);
    report(std::move(Found));
  }

private:
  /// Whether all accesses are atomic, and their order does not matter.
  bool hasFreeAtomics() const {
    return A.isAtomic() && !isDeclaredPrivate(S, A) &&
           llvm::none_of(A.Accesses, std::mem_fn(&Access::isFrozen)) &&
           (isUnordered(S.Source) || combinerOf(S, A));
  }

  Hazard hazardOf(const Element &X, const Element &Y, bool InLaterIteration) {
    const auto Key = [](const Element &E) {
      return std::tuple(E.Subscripts, E.Of->At.given(), E.Of->At.When.NonZero,
                        E.Of->At.When.Doubts.empty(), E.Of->Ty.Bytes);
    };
    const auto [Found, IsNew] =
        Known.try_emplace({Key(X), Key(Y), InLaterIteration});
    if (IsNew)
      Found->second = findConflict(X, Y, InLaterIteration, S.N, S.Limit);
    Hazard H = Found->second;
    if (H.Kind == Hazard::Avoidable &&
        !S.Checks.require(H.Unless,
                          "the iterations use different parts of " + A.name()))
      H.Kind = Hazard::Possible;
    return H;
  }

  /// Whether a dependence between the two would add nothing to what is known.
  bool isMoot(const Access &X, const Access &Y,
              const std::vector<Hindrance> &Found) const {
    const bool IsBackward = isBackward(X, Y);
    const auto [First, Last] = std::minmax(X.Statement, Y.Statement);
    const auto Covers = [&](const auto &Tie) {
      return Tie.first <= First && Last <= Tie.second;
    };
    return llvm::any_of(Found,
                        [&](const Hindrance &O) {
                          return O.IsBackward >= IsBackward &&
                                 (O.Earlier->Text != O.Later->Text ||
                                  Found.size() > 2) &&
                                 (O.IsProven || !S.isAsserted());
                        }) &&
           (!IsBackward || llvm::any_of(Ties, Covers) || First == Last);
  }

  std::vector<Hindrance> testPairs(bool IsModelled) {
    std::vector<Hindrance> Found;
    // From the last to the first, which ties the most statements soonest.
    for (const Element &X : llvm::reverse(Shape.Elements))
      for (const Element &Y : Shape.Elements) {
        const Access &Earlier = *X.Of;
        const Access &Later = *Y.Of;
        if ((!Earlier.IsWrite && !Later.IsWrite) || Earlier.IsAhead ||
            Later.IsAhead)
          continue;
        if (Earlier.isFrozen() || Later.isFrozen()) {
          if (&X < &Y &&
              (!IsModelled || hazardOf(X, Y, false).Kind != Hazard::Avoidable))
            S.addDoubt(Earlier, Later);
          continue;
        }
        // Among plain accesses, two atomic ones are no reason for a warning.
        if (isMoot(Earlier, Later, Found) ||
            (Earlier.isAtomic() && Later.isAtomic() && isUnordered(S.Source) &&
             !A.isAtomic() && !isDeclaredPrivate(S, A)))
          continue;
        const Hazard::Class Kind =
            IsModelled ? hazardOf(X, Y, true).Kind : Hazard::Possible;
        if (Kind == Hazard::Avoidable)
          continue;
        const bool IsAffine = IsModelled && !S.Limit.isSpent() &&
                              S.N.Symbols.isExact(Earlier.Offset) &&
                              S.N.Symbols.isExact(Later.Offset);
        Found.push_back(
            {.Kind = IsAffine ? Hindrance::Carried : Hindrance::Complex,
             .Name = A.name(),
             .Earlier = Earlier.Source,
             .Later = Later.Source,
             .IsBackward = isBackward(Earlier, Later),
             .IsProven = Kind == Hazard::Proven,
             .IsPointer = !S.isObject(A.Base)});
        if (Found.back().IsBackward)
          Ties.emplace_back(std::minmax(Earlier.Statement, Later.Statement));
      }
    return Found;
  }

  bool inspect() {
    const std::optional<Polynomial> IsFree =
        S.Inspect.findNoConflict(A.Accesses, {});
    S.Out.IsSpeculative |= IsFree.has_value();
    return IsFree && S.Checks.require(Condition{{*IsFree}},
                                      "the iterations use different parts of " +
                                          A.name());
  }

  void report(std::vector<Hindrance> Found) {
    const auto Weight = [](const Hindrance &O) {
      return std::tuple(O.IsProven, O.IsBackward,
                        O.Earlier->Text != O.Later->Text);
    };
    Hindrance Worst = std::ranges::max(Found, {}, Weight);
    if (const auto Against =
            std::ranges::find(Found, true, &Hindrance::IsBackward);
        !Worst.IsBackward && Against != Found.end()) {
      Worst.IsBackward = true;
      Worst.Against = std::make_shared<const Hindrance>(*Against);
    }
    const Symbol Root = S.N.Root.Counter;
    if (Worst.Kind == Hindrance::Carried && !S.N.Inner.empty() &&
        llvm::all_of(A.Accesses,
                     [&](const Access *Each) {
                       return !Each->Offset.mentions(Root) &&
                              Each->At.Loops.size() > 1;
                     }) &&
        A.Accesses[0]->IsWrite && S.Arrays.size() > 1 && S.Out.HasSharedStores)
      Worst.Kind = Hindrance::Scratch;
    if (isDeclaredPrivate(S, A))
      Worst.Clause = "private";
    else if (declaredOperator(S.Source, A.name()))
      Worst.Clause = "reduction";
    // The assertion hides what else reaches the array, so no cut is safe.
    if (!Worst.Clause.empty() && S.isAsserted())
      S.tie(0, S.N.Root.Loop->Body.size() - 1);
    S.Out.Hindrances.push_back(std::move(Worst));
  }

  Study &S;
  Array &A;
  ArrayShape Shape;
  const Guard Before;
  std::vector<std::pair<size_t, size_t>> Ties;
  using ElementKey = std::tuple<std::vector<Polynomial>, Facts,
                                std::vector<Polynomial>, bool, std::uint8_t>;
  std::map<std::tuple<ElementKey, ElementKey, bool>, Hazard> Known;
};

} // namespace

void findDependences(Study &S) {
  const auto MovesWithRoot = [&](const Access &A) {
    return A.IsWrite && !A.Promoted &&
           (A.Offset.mentions(S.N.Root.Counter) || S.N.varies(A.Base));
  };
  S.Out.HasSharedStores = llvm::any_of(S.N.Accesses, MovesWithRoot);
  for (Array &A : S.Arrays) {
    const bool IsHopeless =
        !S.isAsserted() && !S.Out.isVectorizable() &&
        S.Out.Hindrances.size() >= 3 &&
        llvm::all_of(llvm::drop_begin(S.Tied), std::identity());
    if (A.IsWritten && !IsHopeless && !copyDeclared(S, A) &&
        !marchesInStep(A, S.N))
      ArrayTest(S, A).run();
  }
  S.Out.HasSharedStores = llvm::any_of(S.N.Accesses, [&](const Access &Each) {
    return Each.IsWrite && !Each.Promoted &&
           llvm::none_of(S.Arrays, [&](const Array &A) {
             return A.Base == Each.Base && A.IsCopied;
           });
  });
}

} // namespace acccc

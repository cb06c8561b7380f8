#include "Analysis/Tasks/Coverage.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"

namespace acccc {
namespace {

/// An iteration in which each loop is at its start or at its end.
struct Corner {
  /// The access's offset, and then all that must be at least zero to get there.
  Polynomial Offset;
  Facts Bounds;
  Facts Conditions;

  void set(Symbol Counter, const Polynomial &Value) {
    Offset = Offset.replace(Counter, Value);
    for (Facts *Part : {&Bounds, &Conditions})
      for (Polynomial &P : *Part)
        P = P.replace(Counter, Value);
  }
};

/// Finds iterations in which an access is sure to be made.
class CornerSearch {
public:
  CornerSearch(const Access &A, SymbolTable &Symbols)
      : A(A), Symbols(Symbols) {}

  std::vector<Corner> run() {
    constexpr size_t MostLoops = 5;
    const Situation &When = A.At.When;
    if (!When.IsExact || !When.Doubts.empty() || A.At.Loops.size() > MostLoops)
      return {};
    Corner Start{.Offset = A.Offset, .Bounds = A.At.Bounds};
    for (const Polynomial &P : When.Holds)
      (Symbols.varies(P) == 0 ? Start.Bounds : Start.Conditions).push_back(P);
    for (const Polynomial &P : When.NonZero)
      if (Symbols.varies(P) != 0)
        Start.Conditions.push_back(P - 1);
    for (const Need &Each : When.Needed)
      Start.Bounds.push_back(Each.Claim);
    descend(Start);
    return std::move(Found);
  }

private:
  void descend(const Corner &At) {
    if (Path.size() == A.At.Loops.size()) {
      if (isReached(At))
        Found.emplace_back(At).Offset = settled(At.Offset, A, Symbols);
      return;
    }
    const Symbol Counter = A.At.Loops[Path.size()].Counter;
    const SymbolInfo &Info = Symbols[Counter];
    for (const std::vector<Polynomial> *Ends : {&Info.Lowers, &Info.Uppers})
      if (const std::optional<Polynomial> End = leastOf(*Ends)) {
        Corner Next = At;
        Next.set(Counter, *End);
        Path.emplace_back(Counter, *End);
        descend(Next);
        Path.pop_back();
      }
  }

  std::optional<Polynomial> leastOf(const std::vector<Polynomial> &Ends) {
    std::optional<Polynomial> Least;
    for (Polynomial End : Ends) {
      for (const auto &[Counter, Value] : Path)
        End = End.replace(Counter, Value);
      if (Symbols.varies(End) != 0)
        return std::nullopt;
      Least = Least ? Symbols.least(*Least, End) : End;
    }
    return Least;
  }

  /// A loop may be taken to run. A test of its counter may be what keeps the
  /// access in bounds, and so has to be shown to pass.
  bool isReached(const Corner &At) const {
    return Symbols.varies(At.Offset) == 0 &&
           llvm::none_of(At.Bounds,
                         [&](const Polynomial &P) {
                           return Symbols.proves(-P - 1, At.Bounds);
                         }) &&
           llvm::all_of(At.Conditions, [&](const Polynomial &P) {
             return Symbols.proves(P, At.Bounds);
           });
  }

  const Access &A;
  SymbolTable &Symbols;
  std::vector<std::pair<Symbol, Polynomial>> Path;
  std::vector<Corner> Found;
};

class CoverageCheck {
public:
  CoverageCheck(TaskFacts &Known, Kinship AreKin)
      : Known(Known), Task(Known.Task), Symbols(Known.N.Symbols),
        AreKin(AreKin) {
    for (const Contact &Each : Known.Claimed)
      if (Each.Bytes)
        assumeRoomyRows(*Each.Bytes);
  }

  std::optional<Breach> check(const Contact &T) {
    const Access &A = *T.Of;
    const Var Root = Known.rootOf(A.Base);
    if (!Root || Task.Protected.contains(A.Source) || Known.isUnshared(A.Base))
      return std::nullopt;
    std::vector<size_t> Allowing;
    std::vector<size_t> Others;
    for (const size_t At : llvm::seq(Task.Claims.size())) {
      const Access *Item = Known.Claimed[At].Of;
      if (Item && Item->Base == A.Base)
        (allows(At, A) ? Allowing : Others).push_back(At);
      else if (mayCover(At, A, Root))
        return std::nullopt;
    }
    if (Allowing.empty() && Others.empty())
      return isStoodFor(A) ? std::nullopt : std::optional(Breach{.By = &T});
    return checkParts(T, Allowing, Others);
  }

private:
  /// A section whose rows are not given as whole leaves room between them.
  void assumeRoomyRows(Box B) {
    constexpr Wide Room = 256;
    for (; !B.Sides.empty(); B = B.row()) {
      const Polynomial &Stride = B.Sides.back().Stride;
      const Polynomial Row = B.row().span();
      if (!Stride.asConstant() &&
          !Row.anySymbol([&](Symbol S) { return Stride.mentions(S); }))
        Assumed.push_back(Stride - Row - Room);
    }
  }

  bool permits(const Claim &C, const Access &A) const {
    return (!C.IsWeak || Task.OfChildren.contains(A.Source)) &&
           (!A.IsWrite || C.Writes);
  }

  bool allows(size_t At, const Access &A) const {
    return permits(Task.Claims[At], A) && (A.IsWrite || Task.Claims[At].Reads);
  }

  /// For a claim that is not known to be on A's base.
  bool mayCover(size_t At, const Access &A, Var Root) const {
    const Claim &C = Task.Claims[At];
    if (!permits(C, A))
      return false;
    if (C.Root != Root->Name)
      return AreKin(C.Root, Root);
    return !Known.Claimed[At].Of || Known.N.varies(A.Base);
  }

  /// A claim on a pointer, or on what holds it, stands for what it points to.
  bool isStoodFor(const Access &A) const {
    for (const auto *Holder = Known.holderOf(A.Base); Holder;
         Holder = Known.holderOf(Holder->first))
      for (const auto &[C, Item] : llvm::zip(Task.Claims, Known.Claimed))
        if (Item.Bytes && Item.Of->Base == Holder->first && permits(C, A) &&
            !isOutside(Holder->second, *Item.Bytes, Symbols, {}))
          return true;
    return false;
  }

  /// Whether a loop of the task sweeps an array from the element that is
  /// claimed.
  bool standsForBlock(size_t At) const {
    const Contact &Item = Known.Claimed[At];
    return Task.Claims[At].IsElement &&
           llvm::any_of(Known.Touches, [&](const Contact &T) {
             return T.Of->Base == Item.Of->Base && T.Bytes && Item.Bytes &&
                    Symbols.varies(T.Of->Offset) != 0 &&
                    !isWithin(*T.Bytes, *Item.Bytes, Symbols, {}) &&
                    !isOutside(T.Bytes->Start, *Item.Bytes, Symbols, {});
           });
  }

  bool misses(const Corner &Where, const Contact &T, const Box &B) const {
    Facts Given = Where.Bounds + Assumed;
    // Against a section that grows, what holds only of a loop that is over at
    // once does not count.
    constexpr Wide Few = 3;
    for (const Level &L : T.Of->At.Loops) {
      const SymbolInfo &Counter = Symbols[L.Counter];
      if (Counter.Uppers.size() != 1 || B.span().asConstant())
        continue;
      const Polynomial Trips = Counter.Uppers[0] - Counter.Lowers[0] + 1;
      if (!Trips.asConstant() && Symbols.varies(Trips) == 0)
        Given.push_back(Trips - Few);
    }
    return isOutside(Where.Offset, B, Symbols, Given);
  }

  bool missesClaim(const Corner &Where, const Contact &T, size_t At) const {
    const std::optional<Box> &Bytes = Known.Claimed[At].Bytes;
    return Bytes && misses(Where, T, *Bytes) && !standsForBlock(At);
  }

  /// Whether the task may have written there before T reads.
  bool mayBeWritten(const Contact &T, const Corner *Where) const {
    const Access &A = *T.Of;
    if (!Known.Gaps.empty() && Known.Gaps.front()->Order < A.Order)
      return true;
    const bool IsFirstRun = Where && T.Bytes && Where == FirstCorner;
    return llvm::any_of(Known.Touches, [&](const Contact &Store) {
      const Access &W = *Store.Of;
      const bool SharesLoop =
          !W.At.Loops.empty() && !A.At.Loops.empty() &&
          W.At.Loops.front().Loop == A.At.Loops.front().Loop;
      const bool IsUpdate = W.Site == A.Site && W.Offset == A.Offset;
      if (!W.IsWrite || (W.Order > A.Order &&
                         (!SharesLoop || IsFirstRun || (IsUpdate && !Where))))
        return false;
      if (W.Base != A.Base)
        return !Known.rootOf(W.Base) || Known.N.varies(W.Base);
      return !Where || !Store.Bytes || !misses(*Where, T, *Store.Bytes);
    });
  }

  std::optional<Breach> blame(const Contact &T, const Corner *Where,
                              const std::vector<size_t> &Others) const {
    const Access &A = *T.Of;
    for (const size_t At : Others) {
      if (Where && missesClaim(*Where, T, At))
        continue;
      if (permits(Task.Claims[At], A) && mayBeWritten(T, Where))
        return std::nullopt;
      return Breach{.By = &T, .Culprit = At};
    }
    const bool IsBeside = llvm::any_of(Known.Claimed, [&](const Contact &Item) {
      return Item.Of && Item.Of->Base == A.Base &&
             Item.Of->Source->Name == A.Source->Name &&
             A.Source->Text.ends_with("]");
    });
    return Breach{.By = &T, .IsBeside = IsBeside};
  }

  std::optional<Breach> checkParts(const Contact &T,
                                   const std::vector<size_t> &Allowing,
                                   const std::vector<size_t> &Others) {
    const std::vector<Corner> Corners =
        Task.HasHiddenJumps ? std::vector<Corner>()
                            : CornerSearch(*T.Of, Symbols).run();
    FirstCorner =
        !Corners.empty() && fillsBox(*T.Of, Symbols) ? Corners.data() : nullptr;
    if (Corners.empty() && Allowing.empty())
      return blame(T, nullptr, Others);
    for (const Corner &Where : Corners)
      if (llvm::all_of(Allowing,
                       [&](size_t At) { return missesClaim(Where, T, At); }))
        if (std::optional<Breach> Found = blame(T, &Where, Others))
          return Found;
    return std::nullopt;
  }

  TaskFacts &Known;
  const TaskModel &Task;
  SymbolTable &Symbols;
  Kinship AreKin;
  Facts Assumed;
  /// The first time that the access in hand is made, if that is known.
  const Corner *FirstCorner = nullptr;
};

} // namespace

std::vector<Breach> findBreaches(TaskFacts &Facts, Kinship AreKin) {
  CoverageCheck Check(Facts, AreKin);
  std::vector<Breach> All;
  for (const Contact &T : Facts.Touches)
    if (const std::optional<Breach> Found = Check.check(T))
      All.push_back(*Found);
  return All;
}

} // namespace acccc

#include "Frontend/Notation/Overlap.h"

#include "Frontend/SourceEditor.h"

#include "clang/AST/ExprCXX.h"

#include <numeric>

using namespace clang;

namespace acccc::notation {
namespace {

/// The coefficient of each term, by its text. The constant has an empty one.
/// Arithmetic wraps, as no valid subscript comes near that.
using Sum = std::map<std::string, std::uint64_t>;

Sum addScaled(Sum Left, const Sum &Right, std::uint64_t Factor) {
  for (const auto &[Term, Coefficient] : Right) {
    Left[Term] += Coefficient * Factor;
    if (Left[Term] == 0)
      Left.erase(Term);
  }
  return Left;
}

Sum number(std::int64_t Value) { return addScaled({}, {{"", 1}}, Value); }

/// Small enough that sums and products of a few do not overflow.
std::optional<std::int64_t> valueOf(const Sum &S) {
  if (S.empty())
    return 0;
  const auto Value = std::int64_t(S.begin()->second);
  if (S.size() == 1 && S.contains("") && llvm::isInt<32>(Value))
    return Value;
  return std::nullopt;
}

/// The indices that one subscript takes. A plain one has length 1.
struct Run {
  Sum Lower;
  Sum Length = number(1);
  Sum Stride = number(1);
  bool IsTriplet = false;
  /// Lower is only a name for indices that differ between elements.
  bool IsGather = false;

  std::optional<Sum> last() const {
    const std::optional<std::int64_t> Step = valueOf(Stride);
    if (!Step)
      return std::nullopt;
    return addScaled(Lower, addScaled(Length, number(1), -1), *Step);
  }
};

/// An element's place: subscripts and members, on an array with no rank.
struct Access {
  Node Whole = nullptr;
  /// The array and the members, with `[]` for each subscript.
  std::string Path;
  std::vector<Run> Runs;
  bool IsMoved = false;
};

enum class Meeting : std::uint8_t { Apart, Same, Partly, Unknown };

/// For constant bounds, Distance being from A's start to B's.
std::optional<bool> shareAnIndex(const Run &A, const Run &B,
                                 std::int64_t Distance) {
  constexpr std::int64_t MostTried = 4096, Few = 8;
  const auto CountA = valueOf(A.Length), CountB = valueOf(B.Length);
  const auto StepA = valueOf(A.Stride), StepB = valueOf(B.Stride);
  if (!StepA || !StepB || *StepB == 0)
    return std::nullopt;
  if (A.IsTriplet && B.IsTriplet) {
    if (Distance % std::gcd(*StepA, *StepB) != 0)
      return false;
    // A length that is not known is taken to exceed a few elements.
    const auto Count = CountA ? CountA : CountB;
    if (StepA == StepB && std::abs(Distance / *StepB) < Count.value_or(Few))
      return true;
  }
  if (!CountA || !CountB || *CountA > MostTried)
    return std::nullopt;
  return llvm::any_of(llvm::seq(std::max<std::int64_t>(*CountA, 0)),
                      [&](std::int64_t Position) {
                        const std::int64_t Offset =
                            Position * *StepA - Distance;
                        return Offset % *StepB == 0 && Offset / *StepB >= 0 &&
                               Offset / *StepB < *CountB;
                      });
}

Meeting meet(const Run &A, const Run &B) {
  if (A.Lower == B.Lower && A.Stride == B.Stride && A.IsTriplet == B.IsTriplet)
    return Meeting::Same;
  if (A.IsGather || B.IsGather)
    return Meeting::Unknown;
  const Sum Distance = addScaled(B.Lower, A.Lower, -1);
  // A row and a column that start at one element meet at the same position.
  if (Distance.empty() && A.IsTriplet != B.IsTriplet)
    return Meeting::Unknown;
  if (const std::optional<std::int64_t> Known = valueOf(Distance))
    if (const std::optional<bool> Shared = shareAnIndex(A, B, *Known))
      return *Shared ? Meeting::Partly : Meeting::Apart;
  const std::optional<Sum> LastA = A.last(), LastB = B.last();
  if (Distance.empty() || LastA == B.Lower || LastB == A.Lower ||
      (LastA && LastA == LastB))
    return Meeting::Partly;
  if (A.Stride == number(1) && B.Stride == number(1) &&
      (Distance == A.Length || addScaled(Distance, B.Length, 1).empty()))
    return Meeting::Apart;
  return Meeting::Unknown;
}

Overlap::Degree degreeOf(const Access &A, const Access &B) {
  if (A.Path != B.Path)
    return Overlap::None;
  Overlap::Degree Worst = B.IsMoved ? Overlap::Permuted : Overlap::None;
  bool IsSure = true;
  for (const auto &[Mine, Theirs] : llvm::zip(A.Runs, B.Runs)) {
    const Meeting Found = meet(Mine, Theirs);
    if (Found == Meeting::Apart)
      return Overlap::None;
    IsSure &= Found != Meeting::Unknown;
    if (Found != Meeting::Same)
      Worst =
          std::max(Worst, Mine.IsGather || Theirs.IsGather ? Overlap::Permuted
                                                           : Overlap::Possible);
  }
  return Worst == Overlap::Possible && IsSure ? Overlap::Proven : Worst;
}

class Finder {
public:
  explicit Finder(Shapes &All) : All(All), Unit(All.Unit) {}

  void add(Node E, bool IsMoved) {
    E = asWritten(E, Unit);
    if (!All.of(E).varies())
      return;
    if (const std::optional<BuiltIn> B = builtInOf(E, Unit))
      return add(B->Arguments.back(), true);
    if (const Node Target = targetOf(E))
      if (std::optional<Access> Found = accessOf(Target))
        Stores.push_back(std::move(*Found));
    if (std::optional<Access> Found = accessOf(E)) {
      Found->IsMoved = IsMoved;
      Uses.push_back(std::move(*Found));
    }
    addOperands(E, IsMoved);
  }

  Overlap worst() const {
    Overlap Worst;
    for (const Access &Store : Stores)
      for (const Access &Use : Uses)
        if (const Overlap::Degree Kind = degreeOf(Store, Use);
            Kind > Worst.Kind)
          Worst = {Kind, Store.Whole, Use.Whole};
    return Worst;
  }

private:
  void addOperands(Node E, bool IsMoved) {
    const std::optional<Subscript> S = subscriptOf(E, Unit.Tokens);
    for (const Node Operand : S && S->Parts ? Nodes{S->Base} : operandsOf(E))
      add(Operand, IsMoved);
  }

  std::string textOf(Node E) const {
    return Unit.Editor.textOf(E->getSourceRange());
  }

  Sum sumOf(Node E) const {
    if (const std::optional<std::int64_t> Value = constantOf(E, Unit.Context))
      return number(*Value);
    E = asWritten(E, Unit);
    const auto *Op = dyn_cast<BinaryOperator>(E);
    if (Op && Op->isAdditiveOp())
      return addScaled(sumOf(Op->getLHS()), sumOf(Op->getRHS()),
                       Op->getOpcode() == BO_Add ? 1 : -1);
    if (Op && Op->getOpcode() == BO_Mul) {
      const Sum Left = sumOf(Op->getLHS()), Right = sumOf(Op->getRHS());
      if (const auto Factor = valueOf(Left))
        return addScaled({}, Right, *Factor);
      if (const auto Factor = valueOf(Right))
        return addScaled({}, Left, *Factor);
    }
    return {{textOf(E), 1}};
  }

  Run runOf(Node E, const Subscript &S) const {
    if (!S.Parts)
      return {.Lower = sumOf(S.Index), .IsGather = All.of(S.Index).varies()};
    Run Result{.Length = {{":", 1}}, .IsTriplet = true};
    if (const auto Count = All.of(E).Extents.back().Count)
      Result.Length = number(*Count);
    else if (S.Length)
      Result.Length = sumOf(S.Length);
    if (S.Stride)
      Result.Stride = sumOf(S.Stride);
    if (S.Lower)
      Result.Lower = sumOf(S.Lower);
    else if (!S.Parts->IsWhole)
      Result.Lower = {
          {Unit.Editor.textOf({S.Parts->Open, S.Parts->Colons[0]}), 1}};
    return Result;
  }

  std::optional<Access> accessOf(Node E) const {
    E = asWritten(E, Unit);
    const std::optional<Subscript> S = subscriptOf(E, Unit.Tokens);
    if (!S && !All.of(E).varies())
      return Access{.Whole = E, .Path = textOf(E)};
    if (!S && !isa<MemberExpr, CXXDependentScopeMemberExpr>(E))
      return std::nullopt;
    std::optional<Access> Result = accessOf(operandsOf(E).front());
    if (!Result)
      return Result;
    Result->Whole = E;
    Result->Path += S ? "[]" : "." + Unit.Editor.textOf(E->getEndLoc());
    if (S)
      Result->Runs.push_back(runOf(E, *S));
    return Result;
  }

  Shapes &All;
  const NotationUnit &Unit;
  std::vector<Access> Stores;
  std::vector<Access> Uses;
};

} // namespace

Overlap findOverlap(const Nodes &Expressions, Shapes &All) {
  Finder Accesses(All);
  for (const Node E : Expressions)
    Accesses.add(E, false);
  return Accesses.worst();
}

} // namespace acccc::notation

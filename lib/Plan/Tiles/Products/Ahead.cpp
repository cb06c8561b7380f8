#include "Plan/Tiles/Products/Ahead.h"

#include "Analysis/Guards/Guard.h"
#include "Analysis/Slice.h"
#include "Plan/Vectors/Strides.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"

#include <bit>

namespace acccc {
namespace {

/// Fewer steps would not hide a burst of prefetches.
constexpr Wide LongSum = 64;

/// The loads whose addresses can be formed for elements that do not exist.
std::vector<MemoryUse> plainLoadsOf(llvm::ArrayRef<Formula::Operand> Operands) {
  Block Loads;
  for (const Formula::Operand &Each : Operands)
    Loads.push_back(assign(Each.Name, Each.Value));
  std::vector<MemoryUse> Uses = memoryUsesOf(Loads);
  std::erase_if(Uses,
                [](const MemoryUse &Use) { return mayTrap(Use.Address); });
  return Uses;
}

bool isDense(const Expr &Stride, Type Ty) {
  return Stride && Stride->Kind == Op::Integer && Stride->Value > 0 &&
         Stride->Value <= 2 * Wide(Ty.Bytes);
}

class AheadWriter {
public:
  AheadWriter(const Progress &Here, const Product &Shape, KernelCall &Call,
              Tiler &T)
      : Here(Here), Shape(Shape), Call(Call), T(T),
        Total(Shape.Form.Totals[0]) {}

  Block write() {
    nextTotals();
    nextStrip();
    return std::move(Code);
  }

private:
  Expr isLong() const { return T.holds({Here.Sum.length() - LongSum}); }
  Expr numberInStrip() const {
    return binary(Op::Div, T.valueOf(Here.FirstLane - Here.Lane.Low),
                  index(Shape.width()));
  }

  void nextTotals() {
    const Expr Next = strideOf(Total.Address, Here.Lane.Counter, T);
    if (!isDense(Next, Total.Name->Ty) || mayTrap(Total.Address))
      return;
    Block Burst;
    const Polynomial Beyond = Here.FirstLane + Shape.width();
    const auto Choose = [&](const char *Name, const Polynomial &InStrip,
                            const Polynomial &Below) {
      return T.define(Name,
                      select(T.holds({Here.LastLane - Beyond}),
                             T.valueOf(InStrip), T.valueOf(Below)),
                      Burst);
    };
    const Polynomial Row =
        Choose("next_row", Here.FirstRow, Here.FirstRow + Shape.Rows);
    const Expr Start = at(
        Total.Address,
        {{Here.Lane.Counter, Choose("next_column", Beyond, Here.Lane.Low)}}, T);
    Block Lines;
    for (Wide Offset = 0; Offset <= Next->Value * Shape.width();
         Offset += T.P.Target.LineBytes)
      Lines.push_back(prefetchLine(advance(Start, index(Offset), 1)));
    append(Burst, plainLoop({Here.Row.Counter, Row, Row + Shape.Rows - 1},
                            std::move(Lines), T));
    append(Code, provided(isLong(), std::move(Burst)));
  }

  /// Each call along a strip fetches a share of a later one: one row, if the
  /// rows run along memory, and else some of the steps. To fetch all the steps
  /// in each call would thrash one set of the cache where rows are 2^n bytes
  /// long.
  void nextStrip() {
    const Var Counter = T.N.Names.at(Here.Row.Counter);
    for (const MemoryUse &Use : plainLoadsOf(Shape.Form.OfRows)) {
      const Expr Onward = strideOf(Use.Address, Here.Sum.Counter, T);
      if (!Onward || !reads(Use.Address, Counter) || reads(Onward, Counter))
        continue;
      const bool IsInRows = isDense(Onward, Use.Ty);
      const std::int64_t Shares =
          IsInRows ? Shape.Rows
                   : std::int64_t(std::bit_floor(std::uint64_t(Shape.Rows)));
      const Expr Share = binary(Op::Min, numberInStrip(), index(Shares - 1));
      const Polynomial Further = T.define(
          "further",
          IsInRows ? Share
                   : divideDown(times(Share, T.valueOf(Here.Sum.length())),
                                index(Shares)),
          Code);
      const Polynomial Row =
          Here.FirstRow + Shape.Rows - 1 +
          (IsInRows ? Shape.Rows - Further : Shape.BlockRows);
      Call.Ahead.push_back(
          {.Start =
               at(Use.Address,
                  {{Here.Row.Counter, Row},
                   {Here.Sum.Counter, Here.Sum.Low + (IsInRows ? 0 : Further)}},
                  T),
           .Onward = Onward,
           .Run = IsInRows ? 1 : Shares});
      return;
    }
  }

  const Progress &Here;
  const Product &Shape;
  KernelCall &Call;
  Tiler &T;
  const Formula::Total &Total;
  Block Code;
};

} // namespace

Block planAhead(const Progress &Here, const Product &Shape, KernelCall &Call,
                Tiler &T) {
  return AheadWriter(Here, Shape, Call, T).write();
}

BatchAhead::BatchAhead(const Progress &Here, const Product &Shape,
                       const Statement &S, Tiler &T, Block &Code) {
  const AffineLoop *Batch = batchOf(Shape, S);
  const Formula::Total &Total = Shape.Form.Totals[0];
  const Wide Bytes = Total.Name->Ty.Bytes;
  // With squares, a line in each step covers each matrix about once. Narrower
  // elements leave the processor time enough.
  if (Shape.Rows * Bytes * 2 <= T.P.Target.LineBytes)
    return;
  std::vector<MemoryUse> Uses = plainLoadsOf(Shape.Form.OfRows);
  llvm::append_range(Uses, plainLoadsOf(Shape.Form.OfLanes));
  llvm::append_range(Uses, memoryUsesOf(Shape.Around.After));
  Uses.push_back({Total.Address, Total.Name->Ty});

  const auto Named = [&](const char *Name, const Expr &Value) {
    Code.push_back(assign(T.P.Variables.add(Name, Value->Ty), Value));
    return read(Code.back().Target);
  };
  constexpr size_t MostArrays = 3;
  constexpr Wide ProductsAhead = 2;
  std::set<size_t> Seen;
  VarSet Unknown = assignedIn(Shape.Around.After);
  for (const Expansion &Each : Shape.Around.Cells)
    Unknown.insert(Each.Address);
  for (const MemoryUse &Use : Uses)
    if (Starts.size() < MostArrays && reads(Use.Address, Batch->Name) &&
        !mayTrap(Use.Address) && !readsAny(Use.Address, Unknown) &&
        Seen.insert(rootOf(Use.Address)->Hash).second)
      Starts.push_back(Named(
          "later",
          at(Use.Address,
             {{Batch->Counter, Polynomial::of(Batch->Counter) + ProductsAhead},
              {Here.Row.Counter, Here.Row.Low},
              {Here.Lane.Counter, Here.Lane.Low},
              {Here.Sum.Counter, Here.Sum.Low}},
             T)));
  Onward = index(Shape.Rows * Bytes);

  Expr Elements = floating(DoubleType, Starts.size());
  for (const AffineLoop *L : {Batch, S.Loops[Shape.Row], S.Loops[Shape.Lane]})
    Elements = times(
        Elements,
        convert(DoubleType, expressionOf(L->High - L->Low + 1, T.N.N.Symbols)));
  IsWanted = Named("is_far",
                   binary(Op::Greater, Elements,
                          floating(DoubleType, double(T.P.Target.Level3Bytes) /
                                                   double(Bytes))));
  Done = Named("fetched", index(0));
}

Block BatchAhead::during(KernelCall &Call) const {
  for (const Expr &Start : Starts)
    Call.OtherAhead.push_back(
        {.Start = advance(Start, Done, 1), .Onward = Onward, .IsSoon = true});
  if (Starts.empty())
    return {};
  Call.WantsOtherAhead = IsWanted;
  return {assign(Done->Name, plus(Done, times(Call.Steps, Onward)))};
}

} // namespace acccc

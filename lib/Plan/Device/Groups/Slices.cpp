#include "Plan/Device/Groups/Slices.h"

#include "llvm/ADT/STLExtras.h"

namespace acccc {
namespace {

using Operand = Accumulation::Operand;

/// The main loop should stay in the instruction cache, and the others be short.
constexpr std::int64_t MainOperations = 2048;
constexpr std::int64_t EdgeOperations = 64;

class SliceWriter {
public:
  SliceWriter(const Accumulation &A, Points &Own)
      : A(A), Nests(Own.Nests), Own(Own), Shape(Own.Shape),
        Variables(Own.Team.Variables), Counter(A.Loop->Name),
        Slice(Variables.add(Counter->Name + "_slice", IndexType)),
        Begin(Variables.add(Counter->Name + "_begin", IndexType)),
        End(Variables.add(Counter->Name + "_end", IndexType)),
        Half(Variables.add("half", IntType)) {}

  Block run(const Block &Update, Addresses &Memory) {
    for (const Operand &X : A.Operands) {
      Tiles.push_back(
          Own.Team.addShared(X.Name->Name + "_tile", Shape.bytesOf(X)));
      const auto AddressOf = [&](const Expr &Step, const Expr &Slot) {
        return addressOf(X, Tiles.back(), Step, Slot);
      };
      addOperand(Next, A, X, plus(read(Slice), Shape.Depth), AddressOf, Own,
                 Memory);
    }
    // The first round only fetches.
    Block Code{assign(Begin, A.Begin ? A.Begin : bound(/*IsEnd=*/false)),
               assign(End, A.End ? A.End : bound(/*IsEnd=*/true)),
               assign(Slice, plus(read(Begin), -Shape.Depth)),
               assign(Half, small(0))};
    Block Body = innerSlices(Update);
    append(Body, edgeSlice(Update));
    Code.push_back(whileLoop({}, binary(Op::Less, read(Slice), read(End)),
                             std::move(Body)));
    Code.back().Where = A.Loop->Written->Where;
    Code.back().Vector.Unroll = 1;
    return Code;
  }

private:
  Block slice(Block Fetch, Stmt Compute) const {
    Block Code = std::move(Fetch);
    // Here, it also keeps ptxas from putting the loads off until they are due.
    Code.push_back(Threads::barrier());
    append(Code, Own.ifComputing(only(std::move(Compute))));
    Code.push_back(assign(Half, binary(Op::BitXor, read(Half), small(1))));
    append(Code, Next.Stash);
    return Code;
  }

  /// The main loop: the slices that all points run in full, and after which
  /// comes a whole one. It tests no counter.
  Block innerSlices(const Block &Update) {
    const Expr First = read(Slice);
    const Expr Following = plus(First, Shape.Depth);
    Expr HasAny = binary(Op::GreaterEqual, First, read(Begin));
    // What the iterations can still advance by.
    Expr Room = binary(Op::Sub, read(End), plus(Following, Shape.Depth));
    const auto Require = [&](const Facts &All, const Expr &From) {
      for (const Polynomial &P : All) {
        const Wide Factor = P.factorOf({A.Loop->Counter});
        if (Factor == 0)
          continue;
        const Expr Least = substitute(
            Own.atCorner(Nests.valueOf(Own.extreme(P, /*IsGreatest=*/false))),
            {{Counter, Factor > 0 ? From : plus(From, Shape.Depth - 1)}});
        if (Factor != -1)
          HasAny = binary(Op::And, HasAny,
                          binary(Op::GreaterEqual, Least, index(0)));
        if (Factor < 0)
          Room = binary(Op::Min, Room, binary(Op::Div, Least, index(-Factor)));
      }
    };
    Require(A.Ties, First);
    Require(A.RowRuns[0], Following);
    Require(A.ColumnRuns[0], Following);
    const Var Left = Variables.add("room", IndexType);
    const Expr Count = plus(
        binary(Op::Div,
               convert(IntType, binary(Op::Min, read(Left), index(1 << 30))),
               small(Shape.Depth)),
        1);
    Block Run = Own.anew();
    append(Run, Next.Prepare);
    // The loop itself counts in 32 bits.
    const Var Start = Variables.add(Counter->Name + "_start", IndexType);
    const Var Round = Variables.add("round", IntType);
    const auto SkipTo = [&](const Expr &Rounds) {
      return assign(Slice, binary(Op::Add, read(Start),
                                  binary(Op::Mul, convert(IndexType, Rounds),
                                         index(Shape.Depth))));
    };
    Block Body{SkipTo(read(Round))};
    append(Body,
           slice(Next.Quick, steps(Update, small(Shape.Depth),
                                   unrolling(Shape.Depth, MainOperations))));
    Run.push_back(assign(Start, First));
    Run.push_back(forLoop(Round, small(0), Count, 1, std::move(Body)));
    Run.back().Vector.Unroll = 1;
    Run.push_back(SkipTo(Count));
    return {assign(Left, Room),
            ifThen(binary(Op::And, HasAny,
                          binary(Op::GreaterEqual, read(Left), index(0))),
                   std::move(Run))};
  }

  Block edgeSlice(const Block &Update) {
    const Expr Left = convert(
        IntType, binary(Op::Min, binary(Op::Sub, read(End), read(Slice)),
                        index(Shape.Depth)));
    const Expr Count =
        select(binary(Op::Less, read(Slice), read(Begin)), small(0), Left);
    const Block Tied =
        A.Ties.empty() ? Update : only(ifThen(Nests.holds({A.Ties}), Update));
    Block Code = Own.anew();
    append(Code, slice(Next.Careful,
                       steps(Tied, Count, unrolling(4, EdgeOperations))));
    Code.push_back(assign(Slice, plus(read(Slice), Shape.Depth)));
    return Code;
  }

  /// The first iteration that a point of the box may have, or the one beyond.
  Expr bound(bool IsEnd) const {
    Expr Found;
    const Polynomial K = Polynomial::of(A.Loop->Counter);
    for (const Polynomial &P : A.Limits) {
      if (P.factorOf({A.Loop->Counter}) != (IsEnd ? -1 : 1))
        continue;
      const Polynomial Best = Own.extreme(P, /*IsGreatest=*/true);
      const Expr Its = Nests.valueOf(IsEnd ? Best + K + 1 : K - Best);
      Found = Found ? binary(IsEnd ? Op::Min : Op::Max, Found, Its) : Its;
    }
    return Own.atCorner(Found);
  }

  Expr addressOf(const Operand &X, Var Tile, const Expr &Step,
                 const Expr &Slot) const {
    const Expr Line =
        binary(Op::Add, binary(Op::Mul, read(Half), small(Shape.Depth)), Step);
    return advance(
        read(Tile),
        binary(Op::Add, binary(Op::Mul, Line, small(Shape.pitchOf(X))), Slot),
        X.Value->Ty.Bytes);
  }

  /// How many of Times iterations make straight code of at most that length.
  std::int64_t unrolling(std::int64_t Times,
                         std::int64_t MostOperations) const {
    const std::int64_t Operations =
        operationsOf(A) * Shape.Rows.Points * Shape.Columns.Points;
    while (Times > 1 && Times * Operations > MostOperations)
      Times /= 2;
    return Times;
  }

  Stmt steps(const Block &Update, const Expr &Count, std::int64_t Unroll) {
    const Var Step = Variables.add(Counter->Name + "_step", IntType);
    Block Body{assign(
        Counter, binary(Op::Add, read(Slice), convert(IndexType, read(Step))))};
    for (const auto &[Each, Its] : llvm::zip_equal(A.Operands, Tiles)) {
      const Operand &X = Each;
      const Var Tile = Its;
      append(Body, Own.forEachLine(X.Name, X.IsOfColumn, [&](const Expr &Slot) {
        return load(X.Value->Ty, addressOf(X, Tile, read(Step), Slot), nullptr);
      }));
    }
    append(Body, Own.atEach(Update));
    Stmt Loop = forLoop(Step, small(0), Count, 1, std::move(Body));
    Loop.Vector.Unroll = unsigned(Unroll);
    return Loop;
  }

  const Accumulation &A;
  const Spread &Nests;
  Points &Own;
  const TileShape &Shape;
  VariablePool &Variables;
  Var Counter;
  /// The first iteration of the current slice, and the block's bounds.
  Var Slice;
  Var Begin;
  Var End;
  /// Which half of each tile holds the current slice.
  Var Half;
  /// The shared memory of each operand.
  std::vector<Var> Tiles;
  Fetching Next;
};

} // namespace

Block inSlices(const Accumulation &A, const Block &Update, Points &Own,
               Addresses &Memory) {
  return SliceWriter(A, Own).run(Update, Memory);
}

} // namespace acccc

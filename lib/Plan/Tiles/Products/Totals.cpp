#include "Plan/Tiles/Products/Totals.h"

#include "Plan/Fallback.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"

namespace acccc {
namespace {

/// The bytes from row to row, if Total's lanes lie side by side; else null.
Expr rowStrideOf(const Formula::Total &Total, Symbol Row, Symbol Lane,
                 const Tiler &T) {
  const Expr Next = strideOf(Total.Address, Lane, T);
  return Next && isInteger(Next, Total.Name->Ty.Bytes)
             ? strideOf(Total.Address, Row, T)
             : nullptr;
}

class PieceWriter {
public:
  PieceWriter(const Piece &Here, const Product &Shape, KernelCall Call,
              Tiler &T)
      : Here(Here), Shape(Shape), Call(std::move(Call)), T(T),
        IsWhole(T.P.Variables.add("is_whole", BoolType)) {}

  Block write() {
    Block Code{
        assign(IsWhole, T.holds(over(Here.Exists, {Here.Rows, Here.Lanes})))};
    const bool MayStay =
        !Shape.Form.DoubtsNaN &&
        llvm::all_of(Shape.Form.Totals, [&](const Formula::Total &Total) {
          return rowStrideOf(Total, Here.Rows.Counter, Here.Lanes.Counter, T);
        });
    const Expr Stays =
        MayStay && !Here.Exists.empty() ? read(IsWhole) : boolean(MayStay);
    for (const Formula::Total &Total : Shape.Form.Totals)
      addTotal(Total, Stays, Code);

    Block Loading = provided(unary(Op::Not, read(IsWhole)), std::move(Clears));
    append(Loading, eachElement(Loads));
    const Expr HasStart =
        Shape.Form.Totals[0].Start ? Here.AreFirst : boolean(false);
    append(Code, provided(unary(Op::Not, binary(Op::Or, Stays, HasStart)),
                          std::move(Loading)));
    append(Code, planKernel(Shape, Call, T.P));
    Block Storing = eachElement(Stores);
    if (Shape.Form.DoubtsNaN)
      Storing = unlessNaN(std::move(Storing));
    append(Code, provided(unary(Op::Not, Stays), std::move(Storing)));
    for (const auto &[Address, Bytes] : Buffers)
      Code = only(storage(Address, index(Bytes), std::move(Code)));
    return Code;
  }

private:
  Expr addBuffer(const std::string &Name, std::int64_t Bytes) {
    Buffers.emplace_back(T.P.Variables.add(Name, AddressType), Bytes);
    return read(Buffers.back().first);
  }

  /// One walk or the other, in variables.
  Walk either(const Expr &IsFirst, const Walk &First, const Walk &Second,
              Block &Code) const {
    Walk Way = Second;
    for (Expr Walk::*Field : {&Walk::Start, &Walk::Down}) {
      const Var V = T.P.Variables.add(
          Field == &Walk::Start ? "totals" : "stride", (Way.*Field)->Ty);
      Code.push_back(assign(V, select(IsFirst, First.*Field, Way.*Field)));
      Way.*Field = read(V);
    }
    return Way;
  }

  void addTotal(const Formula::Total &Total, const Expr &Stays, Block &Code) {
    const Type Ty = Total.Name->Ty;
    const std::int64_t RowBytes = Shape.width() * Ty.Bytes;
    const Expr Copy = addBuffer("edge", Shape.Rows * RowBytes);
    const Expr Slot = advance(
        Copy,
        T.valueOf((Here.Rows.offset() * Shape.width()) + Here.Lanes.offset()),
        Ty.Bytes);
    append(Clears, clear(Copy, Ty, Shape.Rows * Shape.width()));
    Loads.push_back(
        store(Slot, load(Ty, Total.Address, Total.Source), nullptr));
    Stores.push_back(
        store(Total.Address, load(Ty, Slot, nullptr), Total.Source));

    if (Shape.Improves)
      Stores.back() = ifThen(
          binary(*Shape.Improves, Stores.back().value(), Loads.back().value()),
          {Stores.back()});

    Walk Way{.Start = Copy, .Down = index(RowBytes), .Source = Total.Source};
    const Symbol Row = Here.Rows.Counter;
    const Symbol Lane = Here.Lanes.Counter;
    if (!isInteger(Stays, 0))
      Way = either(
          Stays,
          {at(Total.Address, {{Row, Here.Rows.Low}, {Lane, Here.Lanes.Low}}, T),
           rowStrideOf(Total, Row, Lane, T)},
          Way, Code);
    Call.To.push_back(Way);
    if (Total.Start) {
      const Expr Starts = addBuffer("starts", RowBytes);
      for (const std::int64_t Vector : llvm::seq(Shape.Vectors))
        Code.push_back(
            store(advance(Starts, index(Wide(Vector) * Shape.Lanes), Ty.Bytes),
                  Shape.Lanes == 1 ? Total.Start
                                   : broadcast(Total.Start, Shape.Lanes),
                  Total.Source));
      Way = either(Here.AreFirst, {Starts, index(0)}, Way, Code);
    }
    Call.From.push_back(Way);
  }

  Block eachElement(const Block &Body) {
    return plainLoop(Here.Rows, planLine(Body, Here.Lanes, Here.Exists, T), T);
  }

  /// Runs Storing if the copies hold no NaN, and else the statement itself.
  Block unlessNaN(Block Storing) {
    const Var Found = T.P.Variables.add("has_nan", BoolType.times(Shape.Lanes));
    Block Tests;
    const Symbol Place = T.newSymbol("place");
    for (const auto &[Total, Way] :
         llvm::zip_equal(Shape.Form.Totals, Call.To)) {
      const Type Ty = Total.Name->Ty;
      const Expr Value =
          load(Ty.times(Shape.Lanes),
               advance(Way.Start,
                       T.valueOf((Here.Rows.offset() * Shape.width()) +
                                 Polynomial::of(Place)),
                       Ty.Bytes),
               Total.Source);
      Tests.push_back(
          assign(Found, binary(Op::Or, read(Found),
                               binary(Op::NotEqual, Value, Value))));
    }
    const bool IsScalar = Shape.Lanes == 1;
    Block Code{assign(Found, IsScalar
                                 ? boolean(false)
                                 : broadcast(boolean(false), Shape.Lanes))};
    append(Code, plainLoop(Here.Rows,
                           plainLoop({Place, 0, Here.Lanes.length() - 1},
                                     std::move(Tests), T, Shape.Lanes),
                           T));
    Block Exact =
        provided(T.holds(Here.Exists), plainLoop(Here.Steps, Shape.Update, T));
    Exact = plainLoop(Here.Rows, plainLoop(Here.Lanes, std::move(Exact), T), T);
    Code.push_back(ifThen(
        IsScalar ? read(Found)
                 : call(Op::Runtime, BoolType, "acccc_any_lane", {read(Found)}),
        std::move(Exact), std::move(Storing)));
    return Code;
  }

  const Piece &Here;
  const Product &Shape;
  KernelCall Call;
  Tiler &T;
  const Var IsWhole;
  std::vector<std::pair<Var, std::int64_t>> Buffers;
  /// What empties the copies; and for one element, what fills them and what
  /// takes them back.
  Block Clears;
  Block Loads;
  Block Stores;
};

} // namespace

Block planPiece(const Piece &Here, const Product &Shape, KernelCall Call,
                Tiler &T) {
  return PieceWriter(Here, Shape, std::move(Call), T).write();
}

} // namespace acccc

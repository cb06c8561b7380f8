#include "Plan/Tiles/Products/Kernel.h"

#include "Plan/Outline.h"
#include "Plan/Tiles/Tiler.h"
#include "Plan/Vectors/Widen.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"

namespace acccc {
namespace {

class KernelWriter {
public:
  KernelWriter(const Product &Shape, KernelCall Call, std::int64_t Vectors,
               Planning &P)
      : Shape(Shape), Form(Shape.Form), Call(std::move(Call)), Vectors(Vectors),
        P(P) {}

  Block write() {
    if (P.Target.AddersCompare && Shape.Lanes > 1)
      addInMultipliers();
    const Var Counter = P.Variables.add("step", IndexType);
    Block Moves;
    for (Walk &Each : llvm::concat<Walk>(Call.OfRows, Call.OfLanes))
      follow(Each, Moves);
    for (const Fetch &Each : Call.Ahead)
      Step.push_back(
          prefetchLine(advance(Each.Start,
                               times(divideDown(read(Counter), index(Each.Run)),
                                     Each.Onward),
                               1),
                       Each.IsSoon));
    std::vector<Substitution> Columns(Vectors);
    for (const auto &[Vector, Values] : llvm::enumerate(Columns))
      for (const auto &[Operand, Way] :
           llvm::zip_equal(Form.OfLanes, Call.OfLanes))
        Values[Operand.Name] =
            named("column", vectorAt(Way, Operand.Name->Ty, 0, Vector), Step);
    for (const std::int64_t Row : llvm::seq(Shape.Rows))
      addRow(Row, Columns);
    append(Step, std::move(Moves));
    Code.push_back(forLoop(Counter, index(0), Call.Steps, 1, std::move(Step)));
    Code.back().Vector.Kind = VectorHint::Never;
    append(Code, std::move(Stores));
    return std::move(Code);
  }

private:
  Expr named(const std::string &Name, const Expr &Value, Block &Into,
             const SourceSpan &Where = {}) {
    Into.push_back(assign(P.Variables.add(Name, Value->Ty), Value, Where));
    return read(Into.back().Target);
  }

  /// Beside minima or maxima, writes `a + b` as `fma(a, 1, b)`. That has the
  /// same bits, and doubles the speed of a min-plus product.
  void addInMultipliers() {
    bool Compares = false;
    bool Multiplies = false;
    forEachNode(Update, [&](const Expr &E) {
      Compares |= E->Kind == Op::Select || E->Callee.starts_with("fm");
      Multiplies |= E->Kind == Op::Mul;
    });
    if (!Compares || Multiplies)
      return;
    std::map<Type, Expr> Ones;
    rewriteExprs(Update, [&](const Expr &E) -> Expr {
      if (E->Kind != Op::Add || E->Ty.Kind != Type::Real)
        return nullptr;
      Expr &One = Ones[E->Ty];
      if (!One)
        One = named(
            "one", call(Op::Runtime, E->Ty, "acccc_hidden", {number(E->Ty, 1)}),
            Code);
      return call(Op::Maths, E->Ty, "fma",
                  {E->Operands[0], One, E->Operands[1]});
    });
  }

  /// Has a variable hold the place of the current step.
  void follow(Walk &Way, Block &Moves) {
    Way.Start = named("next", Way.Start, Code);
    Moves.push_back(assign(Way.Start->Name, advance(Way.Start, Way.Onward, 1)));
  }

  static Expr rowAt(const Walk &Way, std::int64_t Row) {
    return Row == 0 ? Way.Start
                    : advance(Way.Start, times(Way.Down, index(Row)), 1);
  }
  /// LLVM would reach the rows by a chain of additions, in every step.
  Expr inLoop(const Walk &Way, std::int64_t Row) {
    if (Row == 0 || Way.Down->Kind == Op::Integer ||
        Shape.Form.OfRows.size() > 1)
      return rowAt(Way, Row);
    return advance(Way.Start,
                   named("offset",
                         call(Op::Runtime, IndexType, "acccc_hidden_offset",
                              {times(Way.Down, index(Row))}),
                         Code),
                   1);
  }
  Expr addressOf(const Walk &Way, Type Ty, std::int64_t Row,
                 size_t Vector) const {
    return advance(rowAt(Way, Row), index(Wide(Vector) * Shape.Lanes),
                   Ty.Bytes);
  }
  Expr vectorAt(const Walk &Way, Type Ty, std::int64_t Row,
                size_t Vector) const {
    return load(Ty.times(Shape.Lanes), addressOf(Way, Ty, Row, Vector),
                Way.Source);
  }
  Expr spread(const Expr &Scalar) const {
    return Shape.Lanes == 1 ? Scalar : broadcast(Scalar, Shape.Lanes);
  }

  void addRow(std::int64_t Row, const std::vector<Substitution> &Columns) {
    Substitution OfRow;
    for (const auto &[Operand, Way] : llvm::zip_equal(Form.OfRows, Call.OfRows))
      OfRow[Operand.Name] = named(
          "row", spread(load(Operand.Name->Ty, inLoop(Way, Row), Way.Source)),
          Step);
    for (const auto &[Vector, OfColumn] : llvm::enumerate(Columns)) {
      Substitution Values = OfColumn;
      Values.insert(OfRow.begin(), OfRow.end());
      for (const auto &[Total, From, To] :
           llvm::zip_equal(Form.Totals, Call.From, Call.To)) {
        const Type Ty = Total.Name->Ty;
        const Expr Old = vectorAt(From, Ty, Row, Vector);
        Expr New = Values[Total.Name] = named(
            "total", Form.Scale ? spread(floating(Ty, -0.0L)) : Old, Code);
        if (Form.Scale)
          New = binary(Op::Add, Old, times(spread(Form.Scale), New));
        Stmt Store = store(addressOf(To, Ty, Row, Vector), New, To.Source);
        if (Shape.Improves) {
          const Expr IsBetter = binary(*Shape.Improves, New, Old);
          Store = Shape.Lanes == 1 ? ifThen(IsBetter, {Store})
                                   : effect("acccc_store_lanes",
                                            {IsBetter, Store.address(), New});
        }
        Stores.push_back(std::move(Store));
      }
      addUpdate(std::move(Values));
    }
  }

  void addUpdate(Substitution Values) {
    for (const Stmt &Each : Update) {
      const Expr Value =
          Shape.Lanes == 1
              ? substitute(Each.value(), Values)
              : widen(Each.value(), Shape.Lanes, [&](const Expr &E) {
                  return E->Kind == Op::Read && Values.contains(E->Name)
                             ? Values.at(E->Name)
                             : nullptr;
                });
      if (Values.contains(Each.Target))
        Step.push_back(assign(Values.at(Each.Target)->Name, Value, Each.Where));
      else
        Values[Each.Target] = named(Each.Target->Name, Value, Step, Each.Where);
    }
  }

  const Product &Shape;
  const Formula &Form;
  KernelCall Call;
  const std::int64_t Vectors;
  Planning &P;
  Block Update = Form.Step;
  Block Code;
  Block Step;
  Block Stores;
};

Block versionsOf(const Product &Shape, const KernelCall &Call, Planning &P) {
  Block Code;
  for (std::int64_t Vectors = 1; Vectors <= Shape.Vectors; ++Vectors) {
    // In a routine of its own, nothing else competes for the registers.
    Block Version = only(routine(KernelWriter(Shape, Call, Vectors, P).write(),
                                 Shape.Update.back().Where));
    Code = Vectors == 1
               ? std::move(Version)
               : only(ifThen(binary(Op::Equal, Call.Vectors, index(Vectors)),
                             std::move(Version), std::move(Code)));
  }
  return Code;
}

} // namespace

Stmt prefetchLine(const Expr &Address, bool IsSoon) {
  const int Locality = IsSoon ? 3 : 2;
  return effect("__builtin_prefetch",
                {Address, integer(IntType, 0), integer(IntType, Locality)});
}

Block planKernel(const Product &Shape, KernelCall Call, Planning &P) {
  // Computed here, each is a single argument.
  Block Arguments;
  const auto Name = [&](Expr &Value) {
    Arguments.push_back(assign(P.Variables.add("start", Value->Ty), Value));
    Value = read(Arguments.back().Target);
  };
  for (Walk &Each : llvm::concat<Walk>(Call.OfRows, Call.OfLanes))
    Name(Each.Start);
  for (Fetch &Each : Call.Ahead)
    Name(Each.Start);
  Name(Call.Steps);
  Block Code = versionsOf(Shape, Call, P);
  if (Call.WantsOtherAhead) {
    Call.Ahead = Call.OtherAhead;
    Code = only(ifThen(Call.WantsOtherAhead, versionsOf(Shape, Call, P),
                       std::move(Code)));
  }
  append(Arguments, std::move(Code));
  return Arguments;
}

} // namespace acccc

#include "Plan/Tiles/Tiler.h"

#include <bit>

namespace acccc {

Polynomial Tiler::define(const std::string &Name, Expr Value, Block &Code) {
  const Symbol S = newSymbol(Name);
  Code.push_back(assign(N.Names.at(S), std::move(Value)));
  return Polynomial::of(S);
}

Var Tiler::addScratch(const std::string &Name, std::int64_t Bytes) {
  const Var Address = P.Variables.add(Name, AddressType);
  Scratch.emplace_back(Address, index(Bytes));
  N.Restricted.insert(Address);
  return Address;
}

Expr Tiler::valueOf(const Polynomial &Linear) const {
  Expr Sum = index(0);
  for (const bool IsAdded : {true, false})
    for (const auto &[Product, Factor] : Linear.terms())
      if (!Product.empty() && (Factor > 0) == IsAdded)
        Sum = binary(
            IsAdded ? Op::Add : Op::Sub, Sum,
            times(read(N.Names.at(Product[0])), index(magnitude(Factor))));
  const Wide Constant = Linear.factorOf({});
  return binary(Constant < 0 ? Op::Sub : Op::Add, Sum,
                index(magnitude(Constant)));
}

Expr Tiler::holds(const Facts &All) const {
  Expr Condition = boolean(true);
  for (const Polynomial &Fact : All) {
    Polynomial Lesser;
    for (const auto &[Product, Factor] : Fact.terms())
      if (Factor < 0)
        Lesser.add(Product, -Factor);
    Condition =
        binary(Op::And, Condition,
               binary(Op::LessEqual, valueOf(Lesser), valueOf(Fact + Lesser)));
  }
  return Condition;
}

Facts Tiler::constraintsOf(const Polyhedra &Set, const Polyhedra &Context) {
  const Polyhedra Rest = Set.given(Context);
  IsStuck |= !Rest.isConvex();
  const Condition Pieces = Rest.pieces();
  return Pieces.size() == 1 ? Pieces[0] : Facts{-1};
}

void Tiler::tell(const AffineLoop &L, RemarkKind Kind,
                 const std::string &InPlan,
                 std::vector<std::string> Arguments) {
  P.Told.note(*L.Written, Kind, std::move(Arguments));
  P.Told.decide(*L.Written, InPlan);
}

Expr divideDown(const Expr &X, const Expr &Divisor) {
  if (isInteger(Divisor, 1))
    return X;
  if (Divisor->Kind == Op::Integer &&
      std::has_single_bit(std::uint64_t(Divisor->Value)))
    return binary(Op::ShiftRight, X,
                  index(std::countr_zero(std::uint64_t(Divisor->Value))));
  const Expr Bias =
      select(binary(Op::Less, X, index(0)), plus(Divisor, -1), index(0));
  return binary(Op::Div, minus(X, Bias), Divisor);
}

Block provided(const Expr &Condition, Block Body) {
  if (Body.empty() || isInteger(Condition, 0))
    return {};
  return isInteger(Condition, 1) ? std::move(Body)
                                 : only(ifThen(Condition, std::move(Body)));
}

} // namespace acccc

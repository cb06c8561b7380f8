#include "Analysis/Known.h"

namespace acccc {

bool isPlain(const Expr &E) {
  constexpr unsigned MostNodes = 100;
  return !E->HasLoad && E->Size <= MostNodes &&
         !anyNode(E, [](const Expr &Node) {
           return Node->Kind == Op::PureCall || Node->Kind == Op::Runtime;
         });
}

bool mayTrap(const Expr &E) {
  return E->HasLoad || anyNode(E, [](const Expr &Node) {
           if (Node->Kind != Op::Div && Node->Kind != Op::Rem)
             return Node->Kind == Op::PureCall;
           const Expr &Divisor = Node->Operands[1];
           return Node->Ty.isInteger() &&
                  (Divisor->Kind != Op::Integer || Divisor->Value <= 0);
         });
}

void Known::forget(const VarSet &Changed) {
  if (Changed.empty())
    return;
  std::erase_if(Values, [&](const auto &Entry) {
    return Changed.contains(Entry.first) || readsAny(Entry.second, Changed);
  });
  for (std::vector<Expr> *List : {&Conditions, &Steps})
    std::erase_if(*List, [&](const Expr &E) { return readsAny(E, Changed); });
}

void Known::learn(const Expr &Condition, const VarSet &Changing) {
  if (isPlain(Condition) && !readsAny(Condition, Changing))
    Conditions.push_back(Condition);
}

void Known::pass(const Stmt &S) {
  const bool IsSimple =
      S.Kind == Stmt::Assign && S.Target->Ty.isDiscrete() && isPlain(S.value());
  const Expr Value = IsSimple ? substitute(S.value(), Values) : nullptr;
  forget(assignedIn(S));
  if (Value && isPlain(Value) && !reads(Value, S.Target))
    Values[S.Target] = Value;
  // Copies of this must stay cheap in a long block.
  constexpr size_t MostValues = 48;
  if (Values.size() > MostValues)
    Values.erase(Values.begin()->first == S.Target ? std::next(Values.begin())
                                                   : Values.begin());
}

Known Known::inOther(const Stmt &S) const {
  Known Inside = *this;
  if (S.Kind == Stmt::If)
    Inside.learn(unary(Op::Not, S.condition()));
  else if (S.Kind == Stmt::While)
    Inside.forget(assignedIn(S));
  return Inside;
}

Known Known::inBody(const Stmt &S) const {
  Known Inside = *this;
  const VarSet Changing = S.isLoop() ? assignedIn(S) : VarSet();
  Inside.forget(S.Kind == Stmt::Storage ? VarSet{S.Target} : Changing);
  if (S.Kind == Stmt::If || S.Kind == Stmt::While)
    Inside.learn(S.condition());
  if (S.Kind == Stmt::For) {
    const bool Rises = S.Step > 0;
    const VarSet Others = without(Changing, {S.Target});
    Inside.learn(binary(Rises ? Op::GreaterEqual : Op::LessEqual,
                        read(S.Target), S.begin()),
                 Others);
    Inside.learn(
        binary(Rises ? Op::Less : Op::Greater, read(S.Target), S.end()),
        Others);
    if (std::abs(S.Step) > 1 && isPlain(S.begin()) &&
        !readsAny(S.begin(), Changing)) {
      const Expr Done = binary(Op::Sub, convert(IndexType, read(S.Target)),
                               convert(IndexType, S.begin()));
      Inside.Steps.push_back(binary(
          Op::Equal, binary(Op::Rem, Done, index(std::abs(S.Step))), index(0)));
    }
  }
  return Inside;
}

} // namespace acccc

#include "Plan/Tiles/Panels.h"

#include "llvm/ADT/STLExtras.h"

namespace acccc {

Panel::Panel(Expr Operand, Shape Form, const Statement &S, Tiler &T)
    : Operand(std::move(Operand)), Form(std::move(Form)), T(T),
      Address(T.addScratch(this->Form.HasLanes ? "columns" : "rows",
                           this->Form.Strips * this->Form.Width *
                               this->Form.Depth * this->Operand->Ty.Bytes)) {
  const std::vector<Symbol> Counters = S.counters();
  const size_t Sum =
      llvm::find(Counters, this->Form.Sum.Counter) - Counters.begin();
  RunsAlongSum = anyNode(this->Operand, [&](const Expr &E) {
    const Touch *Load =
        E->Kind == Op::Load ? S.touchOf(E->Source.get()) : nullptr;
    return Load && Load->Moves[Sum] == Move::Next &&
           reads(E, T.N.Names.at(this->Form.Across.Counter));
  });
}

Expr Panel::addressOf(const Polynomial &Start, const Polynomial &Offset) const {
  const Polynomial Step = Polynomial::of(Form.Sum.Counter) - Form.Sum.Low;
  const Polynomial InStrip = RunsAlongSum && !Form.HasLanes
                                 ? (Offset * Form.Depth) + Step
                                 : (Step * Form.Width) + Offset;
  return advance(read(Address),
                 T.valueOf(((Start - Form.Across.Low) * Form.Depth) + InStrip),
                 Operand->Ty.Bytes);
}

Expr Panel::at(const Polynomial &Start, const Polynomial &Offset,
               unsigned Lanes) const {
  return load(Operand->Ty.times(Lanes), addressOf(Start, Offset), nullptr);
}

Block Panel::fill(const Facts &Needed) {
  const Symbol Strip = T.newSymbol("strip");
  const Polynomial Start =
      Form.Strips == 1 ? Form.Across.Low : Polynomial::of(Strip);
  const Stretch InStrip{Form.Across.Counter, Start, Start + Form.Width - 1};
  const auto Over = [&](const Stretch &S, Block Body) {
    return only(loopOver(S.Counter, T.valueOf(S.Low), T.valueOf(S.High), 1,
                         std::move(Body), T));
  };
  const auto OverStrips = [&](Block Body) {
    if (Form.Strips == 1)
      return Body;
    return only(loopOver(Strip, T.valueOf(Form.Across.Low),
                         T.valueOf(Form.Across.High), Form.Width,
                         std::move(Body), T));
  };

  const Stretch &Inner = RunsAlongSum ? Form.Sum : InStrip;
  const Expr Place =
      addressOf(Start, Polynomial::of(Form.Across.Counter) - Start);
  Block Whole = Over(Inner, {store(Place, Operand, nullptr)});
  Block Edge = Over(
      Inner,
      {store(Place, select(T.holds(Needed), Operand, number(Operand->Ty, 0)),
             nullptr)});
  Edge[0].Vector.Kind = VectorHint::Never;
  if (RunsAlongSum && Form.HasLanes)
    Whole[0].Vector.Kind = VectorHint::Never;
  Block Line = only(
      ifThen(T.holds(throughout(Needed, Inner.Counter, Inner.Low, Inner.High)),
             std::move(Whole), std::move(Edge)));
  if (!RunsAlongSum)
    return Over(Form.Sum, OverStrips(std::move(Line)));
  Block Lines = Over(InStrip, std::move(Line));
  Lines[0].Vector.Kind = VectorHint::Never;
  return OverStrips(std::move(Lines));
}

} // namespace acccc

#include "Plan/Tiles/Products/Panels.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace acccc {

std::optional<Walk> arrayOf(const Expr &Operand, const Stretch &Across,
                            const Stretch &Sum, bool HasLanes, const Tiler &T) {
  if (Operand->Kind != Op::Load)
    return std::nullopt;
  const Expr &Address = Operand->Operands[0];
  Walk Own{
      at(Address, {{Across.Counter, Across.Low}, {Sum.Counter, Sum.Low}}, T),
      strideOf(Address, Across.Counter, T), strideOf(Address, Sum.Counter, T),
      Operand->Source};
  const auto IsEven = [&](const Expr &Stride) {
    return Stride && !reads(Stride, T.N.Names.at(Across.Counter)) &&
           !reads(Stride, T.N.Names.at(Sum.Counter));
  };
  if (!IsEven(Own.Down) || !IsEven(Own.Onward) ||
      (HasLanes && !isInteger(Own.Down, Operand->Ty.Bytes)))
    return std::nullopt;
  return Own;
}

Panel::Panel(const Formula::Operand &Of, Extent Where, const Product &Shape,
             Tiler &T)
    : Operand(Of.Value), Part(std::move(Where)), Shape(Shape), T(T),
      RunsAlongSum(Of.RunsAlongSum),
      Array(arrayOf(Operand, Part.Across, Part.Sum, Part.HasLanes, T)) {}

/// A copy pays when it is used often, or when the array would come from memory
/// a few lines at a time.
Expr Panel::servesAsItIs(const Walk &Own) const {
  Expr IsWhole = T.holds(over(Part.Needed, {Part.Across, Part.Sum}));
  if (IsInRows)
    return IsWhole;
  constexpr std::int64_t FewUses = 6;
  const Expr Reach =
      times(T.valueOf(Part.Sum.length()),
            binary(Op::Max, Own.Onward, unary(Op::Negate, Own.Onward)));
  const Expr Pays = binary(
      Op::Or, binary(Op::LessEqual, Part.Uses, index(1)),
      binary(Op::And, binary(Op::LessEqual, Part.Uses, index(FewUses)),
             binary(Op::LessEqual, Reach, index(T.P.Target.Level1Bytes))));
  const Expr Left = binary(Op::Rem, T.valueOf(Part.Across.length()),
                           index(Part.HasLanes ? Shape.Lanes : Shape.Rows));
  return binary(Op::And, binary(Op::And, IsWhole, Pays),
                binary(Op::Equal, Left, index(0)));
}

Block Panel::fill() {
  if (Array && !Part.Uses) {
    Chosen = *Array;
    ToStrip = Array->Down;
    return {};
  }
  const std::int64_t Across = Part.HasLanes ? Shape.Breadth
                              : IsInRows    ? Shape.Rows
                                            : Shape.BlockRows;
  Copy = T.addScratch(Part.HasLanes ? "columns" : "rows",
                      Across * Pitch * Operand->Ty.Bytes);
  Chosen = {read(Copy), bytes(IsInRows ? Pitch : 1),
            bytes(IsInRows ? 1 : Width)};
  ToStrip = bytes(Pitch);
  const int Bytes = Operand->Ty.Bytes;
  const bool HasTransposes = Shape.Lanes > 1 && (Bytes == FloatType.Bytes ||
                                                 Bytes == DoubleType.Bytes);
  Block Copying = IsInRows ? copyAlongSum(Part.Across, read(Copy))
                  : RunsAlongSum && HasTransposes ? copyTransposed()
                                                  : copyAcross();

  if (!Array)
    return Copying;
  Block InPlace;
  Chosen.Source = Array->Source;
  const auto Choose = [&](Expr &InCopy, const Expr &InArray, const char *Name) {
    if (same(InCopy, InArray))
      return;
    const Var V = T.P.Variables.add(Name, InCopy->Ty);
    InPlace.push_back(assign(V, InArray));
    Copying.push_back(assign(V, std::exchange(InCopy, read(V))));
  };
  Choose(Chosen.Start, Array->Start, "panel");
  Choose(Chosen.Down, Array->Down, "down");
  Choose(Chosen.Onward, Array->Onward, "onward");
  Choose(ToStrip, Array->Down, "to_strip");
  return only(
      ifThen(servesAsItIs(*Array), std::move(InPlace), std::move(Copying)));
}

Walk Panel::from(const Polynomial &First, const Polynomial &Step) const {
  Walk Way = Chosen;
  Way.Start = advance(Way.Start,
                      plus(times(T.valueOf(First - Part.Across.Low), ToStrip),
                           times(T.valueOf(Step - Part.Sum.Low), Way.Onward)),
                      1);
  return Way;
}

Stretch Panel::stripAt(Symbol First, std::int64_t Side) const {
  return {Part.Across.Counter, Polynomial::of(First),
          Polynomial::of(First) + Side - 1};
}

/// Step by step, so that the operand is read in the order of its memory.
Block Panel::copyAcross() {
  const Symbol First = T.newSymbol("strip");
  const Stretch Strip = stripAt(First, Width);
  const Expr Line = advance(read(Copy),
                            T.valueOf(((Strip.Low - Part.Across.Low) * Pitch) +
                                      (Part.Sum.offset() * Width)),
                            Operand->Ty.Bytes);
  const Block Body{
      store(advance(Line, T.valueOf(Strip.offset()), Operand->Ty.Bytes),
            Operand, nullptr)};
  Block Edge = clear(Line, Operand->Ty, Width);
  append(Edge, planLine(Body, Strip, Part.Needed, T));
  // With constant bounds, the back end leaves no loop.
  const Symbol Place = T.newSymbol("place");
  Block Whole{assign(T.N.Names.at(Strip.Counter),
                     T.valueOf(Strip.Low + Polynomial::of(Place)))};
  append(Whole, Body);
  Whole =
      only(loopOver(Place, index(0), index(Width - 1), 1, std::move(Whole), T));
  const Stretch &All = Part.Across;
  Block Code;
  const Polynomial End =
      T.define("end_of_whole",
               minus(T.valueOf(All.High + 1),
                     binary(Op::Rem, T.valueOf(All.length()), index(Width))),
               Code);
  Block Lines;
  const Polynomial Rest = T.define("rest",
                                   select(T.holds(over(Part.Needed, All)),
                                          T.valueOf(End), T.valueOf(All.Low)),
                                   Lines);
  append(Lines,
         plainLoop({First, All.Low, Rest - 1}, std::move(Whole), T, Width));
  append(Lines, plainLoop({First, Rest, All.High}, std::move(Edge), T, Width));
  append(Code, plainLoop(Part.Sum, std::move(Lines), T));
  return Code;
}

/// Gives each of Rows a line of Pitch values, from To on.
Block Panel::copyAlongSum(const Stretch &Rows, const Expr &To) {
  const int Bytes = Operand->Ty.Bytes;
  const Expr Line = advance(To, T.valueOf(Rows.offset() * Pitch), Bytes);
  Block Code = provided(
      unary(Op::Not, T.holds(over(Part.Needed, Part.Sum))),
      {effect("__builtin_memset", {Line, integer(IntType, 0),
                                   T.valueOf(Part.Sum.length() * Bytes)})});
  append(Code,
         planLine({store(advance(Line, T.valueOf(Part.Sum.offset()), Bytes),
                         Operand, nullptr)},
                  Part.Sum, Part.Needed, T));
  return plainLoop(Rows, std::move(Code), T);
}

/// A vector's worth of rows at a time, transposed in registers.
Block Panel::copyTransposed() {
  const int Bytes = Operand->Ty.Bytes;
  const Symbol First = T.newSymbol("strip");
  const Stretch Rows = stripAt(First, Shape.Lanes);
  const Var Stage = T.addScratch("stage", Shape.Lanes * Pitch * Bytes);
  const Var From = T.P.Variables.add("from", AddressType);
  const Var Down = T.P.Variables.add("stride", IndexType);
  Block Code = copyAlongSum(Rows, read(Stage));
  append(Code, {assign(From, read(Stage)), assign(Down, bytes(Pitch))});
  const Expr Offset = T.valueOf(Rows.Low - Part.Across.Low);
  if (const std::optional<Walk> Own =
          arrayOf(Operand, Rows, Part.Sum, /*HasLanes=*/false, T);
      Own && same(Own->Onward, bytes(1)))
    Code = only(ifThen(T.holds(over(Part.Needed, {Rows, Part.Sum})),
                       {assign(From, Own->Start), assign(Down, Own->Down)},
                       std::move(Code)));
  const Expr InStrip = binary(Op::Rem, Offset, index(Width));
  const Expr To = advance(
      read(Copy), plus(times(minus(Offset, InStrip), index(Pitch)), InStrip),
      Bytes);
  Code.push_back(effect("acccc_transpose_" + llvm::itostr(Bytes) + "x" +
                            llvm::itostr(Shape.Lanes),
                        {To, bytes(Width), read(From), read(Down),
                         index(Shape.Lanes), T.valueOf(Part.Sum.length())}));
  return plainLoop({First, Part.Across.Low, Part.Across.High}, std::move(Code),
                   T, Shape.Lanes);
}

} // namespace acccc

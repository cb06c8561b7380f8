#include "Analysis/Tasks/Items.h"

#include "Analysis/Measures/Wording.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace acccc {
namespace {

/// Puts the sizes of a type into the symbols of a nest.
class SizeReader : Evaluator {
public:
  using Evaluator::Evaluator;
  Polynomial sizeOf(const Expr &Bytes) { return evaluate(Bytes).Poly; }

private:
  Value loadFrom(const Expr &Load, const Value & /*Address*/) override {
    return unknown(Load->Ty, 0);
  }
};

std::string wordsOf(const Expr &E) {
  constexpr std::array<std::pair<Op, const char *>, 8> Signs = {
      {{Op::Add, "+"},
       {Op::Sub, "-"},
       {Op::Mul, "*"},
       {Op::Div, "/"},
       {Op::Rem, "%"},
       {Op::ShiftLeft, "<<"},
       {Op::ShiftRight, ">>"},
       {Op::BitAnd, "&"}}};
  if (E->Kind == Op::Read)
    return E->Name->Name;
  if (E->Kind == Op::Integer)
    return std::to_string(std::int64_t(E->Value));
  if (E->Kind == Op::Convert && E->Operands[0]->Ty.isInteger())
    return wordsOf(E->Operands[0]);
  // This is how a division is kept from trapping.
  if (E->Kind == Op::Select && isInteger(E->Operands[1], 0) &&
      (E->Operands[2]->Kind == Op::Div || E->Operands[2]->Kind == Op::Rem))
    return wordsOf(E->Operands[2]);
  for (const auto &[Kind, Sign] : Signs)
    if (E->Kind == Kind)
      return "(" + wordsOf(E->Operands[0]) + Sign + wordsOf(E->Operands[1]) +
             ")";
  return "?";
}

class ItemWriter {
public:
  ItemWriter(const Access &A, TaskFacts &Facts)
      : A(A), Facts(Facts), Symbols(Facts.N.Symbols), Name(A.Source->Name) {}

  std::string write(const std::optional<Box> &Bytes) {
    const Var Base = Facts.N.variableOf(A.Base);
    const bool IsWhole =
        Base && Base->IsObject &&
        (!Bytes || (Bytes->Start.isZero() && Bytes->Sides.empty() &&
                    Bytes->Width == Base->ObjectBytes));
    if (IsWhole)
      return Base->Name;
    if (!Bytes)
      return Name + "[?]";
    Box B = *Bytes;
    std::vector<Polynomial> Steps = stepsOfType();
    if (Steps.empty())
      Steps = stepsOfAddress(B);
    if (Steps.empty())
      return Name == "*this" || !Base || Base->Name != Name || Base->IsReadable
                 ? Name
                 : "*" + Name;
    if (Steps.size() == 1 && B.Sides.size() == 1)
      reshape(B, Steps);
    return Name + subscripts(std::move(B), Steps);
  }

private:
  std::string words(const Polynomial &P) const {
    constexpr size_t Longest = 60;
    const std::string Text = textOf(P, [&](Symbol S) { return words(S); });
    return Text.size() > Longest || hasUnknown(Text) ? "?" : Text;
  }

  std::string words(Symbol S) const {
    const SymbolInfo &Info = Symbols[S];
    if (Info.Value)
      return wordsOf(Info.Value);
    if (Info.Varies != 0)
      return "?";
    const std::string X = words(Info.Operands[0]);
    const std::string Y = words(Info.Operands[1]);
    if (Info.Kind == SymbolInfo::Quotient)
      return llvm::formatv(Info.Operands[0].terms().size() > 1 ? "(({0})/{1})"
                                                               : "({0}/{1})",
                           X, Y);
    return llvm::formatv("({0}{2}{1} ? {0} : {1})", X, Y,
                         Info.Kind == SymbolInfo::Least ? "<" : ">");
  }

  /// For an array or pointer that the user can name. It also sets Name.
  std::vector<Polynomial> stepsOfType() {
    const auto *Holder = Facts.holderOf(A.Base);
    const Var V = Facts.N.variableOf(Holder ? Holder->first : A.Base);
    const auto &Table = Holder ? Facts.Task.HeldSteps : Facts.Task.Steps;
    std::vector<Polynomial> Steps;
    if (!V || !Table.contains(V) || Name.starts_with(V->Name + "->"))
      return Steps;
    Name = V->Name;
    for (const Expr &Bytes : Table.at(V))
      Steps.push_back(SizeReader(Symbols).sizeOf(Bytes));
    return Steps;
  }

  /// For an array that is a member, or that a loaded pointer leads to.
  std::vector<Polynomial> stepsOfAddress(Box &B) {
    std::set<Wide, std::greater<>> Sizes;
    Wide Lead = 0;
    for (Expr Step = A.Address;
         Step->Kind == Op::Advance || Step->Kind == Op::Field;
         Step = Expr(Step->Operands[0])) {
      Lead = Step->Kind == Op::Field ? Lead + Step->Value : 0;
      if (Step->Kind == Op::Advance && Step->Value >= A.Ty.Bytes)
        Sizes.insert(Step->Value);
    }
    if (Facts.holderOf(A.Base)) {
      const std::string &Pointer = Facts.N.variableOf(A.Base)->Name;
      if (Pointer.starts_with(Name + "[") && Pointer != A.Source->Text)
        Name = Pointer;
    }
    B.Start -= Lead;
    if (Sizes.empty() && B.Width != A.Ty.Bytes && Lead == 0 &&
        A.Address->Kind != Op::Field)
      Sizes.insert(A.Ty.Bytes);
    return {Sizes.begin(), Sizes.end()};
  }

  /// Sees a flat array as one with rows.
  void reshape(const Box &B, std::vector<Polynomial> &Steps) {
    const auto &[Stride, Count] = B.Sides[0];
    const Polynomial Columns = wholeUnits(Stride, Steps[0]);
    if (Columns * Steps[0] != Stride || Columns == 1)
      return;
    Name = llvm::formatv("([{0}][{1}]{2})",
                         words(wholeUnits(B.Start, Stride) + Count),
                         words(Columns), Name);
    Steps.insert(Steps.begin(), Stride);
  }

  std::string subscripts(Box B, const std::vector<Polynomial> &Steps) const {
    std::string Text;
    for (const Polynomial &Step : Steps) {
      if (Step.isZero() || Symbols.varies(Step) != 0)
        return Text + "[?]";
      const Polynomial First = wholeUnits(B.Start, Step);
      B.Start -= First * Step;
      const bool IsLast = &Step == &Steps.back();
      Polynomial Count = 1;
      const bool HasSide = !B.Sides.empty() && B.Sides.back().Stride == Step;
      const bool Ends = IsLast || (!HasSide && spansSteps(B, Step));
      if (Ends) {
        const Polynomial Reach = B.Start + B.span() - 1;
        Count = Step.asConstant() ? wholeUnits(Reach, Step) + 1
                                  : wholeUnits(Reach + 1, Step);
      } else if (HasSide) {
        Count = B.Sides.back().Count;
        B.Sides.pop_back();
      }
      Text += "[" + words(First) + (Count == 1 ? "" : ";" + words(Count)) + "]";
      if (Ends)
        break;
    }
    return Text;
  }

  /// Whether B reaches over whole rows of this size.
  static bool spansSteps(const Box &B, const Polynomial &Step) {
    const Polynomial Span = B.span();
    if (Step.asConstant() && Span.asConstant())
      return *Span.asConstant() >= *Step.asConstant();
    return !wholeUnits(Span - Span.factorOf({}), Step).isZero();
  }

  const Access &A;
  TaskFacts &Facts;
  SymbolTable &Symbols;
  std::string Name;
};

} // namespace

bool hasUnknown(llvm::StringRef Item) {
  return Item.count('?') != Item.count(" ? ");
}

std::string itemOf(const Contact &T, TaskFacts &Facts) {
  return ItemWriter(*T.Of, Facts).write(T.Bytes);
}

} // namespace acccc

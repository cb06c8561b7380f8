// The `__sec_reduce` built-ins, as loops inside an expression.

#include "Frontend/Lower/Region.h"
#include "Frontend/Notation/Loops.h"

#include "clang/AST/ASTContext.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;
using llvm::formatv;

namespace acccc::notation {
namespace {

/// In Start, `$` is the type and `@` its zero. In Step, `$` is the result so
/// far and `#` the element.
struct Fold {
  StringRef Operation;
  StringRef Start;
  StringRef Step;
};

constexpr Fold Folds[] = {
    {"add", "@", "$ += #;"},
    {"mul", "($)1", "$ *= #;"},
    {"and", "~@", "$ &= #;"},
    {"or", "@", "$ |= #;"},
    {"xor", "@", "$ ^= #;"},
    {"all_zero", "1", "$ &= # == @;"},
    {"all_nonzero", "1", "$ &= # != @;"},
    {"any_zero", "0", "$ |= # == @;"},
    {"any_nonzero", "0", "$ |= # != @;"},
};

class ReductionWriter {
public:
  ReductionWriter(const BuiltIn &B, const Facts &Known, const Site &Where,
                  Lowering &L)
      : B(B), Known(Known), Where(Where), L(L), Section(B.Arguments.back()),
        Ty(Section->IgnoreImpCasts()->getType()),
        Parts(L, L.All.of(Section), Known) {}

  void write(Node E, Remarks &Out) {
    const StringRef Operation = B.operation();
    if (Operation.empty() || Operation == "mutating")
      foldWithFunction();
    else if (Operation.starts_with("max") || Operation.starts_with("min"))
      findExtreme();
    else
      fold(*llvm::find_if(
          Folds, [&](const Fold &Row) { return Row.Operation == Operation; }));

    std::string Text = Parts.Prologue;
    const unsigned Rank = Parts.Counters.size();
    for (unsigned Dimension = 0; Dimension < Rank; ++Dimension) {
      // The hint lets LLVM reorder floating-point operations.
      if (Dimension + 1 == Rank && orderKeeper().empty())
        Text += "_Pragma(\"clang loop vectorize(enable)\") ";
      Text += Parts.loop(Dimension);
    }
    Text += Step;
    // The planner takes whole statements, and the rest of this one may be none
    // that it can take.
    if (Where.Ahead && isPlanned(Where, L)) {
      L.Ahead[Where.Ahead] += Text + " ";
      L.Text.replace(E->getSourceRange(), "((void)0, " + Result + ")");
    } else {
      // A pack can be expanded from a lambda, but not from a statement.
      L.Text.replace(
          E->getSourceRange(),
          !L.isCXX() || (Where.InBlock && !E->containsUnexpandedParameterPack())
              ? formatv("(__extension__({{ {0} {1}; }))", Text, Result).str()
              : formatv("([{0}] {{ {1} return {2}; }())",
                        Where.InBlock || Where.CanCapture ? "&" : "", Text,
                        Result)
                    .str());
    }
    L.Done.insert(E->getEndLoc());

    const SourceSpan Place = spanOf(L.Unit.Context, E->getBeginLoc());
    if (isPlanned(Where, L))
      Out.push_back({.Kind = RemarkKind::ArrayNest,
                     .Where = Place,
                     .Arguments = {"reduction", std::to_string(Rank)}});
    else if (orderKeeper().empty())
      Out.push_back({.Kind = RemarkKind::ArrayVectors,
                     .Where = Place,
                     .Arguments = {"reduction"}});
    else
      Out.push_back({.Kind = RemarkKind::ArrayInOrder,
                     .Where = Place,
                     .Arguments = {"reduction", orderKeeper().str()}});
  }

private:
  /// Empty if the elements may be combined in any order.
  StringRef orderKeeper() const {
    if (B.Arguments.size() > 1 || Known.HasCalls)
      return "it has calls or volatile accesses";
    if (B.Name.ends_with("_ind"))
      return "it gives the first of equal values";
    return L.Unit.Opts.Planning.StrictFloatingPoint && !Ty->isIntegerType()
               ? "-Kieee"
               : "";
  }

  std::string zeroOf(const std::string &Type) const {
    return L.isCXX() ? Type + "()" : "(" + Type + ")0";
  }

  std::string element() { return "(" + Parts.rewrite(Section) + ")"; }

  void fold(const Fold &How) {
    const std::string Element = element();
    std::string Type = Parts.typeOf(Element);
    const std::string Zero = zeroOf(Type);
    const auto Fill = [&](StringRef Pattern, StringRef Name) {
      return substitute(substitute(Pattern, "$", Name), "@", Zero);
    };
    const std::string Start = Fill(How.Start, Type);
    if (How.Operation == "add" && Ty->isDependentType())
      Type = "typename ::__acccc_sum<" + Type + ">::__type";
    else if (How.Operation.ends_with("zero") ||
             (How.Operation == "add" && Ty->isBooleanType()))
      Type = "int";
    Result = Parts.declare(Type, Start);
    Step = substitute(Fill(How.Step, Result), "#", Element);
  }

  /// The value that every other beats.
  std::string limit(const std::string &Type, bool IsLeast) const {
    if (Ty->isRealFloatingType())
      return IsLeast ? "-__builtin_inf()" : "__builtin_inf()";
    if (Ty->isDependentType() || !Ty->isIntegerType())
      return formatv("::__acccc_limits<{0}>::__{1}()", Type,
                     IsLeast ? "least" : "greatest");
    if (!Ty->isSignedIntegerOrEnumerationType())
      return formatv("({0}){1}", Type, IsLeast ? "0" : "-1");
    const std::string Greatest =
        formatv("(((({0})1 << {1}) - 1) * 2 + 1)", Type,
                L.Unit.Context.getIntWidth(Ty) - 2);
    return formatv(IsLeast ? "({0})(-{1} - 1)" : "({0}){1}", Type, Greatest);
  }

  void findExtreme() {
    const bool IsMax = B.operation().starts_with("max");
    const bool GivesIndex = B.Name.ends_with("_ind");
    const std::string Element = element();
    const std::string Type = Parts.typeOf(Element);
    const std::string Best = Parts.declare(Type, limit(Type, IsMax));
    Result = GivesIndex ? Parts.declare("long", "0") : Best;
    // LLVM has vectors for these two only in this form.
    const bool IsFloat = Ty->isSpecificBuiltinType(BuiltinType::Float);
    if (orderKeeper().empty() && !isPlanned(Where, L) &&
        (IsFloat || Ty->isSpecificBuiltinType(BuiltinType::Double))) {
      Step = formatv("{0} = __builtin_f{1}{2}({0}, {3});", Best, B.operation(),
                     IsFloat ? "f" : "", Element);
      return;
    }
    const std::string Each = L.newName("element");
    std::string Wins = IsMax ? Best + " < " + Each : Each + " < " + Best;
    if (Ty->isDependentType() || !Ty->isRealType())
      Wins = formatv("(!__is_arithmetic({0}) && {1} == 0) || {2}", Type,
                     llvm::join(Parts.Counters, " + "), Wins);
    Step = formatv("{{ {0} {1} = {2}; if ({3}) {{ {4} = {1}; {5} } }", Type,
                   Each, Element, Wins, Best,
                   GivesIndex ? Result + " = " + Parts.Counters[0] + ";" : "");
  }

  void foldWithFunction() {
    const std::string Function = "(" + Parts.rewritePlace(B.Arguments[0]) + ")";
    const std::string Start =
        "(" + L.Text.textOf(B.Arguments[1]->getSourceRange()) + ")";
    const std::string Element = element();
    if (B.operation().empty()) {
      Result = Parts.declare(
          Parts.typeOf(formatv("{0}({1}, {2})", Function, Start, Element)),
          Start);
      Step = formatv("{0} = {1}({0}, {2});", Result, Function, Element);
      return;
    }
    Step = formatv("{0}(&({1}), {2});", Function,
                   Parts.rewritePlace(B.Arguments[1]), Element);
    Result = "(void)0";
  }

  const BuiltIn &B;
  const Facts &Known;
  const Site &Where;
  Lowering &L;
  Node Section;
  QualType Ty;
  Elements Parts;
  /// The loop's body, and the value after it.
  std::string Step;
  std::string Result;
};

} // namespace

void lowerReduction(Node E, const BuiltIn &B, const Facts &Known,
                    const Site &Where, Lowering &L, Remarks &Out) {
  ReductionWriter(B, Known, Where, L).write(E, Out);
}

} // namespace acccc::notation

// Array statements, as loop nests.

#include "Frontend/Lower/Region.h"
#include "Frontend/Notation/Loops.h"
#include "Frontend/Notation/TwoForms.h"
#include "Frontend/Notation/Vectors.h"

#include "llvm/Support/FormatVariadic.h"

using namespace clang;
using llvm::formatv;

namespace acccc::notation {
namespace {

/// A temporary of more elements than this is on the heap.
constexpr std::int64_t LongestOnStack = 256;

class StatementWriter {
public:
  StatementWriter(const clang::Stmt *S, const Facts &Known, const Site &Where,
                  Lowering &L, Remarks &Out)
      : S(S), Known(Known), Where(Where), L(L), Out(Out),
        Whole(L.All.ofStatement(S)), Parts(L, Whole, Known),
        Pragma(L.Unit.Tokens.pragmaBefore(S->getBeginLoc())) {
    if (const auto *E = dyn_cast<clang::Expr>(S))
      Assigns = assignmentOf(asWritten(E, L.Unit));
  }

  void write() {
    const Overlap &Found = Known.Overlaps;
    // In a chain of assignments, the inner one would still overlap.
    UsesTemporary = Assigns && Found.Kind >= Overlap::Permuted &&
                    !targetOf(asWritten(Assigns->Value, L.Unit));
    if (Found.Kind == Overlap::Proven)
      say(RemarkKind::SectionsOverlap,
          {spellingOf(Found.Stored, L.Unit), spellingOf(Found.Other, L.Unit),
           UsesTemporary ? "a temporary holds the right side"
                         : "the elements are taken in order"});
    Parts.rewriteStatement(S);
    if (isPlanned(Where, L))
      say(RemarkKind::ArrayNest, {"statement", std::to_string(Whole.rank())});
    if (UsesTemporary)
      writeWithTemporary();
    else if (Assigns && !Known.VectorSizes.empty() && Pragma.isInvalid() &&
             Where.OwnDirective.isInvalid())
      writeWithVectors();
    else
      writeNest("");
  }

private:
  void say(RemarkKind Kind, std::vector<std::string> Arguments) {
    Out.push_back({.Kind = Kind,
                   .Where = spanOf(L.Unit.Context, S->getBeginLoc()),
                   .Arguments = std::move(Arguments)});
  }

  /// Why the elements are not declared independent; empty if they are. The
  /// analysis, or LLVM, may still find that they are.
  StringRef doubt() const {
    if (Known.HasCalls || !Known.IsTyped)
      return "it has calls or volatile accesses";
    if (Known.UpdatesScattered)
      return "it updates places that may repeat";
    if (!UsesTemporary && Known.Overlaps.Kind >=
                              (Assigns ? Overlap::Permuted : Overlap::Possible))
      return "its sections may overlap";
    return "";
  }

  /// What goes before the head of one loop.
  std::string hints(unsigned Dimension) const {
    std::string Text;
    if (!doubt().empty())
      return Text;
    if (!Where.LoopDirective.empty() &&
        (Dimension > 0 || Where.OwnDirective.isInvalid()))
      Text = formatv("_Pragma(\"{0} independent\") ", Where.LoopDirective);
    if (Dimension + 1 == Whole.rank() && Pragma.isInvalid())
      Text += "_Pragma(\"clang loop vectorize(assume_safety)\") ";
    return Text;
  }

  /// All of the nest but its innermost head, which the user's pragmas precede.
  std::string outerLoops() const {
    std::string Text;
    for (unsigned Dimension = 0; Dimension < Whole.rank(); ++Dimension) {
      Text += hints(Dimension);
      if (Dimension + 1 < Whole.rank())
        Text += Parts.loop(Dimension);
    }
    return Text;
  }

  std::string innerLoop() const { return Parts.loop(Whole.rank() - 1); }

  /// Before goes between the prologue and the loops.
  void writeNest(const std::string &Before, const std::string &After = "") {
    SourceEditor &Editor = L.Unit.Editor;
    std::string Head = "{ " + Parts.Prologue + Before;
    if (Where.OwnDirective.isValid())
      Editor.insertBefore(Where.OwnDirective, std::exchange(Head, ""));
    Head += outerLoops();
    if (Pragma.isValid() && !Head.empty())
      Editor.insertBefore(Pragma, std::exchange(Head, ""));
    L.Text.surround({S->getBeginLoc(), Editor.throughSemicolon(S->getEndLoc())},
                    Head + innerLoop(), After + " }");
    if (!Before.empty() || isPlanned(Where, L) || Pragma.isValid())
      return;
    if (doubt().empty())
      say(RemarkKind::ArrayVectors, {"statement"});
    else
      say(RemarkKind::ArrayInOrder, {"statement", doubt().str()});
  }

  void writeWithVectors() {
    const std::string Vectors =
        vectorForm(cast<clang::Expr>(S), Known.VectorSizes, Parts, L);
    writeNest(formatv("if ({0}()) {1}else ", VectorFormTest, Vectors));
    if (!isPlanned(Where, L))
      say(RemarkKind::ArrayInRegisters,
          {describeVectors(Known.VectorSizes, L.Unit.VectorBytes)});
  }

  void writeWithTemporary() {
    const std::string Target = L.Text.textOf(Assigns->Target->getSourceRange());
    const std::string Value = L.Text.textOf(Assigns->Value->getSourceRange());
    const std::string Type = Parts.typeOf(Value);
    std::string Count = "1";
    std::string Position = "0";
    for (const auto &[Counter, Length] :
         llvm::zip(Parts.Counters, Parts.Lengths)) {
      Count += formatv(" * ({0} > 0 ? {0} : 0L)", Length);
      Position = formatv("({0}) * {1} + {2}", Position, Length, Counter);
    }
    const std::string Name = L.newName("temporary");
    std::string Release;
    if (const auto Short = Whole.Extents[0].Count;
        Whole.rank() == 1 && Short && *Short <= LongestOnStack) {
      Parts.Prologue += formatv("{0} {1}[{2}]; ", Type, Name, *Short + 1);
    } else if (L.isCXX()) {
      Parts.Prologue += formatv(
          "::__acccc_array<{0}> {1}_all({2}); {0} *{1} = {1}_all.__data; ",
          Type, Name, Count);
    } else {
      Parts.Prologue += formatv(
          "{0} *{1} = __acccc_temporary({2}, sizeof({0}), __alignof__({0})); ",
          Type, Name, Count);
      Release = formatv(" __builtin_free({0});", Name);
    }
    const std::string Element = Name + "[" + Position + "]";
    L.Text.replace(S->getSourceRange(),
                   formatv("{0} {1} {2}", Target, Assigns->Operator, Element));
    // In C89, a counter lasts to the end of the block.
    writeNest(formatv("{{ {0}{1}{2} = {3}; } ", outerLoops(), innerLoop(),
                      Element, Value),
              Release);
    say(RemarkKind::ArrayTemporary, {});
  }

  const clang::Stmt *S;
  const Facts &Known;
  const Site &Where;
  Lowering &L;
  Remarks &Out;
  Shape Whole;
  Elements Parts;
  /// The first of the tuning pragmas before the statement.
  SourceLocation Pragma;
  /// Set if the statement is one assignment.
  std::optional<Assignment> Assigns;
  bool UsesTemporary = false;
};

} // namespace

bool isPlanned(const Site &Where, const Lowering &L) {
  const Options &Opts = L.Unit.Opts;
  return (Opts.AutoRegions || !Where.LoopDirective.empty()) &&
         (Opts.Planning.Transform || Opts.offloads());
}

void lowerStatement(const clang::Stmt *S, const Facts &Known, const Site &Where,
                    Lowering &L, Remarks &Out) {
  StatementWriter(S, Known, Where, L, Out).write();
}

} // namespace acccc::notation

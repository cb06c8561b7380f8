#include "Emit/Multicore.h"

#include "Emit/CExpression.h"
#include "Emit/Declarations.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/raw_ostream.h"

namespace acccc {
namespace {

/// Larger arrays go on the heap, so that a thread's stack holds several.
constexpr Wide MostStackBytes = 16 << 10;

const char *reductionName(Op Kind) {
  switch (Kind) {
  case Op::Add:
    return "+";
  case Op::Mul:
    return "*";
  case Op::BitAnd:
    return "&";
  case Op::BitOr:
    return "|";
  case Op::BitXor:
    return "^";
  case Op::Min:
    return "min";
  default:
    return "max";
  }
}

/// Indented text that keeps its statements on the user's lines.
class Listing {
public:
  void line(const std::string &Line) {
    if (!Line.starts_with('#'))
      Text.append(size_t(2) * Depth, ' ');
    Text += Line + "\n";
    ++Next.Line;
  }
  /// The next line stands for Where.
  void moveTo(const SourceSpan &Where) {
    if (Where.Line == 0 || (Where.Line == Next.Line && Where.File == Next.File))
      return;
    Text += "#line " + llvm::utostr(Where.Line);
    if (Where.File != Next.File) {
      Text += " \"";
      llvm::raw_string_ostream(Text).write_escaped(Where.File);
      Text += "\"";
    }
    Text += "\n";
    Next = Where;
  }
  void open(const std::string &Head) {
    line(Head.empty() ? "{" : Head + " {");
    ++Depth;
  }
  void close() {
    --Depth;
    line("}");
  }
  void closeAndOpen(const std::string &Head) {
    --Depth;
    open("} " + Head);
  }

  std::string Text;

private:
  unsigned Depth = 0;
  SourceSpan Next;
};

/// The types of each routine's parameters, for its callers.
using Signatures = std::vector<std::vector<std::string>>;

class RoutinePrinter {
public:
  RoutinePrinter(const Plan &P, const Routine &R, Signatures &Known,
                 Listing &Out)
      : P(P), R(R), IsEntry(&R == &P.entry()), Known(Known), Out(Out),
        // The entry is inlined among the user's accesses, of the user's types.
        Text(R, /*AllUntyped=*/IsEntry), Declared(placeDeclarations(R)) {}

  void print() {
    std::vector<std::string> Types;
    std::vector<std::string> Parameters;
    std::vector<std::pair<Var, std::string>> Shared;
    for (const Parameter &Each : R.Parameters) {
      Types.push_back(Text.typeOf(Each.Name));
      if (Each.IsShared) {
        const std::string Home = Text.freshName(Text.name(Each.Name) + "_at");
        Shared.emplace_back(Each.Name, "ACCCC_UNTYPED(" + Types.back() + ", " +
                                           Home + ")");
        Parameters.push_back("void *" + Home);
      } else if (Each.IsRestrict) {
        Parameters.push_back(Types.back() + "__restrict " +
                             Text.name(Each.Name));
      } else {
        // The user's variable may not have a value yet.
        Parameters.push_back((IsEntry ? "ACCCC_MAYBE_UNSET " : "") +
                             Text.declarator(Each.Name));
      }
    }
    Known.push_back(std::move(Types));

    Out.moveTo(R.Where);
    Out.open(
        (IsEntry ? "ACCCC_ENTRY int " : "ACCCC_ROUTINE void ") + R.Name + "(" +
        (Parameters.empty() ? "void" : llvm::join(Parameters, ", ")) + ")");
    for (const auto &[V, Home] : Shared)
      Out.line(Text.declarator(V) + " = " + Home + ";");
    statements(R.Body);
    for (const auto &[V, Home] : Shared)
      Out.line(Home + " = " + Text.name(V) + ";");
    if (IsEntry)
      Out.line("return 1;");
    Out.close();
    Out.line("");
  }

private:
  void statements(const Block &B) {
    if (const auto Found = Declared.find(&B); Found != Declared.end())
      for (const Var V : Found->second)
        Out.line(Text.declarator(V) + ";");
    for (const Stmt &S : B)
      statement(S);
  }

  void braced(const std::string &Head, const Block &B) {
    Out.open(Head);
    statements(B);
    Out.close();
  }

  void statement(const Stmt &S) {
    Out.moveTo(S.Where);
    switch (S.Kind) {
    case Stmt::Assign:
      return Out.line(Text.name(S.Target) + " = " +
                      Text.printAs(Text.typeOf(S.Target), S.value()) + ";");
    case Stmt::Store:
      return Out.line(Text.access(S.value()->Ty, S.address(), S.Source.get()) +
                      " = " + Text.print(S.value()) + ";");
    case Stmt::If:
      return branch(S);
    case Stmt::While:
      return repeat(S);
    case Stmt::For:
      return count(S);
    case Stmt::Scope: {
      const std::string Label = Labels[S.Label] = Text.freshName("done");
      braced("", S.Body);
      return Out.line(Label + ":;");
    }
    case Stmt::Leave:
      return Out.line(S.Label == P.DeclineLabel
                          ? "return 0;"
                          : "goto " + Labels.at(S.Label) + ";");
    case Stmt::Storage:
      return reserve(S);
    case Stmt::Effect:
      return Out.line(Text.print(S.value()) + ";");
    case Stmt::Invoke:
      return invoke(S);
    case Stmt::Fork:
      return fork(S);
    case Stmt::Assume:
    case Stmt::Together:
      llvm_unreachable("a finished plan has no such statement");
    }
  }

  void branch(const Stmt &S) {
    Out.open("if (" + Text.print(S.condition()) + ")");
    statements(S.Body);
    if (!S.Other.empty()) {
      Out.closeAndOpen("else");
      statements(S.Other);
    }
    Out.close();
  }

  void repeat(const Stmt &S) {
    hint(S);
    if (S.Other.empty())
      return braced("while (" + Text.print(S.condition()) + ")", S.Body);
    Out.open("for (;;)");
    braced("", S.Other);
    Out.line("if (" + Text.print(unary(Op::Not, S.condition())) + ") break;");
    braced("", S.Body);
    Out.close();
  }

  void count(const Stmt &S) {
    const std::string &Counter = Text.name(S.Target);
    std::string End = Text.print(S.end());
    const bool HasPlainEnd =
        S.end()->Kind == Op::Integer ||
        (S.end()->Kind == Op::Read && !assignedIn(S).contains(S.end()->Name));
    if (!HasPlainEnd) {
      const std::string Name = Text.freshName(Counter + "_end");
      Out.open("");
      Out.moveTo(S.Where);
      Out.line("const " + spelling(S.Target->Ty) + " " + Name + " = " + End +
               ";");
      End = Name;
    }
    hint(S);
    const bool Rises = S.Step > 0;
    const std::string Step =
        std::abs(S.Step) == 1
            ? (Rises ? "++" : "--")
            : (Rises ? " += " : " -= ") + llvm::itostr(std::abs(S.Step));
    braced("for (" + Text.declarator(S.Target) + " = " + Text.print(S.begin()) +
               "; " + Counter + (Rises ? " < " : " > ") + End + "; " + Counter +
               Step + ")",
           S.Body);
    if (!HasPlainEnd)
      Out.close();
  }

  std::string clause(const std::string &Opening, const VarSet &Vars) {
    std::vector<std::string> Names;
    for (const Var V : Vars)
      Names.push_back(Text.name(V));
    return Names.empty() ? "" : " " + Opening + llvm::join(Names, ", ") + ")";
  }

  std::string simdClauses(const Stmt &S) {
    const VectorHint &Hint = S.Vector;
    VarSet Private = assignedIn(S.Body);
    const auto DropLocals = [&](const Stmt &Inner) {
      if (Inner.Kind != Stmt::Assign && Inner.Target)
        Private.erase(Inner.Target);
      for (const Block *B : {&Inner.Body, &Inner.Other})
        if (const auto Found = Declared.find(B); Found != Declared.end())
          for (const Var V : Found->second)
            Private.erase(V);
    };
    forEachStmt(S, DropLocals);
    std::string Clauses;
    if (Hint.Width != 0)
      Clauses = " simdlen(" + llvm::utostr(Hint.Width) + ")";
    for (const auto &[Kind, V] : Hint.Reductions) {
      Private.erase(V);
      Clauses +=
          clause(std::string("reduction(") + reductionName(Kind) + ":", {V});
    }
    const VarSet Last(Hint.LastValues.begin(), Hint.LastValues.end());
    for (const Var V : Last)
      Private.erase(V);
    return Clauses + clause("private(", Private) + clause("lastprivate(", Last);
  }

  void hint(const Stmt &S) {
    const VectorHint &Hint = S.Vector;
    std::string Options;
    if (Hint.Kind == VectorHint::Independent && Hint.Unroll == 0)
      Out.line("#pragma omp simd" + simdClauses(S));
    else if (Hint.Kind == VectorHint::Independent)
      // Clang would unroll a short loop first, and leave its sums scalar.
      Options = " vectorize(assume_safety) unroll(disable)";
    else if (Hint.Kind == VectorHint::Checked)
      Options = " vectorize(enable)";
    else if (Hint.Kind == VectorHint::Never)
      Options = " vectorize(disable) unroll(disable)";
    const bool IsVector = !Options.empty();
    if (IsVector && Hint.Width != 0)
      Options += " vectorize_width(" + llvm::utostr(Hint.Width) + ")";
    if (Hint.Unroll != 0)
      Options += (IsVector ? " interleave_count(" : " unroll_count(") +
                 llvm::utostr(Hint.Unroll) + ")";
    if (!Options.empty())
      Out.line("#pragma clang loop" + Options);
    Out.moveTo(S.Where);
  }

  void reserve(const Stmt &S) {
    const std::string Cast = "(" + Text.typeOf(S.Target) + ")";
    Out.open("");
    if (S.value()->Kind == Op::Integer && S.value()->Value <= MostStackBytes) {
      const std::string Bytes = Text.freshName(Text.name(S.Target) + "_bytes");
      Out.line("__attribute__((__aligned__(64))) char " + Bytes + "[" +
               llvm::itostr(std::max(std::int64_t(S.value()->Value), 1L)) +
               "];");
      Out.line(Text.declarator(S.Target) + " = " + Cast + Bytes + ";");
    } else {
      Out.line("__attribute__((__cleanup__(acccc_release))) " +
               Text.declarator(S.Target) + " = " + Cast + "acccc_allocate(" +
               Text.print(S.value()) + ");");
    }
    statements(S.Body);
    Out.close();
  }

  void invoke(const Stmt &S) {
    const Routine &Callee = P.Routines[S.Label];
    std::vector<std::string> Arguments;
    for (const auto &[Each, TypeName, Argument] :
         llvm::zip_equal(Callee.Parameters, Known[S.Label], S.Operands))
      Arguments.push_back(Each.IsShared ? "&" + Text.name(Argument->Name)
                                        : Text.printAs(TypeName, Argument));
    Out.line(Callee.Name + "(" + llvm::join(Arguments, ", ") + ");");
  }

  void fork(const Stmt &S) {
    const std::string Threads = Text.freshName("threads");
    const std::string Team = Text.freshName("team");
    const auto Member = [&] {
      Out.line(Text.declarator(S.Target) + " = acccc_team_join(" + Team + ");");
      statements(S.Body);
    };
    Out.open("");
    Out.line("const int " + Threads + " = " + Text.print(S.value()) + ";");
    Out.line("void *" + Team + " = acccc_team_open(" + Threads + ");");
    Out.open("if (" + Threads + " > 1)");
    Out.line("#pragma omp parallel num_threads(" + Threads + ")" +
             clause("firstprivate(", without(readIn(S.Body), {S.Target})));
    Out.open("");
    Member();
    Out.close();
    Out.closeAndOpen("else");
    Member();
    Out.close();
    Out.line("acccc_team_close(" + Team + ");");
    Out.close();
  }

  const Plan &P;
  const Routine &R;
  bool IsEntry;
  Signatures &Known;
  Listing &Out;
  ExpressionPrinter Text;
  std::map<const Block *, VarSet> Declared;
  std::map<unsigned, std::string> Labels;
};

} // namespace

std::string emitMulticore(const Plan &P) {
  Listing Out;
  Signatures Known;
  for (const Routine &R : P.Routines)
    RoutinePrinter(P, R, Known, Out).print();
  return std::move(Out.Text);
}

} // namespace acccc

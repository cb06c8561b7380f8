#include "Emit/Multicore.h"

#include "Emit/CStatement.h"
#include "Plan/Vectors/Outer.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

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

/// From a start that is no constant, `omp simd` counts in unsigned arithmetic.
/// LLVM must then allow for an `int` subscript wrapping, and widens each one
/// anew in every iteration. That can triple the time of a stencil in cache.
bool suitsOpenMP(const Stmt &Loop) {
  return Loop.begin()->Kind == Op::Integer ||
         Loop.Target->Ty.Bytes == IndexType.Bytes ||
         !Loop.Vector.LastValues.empty();
}

bool transposes(const Routine &R) {
  return anyStmt(R.Body, [](const Stmt &S) {
    return S.Kind == Stmt::Effect &&
           S.value()->Callee.starts_with("acccc_transpose_");
  });
}

bool callsAtomics(const Routine &R) {
  bool Found = false;
  forEachNode(R.Body, [&](const Expr &E) {
    Found |= E->Kind == Op::Runtime && E->Callee.starts_with("acccc_atomic_");
  });
  return Found;
}

/// The types of each routine's parameters, for its callers.
using Signatures = std::vector<std::vector<std::string>>;

class RoutinePrinter : StatementPrinter {
public:
  RoutinePrinter(const Plan &P, const Routine &R, Signatures &Known,
                 Listing &Out)
      : StatementPrinter(R, &R == &P.entry() ? Flavour::Entry : Flavour::Host,
                         Out),
        P(P), IsEntry(&R == &P.entry()), Known(Known) {}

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
    forEachStmt(R.Body, [&](const Stmt &S) {
      if (S.Kind == Stmt::Fork)
        printLauncher(S);
    });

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

  void hint(const Stmt &S) override {
    const VectorHint &Hint = S.Vector;
    std::string Options;
    if (Hint.Kind == VectorHint::Independent && Hint.Unroll == 0 &&
        suitsOpenMP(S))
      Out.line("#pragma omp simd" + simdClauses(S));
    else if (Hint.Kind == VectorHint::Independent && Hint.Unroll == 0)
      Options = " vectorize(assume_safety)";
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
    if (Hint.Unroll != 0 && outerLanesOf(S) == 0)
      Options += (IsVector ? " interleave_count(" : " unroll_count(") +
                 llvm::utostr(Hint.Unroll) + ")";
    if (!Options.empty())
      Out.line("#pragma clang loop" + Options);
    Out.moveTo(S.Where);
  }

  void reserve(const Stmt &S) override {
    const std::string Cast = "(" + Text.typeOf(S.Target) + ")";
    Out.open("");
    if (S.value()->Kind == Op::Integer && S.value()->Value <= MostStackBytes) {
      declareBytes(S.Target, std::int64_t(S.value()->Value),
                   "__attribute__((__aligned__(64)))");
    } else {
      Out.line("__attribute__((__cleanup__(acccc_release))) " +
               Text.declarator(S.Target) + " = " + Cast + "acccc_allocate(" +
               Text.print(S.value()) + ");");
    }
    statements(S.Body);
    Out.close();
  }

  void special(const Stmt &S) override {
    if (S.Kind == Stmt::Invoke)
      return invoke(S);
    if (S.Kind == Stmt::Fork)
      return fork(S);
    assert(S.Label == P.DeclineLabel && IsEntry);
    Out.line("return 0;");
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

  void member(const Stmt &Fork, const std::string &Team) {
    Out.line(Text.declarator(Fork.Target) + " = acccc_team_join(" + Team +
             ");");
    statements(Fork.Body);
  }

  static VarSet inputsOf(const Stmt &Fork) {
    return without(readIn(Fork.Body), {Fork.Target});
  }

  /// A function with `omp parallel` starts libomp on entry, which takes about a
  /// millisecond. A team of one must not pay that, so the pragma stands apart.
  void printLauncher(const Stmt &Fork) {
    const std::string Threads = Text.freshName("threads");
    const std::string Team = Text.freshName("team");
    const std::string &Name = Launchers[&Fork] =
        Text.freshName(R.Name + "_team");
    std::string Parameters = "int " + Threads + ", void *" + Team;
    for (const Var V : inputsOf(Fork))
      Parameters += ", " + Text.declarator(V);
    Out.moveTo(Fork.Where);
    Out.open("ACCCC_ROUTINE void " + Name + "(" + Parameters + ")");
    Out.line("#pragma omp parallel num_threads(" + Threads + ")" +
             clause("firstprivate(", inputsOf(Fork)));
    Out.open("");
    member(Fork, Team);
    Out.close();
    Out.close();
    Out.line("");
  }

  void fork(const Stmt &S) {
    const std::string Threads = Text.freshName("threads");
    const std::string Team = Text.freshName("team");
    std::string Arguments = Threads + ", " + Team;
    for (const Var V : inputsOf(S))
      Arguments += ", " + Text.name(V);
    Out.open("");
    Out.line("const int " + Threads + " = " + Text.print(S.value()) + ";");
    Out.line("void *" + Team + " = acccc_team_open(" + Threads + ");");
    Out.open("if (" + Threads + " > 1)");
    Out.line(Launchers.at(&S) + "(" + Arguments + ");");
    Out.closeAndOpen("else");
    member(S, Team);
    Out.close();
    Out.line("acccc_team_close(" + Team + ");");
    Out.close();
  }

  const Plan &P;
  bool IsEntry;
  Signatures &Known;
  std::map<const Stmt *, std::string> Launchers;
};

} // namespace

std::string emitMulticore(const Plan &P) {
  Listing Out;
  Signatures Known;
  if (llvm::any_of(P.Routines, transposes))
    Out.line("#include <acccc/transposes.h>");
  if (llvm::any_of(P.Routines, callsAtomics))
    Out.line("#include <acccc/atomics.h>");
  for (const Routine &R : P.Routines)
    RoutinePrinter(P, R, Known, Out).print();
  return std::move(Out.Text);
}

} // namespace acccc

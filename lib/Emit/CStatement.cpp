#include "Emit/CStatement.h"

namespace acccc {

void StatementPrinter::statements(const Block &B) {
  if (const auto Found = Declared.find(&B); Found != Declared.end())
    for (const Var V : Found->second)
      Out.line(Text.declarator(V) + ";");
  for (const Stmt &S : B)
    statement(S);
}

void StatementPrinter::braced(const std::string &Head, const Block &B) {
  Out.open(Head);
  statements(B);
  Out.close();
}

void StatementPrinter::statement(const Stmt &S) {
  Out.moveTo(S.Where);
  switch (S.Kind) {
  case Stmt::Assign:
    return Out.line(Text.name(S.Target) + " = " +
                    Text.printAs(Text.typeOf(S.Target), S.value()) + ";");
  case Stmt::Store:
    return Out.line(Text.store(S) + ";");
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
    if (const auto Found = Labels.find(S.Label); Found != Labels.end())
      return Out.line("goto " + Found->second + ";");
    [[fallthrough]];
  case Stmt::Invoke:
  case Stmt::Fork:
    return special(S);
  case Stmt::Storage:
    return reserve(S);
  case Stmt::Effect:
    return Out.line(Text.print(S.value()) + ";");
  case Stmt::Assume:
  case Stmt::Together:
    llvm_unreachable("a finished plan has no such statement");
  }
}

void StatementPrinter::branch(const Stmt &S) {
  Out.open("if (" + Text.print(S.condition()) + ")");
  statements(S.Body);
  if (!S.Other.empty()) {
    Out.closeAndOpen("else");
    statements(S.Other);
  }
  Out.close();
}

void StatementPrinter::repeat(const Stmt &S) {
  hint(S);
  if (S.Other.empty())
    return braced("while (" + Text.print(S.condition()) + ")", S.Body);
  Out.open("for (;;)");
  braced("", S.Other);
  Out.line("if (" + Text.print(unary(Op::Not, S.condition())) + ") break;");
  braced("", S.Body);
  Out.close();
}

void StatementPrinter::count(const Stmt &S) {
  const std::string &Counter = Text.name(S.Target);
  std::string End = Text.print(S.end());
  const bool HasPlainEnd =
      S.end()->Kind == Op::Integer ||
      (S.end()->Kind == Op::Read && !assignedIn(S).contains(S.end()->Name));
  // In C89, a loop's counter stays declared to the end of the block around it.
  const bool NeedsBlock = !Counters.insert(S.Target).second || !HasPlainEnd;
  if (NeedsBlock) {
    Out.open("");
    Out.moveTo(S.Where);
  }
  if (!HasPlainEnd) {
    const std::string Name = Text.freshName(Counter + "_end");
    Out.line("const " + Text.spelling(S.Target->Ty) + " " + Name + " = " + End +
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
  if (NeedsBlock)
    Out.close();
}

void StatementPrinter::declareBytes(Var Address, std::int64_t Bytes,
                                    const std::string &Qualifiers) {
  const std::string Array = Text.freshName(Text.name(Address) + "_bytes");
  Out.line(Qualifiers + " char " + Array + "[" +
           llvm::itostr(std::max<std::int64_t>(Bytes, 1)) + "];");
  Out.line(Text.declarator(Address) + " = (" + Text.typeOf(Address) + ")" +
           Array + ";");
}

} // namespace acccc

#include "Frontend/Pragma/AtomicStatement.h"

#include "Frontend/Lower/Syntax.h"
#include "Frontend/Pragma/Reader.h"
#include "Frontend/SourceEditor.h"

#include "clang/AST/ASTLambda.h"

using namespace clang;

namespace acccc {
namespace {

using Node = const clang::Stmt *;

const clang::Expr *bare(Node S) {
  const auto *E = dyn_cast_or_null<clang::Expr>(S);
  return E ? E->IgnoreParenImpCasts() : nullptr;
}

const BinaryOperator *assignmentIn(Node S) {
  const auto *Binary = dyn_cast_or_null<BinaryOperator>(bare(S));
  return Binary && Binary->getOpcode() == BO_Assign ? Binary : nullptr;
}

bool isAllowed(BinaryOperatorKind Code) {
  return llvm::is_contained(
      {BO_Add, BO_Sub, BO_Mul, BO_Div, BO_And, BO_Or, BO_Xor, BO_Shl, BO_Shr},
      Code);
}

/// Whether `x First a Later b` means `x First (a Later b)`.
bool associates(BinaryOperatorKind First, BinaryOperatorKind Later) {
  if (First == BO_Add)
    return Later == BO_Add || Later == BO_Sub;
  return First == Later &&
         llvm::is_contained({BO_Mul, BO_And, BO_Or, BO_Xor}, First);
}

bool isDependent(Node S) {
  if (const auto *E = dyn_cast<clang::Expr>(S))
    return E->isInstantiationDependent() || E->containsErrors();
  return isa<CompoundStmt>(S) && llvm::any_of(S->children(), isDependent);
}

/// Each function gives whether the statement has its form.
class FormReader {
public:
  FormReader(const ASTContext &Context, AtomicStatement &Out)
      : Context(Context), Out(Out) {}

  bool read(Node S) {
    const BinaryOperator *Assignment = assignmentIn(S);
    if (!Assignment || !bare(Assignment->getRHS())->isLValue() ||
        syntax::targetOf(bare(Assignment->getRHS())))
      return false;
    Out.Capture = Assignment->getLHS();
    return setTarget(bare(Assignment->getRHS()));
  }

  bool write(Node S) {
    const BinaryOperator *Assignment = assignmentIn(S);
    Out.Change = Assignment;
    Out.Steps.clear();
    return Assignment && setTarget(Assignment->getLHS());
  }

  bool update(Node S) {
    Out.Change = bare(S);
    const clang::Expr *X = Out.Change ? syntax::targetOf(Out.Change) : nullptr;
    if (!X || !setTarget(X))
      return false;
    if (const auto *Compound = dyn_cast<CompoundAssignOperator>(Out.Change)) {
      Out.Steps = {Compound};
      return isAllowed(
          BinaryOperator::getOpForCompoundAssignment(Compound->getOpcode()));
    }
    const BinaryOperator *Assignment = assignmentIn(S);
    return !Assignment || findSteps(bare(Assignment->getRHS()));
  }

  bool capture(Node S) {
    if (const BinaryOperator *Assignment = assignmentIn(S)) {
      const auto *Step = dyn_cast<UnaryOperator>(bare(Assignment->getRHS()));
      Out.Capture = Assignment->getLHS();
      Out.CapturesOld = Step && Step->isPostfix();
      return update(Assignment->getRHS());
    }
    const auto *Pair = dyn_cast<CompoundStmt>(S);
    if (!Pair || Pair->size() != 2)
      return false;
    const Node First = Pair->body_front();
    const Node Second = Pair->body_back();
    if (read(First))
      return update(Second) ||
             (write(Second) && !mentionsTarget(assignmentIn(Second)->getRHS()));
    Out.CapturesOld = false;
    return update(First) && read(Second);
  }

private:
  bool isTarget(Node S) const {
    if (!bare(S))
      return false;
    llvm::FoldingSetNodeID Mine;
    llvm::FoldingSetNodeID Theirs;
    bare(Out.Target)->Profile(Mine, Context, /*Canonical=*/true);
    bare(S)->Profile(Theirs, Context, /*Canonical=*/true);
    return Mine == Theirs;
  }

  bool mentionsTarget(Node S) const {
    return S && !isa<UnaryExprOrTypeTraitExpr>(S) &&
           (isTarget(S) || llvm::any_of(S->children(), [&](Node Child) {
              return mentionsTarget(Child);
            }));
  }

  bool setTarget(const clang::Expr *X) {
    if (!Out.Target)
      Out.Target = X;
    return isTarget(X);
  }

  bool findSteps(const clang::Expr *Value) {
    const auto *Step = dyn_cast<BinaryOperator>(Value);
    if (Step && !isTarget(Step->getLHS()) && isTarget(Step->getRHS())) {
      Out.Steps = {Step};
      Out.IsMirrored = true;
      return isAllowed(Step->getOpcode());
    }
    for (; Step;
         Step = dyn_cast<BinaryOperator>(Step->getLHS()->IgnoreImpCasts())) {
      Out.Steps.insert(Out.Steps.begin(), Step);
      if (isTarget(Step->getLHS()))
        return isAllowed(Step->getOpcode()) &&
               llvm::all_of(llvm::drop_begin(Out.Steps),
                            [&](const BinaryOperator *Later) {
                              return associates(Step->getOpcode(),
                                                Later->getOpcode());
                            });
    }
    return false;
  }

  const ASTContext &Context;
  AtomicStatement &Out;
};

struct FormSpec {
  llvm::StringLiteral Name;
  bool (FormReader::*Read)(Node);
  llvm::StringLiteral Shapes;
};

constexpr FormSpec Forms[] = {
    {"read", &FormReader::read, "'v = x'"},
    {"write", &FormReader::write, "'x = expr'"},
    {"update", &FormReader::update,
     "'x++', 'x--', '++x', '--x', 'x op= expr', 'x = x op expr' or "
     "'x = expr op x', where op is one of + - * / & | ^ << >>"},
    {"capture", &FormReader::capture,
     "'v = update', '{ v = x; update; }', '{ update; v = x; }' or "
     "'{ v = x; x = expr; }', with an update of x such as 'x += expr'"},
};

/// An operand of class type, whose operator is a call and so fits no form.
const clang::Expr *classOperandIn(Node S) {
  if (const auto *Call = dyn_cast_or_null<CXXOperatorCallExpr>(bare(S));
      Call && Call->getArg(0)->getType()->isRecordType() &&
      (Call->isAssignmentOp() || Call->getOperator() == OO_PlusPlus ||
       Call->getOperator() == OO_MinusMinus))
    return Call->getArg(0);
  return nullptr;
}

bool readClauses(const Marker &M, const ASTContext &Context, Diagnoser &Diags,
                 AtomicStatement &Out) {
  const Clause *Form = nullptr;
  for (const Clause &C : M.syntax().Clauses) {
    if (C.Spec->Kind == ClauseKind::AtomicForm) {
      Out.Form = C.Spec->Name;
      if (std::exchange(Form, &C)) {
        Diags.error(M.Source->Places[C.Tokens.Begin],
                    "'atomic' takes only one of 'read', 'write', 'update' and "
                    "'capture'");
        return false;
      }
    }
    const OperandId Id = C.Values.empty() ? std::nullopt : C.Values[0].Id;
    if (Id && *Id < M.Operands.size() &&
        M.Operands[*Id]->HasSideEffects(Context)) {
      Out.Condition = M.Operands[*Id];
      Out.ConditionText = M.syntax().codeOfOperand(*Id);
    }
  }
  return true;
}

} // namespace

std::shared_ptr<const AtomicStatement> readAtomic(const Marker &M,
                                                  const FunctionDecl *Function,
                                                  const ASTContext &Context,
                                                  Diagnoser &Diags) {
  AtomicStatement Parts;
  if (!readClauses(M, Context, Diags, Parts) || isDependent(M.Body))
    return nullptr;
  const FormSpec &Form = *std::ranges::find(Forms, Parts.Form, &FormSpec::Name);
  FormReader Reader(Context, Parts);
  const bool Fits = (Reader.*Form.Read)(M.Body);
  for (const clang::Expr *Operand :
       {classOperandIn(M.Body), Parts.Target, Parts.Capture})
    if (Operand && !Operand->getType()->isScalarType()) {
      Diags.error(Operand->getBeginLoc(), "'atomic' needs a scalar, not '" +
                                              Operand->getType().getAsString(
                                                  Context.getPrintingPolicy()) +
                                              "'");
      return nullptr;
    }
  if (!Fits) {
    Diags.error(M.Body->getBeginLoc(), "the statement of 'atomic " + Form.Name +
                                           "' must be " + Form.Shapes);
    return nullptr;
  }
  Parts.MayBeConstant =
      Function && Function->isConstexpr() && !isLambdaCallOperator(Function);
  if (Parts.MayBeConstant)
    Diags.warnIgnored(M.Source->where(), "atomic",
                      "its function is constexpr; it holds only where a "
                      "region's plan takes the statement in");
  return std::make_shared<const AtomicStatement>(std::move(Parts));
}

void writeAtomics(const DirectiveIndex &Index, SourceEditor &Editor) {
  // The instantiations of a template share their text.
  llvm::DenseSet<SourceLocation> Written;
  for (const AttachedDirective &A : llvm::make_second_range(Index.ByMarker)) {
    if (!A.Atomic || A.Atomic->MayBeConstant ||
        !Written.insert(A.Body->getBeginLoc()).second)
      continue;
    const AtomicStatement &Parts = *A.Atomic;
    const SourceLocation End = A.Body->getEndLoc();
    Editor.surround(
        A.Body->getBeginLoc(),
        isa<CompoundStmt>(A.Body) ? End : Editor.throughSemicolon(End),
        (Parts.Condition ? "{ (void)" + Parts.ConditionText + ";" : "{") +
            " _Pragma(\"omp atomic " + Parts.Form.str() + "\")",
        "}");
    if (Parts.Steps.size() <= 1)
      continue;
    // The other operands are combined first, in the type that x gave the step.
    const BinaryOperator &First = *Parts.Steps.front();
    const SourceLocation Operand = First.getRHS()->getBeginLoc();
    Editor.surround(Operand, Parts.Steps.back()->getEndLoc(), "(", ")");
    Editor.surround(
        Operand, First.getEndLoc(),
        "(__typeof__(" + Editor.textOf(First.getSourceRange()) + "))(", ")");
  }
}

} // namespace acccc

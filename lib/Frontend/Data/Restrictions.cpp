#include "Frontend/Data/Restrictions.h"

#include "Frontend/Data/Sections.h"
#include "Frontend/Lower/Syntax.h"
#include "Frontend/Pragma/Reader.h"

using namespace clang;

namespace acccc {
namespace {

using enum ClauseKind;
using Node = const clang::Stmt *;

/// Visits S and all in it, but for what Skips answers with true.
void walk(Node S, llvm::function_ref<bool(Node)> Skips) {
  if (S && !Skips(S))
    for (const Node Child : S->children())
      walk(Child, Skips);
}

class Checker {
public:
  Checker(const AttachedDirective &A, const FunctionDecl *Function,
          Diagnoser &Diags)
      : A(A), D(A.Source->Syntax), Function(Function), Diags(Diags) {}

  void checkClauses() {
    const bool NamesData = llvm::any_of(D.Clauses, [](const Clause &C) {
      return namesData(C.Spec->Kind) || C.Spec->Kind == Default;
    });
    if (!NamesData && D.is(part::Data | part::NeedsClause))
      Diags.error(A.Where, "'" + D.Spec->Name + "' needs " + usualClauses());
    for (const Clause &C : D.Clauses)
      if (D.is(part::ExitData) && llvm::is_contained(C.Words, "zero"))
        Diags.error(placeOf(C), "the modifier 'zero' is not allowed on "
                                "'exit data', which allocates nothing");
    if (const Clause *Type = D.find(DeviceType);
        Type && D.is(part::Data | part::Update))
      for (const Clause &C : D.Clauses)
        if (&C > Type &&
            !llvm::is_contained({Async, Wait, DeviceType}, C.Spec->Kind))
          Diags.error(placeOf(C), "only 'async' and 'wait' may follow "
                                  "'device_type' on '" +
                                      D.Spec->Name + "'");
    std::set<std::string> Declared;
    for (const ClauseItem &Item : A.Data) {
      checkType(Item);
      if (!D.is(part::Declare))
        continue;
      checkDeclared(Item);
      if (!Declared.insert(Item.Name).second)
        fail(Item, "appears more than once in this 'declare'");
    }
    if (D.is(part::HostData) && Function)
      checkJumpsInto();
  }

  /// Where says which memory is the host's own.
  void warnOfModifiers(StringRef Where) {
    for (const Clause &C : D.Clauses)
      for (const std::string &Word : C.Words)
        if (namesData(C.Spec->Kind) && (Word == "zero" || Word == "capture"))
          Diags.warnIgnored(placeOf(C), Word,
                            "the device shares " + Where +
                                " with the host, and gets no copy of it");
  }

private:
  SourceLocation placeOf(const Clause &C) const {
    return A.Source->Places[C.Tokens.Begin];
  }

  void fail(const ClauseItem &Item, const Twine &Problem) {
    Diags.error(A.Source->Places[D.Operands[Item.Syntax->Base].Tokens.Begin],
                "'" + Item.Name + "' " + Problem);
  }

  StringRef usualClauses() const {
    if (D.is(part::EnterData))
      return "a 'copyin', 'create' or 'attach' clause";
    if (D.is(part::ExitData))
      return "a 'copyout', 'delete' or 'detach' clause";
    if (D.is(part::Update))
      return "a 'self', 'host' or 'device' clause";
    return D.is(part::HostData) ? "a 'use_device' clause"
                                : "a data clause or 'default'";
  }

  void checkType(const ClauseItem &Item) {
    const QualType Ty = Item.Base->getType();
    const ClauseKind Kind = Item.action();
    const StringRef Name = Item.From->Spec->Name;
    if (llvm::is_contained({DevicePointer, Attach, Detach}, Kind) &&
        !Ty->isPointerType())
      fail(Item, "is not a pointer, which '" + Name + "' needs");
    else if ((Kind == Attach || Kind == Detach) && !Item.Dimensions.empty())
      fail(Item, "cannot have a section in '" + Name + "'");
    else if (Kind == UseDevice && !contentsOf(Ty).isNull() &&
             !Ty.isTriviallyCopyableType(
                 Ty->getAsRecordDecl()->getASTContext()))
      fail(Item, "is a container; name a pointer to its elements instead");
    else if (Kind == UseDevice && Item.Base->refersToBitField())
      fail(Item, "is a bit-field, which has no address");
    else if (Ty->isIncompleteType() && !Ty->isArrayType())
      fail(Item, "has an incomplete type");
  }

  void checkDeclared(const ClauseItem &Item) {
    const VarDecl *Variable = syntax::variableOf(Item.Base);
    const ClauseKind Kind = Item.action();
    const bool IsGlobal =
        !Function || (Variable && Variable->isLocalExternDecl());
    if (!Function && !Variable && isa<DeclRefExpr>(Item.Base))
      fail(Item, "is not static, so 'declare' cannot name it; use 'enter "
                 "data' in a constructor");
    else if (IsGlobal &&
             !llvm::is_contained({Create, CopyIn, DevicePointer, Link}, Kind))
      fail(Item, "is global, so 'declare' cannot name it in '" +
                     Item.From->Spec->Name +
                     "'; use 'create', 'copyin', 'deviceptr', "
                     "'device_resident' or 'link'");
    else if (!IsGlobal && Kind == Link)
      fail(Item, "is neither global nor 'extern', which 'link' needs");
    else if (!IsGlobal && Variable && !Variable->isLocalVarDeclOrParm())
      fail(Item, "is declared outside this function, and its 'declare' must "
                 "stand there too");
  }

  void checkJumpsInto() {
    const auto Refuse = [&](Node Jump) {
      Diags.error(Jump->getBeginLoc(),
                  "a jump may not enter a 'host_data' construct");
    };
    llvm::DenseSet<Node> Labels;
    walk(A.Body, [&](Node S) {
      if (isa<LabelStmt>(S))
        Labels.insert(S);
      return false;
    });
    walk(A.Body, [&](Node S) {
      if (isa<SwitchCase>(S))
        Refuse(S);
      return isa<SwitchStmt>(S);
    });
    walk(Function->getBody(), [&](Node S) {
      if (const auto *Goto = dyn_cast<GotoStmt>(S);
          Goto && Labels.contains(Goto->getLabel()->getStmt()))
        Refuse(S);
      return S == A.Body;
    });
  }

  const AttachedDirective &A;
  const Directive &D;
  const FunctionDecl *Function;
  Diagnoser &Diags;
};

} // namespace

void checkDataClauses(const AttachedDirective &Directive,
                      const FunctionDecl *Function, const Options &Opts,
                      Diagnoser &Diags) {
  Checker Check(Directive, Function, Diags);
  if (Directive.Spelling == Dialect::OpenACC)
    Check.checkClauses();
  if (!Opts.offloads() || Opts.Shared == Options::Sharing::Everything)
    Check.warnOfModifiers("all memory");
  else if (Opts.Shared == Options::Sharing::Heap)
    Check.warnOfModifiers("the heap");
}

} // namespace acccc

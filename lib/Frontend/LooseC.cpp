#include "Frontend/LooseC.h"

#include "clang/Frontend/CompilerInstance.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace acccc {
namespace {

/// C has `::` only in the names of attributes, and between the parts of `asm`.
bool mayPrecedeScope(const Token &T) {
  // A watcher has put several tokens here, and the last may be a parenthesis.
  if (T.getFlag(Token::IsReinjected))
    return false;
  if (T.isAnnotation() ||
      T.isOneOf(tok::kw_sizeof, tok::kw_alignof, tok::kw__Alignof,
                tok::kw___alignof, tok::kw_typeof, tok::kw__Countof))
    return false;
  return T.getIdentifierInfo() || T.isOneOf(tok::string_literal, tok::r_paren,
                                            tok::colon, tok::coloncolon);
}

} // namespace

void LooseC::see(Token &T) {
  if (T.is(tok::coloncolon) && !MayBeScope)
    refuseScope(T);
  else if (T.is(tok::identifier) && FollowsVoid)
    allowVoidResult(*T.getIdentifierInfo());
  MayBeScope = mayPrecedeScope(T);
  FollowsVoid = T.is(tok::kw_void);
}

/// Where a type may stand, Clang 22's parser never gets past a `::`.
void LooseC::refuseScope(Token &T) {
  Diags.error(T.getLocation(), "'::' is not an operator of C");
  // An operator that takes any operand draws no second error.
  T.setKind(tok::kw___extension__);
}

/// A call with no declaration assumes `int`. GCC and PGI's compiler let the
/// function turn out to be `void`.
void LooseC::allowVoidResult(const IdentifierInfo &Name) {
  Sema &Semantics = CI.getSema();
  if (Semantics.getCurScope() != Semantics.TUScope)
    return;
  auto *Assumed = dyn_cast_or_null<FunctionDecl>(
      Semantics.findLocallyScopedExternCDecl(&Name));
  if (!Assumed || !Assumed->isImplicit() || Assumed->getBuiltinID() != 0 ||
      Assumed->getMostRecentDecl() != Assumed ||
      Assumed->getReturnType()->isVoidType())
    return;
  const ASTContext &Context = CI.getASTContext();
  Assumed->setType(Context.getFunctionNoProtoType(Context.VoidTy));
  // With this, a call that uses the result is an error.
  Declarations += "void " + Name.getName().str() + "();\n";
}

} // namespace acccc

#include "Frontend/Advice/Advising.h"

#include "Frontend/Pragma/FixIts.h"

#include "clang/Lex/Lexer.h"

using namespace clang;

namespace acccc::advice {

std::vector<FixIt> Advising::edits(ArrayRef<FixItHint> Hints) const {
  return editsOf(Hints, Context.getSourceManager(), Context.getLangOpts());
}

bool Advising::anyIn(Node S, llvm::function_ref<bool(Node)> Test) const {
  bool Found = false;
  forEachIn(S, [&](Node Each) { Found = Found || Test(Each); });
  return Found;
}

bool Advising::isLibrary(const Decl *D) const {
  const auto *Function = dyn_cast<FunctionDecl>(D);
  return (Function && !syntax::builtinName(Function).empty()) ||
         Context.getSourceManager().isInSystemHeader(D->getLocation());
}

const AttachedDirective *Outline::directiveOf(Node Loop) const {
  for (Node S = Tree.parentOf(Loop); S; S = Tree.parentOf(S)) {
    const AttachedDirective *A = Unit.Index.find(S);
    if (A && A->IsLoop)
      return A;
    if (!isa<AttributedStmt>(S))
      break;
  }
  return nullptr;
}

const RegionSite *Outline::regionAround(Node S) const {
  for (; S; S = Tree.parentOf(S))
    if (const RegionSite *Site = Unit.RegionOf.lookup(S))
      return Site;
  return nullptr;
}

Node Outline::withDirectives(Node S) const {
  for (Node Up = Tree.parentOf(S);
       Up && (Unit.Index.find(Up) || isa<AttributedStmt>(Up));
       Up = Tree.parentOf(Up))
    S = Up;
  return S;
}

SourceLocation Outline::startOf(Node S) const {
  SourceLocation Start = S->getBeginLoc();
  if (const AttachedDirective *A = Unit.Index.find(S))
    Start = A->Source ? A->Source->Introducer : SourceLocation();
  return abovePragmas(Start, Unit.Context);
}

SourceLocation Outline::endOf(Node S) const {
  const SourceManager &SM = Unit.Context.getSourceManager();
  const LangOptions &Language = Unit.Context.getLangOpts();
  const SourceLocation Last = S->getEndLoc();
  const std::optional<Token> Next = Lexer::findNextToken(Last, SM, Language);
  return Next && Next->is(tok::semi)
             ? Next->getEndLoc()
             : Lexer::getLocForEndOfToken(Last, 0, SM, Language);
}

std::vector<FixItHint> Outline::surround(Node S, const std::string &Before,
                                         const std::string &After) const {
  const ASTContext &Context = Unit.Context;
  if (const auto *Own = dyn_cast<CompoundStmt>(S); Own && !Own->body_empty()) {
    std::vector Hints{insertLine(startOf(Own->body_front()), Before, Context)};
    if (!After.empty())
      Hints.push_back(insertLine(Own->getRBracLoc(), After, Context));
    return Hints;
  }
  // A jump may not pass a declaration.
  const auto *Block = dyn_cast_or_null<CompoundStmt>(Tree.parentOf(S));
  if (Block && After.empty() &&
      llvm::none_of(Block->body(), llvm::IsaPred<LabelStmt, SwitchCase>))
    return {insertLine(startOf(S), Before, Context)};
  FixItHint Opening = insertLine(startOf(S), Before, Context);
  const SourceLocation End = endOf(S);
  if (Opening.isNull() || End.isInvalid())
    return {FixItHint()};
  std::string &Text = Opening.CodeToInsert;
  const size_t First = Text.find_first_not_of("\r\n");
  const std::string Indent =
      Text.substr(First, Text.find_first_not_of(" \t", First) - First);
  const std::string Break =
      (StringRef(Text).contains('\r') ? "\r\n" : "\n") + Indent;
  Text.insert(First + Indent.size(), "{" + Break);
  return {Opening,
          FixItHint::CreateInsertion(End, (After.empty() ? "" : Break + After) +
                                              Break + "}")};
}

bool Outline::isInside(Node S, Node Outer) const {
  while (S && S != Outer)
    S = Tree.parentOf(S);
  return S != nullptr;
}

Declared Outline::variableNamed(StringRef Name, Node S) const {
  const auto IsCalled = [&](const NamedDecl *D) {
    return isa<VarDecl>(D) && D->getIdentifier() && D->getName() == Name;
  };
  for (const NamedDecl *D : Tree.declarations())
    if (IsCalled(D) && Tree.isInScope(D, S) && !Tree.isHidden(D, S))
      return cast<VarDecl>(D);
  Declared Global = nullptr;
  Unit.forEachIn(S, [&](Node Each) {
    if (const auto *Use = dyn_cast<DeclRefExpr>(Each);
        Use && !Use->hasQualifier() && IsCalled(Use->getDecl()) &&
        cast<VarDecl>(Use->getDecl())->isFileVarDecl())
      Global = cast<VarDecl>(Use->getDecl())->getCanonicalDecl();
  });
  return Global;
}

bool Outline::changes(const clang::Expr *Use) const {
  Node User = Tree.parentOf(Use);
  while (isa_and_nonnull<ParenExpr>(User))
    User = Tree.parentOf(User);
  const auto *Cast = dyn_cast_or_null<CastExpr>(User);
  return !Use->getType().isConstQualified() &&
         !isa_and_nonnull<UnaryExprOrTypeTraitExpr>(User) &&
         (!Cast || !llvm::is_contained(
                       {CK_LValueToRValue, CK_ArrayToPointerDecay, CK_NoOp},
                       Cast->getCastKind()));
}

bool Outline::isSteady(Declared V, Node S) const {
  return V && (!Tree.declares(V) || Tree.isInScope(V, S)) &&
         !Tree.isHidden(V, S) && !V->getType().isVolatileQualified() &&
         llvm::none_of(Tree.usesOf(V), [&](const clang::Expr *Use) {
           return changes(Use) && isInside(Use, S);
         });
}

} // namespace acccc::advice

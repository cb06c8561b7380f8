#include "Frontend/Tasks/Functions/Signature.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace acccc {
namespace {

bool hasOwnDefault(const ParmVarDecl *P) {
  return P->hasDefaultArg() && !P->hasInheritedDefaultArg();
}

template <typename Parameter> SourceLocation ownDefault(const NamedDecl *D) {
  const auto *P = dyn_cast<Parameter>(D);
  return P && P->hasDefaultArgument() && !P->defaultArgumentWasInherited()
             ? P->getDefaultArgumentLoc()
             : SourceLocation();
}

SourceLocation defaultOfTemplateParameter(const NamedDecl *D) {
  for (const SourceLocation Where : {ownDefault<TemplateTypeParmDecl>(D),
                                     ownDefault<NonTypeTemplateParmDecl>(D),
                                     ownDefault<TemplateTemplateParmDecl>(D)})
    if (Where.isValid())
      return Where;
  return {};
}

class SignaturePrinter {
public:
  SignaturePrinter(const FunctionDecl &F, bool WithDefaults,
                   const SourceEditor &Editor)
      : F(F), Method(dyn_cast<CXXMethodDecl>(&F)), WithDefaults(WithDefaults),
        Editor(Editor) {}

  std::string print(StringRef Name) const {
    std::string Text;
    for (unsigned Outer = 0; Outer < F.getNumTemplateParameterLists(); ++Outer)
      Text += header(*F.getTemplateParameterList(Outer));
    if (const FunctionTemplateDecl *Template = F.getDescribedFunctionTemplate())
      Text += header(*Template->getTemplateParameters());
    // Overloads may differ in a dependent result alone, as with enable_if.
    const bool NeedsResult = F.getReturnType()->isDependentType() &&
                             !F.getReturnType()->getContainedAutoType();
    Text += specifiers() + (NeedsResult ? "auto " : "void ");
    if (F.getQualifier())
      Text += Editor.textOf(F.getQualifierLoc().getSourceRange());
    Text += Name.str() + "(" + parameters() + ")" + qualifiers();
    if (NeedsResult)
      Text +=
          " -> " +
          Editor.textOf(F.getFunctionTypeLoc().getReturnLoc().getSourceRange());
    return Text + constraint(F.getTrailingRequiresClause().ConstraintExpr);
  }

private:
  /// The nearest token of this kind at or before Where.
  SourceLocation backTo(tok::TokenKind Kind, SourceLocation Where) const {
    Token T = Editor.next(Editor.previous(Where).getLocation());
    while (T.getLocation().isValid() && T.isNot(Kind))
      T = Editor.previous(T.getLocation());
    return T.getLocation();
  }

  std::string constraint(const clang::Expr *E) const {
    return E ? " requires " + Editor.textOf(E->getSourceRange()) + " " : "";
  }

  std::string header(const TemplateParameterList &List) const {
    if (List.empty() || List.getParam(0)->isImplicit())
      return "";
    if (WithDefaults)
      return Editor.textOf({List.getTemplateLoc(), List.getRAngleLoc()}) + " " +
             constraint(List.getRequiresClause());
    std::vector<std::string> Each;
    for (const NamedDecl *P : List) {
      SourceRange Written = P->getSourceRange();
      if (const SourceLocation Default = defaultOfTemplateParameter(P);
          Default.isValid())
        Written.setEnd(
            Editor.previous(backTo(tok::equal, Default)).getLocation());
      if (!P->isImplicit())
        Each.push_back(Editor.textOf(Written));
    }
    return "template <" + llvm::join(Each, ", ") + " > " +
           constraint(List.getRequiresClause());
  }

  /// Another file may give the same function other clauses.
  std::string specifiers() const {
    const std::string Local = "__attribute__((__internal_linkage__)) inline ";
    if (F.getFriendObjectKind() != Decl::FOK_None)
      return "friend " + Local;
    if (F.getQualifier())
      return "";
    if (Method)
      return Method->isStatic() ? "static " + Local : Local;
    return "static __inline__ ";
  }

  std::string qualifiers() const {
    if (!Method)
      return "";
    const RefQualifierKind Reference = Method->getRefQualifier();
    return " " + Method->getMethodQualifiers().getAsString() +
           std::string(Reference == RQ_RValue ? 2 : Reference == RQ_LValue,
                       '&');
  }

  /// For a function that is declared by a typedef.
  std::string parametersFromTypes() const {
    std::vector<std::string> Each;
    for (const ParmVarDecl *P : F.parameters())
      P->getType().getAsStringInternal(Each.emplace_back(nameOf(*P)),
                                       F.getASTContext().getPrintingPolicy());
    return llvm::join(Each, ", ");
  }

  /// The tokens of the default arguments, if those are to be left out.
  llvm::DenseSet<SourceLocation> unwanted() const {
    llvm::DenseSet<SourceLocation> All;
    SourceLocation After = F.getFunctionTypeLoc().getRParenLoc();
    for (const ParmVarDecl *P : llvm::reverse(F.parameters())) {
      if (!WithDefaults && hasOwnDefault(P))
        for (const Token &T : Editor.tokensIn(
                 {backTo(tok::equal, P->getDefaultArgRange().getBegin()),
                  Editor.previous(After).getLocation()}))
          All.insert(T.getLocation());
      if (P != F.parameters().front())
        After = backTo(tok::comma, P->getBeginLoc());
    }
    return All;
  }

  /// `[*]` may stand in a prototype only.
  bool isOpenExtent(const Token &T) const {
    return T.is(tok::star) && Editor.next(T.getLocation()).is(tok::r_square);
  }

  std::string parameters() const {
    const FunctionTypeLoc Type = F.getFunctionTypeLoc();
    if (!Type)
      return parametersFromTypes();
    const auto Unwanted = unwanted();
    std::string Text;
    const std::vector<Token> Tokens = Editor.tokensIn(Type.getParensRange());
    for (const Token &T : llvm::drop_begin(Tokens)) {
      const SourceLocation Where = T.getLocation();
      // The place of a missing name is that of the token after it.
      for (const ParmVarDecl *P : F.parameters())
        if (!P->getIdentifier() && P->getLocation() == Where)
          Text += nameOf(*P) + " ";
      if (isOpenExtent(T))
        Text += "(0, 1)";
      else if (Where != Type.getRParenLoc() && T.isNot(tok::kw_register) &&
               !Unwanted.contains(Where))
        Text += Editor.textOf(Where) + " ";
    }
    return Text;
  }

  const FunctionDecl &F;
  const CXXMethodDecl *Method;
  bool WithDefaults;
  const SourceEditor &Editor;
};

} // namespace

std::string signatureLike(const FunctionDecl &F, StringRef Name,
                          bool WithDefaults, const SourceEditor &Editor) {
  return SignaturePrinter(F, WithDefaults, Editor).print(Name);
}

std::string nameOf(const ParmVarDecl &P) {
  return P.getIdentifier()
             ? P.getName().str()
             : "acccc_parameter_" + llvm::utostr(P.getFunctionScopeIndex());
}

std::string qualifiedName(const FunctionDecl &F) {
  PrintingPolicy Policy = F.getASTContext().getPrintingPolicy();
  Policy.SuppressUnwrittenScope = true;
  std::string Name = "::";
  llvm::raw_string_ostream Text(Name);
  F.printQualifiedName(Text, Policy);
  return Name;
}

bool writesDefaults(const FunctionDecl &F) {
  const FunctionTemplateDecl *Template = F.getDescribedFunctionTemplate();
  return llvm::any_of(F.parameters(), hasOwnDefault) ||
         (Template &&
          llvm::any_of(*Template->getTemplateParameters(),
                       [](const NamedDecl *P) {
                         return defaultOfTemplateParameter(P).isValid();
                       }));
}

SourceLocation endOfDeclaration(const FunctionDecl &F,
                                const SourceEditor &Editor) {
  if (F.doesThisDeclarationHaveABody() && F.getBody())
    return Editor.throughSemicolon(F.getBody()->getEndLoc());
  int Braces = 0;
  Token T = Editor.next(F.getLocation());
  for (; T.getLocation().isValid() && (Braces != 0 || T.isNot(tok::semi));
       T = Editor.next(T.getLocation()))
    Braces += int(T.is(tok::l_brace)) - int(T.is(tok::r_brace));
  return T.getLocation();
}

} // namespace acccc

#include "Frontend/Routines/Directives.h"

#include "Frontend/Options.h"
#include "Frontend/Pragma/Reader.h"

#include "clang/AST/Mangle.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace acccc {
namespace {

/// The function that D declares, or the lambda that it holds; else null.
const FunctionDecl *functionOf(const Decl *D) {
  const auto *Variable = dyn_cast<VarDecl>(D);
  if (!Variable)
    return D->getAsFunction();
  if (const clang::Expr *Init = Variable->getInit())
    if (const auto *Lambda =
            dyn_cast<LambdaExpr>(Init->IgnoreUnlessSpelledInSource()))
      return Lambda->getCallOperator();
  const CXXRecordDecl *Class = Variable->getType()->getAsCXXRecordDecl();
  return Class && Class->isLambda() ? Class->getLambdaCallOperator() : nullptr;
}

/// A `routine` directive leaves no marker, since it may name what is declared
/// later. This finds what follows each, and what has the names that they use.
class Finder : public DynamicRecursiveASTVisitor {
public:
  struct Next {
    SourceLocation Start;
    /// Null if it is something else.
    const FunctionDecl *Function = nullptr;
  };

  Finder(ASTContext &Context, ArrayRef<const Pragma *> Pragmas)
      : Following(Pragmas.size()), Sources(Context.getSourceManager()),
        Pragmas(Pragmas) {
    ShouldWalkTypesOfTypeLocs = false;
    for (const Pragma *P : Pragmas) {
      SystemHasSome |= Sources.isInSystemHeader(P->where());
      for (const PragmaToken &Word : P->Syntax.Tokens)
        Named[StringRef(Word.Text).trim('"')];
    }
    TraverseAST(Context);
  }

  /// What Name may mean at Where, from the innermost scope that has it. With
  /// none, a `using` may have brought it in, so all of that name are given.
  std::vector<const NamedDecl *> lookUp(StringRef Name,
                                        SourceLocation Where) const {
    SmallVector<StringRef> Path;
    Name.split(Path, "::", -1, /*KeepEmpty=*/false);
    std::map<int, std::vector<const NamedDecl *>> ByDepth;
    if (!Path.empty())
      for (const NamedDecl *D : Named.lookup(Path.back().trim()))
        if (const DeclContext *Home = homeOf(D, ArrayRef(Path).drop_back()))
          ByDepth[depthAround(Home, Where)].push_back(D);
    return ByDepth.empty() ? std::vector<const NamedDecl *>()
                           : ByDepth.rbegin()->second;
  }

  std::vector<Next> Following;

private:
  bool isSkipped(SourceLocation Where) const {
    return Where.isInvalid() ||
           (!SystemHasSome && Sources.isInSystemHeader(Where));
  }

  void note(SourceLocation Start, const FunctionDecl *Function) {
    if (isSkipped(Start))
      return;
    const auto *Later = llvm::partition_point(Pragmas, [&](const Pragma *P) {
      return Sources.isBeforeInTranslationUnit(P->Introducer, Start);
    });
    if (Later == Pragmas.begin())
      return;
    Next &Best = Following[Later - Pragmas.begin() - 1];
    if (Best.Start.isInvalid() || (Best.Start == Start && !Best.Function) ||
        Sources.isBeforeInTranslationUnit(Start, Best.Start))
      Best = {Start, Function};
  }

  bool TraverseStmt(clang::Stmt *S) override {
    return !S || isSkipped(S->getBeginLoc()) ||
           DynamicRecursiveASTVisitor::TraverseStmt(S);
  }

  bool VisitStmt(clang::Stmt *S) override {
    const auto *Lambda = dyn_cast<LambdaExpr>(S);
    note(S->getBeginLoc(), Lambda ? Lambda->getCallOperator() : nullptr);
    return true;
  }

  bool VisitDecl(Decl *D) override {
    const auto *Tag = dyn_cast<TagDecl>(D);
    if (isa<LinkageSpecDecl, TranslationUnitDecl>(D) ||
        (Tag && !Tag->isFreeStanding()))
      return true;
    note(D->getBeginLoc(), functionOf(D));
    if (isa<FunctionDecl, VarDecl, EnumConstantDecl>(D))
      if (const IdentifierInfo *Name = cast<NamedDecl>(D)->getIdentifier())
        if (const auto Found = Named.find(Name->getName());
            Found != Named.end())
          Found->second.push_back(cast<NamedDecl>(D));
    return true;
  }

  static const DeclContext *namedScopeOf(const DeclContext *Scope) {
    for (Scope = Scope->getRedeclContext();
         const auto *Space = dyn_cast<NamespaceDecl>(Scope);
         Scope = Scope->getParent()->getRedeclContext())
      if (!Space->isInline() && !Space->isAnonymousNamespace())
        break;
    return Scope;
  }

  /// The scope from which Qualifiers lead to D; null if they do not.
  static const DeclContext *homeOf(const NamedDecl *D,
                                   ArrayRef<StringRef> Qualifiers) {
    const DeclContext *Scope = namedScopeOf(D->getDeclContext());
    for (const StringRef Qualifier : llvm::reverse(Qualifiers)) {
      const auto *Owner = dyn_cast<NamedDecl>(Scope);
      if (!Owner || Owner->getNameAsString() != Qualifier.trim())
        return nullptr;
      Scope = namedScopeOf(Scope->getParent());
    }
    return Scope;
  }

  /// How deep Scope lies; -1 if Where is outside it.
  int depthAround(const DeclContext *Scope, SourceLocation Where) const {
    if (Scope->isTranslationUnit())
      return 0;
    const bool Holds =
        llvm::any_of(cast<Decl>(Scope)->redecls(), [&](const Decl *Part) {
          return Part->getSourceRange().isValid() &&
                 Sources.isPointWithin(Where, Part->getBeginLoc(),
                                       Part->getEndLoc());
        });
    int Depth = 0;
    for (; Holds && !Scope->isTranslationUnit(); Scope = Scope->getParent())
      ++Depth;
    return Holds ? Depth : -1;
  }

  const SourceManager &Sources;
  ArrayRef<const Pragma *> Pragmas;
  bool SystemHasSome = false;
  llvm::StringMap<std::vector<const NamedDecl *>> Named;
};

bool haveSameSignature(const FunctionDecl &A, const FunctionDecl &B) {
  const auto IsSame = [](QualType X, QualType Y) {
    return ASTContext::hasSameUnqualifiedType(X, Y);
  };
  const auto HasObject = [](const FunctionDecl &F) {
    return F.isCXXInstanceMember() &&
           !cast<CXXMethodDecl>(F).getParent()->isLambda();
  };
  return HasObject(A) == HasObject(B) &&
         IsSame(A.getReturnType(), B.getReturnType()) &&
         llvm::equal(A.parameters(), B.parameters(),
                     [&](const ParmVarDecl *X, const ParmVarDecl *Y) {
                       return IsSame(X->getType(), Y->getType());
                     });
}

/// Reads one directive.
class Interpreter {
public:
  Interpreter(const Pragma &P, const Finder &Names, const Options &Opts,
              DirectiveIndex &Index, Diagnoser &Diags)
      : P(P), D(P.Syntax), Names(Names), Opts(Opts), Index(Index),
        Diags(Diags) {}

  void run(const FunctionDecl *Following) {
    if (!readClauses())
      return;
    const Clause *Own = D.find(ClauseKind::Routine);
    if (Own->Words.empty() && !Following)
      fail(*Own, "directive 'routine' must name a function, or be followed by "
                 "a function or a lambda");
    else if (Own->Words.empty())
      attach(*Following);
    else if (hasOneName(*Own))
      for (const FunctionDecl *F : functionsNamed(*Own, /*MustExist=*/true))
        attach(*F);
  }

private:
  bool fail(const Clause &C, const Twine &Message) {
    Diags.error(P.Places[C.Tokens.Begin], Message);
    return false;
  }

  bool hasOneName(const Clause &C) {
    return C.Words.size() == 1 ||
           fail(C, "'" + C.Spec->Name + "' takes one name");
  }

  std::vector<const FunctionDecl *> functionsNamed(const Clause &C,
                                                   bool MustExist) {
    const StringRef Name = StringRef(C.Words.front()).trim('"');
    std::vector<const FunctionDecl *> All;
    for (const NamedDecl *Each : Names.lookUp(Name, P.Introducer))
      if (const FunctionDecl *F = functionOf(Each))
        All.push_back(F);
    if (All.empty() && MustExist)
      fail(C, "no function named '" + Name + "' is declared");
    return All;
  }

  /// A number, or the name of a constant; 0 for anything else.
  std::int64_t constantOf(unsigned Id) const {
    const std::string Text = D.textOf(D.Operands[Id].Tokens);
    const StringRef Bare = StringRef(Text).trim("() ");
    if (std::int64_t Value = 0; !Bare.rtrim("uUlL").getAsInteger(0, Value))
      return Value;
    for (const NamedDecl *Each : Names.lookUp(Bare, P.Introducer)) {
      if (const auto *Enumerator = dyn_cast<EnumConstantDecl>(Each))
        return Enumerator->getInitVal().tryExtValue().value_or(0);
      const auto *V = dyn_cast<VarDecl>(Each);
      if (V && V->isUsableInConstantExpressions(V->getASTContext()))
        if (const APValue *Value = V->evaluateValue(); Value && Value->isInt())
          return Value->getInt().tryExtValue().value_or(0);
    }
    return 0;
  }

  bool readLevel(const Clause &C, RoutineDirective::Level &Level) {
    for (const Clause::Value &V : C.Values) {
      if (V.Label != "dim" || !V.Id || C.Values.size() > 1)
        return fail(C, "on 'routine', '" + C.Spec->Name + "' takes " +
                           (C.Spec->Kind == ClauseKind::Gang
                                ? "no argument but 'dim:'"
                                : "no argument"));
      const std::int64_t Dimension = constantOf(*V.Id);
      if (Dimension < 1 || Dimension > 3)
        return fail(C, "'dim:' must be 1, 2 or 3");
      Level = RoutineDirective::Level(Level + Dimension - 1);
    }
    return true;
  }

  /// A clause after `device_type` takes the place of one before it.
  bool readClauses() {
    const Clause *Earlier = nullptr;
    for (const Clause &C : D.Clauses) {
      const bool Applies = appliesToTarget(D, C, Opts);
      if (std::optional<RoutineDirective::Level> Level =
              levelOf(C.Spec->Kind)) {
        if (Earlier && Earlier->DeviceType == C.DeviceType)
          return fail(C, "clause '" + C.Spec->Name +
                             "' cannot be combined with '" +
                             Earlier->Spec->Name + "'");
        if (!readLevel(C, *Level))
          return false;
        Earlier = &C;
        Meaning.Uses = Applies ? *Level : Meaning.Uses;
      } else if (C.Spec->Kind == ClauseKind::Bind) {
        if (!hasOneName(C))
          return false;
        Bind = Applies ? &C : Bind;
      } else if (C.Spec->Kind == ClauseKind::NoHost) {
        if (C.DeviceType)
          return fail(C, "clause 'nohost' may not follow 'device_type'");
        Meaning.IsNoHost = true;
      }
    }
    return true;
  }

  /// A string that no function here answers to is a symbol of another file.
  bool bind(const FunctionDecl &F, RoutineDirective &R) {
    const StringRef Name = Bind->Words.front();
    const bool IsString = Name.starts_with('"');
    const auto Candidates = functionsNamed(*Bind, /*MustExist=*/!IsString);
    R.BoundSymbol = Name.trim('"');
    if (F.isTemplated())
      return fail(*Bind, "a template cannot be bound to one function");
    const auto Found = llvm::find_if(Candidates, [&](const FunctionDecl *Each) {
      return haveSameSignature(F, *Each);
    });
    if (Found != Candidates.end()) {
      R.Bound = (*Found)->getCanonicalDecl();
      R.BoundSymbol = symbolOf(*R.Bound);
      const auto *Method = dyn_cast<CXXMethodDecl>(R.Bound);
      return !Method || !Method->getParent()->isLambda() ||
             Method->getParent()->capture_size() == 0 ||
             fail(*Bind, "a lambda with captures cannot be bound to");
    }
    if (!Candidates.empty())
      return fail(*Bind, "'" + R.BoundSymbol +
                             "' does not have the parameters and the result "
                             "of the routine");
    return IsString && (!R.BoundSymbol.empty() ||
                        fail(*Bind, "'bind' needs the name of a function"));
  }

  void attach(const FunctionDecl &F) {
    RoutineDirective R = Meaning;
    R.Source = &P;
    if (Bind && !bind(F, R))
      return;
    const RoutineDirective &First =
        Index.Routines.try_emplace(F.getCanonicalDecl(), R).first->second;
    const char *Difference = First.Uses != R.Uses                 ? "level"
                             : First.IsNoHost != R.IsNoHost       ? "'nohost'"
                             : First.BoundSymbol != R.BoundSymbol ? "'bind'"
                                                                  : nullptr;
    if (!Difference)
      return;
    const SourceManager &Sources = F.getASTContext().getSourceManager();
    const PresumedLoc Other = Sources.getPresumedLoc(First.Source->where());
    Diags.error(P.where(),
                "this 'routine' directive for '" + F.getNameAsString() +
                    "' differs in its " + Difference + " from the one at " +
                    Other.getFilename() + ":" + Twine(Other.getLine()));
  }

  const Pragma &P;
  const Directive &D;
  const Finder &Names;
  const Options &Opts;
  DirectiveIndex &Index;
  Diagnoser &Diags;
  RoutineDirective Meaning;
  const Clause *Bind = nullptr;
};

const FunctionDecl *patternOf(const FunctionDecl &F) {
  const FunctionTemplateDecl *Template = F.getPrimaryTemplate();
  if (const FunctionTemplateDecl *Own = F.getDescribedFunctionTemplate())
    Template = Own->getInstantiatedFromMemberTemplate();
  return Template ? Template->getTemplatedDecl()
                  : F.getInstantiatedFromMemberFunction();
}

} // namespace

void attachRoutines(ASTContext &Context, const PragmaReader &Reader,
                    const Options &Opts, DirectiveIndex &Index,
                    Diagnoser &Diags) {
  std::vector<const Pragma *> Pragmas;
  for (const Pragma &P : Reader.pragmas())
    if (P.Syntax.is(part::Routine))
      Pragmas.push_back(&P);
  if (Pragmas.empty())
    return;
  Finder Names(Context, Pragmas);
  // Several directives may stand before one function.
  for (size_t At = Pragmas.size(); At-- > 1;)
    if (Names.Following[At - 1].Start.isInvalid())
      Names.Following[At - 1] = Names.Following[At];
  for (const auto &[P, Next] : llvm::zip_equal(Pragmas, Names.Following))
    Interpreter(*P, Names, Opts, Index, Diags).run(Next.Function);
}

const RoutineDirective *routineOf(const FunctionDecl *F,
                                  const DirectiveIndex &Index) {
  for (; F && !Index.Routines.empty(); F = patternOf(*F))
    if (const auto Found = Index.Routines.find(F->getCanonicalDecl());
        Found != Index.Routines.end())
      return &Found->second;
  return nullptr;
}

std::string nameOfLevel(RoutineDirective::Level Level) {
  static constexpr std::array Names = {"seq",  "vector",      "worker",
                                       "gang", "gang(dim:2)", "gang(dim:3)"};
  return Names[Level];
}

std::optional<RoutineDirective::Level> levelOf(ClauseKind Kind) {
  switch (Kind) {
  case ClauseKind::Gang:
    return RoutineDirective::Gang;
  case ClauseKind::Worker:
    return RoutineDirective::Worker;
  case ClauseKind::Vector:
    return RoutineDirective::Vector;
  case ClauseKind::Seq:
    return RoutineDirective::Seq;
  default:
    return std::nullopt;
  }
}

bool appliesToTarget(const Directive &D, const Clause &C, const Options &Opts) {
  return Opts.offloads() ? D.appliesToDevice(C)
                         : D.appliesTo(C, {"multicore", "host"});
}

std::string symbolOf(const NamedDecl &D) {
  return ASTNameGenerator(D.getASTContext()).getName(&D);
}

} // namespace acccc

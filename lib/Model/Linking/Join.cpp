#include "Model/Linking/Join.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace acccc {
namespace {

/// The most statements that the routines may bring into one region.
constexpr size_t MostStatements = 50'000;

/// The caller's name for each of a routine's parameters.
using Aliases = std::map<std::string, std::string>;

/// `g->at` becomes `grid->at`. Clauses and remarks know an array by its name.
std::string renamed(const std::string &Name, const Aliases &Callers) {
  const llvm::StringRef Root = llvm::StringRef(Name).take_while(
      [](char C) { return llvm::isAlnum(C) || C == '_'; });
  const auto Found = Callers.find(Root.str());
  return Found == Callers.end() ? Name
                                : Found->second + Name.substr(Root.size());
}

void rename(Block &Body, OpenEnds &Ends, const Aliases &Callers) {
  using Source = std::shared_ptr<const Reference>;
  std::map<Source, Source> Copies;
  const auto CopyOf = [&](const Source &Old) {
    Source &New = Copies[Old];
    if (Old && !New) {
      Reference Changed = *Old;
      Changed.Name = renamed(Old->Name, Callers);
      New = std::make_shared<const Reference>(std::move(Changed));
    }
    return New;
  };
  const std::function<Expr(const Expr &)> Renew = [&](const Expr &E) -> Expr {
    return E->Kind == Op::Load
               ? load(E->Ty, rewrite(E->Operands[0], Renew), CopyOf(E->Source))
               : nullptr;
  };
  rewriteExprs(Body, Renew);
  rewriteStmts(Body, [&](Stmt S) {
    S.Source = CopyOf(S.Source);
    return only(std::move(S));
  });
  for (OpenCall &Call : Ends.Calls)
    for (std::string &Subject : Call.Subjects)
      Subject = renamed(Subject, Callers);
}

void dropAssertions(Block &Body) {
  rewriteStmts(Body, [](Stmt S) {
    if (S.Loop) {
      LoopSource Plain = *S.Loop;
      Plain.Schedule.Assertion = LoopSchedule::None;
      S.Loop = std::make_shared<const LoopSource>(std::move(Plain));
    }
    return only(std::move(S));
  });
}

bool fits(const Stmt &Call, const OpenEnds &Callee) {
  const auto TypeOf = [](Var V) { return V ? V->Ty : VoidType; };
  return TypeOf(Call.Target) == TypeOf(Callee.Result) &&
         llvm::equal(Call.Operands, Callee.Parameters,
                     [](const Expr &E, Var V) { return E->Ty == V->Ty; });
}

class Joiner {
public:
  explicit Joiner(llvm::ArrayRef<StoredModel> Routines) : Routines(Routines) {}

  JoinedRegion run(const StoredModel &Region) {
    Fragment &F = Out.Model;
    unpack(Region.Packed, F, Out.Ends, F.Variables, Known);
    Out.Results = resultsOfOpen(F.Body);
    inlineCalls(F.Body, Out.Ends.Calls);
    if (Out.Ends.IsSerial)
      dropAssertions(F.Body);
    if (Out.Obstacle.empty())
      simplify(F, std::move(Out.Ends.Added));
    return std::move(Out);
  }

private:
  void inlineCalls(Block &Body, llvm::ArrayRef<OpenCall> Calls) {
    rewriteStmts(Body, [&](Stmt S) {
      ++Statements;
      return S.Kind == Stmt::Invoke && Out.Obstacle.empty()
                 ? inlined(S, Calls[S.Label])
                 : only(std::move(S));
    });
  }

  Block refuse(const Stmt &S, const OpenCall &Call, const std::string &Why) {
    Out.Obstacle = "the routine '" + Call.Name + "' " + Why;
    Out.Culprit = S.Where;
    return {};
  }

  Block inlined(const Stmt &S, const OpenCall &Call) {
    const auto *Stored = llvm::find_if(Routines, [&](const StoredModel &Each) {
      return Each.IsRoutine && Each.Symbol == Call.Symbol;
    });
    if (Stored == Routines.end())
      return refuse(S, Call,
                    "is in no object or static library that acccc compiled "
                    "with its 'routine' directive");
    if (llvm::is_contained(Active, Stored))
      return refuse(S, Call, "is recursive");
    if (Statements > MostStatements)
      return refuse(S, Call, "is too large to inline");
    Fragment Callee;
    OpenEnds Ends;
    unpack(Stored->Packed, Callee, Ends, Out.Model.Variables, Known);
    if (!Ends.Obstacle.empty())
      return refuse(S, Call, "cannot be inlined: " + Ends.Obstacle);
    if (!fits(S, Ends))
      return refuse(S, Call, "is defined with another type");

    Block Code;
    Aliases Callers;
    for (const auto &[Parameter, Value, Subject] :
         llvm::zip_equal(Ends.Parameters, S.Operands, Call.Subjects)) {
      Code.push_back(assign(Parameter, Value, S.Where));
      if (!Subject.empty())
        Callers[Parameter->Name] = Subject;
    }
    rename(Callee.Body, Ends, Callers);
    Active.push_back(Stored);
    inlineCalls(Callee.Body, Ends.Calls);
    Active.pop_back();
    append(Code, std::move(Callee.Body));
    if (S.Target)
      Code.push_back(assign(S.Target, read(Ends.Result), S.Where));
    Out.Ends.Added.Temporaries.merge(Ends.Added.Temporaries);
    Out.Ends.Added.Cells.merge(Ends.Added.Cells);
    Out.Ends.Getters.merge(Ends.Getters);
    Out.Ends.IsBound |= Ends.IsBound;
    return Code;
  }

  llvm::ArrayRef<StoredModel> Routines;
  KnownVariables Known;
  std::vector<const StoredModel *> Active;
  size_t Statements = 0;
  JoinedRegion Out;
};

} // namespace

VarSet resultsOfOpen(const Block &Body) {
  VarSet Results = assignedIn(Body);
  std::erase_if(Results, [](Var V) { return !V->IsOuter; });
  return Results;
}

JoinedRegion join(const StoredModel &Region,
                  llvm::ArrayRef<StoredModel> Routines) {
  return Joiner(Routines).run(Region);
}

} // namespace acccc

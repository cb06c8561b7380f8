#include "Plan/Threads/Team.h"

#include "Model/Atomics.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

namespace acccc {
namespace {

enum TogetherLabel : std::uint8_t { SharedLoop, PrivateReads };

/// What some member may still be doing, since the last barrier.
enum Pending : std::uint8_t {
  Reading = 1,
  ReadingPrivately = 2,
  Writing = 4,
  Anything = 7,
};

bool isBarrier(const Stmt &S) {
  return S.Kind == Stmt::Effect && S.value()->Callee == "acccc_barrier";
}

bool hasTeamWork(const Stmt &S) {
  return anyStmt(
      S, [](const Stmt &Inner) { return Inner.Kind == Stmt::Together; });
}

bool hasOwnLoad(const Stmt &S) {
  return llvm::any_of(S.Operands, [](const Expr &E) { return E->HasLoad; });
}

/// An atomic read counts, since two members might see different values.
bool hasEffect(const Stmt &S) {
  return S.Kind == Stmt::Store || S.Kind == Stmt::Effect || isAtomicRead(S);
}

class Spreader {
public:
  Spreader(Var Member, VariablePool &Variables)
      : Member(Member), Variables(Variables) {}

  Block spread(Block B, const Liveness &After) {
    const std::vector<Liveness> Afters = livenessAfterEach(B, After);
    Block Out;
    Block Run;
    for (size_t At = 0; At < B.size(); ++At) {
      const bool IsPlainJump =
          leavesEarly(B[At]) && !anyStmt(B[At], [](const Stmt &S) {
            return hasOwnLoad(S) || hasEffect(S) || S.isLoop();
          });
      if (hasTeamWork(B[At]) || IsPlainJump) {
        if (!Run.empty())
          addSequential(std::exchange(Run, {}), Afters[At - 1], Out);
        addControl(std::move(B[At]), Afters[At], Out);
      } else {
        Run.push_back(std::move(B[At]));
      }
    }
    if (!Run.empty())
      addSequential(std::move(Run), After, Out);
    return Out;
  }

private:
  void waitFor(unsigned Kinds, Block &Out) {
    if ((State & Kinds) != 0) {
      Out.push_back(teamEffect("barrier", Member));
      State = 0;
    }
  }

  void beforeReading(Pending Kind, Block &Out) {
    waitFor(Writing, Out);
    State |= Kind;
  }

  /// Gives every member the first member's values of Vars, once First has run.
  void broadcast(Block First, const VarSet &Vars, Block &Out) {
    const Parcel Values(Vars);
    const Var Board = Variables.add("board", AddressType);
    if (!Vars.empty())
      Out.push_back(assign(
          Board, teamCall(AddressType, "post", Member, {Values.bytes()})));
    append(First, Values.pack(read(Board)));
    Out.push_back(ifThen(isFirstMember(Member), std::move(First)));
    State |= Writing;
    if (Vars.empty())
      return;
    waitFor(Anything, Out);
    Out.push_back(assign(
        Board, teamCall(AddressType, "posted", Member, {integer(IntType, 0)})));
    append(Out, Values.unpack(read(Board)));
  }

  /// Turns the jumps out of Run into a number, and gives the code that acts on
  /// it.
  Block deferJumps(Block &Run) {
    std::set<unsigned> Inside;
    forEachStmt(Run, [&](const Stmt &S) {
      if (S.Kind == Stmt::Scope)
        Inside.insert(S.Label);
    });
    const Var Exit = Variables.add("way_out", IntType);
    const unsigned End = Variables.newLabel();
    std::set<unsigned> Outside;
    rewriteStmts(Run, [&](Stmt S) -> Block {
      if (S.Kind != Stmt::Leave || Inside.contains(S.Label))
        return only(std::move(S));
      Outside.insert(S.Label);
      return {assign(Exit, integer(IntType, S.Label)), leave(End)};
    });
    Block Jumps;
    for (const unsigned Label : Outside)
      Jumps.push_back(
          ifThen(binary(Op::Equal, read(Exit), integer(IntType, Label)),
                 {leave(Label)}));
    if (!Jumps.empty()) {
      Block Body = std::exchange(Run, {assign(Exit, integer(IntType, 0))});
      Run.push_back(scope(End, std::move(Body)));
    }
    return Jumps;
  }

  void addSequential(Block Run, const Liveness &After, Block &Out) {
    Block Jumps = deferJumps(Run);
    if (anyStmt(Run, hasEffect)) {
      const VarSet Live =
          Jumps.empty()
              ? After.Next
              : joined(joined(readIn(Jumps), After.Next), After.Exits);
      const VarSet Changed = common(assignedIn(Run), Live);
      waitFor(Anything, Out);
      broadcast(std::move(Run), Changed, Out);
    } else {
      if (anyStmt(Run, hasOwnLoad))
        beforeReading(Reading, Out);
      append(Out, std::move(Run));
    }
    append(Out, spread(std::move(Jumps), After));
  }

  void addTogether(Stmt S, Block &Out) {
    if (isShared(S)) {
      waitFor(Reading | Writing, Out);
      const auto Last = llvm::find_if(llvm::reverse(S.Body), isBarrier);
      const bool EndsQuietly = Last != S.Body.rend() &&
                               std::none_of(S.Body.rbegin(), Last, hasStore);
      State = EndsQuietly ? 0 : Writing;
    } else if (anyStmt(S, hasOwnLoad)) {
      beforeReading(ReadingPrivately, Out);
    }
    append(Out, std::move(S.Body));
  }

  void addLoop(Stmt S, const Liveness &Inside, Block &Out) {
    if (S.Kind == Stmt::For && hasOwnLoad(S)) {
      // Each member evaluates the bounds when it gets to the loop.
      beforeReading(Reading, Out);
      for (Expr &Bound : S.Operands) {
        const Var Copy = Variables.add("bound", Bound->Ty);
        Out.push_back(assign(Copy, std::exchange(Bound, read(Copy))));
      }
    }
    waitFor(Anything, Out);
    S.Other = spread(std::move(S.Other), Inside);
    if (hasOwnLoad(S))
      beforeReading(Reading, S.Other);
    const unsigned AtExit = State;
    S.Body = spread(std::move(S.Body), Inside);
    waitFor(Anything, S.Body);
    State = AtExit;
    Out.push_back(std::move(S));
  }

  /// All use the first member's storage, which lasts until all are done.
  void addStorage(Stmt S, const Liveness &Inside, Block &Out) {
    const Var Common =
        std::exchange(S.Target, Variables.add("own", AddressType));
    Block Body{assign(Common, read(S.Target))};
    broadcast({}, {Common}, Body);
    const std::set<unsigned> Outer = std::exchange(ScopesInStorage, {});
    const bool WasInStorage = std::exchange(IsInStorage, true);
    append(Body, spread(std::move(S.Body), Inside));
    waitFor(Anything, Body);
    ScopesInStorage = Outer;
    IsInStorage = WasInStorage;
    S.Body = std::move(Body);
    Out.push_back(std::move(S));
  }

  void addControl(Stmt S, const Liveness &After, Block &Out) {
    const Liveness Inside = livenessInside(S, After);
    if (S.Kind == Stmt::Together)
      return addTogether(std::move(S), Out);
    if (S.isLoop())
      return addLoop(std::move(S), Inside, Out);
    if (hasOwnLoad(S))
      beforeReading(Reading, Out);
    if (S.Kind == Stmt::Storage)
      return addStorage(std::move(S), Inside, Out);
    if (S.Kind == Stmt::Leave) {
      if (IsInStorage && !ScopesInStorage.contains(S.Label))
        waitFor(Anything, Out);
      AtEnd[S.Label] |= std::exchange(State, 0);
    } else if (S.Kind == Stmt::Scope) {
      ScopesInStorage.insert(S.Label);
      S.Body = spread(std::move(S.Body), Inside);
      State |= std::exchange(AtEnd[S.Label], 0);
    } else {
      const unsigned Before = State;
      S.Body = spread(std::move(S.Body), Inside);
      const unsigned AfterThen = std::exchange(State, Before);
      S.Other = spread(std::move(S.Other), Inside);
      State |= AfterThen;
    }
    Out.push_back(std::move(S));
  }

  Var Member;
  VariablePool &Variables;
  unsigned State = 0;
  /// What is pending where jumps arrive at the end of each open scope.
  std::map<unsigned, unsigned> AtEnd;
  bool IsInStorage = false;
  std::set<unsigned> ScopesInStorage;
};

} // namespace

Stmt sharedLoop(Block Body, Stmt Model) {
  return {.Kind = Stmt::Together,
          .Body = std::move(Body),
          .Other = only(std::move(Model)),
          .Label = SharedLoop};
}

Stmt privateReads(Block Body) {
  return {
      .Kind = Stmt::Together, .Body = std::move(Body), .Label = PrivateReads};
}

bool isShared(const Stmt &S) {
  return S.Kind == Stmt::Together && S.Label == SharedLoop;
}

Block spreadOverTeam(Block B, const VarSet &Results, Var Member,
                     VariablePool &Variables) {
  return Spreader(Member, Variables).spread(std::move(B), {.Next = Results});
}

Expr teamCall(Type Ty, const std::string &Name, Var Member,
              std::vector<Expr> More) {
  More.insert(More.begin(), read(Member));
  return call(Op::Runtime, Ty, "acccc_" + Name, std::move(More));
}

Stmt teamEffect(const std::string &Name, Var Member, std::vector<Expr> More) {
  return {.Kind = Stmt::Effect,
          .Operands = {teamCall(VoidType, Name, Member, std::move(More))}};
}

Expr isFirstMember(Var Member) {
  return binary(Op::Equal, teamCall(IntType, "rank", Member),
                integer(IntType, 0));
}

Parcel::Parcel(const VarSet &Contents) {
  for (const Var V : Contents) {
    Offsets[V] = std::int64_t(llvm::alignTo(Bytes, V->Ty.Bytes));
    Bytes = Offsets[V] + V->Ty.Bytes;
  }
}

Block Parcel::pack(const Expr &Address) const {
  Block Code;
  for (const auto &[V, Offset] : Offsets)
    Code.push_back(store(field(Address, Offset), read(V), nullptr));
  return Code;
}

Block Parcel::unpack(const Expr &Address) const {
  Block Code;
  for (const auto &[V, Offset] : Offsets)
    Code.push_back(assign(V, peek(V, Address)));
  return Code;
}

Expr Parcel::peek(Var V, const Expr &Address) const {
  return load(V->Ty, field(Address, Offsets.at(V)), nullptr);
}

} // namespace acccc

#include "Plan/Threads/Partials.h"

#include "Analysis/Variables/Cells.h"
#include "Plan/Threads/Team.h"

#include <limits>

namespace acccc {
namespace {

constexpr std::int64_t Line = 64;

Expr asNumber(const Expr &Address) { return convert(IndexType, Address); }
Expr isNaN(const Expr &X) { return binary(Op::NotEqual, X, X); }

Expr roundUp(const Expr &Bytes) {
  return binary(Op::BitAnd, binary(Op::Add, Bytes, index(Line - 1)),
                index(-Line));
}

class PartialsWriter {
public:
  PartialsWriter(LoopFacts &Facts, Planning &P)
      : Facts(Facts), P(P), Board(P.Variables.add("board", AddressType)),
        Rank(P.Variables.add("rank", IntType)) {}

  Partials write() {
    for (const Reduction &Each : std::vector(Facts.Reductions))
      addReduction(Each);
    for (const LastValue &Each : std::vector(Facts.LastValues))
      addLastValue(Each);
    for (Selection &Each : Facts.Selections)
      addSelection(Each);
    const Parcel Values(Posted);
    Expr Bytes = Values.bytes();
    for (const ArrayCopy &Each : Facts.Copies)
      if (Each.Combine) {
        addArrayReduction(Each, roundUp(Bytes));
        Bytes = binary(Op::Add, roundUp(Bytes), Each.Bytes);
      } else {
        addScratch(Each);
      }
    if (Posted.empty() && Merges.empty())
      return std::move(Out);

    Out.Before.insert(
        Out.Before.begin(),
        assign(Board, teamCall(AddressType, "post", P.Member, {Bytes})));
    Out.After = Values.pack(read(Board));
    Out.After.push_back(teamEffect("barrier", P.Member));
    append(Out.After, std::move(Restores));
    rewriteExprs(Folds, [&](const Expr &E) {
      const auto Found =
          E->Kind == Op::Read ? Theirs.find(E->Name) : Theirs.end();
      return Found == Theirs.end() ? nullptr
                                   : Values.peek(Found->second, read(Board));
    });
    if (!Folds.empty())
      Out.After.push_back(forEachMember(0, std::move(Folds)));
    if (!Merges.empty())
      Out.After.push_back(forEachMember(1, std::move(Merges)));
    append(Out.After, std::move(Deliveries));
    return std::move(Out);
  }

private:
  Expr size() const { return teamCall(IntType, "team_size", P.Member); }

  Stmt forEachMember(int First, Block Body) const {
    Body.insert(Body.begin(), assign(Board, teamCall(AddressType, "posted",
                                                     P.Member, {read(Rank)})));
    Stmt Loop =
        forLoop(Rank, integer(IntType, First), size(), 1, std::move(Body));
    Loop.Vector.Kind = VectorHint::Never;
    return Loop;
  }

  /// Another member's value of V.
  Expr theirs(Var V) {
    const Var Stand = P.Variables.add(V->Name, V->Ty);
    Theirs[Stand] = V;
    Posted.insert(V);
    return read(Stand);
  }

  /// Has the fold start from the value that V had before the loop.
  void restore(Var V) {
    const Var Saved = P.Variables.add(V->Name + "_before", V->Ty);
    Out.Before.push_back(assign(Saved, read(V)));
    Restores.push_back(assign(V, read(Saved)));
  }

  void addReduction(const Reduction &R) {
    restore(R.Target);
    Out.Before.push_back(assign(R.Target, identityOf(R.Kind, R.Target->Ty)));
    Folds.push_back(
        assign(R.Target, reduce(R.Kind, read(R.Target), theirs(R.Target))));
  }

  void addLastValue(const LastValue &Last) {
    const Var V = Last.Target;
    const Var When = P.Variables.add(V->Name + "_position", IndexType);
    Out.Before.push_back(assign(When, index(-1)));
    Restores.push_back(assign(When, index(-1)));
    Stmt Note = assign(When, teamCall(IndexType, "box_position", P.Member));
    if (Last.IsConditional) {
      const Var Wrote = P.Variables.add("wrote_" + V->Name, BoolType);
      afterAssignments(Facts.Loop.Body, V, assign(Wrote, boolean(true)));
      Facts.LastValues.push_back({.Target = Wrote, .IsConditional = true});
      Out.BeforeBox.push_back(assign(Wrote, boolean(false)));
      Note = ifThen(read(Wrote), {Note});
    }
    Out.AfterBox.push_back(std::move(Note));
    Folds.push_back(ifThen(binary(Op::Greater, theirs(When), read(When)),
                           {assign(When, theirs(When)), assign(V, theirs(V))}));
  }

  void addSelection(Selection &Best) {
    const Var V = Best.Target;
    Block Take;
    for (const Var Each : joined(Best.Companions, {V})) {
      restore(Each);
      Take.push_back(assign(Each, theirs(Each)));
    }
    Expr Wins = substitute(Best.Takes, {{Best.Key, theirs(V)}});
    if (Best.TakesNaN) {
      // What comes before a NaN does not count, nor does it before the start.
      const Var Resets = P.Variables.add("saw_nan", IntType);
      Out.Before.push_back(assign(Resets, integer(IntType, 0)));
      Out.Before.push_back(
          assign(V, floating(V->Ty, std::numeric_limits<double>::quiet_NaN())));
      afterAssignments(
          Facts.Loop.Body, Best.Key,
          assign(Resets, binary(Op::BitOr, read(Resets),
                                convert(IntType, isNaN(read(Best.Key))))));
      Facts.Reductions.push_back({Resets, Op::BitOr});
      Wins = binary(Op::Or, convert(BoolType, theirs(Resets)),
                    binary(Op::And, unary(Op::Not, isNaN(theirs(V))), Wins));
    } else if (anyNode(Best.Takes, [](const Expr &E) {
                 return E->Kind == Op::LessEqual || E->Kind == Op::GreaterEqual;
               })) {
      // The value that a member started from must not win a tie.
      const Var Took = P.Variables.add("took", BoolType);
      Out.Before.push_back(assign(Took, boolean(false)));
      afterAssignments(Facts.Loop.Body, V, assign(Took, boolean(true)));
      Best.Companions.insert(Took);
      Wins = binary(Op::And, theirs(Took), Wins);
    }
    Folds.push_back(ifThen(Wins, std::move(Take)));
  }

  /// Points the loop at Copy, in place of the array's part, unless KeepsOwn.
  void redirect(const ArrayCopy &Array, const Expr &Copy, const Expr &KeepsOwn,
                Block &At) {
    const Expr Shift = binary(Op::Sub, asNumber(Copy), asNumber(Array.Start));
    for (const Var Carrier : Array.Carriers) {
      const Var Moved = P.Variables.add(Carrier->Name, AddressType);
      // In integers, since the result may point outside the copy.
      const Expr Target =
          convert(AddressType, binary(Op::Add, asNumber(read(Carrier)), Shift));
      At.push_back(assign(Moved, select(KeepsOwn, read(Carrier), Target)));
      Out.Redirected[Carrier] = read(Moved);
    }
  }

  void addScratch(const ArrayCopy &Array) {
    const Var Own = P.Variables.add("own_" + Array.Name, AddressType);
    Out.Scratch.emplace_back(Own, binary(Op::Add, Array.Bytes, index(Line)));
    const Expr Misalignment =
        binary(Op::BitAnd, asNumber(Array.Start), index(Line - 1));
    redirect(Array, advance(read(Own), Misalignment, 1),
             Array.KeepsLast ? teamCall(BoolType, "box_is_last", P.Member)
                             : boolean(false),
             Out.BeforeBox);
  }

  /// The first member works on the array itself, and each merges a stretch into
  /// that. If the updates are atomic, another region may be making some too: a
  /// copy then takes the array's place, and reaches it by atomic updates.
  void addArrayReduction(const ArrayCopy &Array, const Expr &Offset) {
    const std::int64_t Size = Array.Ty.Bytes;
    const Expr Identity = identityOf(*Array.Combine, Array.Ty);
    const Expr Copy = advance(read(Board), Offset, 1);
    const Expr Count = binary(Op::Div, Array.Bytes, index(Size));
    const Var At = P.Variables.add("element", IndexType);
    const Expr Slot = advance(Copy, read(At), Size);
    const Expr KeepsOwn =
        Array.IsAtomic ? boolean(false) : isFirstMember(P.Member);
    Out.Before.push_back(ifThen(
        unary(Op::Not, KeepsOwn),
        {forLoop(At, index(0), Count, 1, {store(Slot, Identity, nullptr)})}));
    redirect(Array, Copy, KeepsOwn, Out.Before);

    const auto Boundary = [&](int Ahead) {
      const Expr Member = binary(
          Op::Add, asNumber(teamCall(IntType, "rank", P.Member)), index(Ahead));
      return binary(Op::Div, binary(Op::Mul, Count, Member), asNumber(size()));
    };
    const auto Merge = [&](const Expr &From, const Expr &To,
                           const std::shared_ptr<const Reference> &Source) {
      const Expr Part = load(Array.Ty, advance(From, read(At), Size), nullptr);
      const Expr Home = advance(To, read(At), Size);
      // The stretch may hold elements that the loop never touches.
      Stmt Loop = forLoop(
          At, Boundary(0), Boundary(1), 1,
          {ifThen(
              unary(Op::Not, sameBits(Part, Identity)),
              {store(Home,
                     reduce(*Array.Combine, load(Array.Ty, Home, Source), Part),
                     Source)})});
      Loop.Vector.Kind = VectorHint::Never;
      return Loop;
    };
    if (!Array.IsAtomic)
      return Merges.push_back(Merge(Copy, Array.Start, nullptr));
    const Var Total = P.Variables.add("total_" + Array.Name, AddressType);
    Restores.push_back(
        assign(Total, advance(teamCall(AddressType, "posted", P.Member,
                                       {integer(IntType, 0)}),
                              Offset, 1)));
    Merges.push_back(Merge(Copy, read(Total), nullptr));
    Deliveries.push_back(Merge(read(Total), Array.Start,
                               std::make_shared<const Reference>(Reference{
                                   .Name = Array.Name, .IsAtomic = true})));
  }

  LoopFacts &Facts;
  Planning &P;
  Var Board;
  Var Rank;
  Partials Out;
  VarSet Posted;
  std::map<Var, Var, VarOrder> Theirs;
  Block Restores;
  /// What is done with each member's board.
  Block Folds;
  Block Merges;
  Block Deliveries;
};

} // namespace

Partials planPartials(LoopFacts &Facts, Planning &P) {
  return PartialsWriter(Facts, P).write();
}

} // namespace acccc

#include "Plan/Device/Groups/Runs.h"

#include "Model/Atomics.h"
#include "Plan/Device/Groups/Launching.h"
#include "Plan/Fallback.h"
#include "Plan/Lanes/Vectorize.h"

#include "llvm/ADT/STLExtras.h"

namespace acccc {
namespace {

/// Each length of a run costs an analysis.
constexpr size_t MostNests = 8;

/// The lengths that a group at the start of Rest may have, shortest first.
std::vector<size_t> lengthsOf(llvm::ArrayRef<Stmt> Rest,
                              const PlanOptions &Options) {
  std::vector<size_t> Lengths;
  if (!mayJoinGroup(Rest[0]))
    return Lengths;
  if (hasLoop(Rest[0].Body))
    Lengths.push_back(1);
  for (size_t At = 1; At < Rest.size() && Lengths.size() < MostNests &&
                      Options.allows(Transformation::Fusion);
       ++At)
    if (mayJoinGroup(Rest[At]))
      Lengths.push_back(At + 1);
    else if (Rest[At].Kind != Stmt::Assign)
      break;
  return Lengths;
}

/// Whether S is an assignment that may go ahead of Earlier.
bool mayOvertake(const Stmt &S, const Block &Earlier) {
  if (S.Kind != Stmt::Assign || mayTrap(S.value()))
    return false;
  const VarSet Assigned = assignedIn(Earlier);
  return !readsAny(S.value(), Assigned) && !Assigned.contains(S.Target) &&
         !readIn(Earlier).contains(S.Target);
}

/// Run's assignments that can go ahead of all its nests, and the rest.
std::pair<Block, Block> withAssignmentsFirst(llvm::ArrayRef<Stmt> Run) {
  Block Ahead;
  Block Rest;
  for (const Stmt &S : Run)
    (mayOvertake(S, Rest) ? Ahead : Rest).push_back(S);
  return {std::move(Ahead), std::move(Rest)};
}

bool isGroup(llvm::ArrayRef<Stmt> Run, Surroundings Around, Planning &P) {
  const auto [Ahead, Nests] = withAssignmentsFirst(Run);
  for (const Stmt &S : Ahead)
    Around.OnEntry.pass(S);
  return findGroup(Nests, {}, Aim::Reuse, Around, P) != nullptr;
}

/// An array that is declared between two nests would keep them apart. This
/// starts its lifetime before the first.
void startArraysEarly(Block &B) {
  Block Result;
  for (Stmt &S : B) {
    size_t First = Result.size();
    while (
        S.Kind == Stmt::Storage && First != 0 &&
        (Result[First - 1].Kind == Stmt::Assign ||
         (mayJoinGroup(Result[First - 1]) && !leavesEarly(Result[First - 1]))))
      --First;
    auto [Ahead, Nests] =
        withAssignmentsFirst(llvm::ArrayRef(Result).drop_front(First));
    if (hasLoop(Nests) && hasLoop(S.Body) && !mayTrap(S.value()) &&
        !readsAny(S.value(), assignedIn(Nests))) {
      Result.erase(Result.begin() + std::ptrdiff_t(First), Result.end());
      append(Result, std::move(Ahead));
      append(Nests, std::move(S.Body));
      S.Body = std::move(Nests);
    }
    Result.push_back(std::move(S));
  }
  B = std::move(Result);
}

} // namespace

Runs::Runs(const Block &Whole, Offloading &O)
    : O(O), Everywhere(mentionsIn(Whole)) {}

Runs::Mentions Runs::mentionsIn(const Block &B) {
  Mentions Counts;
  forEachNode(B, [&](const Expr &E) {
    if (E->Kind == Op::Read && E->Name->IsObject)
      ++Counts[E->Name];
  });
  return Counts;
}

VarSet Runs::dyingIn(const Block &Nests) const {
  const AnalysisSetting &Setting = O.P.Setting;
  VarSet Dying;
  for (const auto &[V, Count] : mentionsIn(Nests))
    if (Count == Everywhere.at(V) && !(V->IsOuter && V->IsLiveOut) &&
        !Setting.Reassigned.contains(V) && !Setting.Copied.contains(V))
      Dying.insert(V);
  return Dying;
}

Block Runs::launch(llvm::ArrayRef<Stmt> Run, Surroundings Around, Aim Wanted,
                   Scheduler Plainly) {
  Planning &P = O.P;
  auto [Code, Nests] = withAssignmentsFirst(Run);
  for (const Stmt &S : Code)
    Around.OnEntry.pass(S);
  const std::unique_ptr<Group> G =
      findGroup(Nests, Wanted == Aim::Reuse ? dyingIn(Nests) : VarSet(), Wanted,
                Around, P);
  if (!G)
    return {};
  std::optional<GroupLaunch> Launch = launchGroup(*G, O, [&] {
    replaceNests(Nests, Around, [&](Stmt S, const Surroundings &Here) {
      return planInOrder(std::move(S), Here, P);
    });
  });
  if (!Launch)
    return {};
  Block Slow;
  if (Launch->IsChoosy) {
    const size_t Moved = O.Moved.size();
    P.Told.quietly([&] { Slow = Plainly(std::move(Nests), Around); });
    for (MovedSection &S : llvm::drop_begin(O.Moved, Moved))
      S.IsFallback = true;
  } else {
    Slow.push_back(O.tell("fall_back", {}, Nests[0].Where));
    append(Slow, std::move(Nests));
  }
  append(Code, orElse(std::move(Launch->Code), G->Described->Fail,
                      std::move(Slow), P));
  return Code;
}

Block Runs::widen(const LoopFacts &Facts, Surroundings Around,
                  Scheduler Plainly) {
  Planning &P = O.P;
  const Stmt &Root = Facts.Loop;
  const auto Inner = llvm::find_if(Root.Body, std::mem_fn(&Stmt::isLoop));
  if (!P.Options.allows(Transformation::Interchange) ||
      !Facts.isPlainlyParallel() || Facts.Strides.Far == 0 ||
      !mayJoinGroup(Root) || hasAtomics(Root) || Inner == Root.Body.end() ||
      !analyseLoop(*Inner, aroundChild(Root, Around), P.Setting).IsSpeculative)
    return {};
  // Since the root is parallel, only a variable could tie its parts together.
  std::array<Block, 3> Parts{Block(Root.Body.begin(), Inner), Block{*Inner},
                             Block(Inner + 1, Root.Body.end())};
  for (Block &Part : Parts) {
    if (!common(liveBefore(Part), assignedIn(Root.Body)).empty())
      return {};
    if (Part.empty())
      continue;
    Stmt Loop = Root;
    Loop.Body = std::move(Part);
    Part = only(std::move(Loop));
  }
  Around.After.Next = liveBefore(Root, Around.After.Next);
  Block Middle = launch(Parts[1], Around, Aim::Width, Plainly);
  if (Middle.empty())
    return {};
  if (const auto Count = std::ranges::count(Parts, 1, &Block::size);
      Count > 1) {
    P.Told.note(Root, RemarkKind::Distributed, {std::to_string(Count)});
    P.Told.decide(Root, "distributed");
  }
  Block Code = Plainly(std::move(Parts[0]), Around);
  append(Code, std::move(Middle));
  append(Code, Plainly(std::move(Parts[2]), Around));
  return Code;
}

Block Runs::schedule(Block B, const Surroundings &Around, Scheduler Other,
                     Scheduler Plainly) {
  if (!hasLoop(B))
    return B;
  if (O.P.Options.allows(Transformation::Fusion))
    startArraysEarly(B);
  const std::vector<Liveness> Afters = livenessAfterEach(B, Around.After);
  Surroundings Here = Around;
  Block Result;
  for (llvm::ArrayRef<Stmt> Rest = B; !Rest.empty();) {
    std::vector<size_t> Lengths = lengthsOf(Rest, O.P.Options);
    const auto AroundFirst = [&](size_t Length) -> const Surroundings & {
      Here.After = Afters[B.size() - Rest.size() + Length - 1];
      return Here;
    };
    // With no temporaries, more nests only bring more dependences.
    if (const auto Pair = llvm::upper_bound(Lengths, 1);
        Lengths.end() - Pair > 1 &&
        dyingIn(Rest.take_front(Lengths.back()).vec()).empty() &&
        !isGroup(Rest.take_front(*Pair), AroundFirst(*Pair), O.P))
      Lengths.erase(Pair, Lengths.end());
    Block Code;
    size_t Length = 1;
    for (; Code.empty() && !Lengths.empty(); Lengths.pop_back()) {
      Length = Lengths.back();
      Code = launch(Rest.take_front(Length), AroundFirst(Length), Aim::Reuse,
                    Plainly);
    }
    if (Code.empty()) {
      Length = 1;
      Code = Other({Rest[0]}, AroundFirst(Length));
    }
    append(Result, std::move(Code));
    for (const Stmt &S : Rest.take_front(Length))
      Here.OnEntry.pass(S);
    Rest = Rest.drop_front(Length);
  }
  return Result;
}

} // namespace acccc

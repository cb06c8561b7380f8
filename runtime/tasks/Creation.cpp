// From a task that is described to one that is in the graph.

#include "tasks/Edges.h"
#include "tasks/Worker.h"

#include <algorithm>

namespace acccc::runtime::tasks {
namespace {

/// Unlike `out`, `weakout` does not promise that all its bytes are written, so
/// those on a device must not be dropped.
void strengthen(Task &New) {
  for (Access &Each : New.Accesses.all())
    Each.Kind = Each.Kind == (acccc_commutative | acccc_weak) ||
                        Each.Kind == (acccc_out | acccc_weak)
                    ? std::uint32_t(acccc_inout)
                    : Each.Kind & ~acccc_weak;
  New.Traits &= ~HasWeakAccess;
}

/// Roughly, what a task takes up until it has completed.
std::size_t bytesOf(Task &New) {
  return sizeof(Task) +
         New.Accesses.all().size() * (sizeof(Access) + sizeof(Group)) +
         (New.has(HasLargeClosure) ? New.LargeClosureBytes : 0);
}

} // namespace

Domain &Worker::domainOf(Task &Parent) {
  if (Parent.Children)
    return *Parent.Children;
  if (SpareDomains.empty())
    SpareDomains.push_back(std::make_unique<Domain>());
  Parent.Children = SpareDomains.back().release();
  SpareDomains.pop_back();
  return *Parent.Children;
}

void Worker::adopt(Task &Child) {
  Task &Parent = *Running->Self;
  if (!std::exchange(Running->HasChildren, true)) {
    Parent.Home = this;
    Parent.Blockers.store(Task::RunsWithChildren, std::memory_order_relaxed);
  }
  ++Running->Unannounced;
  Child.Parent = &Parent;
}

/// A gate is a child with no body, which completes after these tasks.
[[gnu::noinline]] Ref Worker::addGate(std::span<const Access> Over,
                                      std::span<const Holder> After) {
  Task &Gate = open(nullptr, 0, 0);
  const Ref Name = Ref::to(Gate);
  adopt(Gate);
  for (const Access &Each : Over)
    Gate.Accesses.add() = Each;
  Linker Links = Linker::forNew(Gate);
  for (const Holder &Each : After)
    Links.follow(Each.Who, Edge::AllReasons);
  if (Links.finish())
    queue(Gate);
  return Name;
}

/// Where many tasks follow the same many others, a gate between them saves an
/// edge for each pair. Found has what this access follows.
void Worker::shortenFanIn(Task &New, const Access &What, Domain &Siblings) {
  for (auto First = Found.begin(); First != Found.end();) {
    const auto End = std::find_if(First, Found.end(), [&](const Holder &H) {
      return H.Low != First->Low;
    });
    if (End - First > WideFanIn) {
      const Access Piece = {First->Low, First->High - First->Low, 0, 1,
                            What.Kind};
      Siblings.replaceEarlier(
          {addGate({&Piece, 1}, {First, End}), First->Low, First->High},
          Ref::to(New));
    }
    First = End;
  }
}

/// What a weak access would wait for, the task's children wait for.
[[gnu::noinline]] void Worker::linkWeakly(Task &New, Domain &Siblings) {
  const std::span<const Access> All = New.Accesses.all();
  for (std::size_t I = 0; I < All.size(); ++I) {
    if (!All[I].isWeak())
      continue;
    Found.clear();
    Siblings.enter(Ref::to(New), All[I], I, Found);
    for (const Holder &Each : Found) {
      domainOf(New).addHolder(Each);
      New.Traits |= HasOpenDependences;
    }
  }
}

[[gnu::noinline]] void Worker::linkInFull(Task &New, std::size_t Index,
                                          Linker &Links) {
  const Access &What = New.Accesses.all()[Index];
  Domain &Siblings = *New.Parent->Children;
  Found.clear();
  const std::size_t FromFlat = Siblings.enter(Ref::to(New), What, Index, Found);
  for (const Holder &Each : Found)
    Links.follow(Each.Who, Edge::reasonOf(Index));
  if (New.has(acccc_task_undeferred))
    for (const Holder &Each : Found)
      Predecessors.push_back(Each.Who);
  Found.resize(FromFlat);
  if (std::ssize(Found) > WideFanIn && What.Rows == 1 && What.isShared())
    shortenFanIn(New, What, Siblings);
}

/// Gives whether the task is ready.
bool Worker::link(Task &New) {
  const std::span<const Access> All = New.Accesses.all();
  if (All.empty())
    return true;
  Domain &Siblings = domainOf(*New.Parent);
  if (New.has(IsCommutative))
    Siblings.exclusion();
  // The children of a final task wait for nothing. Those of a commutative one
  // must not wait for a sibling that needs the data that it has taken.
  if (New.has(IsCommutative) || New.has(acccc_task_final))
    strengthen(New);
  const Ref Name = Ref::to(New);
  const bool IsDeferred = !New.has(acccc_task_undeferred);
  Linker Links = Linker::forNew(New);
  for (std::size_t I = 0; I < All.size(); ++I) {
    const auto Follow = [&](Ref Other) {
      if (Other.Block != Name.Block)
        Links.follow(Other, Edge::reasonOf(I));
    };
    if (!All[I].isWeak() &&
        !(IsDeferred && Siblings.enterQuickly(Name, All[I], I, Follow)))
      linkInFull(New, I, Links);
  }
  // After the strong ones, which must see what came before this task.
  if (New.has(HasWeakAccess))
    linkWeakly(New, Siblings);
  return Links.finish();
}

/// Later tasks take it that all before this one are done once it is. That need
/// not be so where a weak access had no child.
[[gnu::noinline]] void Worker::holdOpenDependences(Task &Ending) {
  Found.clear();
  for (const Access &Each : Ending.Accesses.all())
    if (Each.isWeak())
      Ending.Children->findLatest(Each, Found);
  if (!Found.empty())
    addGate(Ending.Accesses.all(), Found);
}

[[gnu::noinline]] void Worker::runUndeferred(Task &New) {
  // It would hold its data while its creator is busy with an older task, whose
  // children may need that. The order of creation is always allowed.
  for (Access &Each : New.Accesses.all())
    if (Each.isCommutative())
      Each.Kind = acccc_inout;
  New.Traits &= ~IsCommutative;
  New.IsCleared.store(false, std::memory_order_relaxed);
  if (link(New))
    becameReady(New, /*MayRunNext=*/false);
  const std::vector<Ref> Awaited = std::exchange(Predecessors, {});
  waitFor({.Flag = &New.IsCleared, .Awaited = Awaited});
  runHere(New);
}

void Worker::submit(Task &New) {
  if (New.has(HasVersions | IsRecorded)) {
    if (New.has(IsRecorded))
      recordCreation(New);
    if (New.has(HasVersions))
      chooseWays(New);
  }
  if (Running->IsFinal) {
    runAsPlainCode(New);
    return;
  }
  adopt(New);
  if (New.Priority > 0)
    Running->HasUrgentChild = true;
  const std::size_t Bytes = bytesOf(New);
  if (New.has(acccc_task_undeferred))
    runUndeferred(New);
  else if (link(New))
    becameReady(New, /*MayRunNext=*/false);
  if (++Running->Created % BetweenChecks == 0 || Bytes > HeavyBytes)
    throttle(Bytes);
}

void Worker::release(Task &Given) {
  if (!Running->IsFinal && Running->Self->has(IsLinked)) {
    Running->HasReleased = true;
    for (Task *Each : tasks::release(*Running->Self, Given.Accesses.all()))
      becameReady(*Each, /*MayRunNext=*/false);
  }
  destroyCaptures(Given);
  Blocks.give(Given);
}

} // namespace acccc::runtime::tasks

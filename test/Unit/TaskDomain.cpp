#include "tasks/Deque.h"
#include "tasks/Domain.h"

#include <algorithm>
#include <gtest/gtest.h>
#include <random>
#include <set>
#include <thread>

using namespace acccc::runtime::tasks;

namespace {

/// The ordering table, one byte at a time.
class ByteModel {
public:
  /// Needed gets the tasks directly before this one, and Allowed all that it conflicts with.
  void enter(Task &Who, const Access &What, std::set<Task *> &Needed, std::set<Task *> &Allowed) {
    What.forEachRow([&](std::uintptr_t Low, std::uintptr_t High) {
      for (std::uintptr_t At = Low; At < High; ++At) {
        Byte &B = Bytes[At];
        if (!What.isShared() || B.Kind != What.Kind)
          B = {What.Kind, {}, B.Latest, B.All};
        Needed.insert(B.Earlier.begin(), B.Earlier.end());
        for (const auto &[Other, Kind] : B.All)
          if (!What.isShared() || Kind != What.Kind)
            Allowed.insert(Other);
        B.All.emplace_back(&Who, What.Kind);
        B.Latest.push_back(&Who);
      }
    });
  }

private:
  struct Byte {
    std::uint32_t Kind = 0;
    std::vector<Task *> Latest;
    std::vector<Task *> Earlier;
    std::vector<std::pair<Task *, std::uint32_t>> All;
  };
  std::map<std::uintptr_t, Byte> Bytes;
};

Access randomAccess(std::mt19937 &Random, unsigned Span, unsigned MostRows) {
  constexpr std::array<std::uint32_t, 7> Kinds = {
      acccc_in, acccc_in, acccc_in, acccc_out,
      acccc_inout, acccc_concurrent, acccc_reduction};
  const std::uint32_t Kind = Kinds[Random() % Kinds.size()];
  if (Random() % 2 == 0)
    return {8 + Random() % Span / 8 * 8, 8, 0, 1, Kind};
  if (Random() % 8 == 0)
    return {8 + Random() % Span, 1 + Random() % 100, 0, 1, Kind};
  const std::size_t Stride = Random() % 2 == 0 ? 32 : 25 + Random() % 12;
  return {8 + Random() % Span, 1 + Random() % 24, Stride,
          std::uint32_t(1 + Random() % MostRows), Kind};
}

void complete(Task &T) { T.State += Task::OneGeneration; }

/// Tasks complete in the order of creation, Lag tasks behind it.
void compareWithModel(unsigned Seed, unsigned Span, std::size_t Count,
                      std::size_t Lag) {
  std::mt19937 Random(Seed);
  std::vector<Task> Tasks(Count);
  Domain Real;
  ByteModel Model;
  for (std::size_t I = 0; I < Count; ++I) {
    const Ref Who = Ref::to(Tasks[I]);
    std::set<Task *> Needed;
    std::set<Task *> Allowed;
    std::set<Task *> Actual;
    const auto Note = [&](Ref Other) { Actual.insert(Other.Block); };
    for (std::size_t Index = 0; Index <= I % 3; ++Index) {
      const Access What = randomAccess(Random, Span, Seed % 3 == 0 ? 2 : 7);
      Model.enter(Tasks[I], What, Needed, Allowed);
      Holders Found;
      if (!Real.enterQuickly(Who, What, Index, Note))
        Real.enter(Who, What, Index, Found);
      for (const Holder &Each : Found)
        Note(Each.Who);
    }
    for (std::set<Task *> *Set : {&Needed, &Actual})
      std::erase_if(*Set,
                    [&](Task *T) { return T == Who.Block || T->State != 0; });
    ASSERT_TRUE(std::ranges::includes(Actual, Needed) && std::ranges::includes(Allowed, Actual)) << "seed " << Seed << ", task " << I;
    if (I >= Lag)
      complete(Tasks[I - Lag]);
  }
}

TEST(TaskDomain, FindsJustTheTasksThatShareAByte) {
  for (unsigned Seed = 0; Seed < 40; ++Seed)
    compareWithModel(Seed, 16U << Seed % 8, 200, 1 + Seed * 4);
}

TEST(TaskDomain, SweepsOutOnlyWhatHasCompleted) {
  for (const unsigned Seed : {0, 1})
    compareWithModel(Seed, 100'000, 8000, 1500);
}

TEST(TaskDeque, HandsOutEachTaskOnce) {
  std::vector<Task> Tasks(20'000);
  Deque Ready;
  std::atomic<bool> IsOver = false;
  const auto Count = [](Task *Taken) { return Taken && ++Taken->Blockers; };
  {
    std::vector<std::jthread> Thieves;
    Thieves.reserve(3);
    for (int I = 0; I < 3; ++I)
      Thieves.emplace_back([&] {
        while (!IsOver)
          Count(Ready.steal());
      });
    std::mt19937 Random(1);
    for (Task &Each : Tasks) {
      Ready.push(Each);
      while (Random() % 3 == 0)
        Count(Ready.pop());
    }
    while (Count(Ready.pop())) {
    }
    IsOver = true;
  }
  for (const Task &Each : Tasks)
    ASSERT_EQ(Each.Blockers, 1);
}

} // namespace

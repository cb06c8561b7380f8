#include "tasks/Deque.h"
#include "tasks/Domain.h"

#include <gtest/gtest.h>
#include <random>
#include <set>
#include <thread>

using namespace acccc::runtime::tasks;

namespace {

/// The ordering table, one byte at a time.
class ByteModel {
public:
  void enter(Task &Who, const Access &What, std::set<Task *> &Out) {
    What.forEachRow([&](std::uintptr_t Low, std::uintptr_t High) {
      for (std::uintptr_t At = Low; At < High; ++At) {
        Byte &B = Bytes[At];
        if (!What.isShared() || B.Kind != What.Kind)
          B = {What.Kind, {}, B.Latest};
        Out.insert(B.Earlier.begin(), B.Earlier.end());
        B.Latest.push_back(&Who);
      }
    });
  }

private:
  struct Byte {
    std::uint32_t Kind = 0;
    std::vector<Task *> Latest;
    std::vector<Task *> Earlier;
  };
  std::map<std::uintptr_t, Byte> Bytes;
};

Access randomAccess(std::mt19937 &Random, unsigned Span) {
  constexpr std::array<std::uint32_t, 7> Kinds = {
      acccc_in, acccc_in, acccc_in, acccc_out,
      acccc_inout, acccc_concurrent, acccc_reduction};
  const std::uint32_t Kind = Kinds[Random() % Kinds.size()];
  if (Random() % 2 == 0)
    return {8 + Random() % Span / 8 * 8, 8, 0, 1, Kind};
  const std::size_t Bytes = 1 + Random() % 24;
  return {8 + Random() % Span, Bytes, Bytes + 1 + Random() % 40,
          std::uint32_t(1 + Random() % 3), Kind};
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
    std::set<Task *> Expected;
    std::set<Task *> Actual;
    const auto Note = [&](Ref Other) { Actual.insert(Other.Block); };
    for (std::size_t Index = 0; Index <= I % 3; ++Index) {
      const Access What = randomAccess(Random, Span);
      Model.enter(Tasks[I], What, Expected);
      Holders Found;
      if (!Real.enterQuickly(Who, What, Index, Note))
        Real.enter(Who, What, Index, Found);
      for (const Holder &Each : Found)
        Note(Each.Who);
    }
    for (std::set<Task *> *Set : {&Expected, &Actual})
      std::erase_if(*Set,
                    [&](Task *T) { return T == Who.Block || T->State != 0; });
    ASSERT_EQ(Actual, Expected) << "seed " << Seed << ", task " << I;
    if (I >= Lag)
      complete(Tasks[I - Lag]);
  }
}

TEST(TaskDomain, FindsJustTheTasksThatShareAByte) {
  for (unsigned Seed = 0; Seed < 40; ++Seed)
    compareWithModel(Seed, 16U << Seed % 8, 400, 1 + Seed * 7);
}

TEST(TaskDomain, SweepsOutOnlyWhatHasCompleted) {
  compareWithModel(1, 100'000, 12'000, 1500);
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

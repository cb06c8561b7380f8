// Runs random regions and directives, and follows them with a model that has a
// value for each byte on each side. Threads do so at once, on their own memory.
#include "harness.h"

#include <algorithm>
#include <random>
#include <thread>
#include <vector>

namespace {

constexpr long OwnBytes = 30000;
constexpr long HeldBytes = 3000;
constexpr long AllBytes = OwnBytes + HeldBytes;

class Trial {
public:
  explicit Trial(unsigned Seed) : Random(Seed) {
    std::ranges::generate(Memory, Random);
    Current = Memory;
  }

  void run() {
    const std::vector<Byte> Before = Memory;
    {
      const Directive Data(acccc_data_construct, {held(acccc_copy)});
      for (int Step = 0; Step < 8; ++Step) {
        const Directive Compute(acccc_compute_construct, {},
                                below(2) ? acccc_sync : Lane);
        runRegion();
        REQUIRE(std::equal(&Memory[0], &Memory[OwnBytes], Current.begin()));
        REQUIRE(std::equal(Memory.begin() + OwnBytes, Memory.end(),
                           Before.begin() + OwnBytes));
      }
    }
    REQUIRE(Memory == Current);
  }

private:
  long below(long Limit) { return long(Random() % Limit); }
  Clause held(int Does) { return {Does, &Memory[OwnBytes], 0, HeldBytes}; }

  /// Its addresses are offsets into the memory.
  Work anyWork(bool IsHeld) {
    Work W = {.RowBytes = 1 + below(below(2) ? 8 : 200),
              .Stride = below(200),
              .Rows = 1 + (below(2) * below(10)),
              .Does = Action(below(3)),
              .Value = below(256)};
    const long Length = ((W.Rows - 1) * W.Stride) + W.RowBytes;
    // Most are close together, so that they meet.
    const long Room = IsHeld ? HeldBytes : below(4) ? 4000
                                                    : OwnBytes;
    W.Low = (IsHeld ? OwnBytes : 0) + below(Room - Length + 1);
    return W;
  }

  /// Reaches the same bytes by one of several bases, or by a loaded pointer.
  Work withBase(Work W) {
    Byte *Start = &Memory[W.Low];
    const long Choice = below(4);
    W.Base = Choice == 0 ? nullptr
             : Choice == 1
                 ? Start
                 : &Memory[W.Low >= OwnBytes ? OwnBytes : Choice * 100];
    W.Low = long(Start) - long(W.Base);
    return W;
  }

  /// Several kernels may share one placing, as those of a reduction do.
  void launch(const Region &R) {
    const Work Main = anyWork(below(4) == 0);
    acccc_launch_open(R.Run);
    const Work Reached = withBase(Main);
    R.declare(Reached, below(2) ? acccc_loosely : 0);
    std::vector<std::pair<Work, Work>> Reads;
    for (long Count = Main.Does == Sum ? below(3) : 0; Count > 0; --Count) {
      Work Other = anyWork(below(4) == 0);
      Other.Does = Sum;
      R.declare(Reads.emplace_back(Other, withBase(Other)).second);
    }
    for (long Count = below(2); Count > 0; --Count) {
      Work Untouched = anyWork(false);
      Untouched.Does = ChangeSome;
      R.declare(withBase(Untouched));
    }
    REQUIRE(acccc_launch_place(R.Run));
    if (below(4) == 0)
      accessSingly(R);
    Reads.emplace_back(Main, Reached);
    for (auto [Modelled, Real] : Reads) {
      Modelled.Base = Current.data();
      REQUIRE(R.launch(Real) == perform(Modelled));
    }
  }

  void accessSingly(const Region &R) {
    const Work W = anyWork(below(3) == 0);
    for (long At = W.Low; At < W.Low + W.RowBytes; At += 1 + below(3)) {
      if (W.Does != Set)
        REQUIRE(R.load(&Memory[At]) == Current[At]);
      if (W.Does != Sum)
        R.store(&Memory[At], Current[At] = Byte(Random()));
    }
  }

  void accessDirectly(const Region &R) {
    Work W = anyWork(below(8) == 0);
    const long Low = long(&Memory[W.Low]);
    const long High = Low + ((W.Rows - 1) * W.Stride) + W.RowBytes;
    const bool IsAllowed = acccc_host_use(
        R.Run, Low, High, W.Does == Sum ? acccc_reads : acccc_writes);
    REQUIRE(IsAllowed == (W.Low < OwnBytes));
    if (!IsAllowed)
      return;
    W.Base = Memory.data();
    const unsigned long Total = perform(W);
    W.Base = Current.data();
    REQUIRE(Total == perform(W));
  }

  void runRegion() {
    const Region R;
    for (long Steps = 1 + below(40); Steps > 0; --Steps) {
      const long Choice = below(8);
      if (Choice == 0)
        accessSingly(R);
      else if (Choice == 1)
        accessDirectly(R);
      else
        launch(R);
    }
  }

  std::mt19937 Random;
  const long Lane = below(3);
  std::vector<Byte> Memory = std::vector<Byte>(AllBytes);
  /// The value that counts of each byte, wherever that is.
  std::vector<Byte> Current;
};

} // namespace

int main() {
  constexpr unsigned Threads = 3;
  constexpr unsigned Trials = 300;
  testModule();
  std::vector<std::thread> Team;
  Team.reserve(Threads);
  for (unsigned First = 0; First < Threads; ++First)
    Team.emplace_back([First] {
      for (unsigned Seed = First; Seed < Trials; Seed += Threads)
        Trial(Seed).run();
    });
  for (std::thread &Each : Team)
    Each.join();
}

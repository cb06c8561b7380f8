#include "Report/Peaks.h"

#include "Report/Figures.h"

#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Threading.h"

#include <barrier>
#include <chrono>
#include <thread>

using namespace llvm;

namespace acccc {
namespace {

constexpr int Repeats = 5;
constexpr long Steps = 2'000'000;
/// Enough to hide the latency of two units, and few enough for 16 registers.
constexpr int Chains = 12;

/// Gives the operations that it did.
template <int Lanes> [[gnu::always_inline]] inline double multiplyAndAdd() {
  using Vector [[gnu::vector_size(Lanes * sizeof(double))]] = double;
  volatile double Seed = 0.5;
  const Vector Factor = Vector{} + Seed;
  Vector Sums[Chains];
  for (Vector &Sum : Sums)
    Sum = Factor + Seed;
  for (long Step = 0; Step < Steps; ++Step)
#pragma GCC unroll 12
    for (Vector &Sum : Sums)
      Sum = (Sum * Factor) + Factor;
  for (const Vector &Sum : Sums)
    for (int Lane = 0; Lane < Lanes; ++Lane)
      Seed = Sum[Lane];
  return 2.0 * Lanes * Chains * Steps;
}

#ifdef __x86_64__
[[gnu::target("avx512f"),
  clang::min_vector_width(512)]] double computeWithAvx512() {
  return multiplyAndAdd<8>();
}
[[gnu::target("avx2,fma")]] double computeWithAvx2() {
  return multiplyAndAdd<4>();
}
#endif

double compute() {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx512f"))
    return computeWithAvx512();
  if (__builtin_cpu_supports("fma"))
    return computeWithAvx2();
#endif
  return multiplyAndAdd<2>();
}

/// The best rate of all threads together. Each calls Prepare once, and then
/// what that gives, which says how much it did.
template <typename Preparation>
double bestRate(unsigned Threads, Preparation Prepare) {
  using Clock = std::chrono::steady_clock;
  std::vector<Clock::time_point> Marks;
  Marks.reserve(Repeats + 1);
  std::barrier Meeting(Threads,
                       [&]() noexcept { Marks.push_back(Clock::now()); });
  std::atomic<double> Amount = 0;
  std::vector<std::thread> Team;
  Team.reserve(Threads);
  for (unsigned Rank = 0; Rank < Threads; ++Rank)
    Team.emplace_back([&] {
      auto Work = Prepare();
      Meeting.arrive_and_wait();
      for (int Repeat = 0; Repeat < Repeats; ++Repeat) {
        Amount = Work();
        Meeting.arrive_and_wait();
      }
    });
  for (std::thread &Member : Team)
    Member.join();
  std::chrono::duration<double> Least = Marks[1] - Marks[0];
  for (int Repeat = 1; Repeat < Repeats; ++Repeat)
    Least = std::min<decltype(Least)>(Least, Marks[Repeat + 1] - Marks[Repeat]);
  return Amount * Threads / Least.count();
}

double bandwidthOf(unsigned Threads) {
  // Together, and for each core, this is more than the caches hold.
  const size_t Bytes = std::max<size_t>((256 << 20) / Threads, 16 << 20);
  return bestRate(Threads, [Bytes] {
    return [Data = std::vector<char>(Bytes, 1)]() mutable {
      const size_t Half = Data.size() / 2;
      std::memcpy(Data.data(), Data.data() + Half, Half);
      // The copy must not be found dead.
      asm volatile("" : : "r"(Data.data()) : "memory");
      return double(Data.size());
    };
  });
}

bool isThisProcessor(StringRef Name) {
  const auto Description = MemoryBuffer::getFileAsStream("/proc/cpuinfo");
  return Description && (*Description)->getBuffer().contains(Name);
}

} // namespace

std::optional<Peaks> measurePeaks(const ProfileRecord &Profile) {
  const unsigned Threads = std::max(Profile.Threads, 1U);
  if (!isThisProcessor(Profile.Processor) ||
      Threads > hardware_concurrency().compute_thread_count())
    return std::nullopt;
  return Peaks{
      bestRate(Threads, [] { return compute; }), bandwidthOf(Threads),
      "Measured as this page was made, with " + spellCount(Threads, "thread") +
          ": multiply-adds in double precision, and a copy in main memory."};
}

} // namespace acccc

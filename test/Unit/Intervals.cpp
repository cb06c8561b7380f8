// Compares the runtime's sets of bytes with a flag for each byte.
#include "data/Intervals.h"

#include <gtest/gtest.h>

#include <bitset>
#include <random>

using namespace acccc::runtime;

namespace {

constexpr Address Space = 200;
using Flags = std::bitset<Space>;

Flags flagsOf(Range Part) {
  Flags Result;
  for (Address At = Part.Low; At < Part.High; ++At)
    Result.set(At);
  return Result;
}

Flags flagsOf(const Rows &Part) {
  Flags Result;
  for (std::size_t Index = 0; Index < Part.Count; ++Index)
    Result |= flagsOf(Part.row(Index));
  return Result;
}

/// The longest runs of set flags, rising.
std::vector<Range> runsOf(const Flags &Set) {
  std::vector<Range> Runs;
  for (Address At = 0; At < Space; ++At) {
    if (Set[At] && (At == 0 || !Set[At - 1]))
      Runs.push_back({At, At});
    if (Set[At])
      ++Runs.back().High;
  }
  return Runs;
}

class Intervals : public testing::TestWithParam<int> {
protected:
  Address below(Address Limit) { return Random() % Limit; }
  Range anyRange() {
    const Address Low = below(Space);
    return {Low, std::min(Space, Low + below(below(2) ? 6 : 60))};
  }
  /// There are few, so that the same ones come again.
  Rows anyRows() {
    return Rows::of(below(3) * 40, 1 + below(3), below(3) * 3, 1 + below(2) * 9);
  }

  void change() {
    if (const Address Choice = below(3); Choice == 0) {
      const Rows Part = anyRows();
      const bool WasThere = (flagsOf(Part) & ~Model).none();
      EXPECT_TRUE(Set.add(Part) || WasThere);
      EXPECT_FALSE(Set.add(Part));
      Model |= flagsOf(Part);
    } else if (const Range Part = anyRange(); Choice == 1) {
      Set.add(Part);
      Model |= flagsOf(Part);
    } else {
      Set.remove(Part);
      Model &= ~flagsOf(Part);
    }
  }

  std::mt19937 Random{unsigned(GetParam())};
  IntervalSet Set;
  Flags Model;
};

TEST_P(Intervals, AnswerAsTheBytesDo) {
  for (int Step = 0; Step < 3000; ++Step) {
    change();
    const Range Asked = anyRange();
    const Flags Inside = flagsOf(Asked);
    ASSERT_EQ(Set.within(), runsOf(Model));
    ASSERT_EQ(Set.empty(), Model.none());
    ASSERT_EQ(Set.within(Asked), runsOf(Inside & Model));
    ASSERT_EQ(Set.missing(Asked), runsOf(Inside & ~Model));
    ASSERT_EQ(Set.contains(Asked), (Inside & ~Model).none());
    ASSERT_EQ(Set.overlaps(Asked), (Inside & Model).any());
    for (const Range Gap : runsOf(~Model))
      ASSERT_EQ(Set.gapAround(Gap.Low + below(Gap.size())).clip({0, Space}), Gap);
  }
}

TEST_P(Intervals, RunsCoverTheSameBytes) {
  for (int Step = 0; Step < 1000; ++Step) {
    change();
    Flags Covered;
    for (const Rows &Run : regularRuns(Set.within())) {
      ASSERT_TRUE((Covered & flagsOf(Run)).none());
      Covered |= flagsOf(Run);
    }
    ASSERT_EQ(Covered, Model);
  }
}

TEST_P(Intervals, RowsBecomeOneRun) {
  for (int Step = 0; Step < 200; ++Step) {
    const std::size_t Bytes = 1 + below(5);
    const std::size_t Stride = below(9);
    const std::size_t Count = 1 + below(20);
    const Rows Joined = Rows::of(7, Bytes, Stride, Count);
    ASSERT_EQ(flagsOf(Joined), flagsOf(Rows{7, Bytes, Stride, Count}));
    ASSERT_EQ(regularRuns(runsOf(flagsOf(Joined))), std::vector{Joined});
  }
}

INSTANTIATE_TEST_SUITE_P(Seeds, Intervals, testing::Range(0, 5));

} // namespace

// Tasks in members, templates and lambdas, and the objects that they capture.
// RUN: %compare -std=c++20 -Wno-openacc %s | FileCheck %s
// RUN: %accccxx -std=c++20 -w -O0 -g -fno-exceptions -DCOUNT %s -o %t
// RUN: env ACC_NUM_CORES=3 %t | FileCheck --check-prefixes=CHECK,COUNT %s
// clang-format off
#include <algorithm>
#include <array>
#include <atomic>
#include <cstdio>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace {

std::atomic<int> Copies, Alive;

struct Counted {
  int Value;
  explicit Counted(int Value) : Value(Value) { ++Alive; }
  Counted(const Counted &Other) : Value(Other.Value) { ++Copies, ++Alive; }
  Counted &operator=(const Counted &) = delete;
  ~Counted() { --Alive; }
};

void copies() {
  int Sum = 0;
  for (int I = 0; I < 10; ++I) {
    const Counted Object(I);
#pragma oss task inout(Sum)
    Sum = (Sum * 2) + Object.Value;
  }
#pragma oss taskwait
  std::printf("copies %d, %d alive\n", Sum, Alive.load());
  // CHECK: copies 1013, 0 alive
#ifdef COUNT
  std::printf("%d made\n", Copies.load());
  // COUNT: 10 made
#endif
}

class Account {
public:
  void deposit(int Amount) {
#pragma oss task inout(Balance) inout(History[0;4])
    History[Amount % 4] = Balance = (Balance * 2) + Amount;
#pragma oss task inout(*this)
    round();
  }
  // CHECK: members 44
  int read() const {
#pragma oss taskwait in(Balance, History[1])
    return Balance + History[1];
  }

private:
  void round() { Balance -= Balance % 3; }
  int Balance = 0;
  std::array<int, 4> History{};
};

void appendLength(const std::string &Word, std::vector<int> &Lengths, int &Calls) {
#pragma oss task inout(Lengths)
  {
    Lengths.push_back(int(Word.size()));
    ++Calls;
  }
}

void references() {
  std::vector<int> Lengths;
  int Calls = 0;
  for (int I = 30; I < 33; ++I)
    appendLength(std::string(I, 'x'), Lengths, Calls);
  auto Owner = std::make_unique<int>(4);
#pragma oss task inout(*Owner)
  *Owner *= 2;
  for (auto It = Lengths.begin(); false;) {
#pragma oss task in(*It)
    ++*It;
  }
#pragma oss taskwait
  for (int I = 0; I < 3; ++I) {
    const std::span<int> View(&Lengths[I], 1);
#pragma oss task inout(View[0;1])
    View[0] += I;
  }
#pragma oss taskwait
  std::printf("references %d %d %d\n", Lengths[2], Calls, *Owner);
  // CHECK: references 34 3 8
}

void bindings() {
  std::map<int, int> Table{{1, 10}, {2, 20}};
  int Sum = 0;
  for (auto &[Key, Value] : Table) {
#pragma oss task inout(Value)
    Value += Key;
  }
#pragma oss taskwait
  for (const std::pair<int, int> Entry : Table) {
    auto [Key, Value] = Entry;
#pragma oss task inout(Sum)
    Sum = (Sum * Key) + Value;
  }
  struct { int Low : 4, High : 4; } Nibbles{1, 2};
  const auto [Low, High] = Nibbles;
#pragma oss task inout(Sum)
  Sum += Low + High;
#pragma oss taskwait
  std::printf("bindings %d\n", Sum);
  // CHECK: bindings 47
}

// A pointer is copied and a container is shared, by the same text.
template <class Sequence> void increment(Sequence Values, int &Result) {
  for (int I = 0; I < 3; ++I) {
#pragma oss task inout(Values[0;2])
    Values[I % 2] += I + 1;
  }
#pragma oss taskwait
  Result += Values[0] * Values[1];
}

template <class... Numbers> void addAll(int &Result, Numbers... Each) {
#pragma oss task inout(Result)
  Result += (Each + ...);
}

template <class... Targets> void setAll(Targets &...Each) {
#pragma oss task
  ((Each = 5), ...);
#pragma oss taskwait
}

// Only one instantiation needs the constant's address.
template <int Size> void addConstant(int &Result) {
  constexpr int Twice = 2 * Size;
#pragma oss task inout(Result)
  if constexpr (Size > 1)
    Result += int(std::array<int, Twice>().size());
  else
    Result -= 2 * std::max(Twice, 0);
}

template <class T> struct Scaled {
  T Factor;
  void apply(T *Values, int Count) {
#pragma oss task inout([Count]Values) label("scale")
    {
#pragma oss task inout(Values[0;Count])
      for (int I = 0; I < Count; ++I)
        Values[I] *= Factor;
    }
#pragma oss taskwait
  }
};

void templates() {
  int Result = 0, First = 0;
  double Second = 0;
  std::array<int, 2> Pair{};
  increment(Pair, Result);
  increment(Pair.data(), Result);
  increment(std::vector<int>(2), Result);
  addAll(Result, 1, 2L, 3U);
  addAll(Result, 100);
  addConstant<1>(Result);
  addConstant<2>(Result);
  setAll(First, Second);
  Scaled<int>{3}.apply(&First, 1);
  Scaled<double>{0.5}.apply(&Second, 1);
  std::printf("templates %d %d %g\n", Result, First, Second);
  // CHECK: templates 130 15 2.5
}

void lambdas() {
  int Total = 0, Step = 2, Unnamed = 0;
  const auto Add = [&, Step](auto Amount) {
#pragma oss task inout(Total)
    {
      Total = (Total * Step) + int(Amount);
      ++Unnamed;
    }
  };
  Add(1);
  Add(2.5);
  for (int I = 0; I < 3; ++I)
    [&Total, &I, Twice = 2 * I] {
#pragma oss task inout(Total)
      Total += [&] { return I * Twice; }();
    }();
#pragma oss task inout(Total)
  [&] {
#pragma oss task inout(Total)
    Total *= Step;
  }();
#pragma oss taskwait
  std::printf("lambdas %d %d\n", Total, Unnamed);
  // CHECK: lambdas 28 2
}

} // namespace

int main() {
  copies();
  Account Savings;
  for (int I = 1; I < 6; ++I)
    Savings.deposit(I);
  std::printf("members %d\n", Savings.read());
  references();
  bindings();
  templates();
  lambdas();
}

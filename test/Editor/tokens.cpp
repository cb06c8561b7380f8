// Tokens that the C++ parser splits, or reads long after it has seen them.
// RUN: %compare -std=c++17 %s
// RUN: %accccxx -std=c++17 --ignore-cost %s -o %t
// RUN: env ACC_NOTIFY=1 ACC_NUM_CORES=2 %t 2>&1 >/dev/null | FileCheck %s

extern "C" int printf(const char *, ...);

template <class T>
struct Box {
  T Value;
};
template <class T>
constexpr int SizeOf = sizeof(T);

// clang-format off
#define MEMBER(Name, Step)                                                     \
  void Name() {                                                                \
    printf("%s\n", R"(two
lines)" "\"");                                                                 \
    _Pragma("acc region") for (int I = 0; I < 20; ++I) Values[I] += Step;      \
  }

struct Table {
  void fill() {
#pragma acc region
    for (int I = 0; I < 20; ++I) // CHECK: line=[[#@LINE]] threads=2
      Values[I] = SizeOf<Box<Box<long>>>;
  }
  MEMBER(add, 1'000 + SizeOf<Box<int>>) // CHECK: line=[[#@LINE]] threads=2
  int Values[20];
};
// clang-format on

int main() {
  Table T;
  T.fill();
  T.add();
  printf("%d %d\n", T.Values[19], __LINE__);
}

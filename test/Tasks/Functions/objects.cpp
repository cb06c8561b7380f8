// What a function task keeps of its arguments, and for how long.
// RUN: %accccxx -std=c++11 -w -fsanitize=address,undefined %s -o %t
// RUN: env ACC_NUM_CORES=1 %t | FileCheck --match-full-lines %s
// RUN: %accccxx -std=c++23 -w -fsanitize=thread %s -o %t
// RUN: env TSAN_OPTIONS=ignore_noninstrumented_modules=1 ACC_NUM_CORES=4 %t | FileCheck --match-full-lines %s
// RUN: not %t throw 2>&1 | FileCheck --check-prefix=THROW %s
// clang-format off
#include <atomic>
#include <cstdio>
#include <cstring>
#include <initializer_list>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

static std::atomic<int> Alive;
static std::atomic<int> Copies;

struct Counted {
  explicit Counted(int Value) : Value(Value) { ++Alive; }
  Counted(const Counted &Other) : Value(Other.Value) { ++Alive, ++Copies; }
  Counted(Counted &&Other) noexcept : Value(Other.Value) { ++Alive, Other.Value = 0; }
  ~Counted() { --Alive; }
  int Value;
};
struct Unmovable : Counted {
  explicit Unmovable(int Value) : Counted(Value) {}
  Unmovable(const Unmovable &) = default;
  Unmovable(Unmovable &&) = delete;
};

static long Sum;
static void show(const char *Title) {
#pragma oss taskwait
  std::printf("%s: sum %ld, %d alive, %d copies\n", Title, Sum, Alive.load(), Copies.exchange(0));
  Sum = 0;
}

#pragma oss task inout(Sum)
static void byValue(const Counted C, int Factor) { Sum += C.Value * Factor; }
#pragma oss task inout(Sum) in(*P)
static void owning(std::unique_ptr<Counted> P) { Sum += P->Value; }
#pragma oss task inout(Sum)
static void unmovable(Unmovable U) { Sum += U.Value; }
#pragma oss task inout(Sum, C)
static void byReference(Counted &C) { Sum += ++C.Value; }
#pragma oss task inout(Sum) firstprivate(C)
static void snapshot(const Counted &C) { Sum += C.Value; }
#pragma oss task inout(Sum)
static void borrowing(const Counted &C, const int &N, std::string &&S = "four") { Sum += C.Value + N + S.size(); }
#pragma oss task inout(Sum)
static void text(const char *S) { Sum += std::strlen(S); }
#pragma oss task inout(Sum)
static void list(std::initializer_list<int> All) { Sum += *All.begin(); }
#pragma oss task reduction(+: Total)
static void reduce(long &Total, Counted C) { Total += C.Value; }

static int valueOf(const Counted &C) { return C.Value; }
static int valueOf(const std::unique_ptr<Counted> &P) { return P->Value; }
#pragma oss task inout(Sum)
template <class... Ts> void pack(Ts... Each) {
  for (const int Value : {valueOf(Each)...})
    Sum += Value;
}

#pragma oss task inout(Sum) final(1)
static void inFinal() {
  owning(std::unique_ptr<Counted>(new Counted(1)));
  byValue(Counted(2), 1);
}

// THROW: objects.cpp:[[#@LINE+1]]{{.*}}doomed{{.*}}no luck
#pragma oss task label("doomed")
static void failing() { throw std::runtime_error("no luck"); }

int main(int Count, char **) {
  if (Count > 1)
    failing();
  for (int I = 0; I < 100; ++I) {
    const Counted Named(I);
    byValue(Named, 2);
    byValue(Counted(I), 1);
  }
  show("values"); // CHECK: values: sum 14850, 0 alive, 100 copies
  for (int I = 0; I < 100; ++I)
    owning(std::unique_ptr<Counted>(new Counted(I)));
  show("owners"); // CHECK: owners: sum 4950, 0 alive, 0 copies
  {
    const Unmovable U(7);
    unmovable(U);
  }
  show("unmovable"); // CHECK: unmovable: sum 7, 0 alive, 3 copies
  {
    Counted C(1);
    snapshot(C);
    C.Value = 10;
    byReference(C);
    byReference(C);
    show("references"); // CHECK: references: sum 24, 1 alive, 1 copies
  }
  for (int I = 0; I < 100; ++I)
    borrowing(Counted(I), I + 1);
  show("temporaries"); // CHECK: temporaries: sum 10400, 0 alive, 0 copies
  for (int I = 0; I < 10; ++I) {
    text(std::string(100, 'a').c_str());
    list({I, I});
    borrowing(Unmovable(I), 0);
  }
  show("borrowed"); // CHECK: borrowed: sum 1130, 0 alive, 0 copies
  pack(Counted(1), std::unique_ptr<Counted>(new Counted(2)), Counted(3));
  inFinal();
  for (int I = 0; I < 100; ++I)
    reduce(Sum, Counted(I));
  show("others"); // CHECK: others: sum 4959, 0 alive, 0 copies
}

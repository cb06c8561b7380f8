// Variables that a task or its creator reaches under another name.
// RUN: %accccxx -std=c++17 --ompss -Xclang -verify %s -fsyntax-only
// RUN: %accccxx -std=c++17 --ompss -w %s -o %t
// RUN: env ACC_NUM_CORES=1 %t | FileCheck --match-full-lines %s
// RUN: env ACC_NUM_CORES=4 %t | FileCheck --match-full-lines %s
// clang-format off
#include <cstdio>
#include <optional>
#include <utility>

static int Cells[4];
static int Result;

static void show(const char *What) {
  std::printf("%s %d %d %d %d\n", What, Cells[0], Cells[1], Cells[2], Cells[3]);
}

static void inferred() {
  int Buffer[2] = {};
  int *Alias = Buffer;
  for (int K = 0; K < 4; ++K) {
    Alias[0] = K;
#pragma oss task auto
    Cells[K] = Buffer[0];
  }
#pragma oss taskwait
  show("pointer"); // CHECK: pointer 0 1 2 3

  int I = 0;
  const auto Next = [&] { ++I; };
  while (I < 4) {
#pragma oss task auto
    Cells[I & 3] += 1;
    Next();
  }
#pragma oss taskwait
  show("lambda"); // CHECK: lambda 1 2 3 4

  int Late = 0;
#pragma omp single nowait
  {
#pragma omp task auto
    Late = 5;
  }
  std::printf("nowait %d\n", Late); // CHECK: nowait 5
#pragma oss taskwait
}

struct Cache {
  void hit() const { ++Hits; }
  mutable int Hits = 0;
};

static void useConstants(const std::optional<int> &Maybe, const Cache &Seen) {
#pragma oss task in(*Maybe) out(Result)
  Result = *Maybe;
#pragma oss task
  Seen.hit();
}

static void items(bool IsFirst) {
  std::pair<int, int> Pair;
  int A = 0, B = 0;
  std::optional<int> Maybe = 0;
  const Cache Seen;
#pragma oss task inout(std::get<0>(Pair))
  std::get<0>(Pair) += 1;
#pragma oss task inout(*(IsFirst ? &A : &B))
  *(IsFirst ? &A : &B) += 2;
#pragma oss task out(*Maybe)
  *Maybe = 42;
  useConstants(Maybe, Seen);
#pragma oss taskwait
  std::printf("items %d %d %d %d\n", Pair.first, A, Result, Seen.Hits); // CHECK: items 1 2 42 1
}

static const int &least(const int &A, const int &B) { return B < A ? B : A; }

#pragma oss task out(*To)
static void put(const int &Value, int *To) { *To = Value; }

static void temporaries() {
  const int Most = 100;
  for (int I = 0; I < 4; ++I)
    put(least(I + 5, Most), &Cells[I]); // expected-warning {{may use this temporary}}
  for (int I = 0; I < 2; ++I)
    put(0, &Cells[least(I + 3, 3)]);
#pragma oss taskwait
  show("temporaries"); // CHECK: temporaries 5 6 7 0
}

static thread_local int Mine;

static void threadLocal() {
  Mine = 7;
#pragma oss task inout(Mine) // expected-warning {{'Mine' is thread-local}}
  ++Mine;
  std::printf("thread %d\n", Mine); // CHECK: thread 8
#pragma oss taskwait
}

static int Column;
static void addColumn(int Row) { Cells[Row] += Column; }

static void counters() {
#pragma omp for // expected-warning {{runs as one task, since it changes 'Column'}}
  for (int I = 0; I < 4; ++I)
    for (Column = 0; Column < 3; ++Column) addColumn(I);
  int J = 0;
#pragma omp parallel for // expected-warning {{runs as one task, since it changes 'J'}}
  for (int I = 0; I < 4; ++I)
    for (J = 0; J < 2; ++J) Cells[I] += J;
  show("counters"); // CHECK: counters 9 10 11 4
  std::printf("after %d %d\n", Column, J); // CHECK: after 3 2
}

int main() {
  inferred();
  items(true);
  temporaries();
  threadLocal();
  counters();
}

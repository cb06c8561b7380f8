// Routines of another file are inlined when the program is linked.
// RUN: %compare -acc %s %S/Inputs/routines.cpp > %t.expected
//
// They may come from a static library, and the link needs no flags.
// RUN: rm -rf %t.a && %accccxx -acc -ta=sim -c %S/Inputs/routines.cpp -o %t.library.o
// RUN: llvm-ar rcs %t.a %t.library.o
// RUN: %accccxx -acc -ta=sim -Minfo -c %s -o %t.o 2>&1 | FileCheck %s --check-prefix=COMPILE
// RUN: %accccxx %t.o %t.a -Wl,--gc-sections -s -o %t 2>&1 | FileCheck %s --check-prefix=LINK
// RUN: %t | diff %t.expected -
//
// Another linker leaves the regions on the host, where they are still right.
// RUN: %clangxx %t.o %t.a %emitted-flags -o %t
// RUN: %t 2> %t.said | diff %t.expected -
// RUN: FileCheck %s --check-prefix=UNLINKED < %t.said
// UNLINKED: warning: {{.*}} acccc did not link this program
#include "Inputs/routines.h"

#include <cstdio>

using namespace library;

static int bias = 3;
int library::callBack(int x) { return x + bias; }

int main() {
  constexpr int N = 96;
  int values[N] = {};
  const Table table(values, N);
  long total = 0;
  int last = 0;
#pragma acc data copy(values)
  {
    // COMPILE: [[#@LINE+3]], Code is generated at link time, with widen, lookUp, at inlined
    // LINK-DAG: [[#@LINE+2]], #pragma acc loop gang
#pragma acc parallel loop reduction(+ : total)
    for (int i = 0; i < N; i++) {
      int calls = 0;
      const Pair pair = widen(widen({i, 1.0}, calls), calls);
      table.at(i) = pair.low + lookUp(i) + int(pair.high) + bias;
      total += calls + lookUp(long(i));
    }
    // LINK-DAG: 12, #pragma acc loop gang
#pragma acc parallel
    table.add(7);
#pragma acc parallel loop gang
    for (int i = 0; i < N; i += 8) {
      int own[8];
      for (int j = 0; j < 8; j++)
        own[j] = values[i + j] * j;
      values[i] = sum(own, 8);
    }
    // Both files name one array, so the dependence is seen.
#pragma acc kernels
    for (int i = 0; i < 7; i++) {
      bumpShared(i);
      last = shared[i + 1] *= 2;
    }
    // LINK-DAG: routine-files.cpp:[[#@LINE+3]]:7: loop runs on the host: the routine 'fill' cannot be inlined: call to fill
#pragma acc parallel loop
    for (int i = 0; i < N; i += 8)
      fill(values, i, i + 8);
  }
  for (const int value : values)
    std::printf("%d ", value);
  std::printf("\n%ld %d\n", total, last);
}

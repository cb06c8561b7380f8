// A jump out of a region keeps its meaning. A jump into one cancels the region.
// RUN: %acccc -fsyntax-only -Xclang -verify %s
// RUN: %compare %s
// RUN: %compare -Mconcur %s
// clang-format off
#include <stdio.h>

enum { N = 5000 };
static int Table[N];

static int out(int How) {
  int Step = 0;
  for (; Step < 4; Step++) {
#pragma acc region if(How != 3)
    {
      for (int i = 0; i < N; i++) Table[i] += i;
      if (How == 0) return -1;
      if (How == 1) goto Done;
      if (How == 2) continue;
      for (int i = 0; i < N; i++) Table[i] -= Step;
    }
  }
Done:
  return Step;
}

static void byGoto(int i) {
  if (i) goto Middle;
#pragma acc region
  for (i = 0; i < N; i++) {
    Table[i] *= 2;
  Middle: // expected-warning {{'region' is ignored: this label is reached from outside it}}
    Table[i]++;
  }
}

static void byCase(int i) {
  switch (i % 2) {
  case 0:
#pragma acc kernels
    for (; i < N; i++) {
      Table[i] *= 2;
    case 1: // expected-warning {{'kernels' is ignored}}
      Table[i]++;
    }
  }
}

int main(void) {
  for (int How = 0; How < 4; How++) {
    const int Steps = out(How);
    byGoto(How);
    byCase(How);
    printf("%d %d %d\n", Steps, Table[How], Table[N - 1]);
  }
}

// A clause that names the wrong operator gets a warning, and changes no result.
// RUN: %compare %s
// RUN: %acccc -c %s -o /dev/null 2>&1 | FileCheck %s --implicit-check-not=warning:

#include <stdio.h>

enum { N = 5000 };
static int Values[N];

static void wrong(int Count) {
  int Sum = 3;
  int Most = 0;
#pragma acc kernels loop reduction(* : Sum)
  // CHECK: :[[#@LINE+1]]:3: warning: 'reduction(*:Sum)' is ignored: the loop combines 'Sum' with '+'
  for (int I = 0; I < Count; ++I)
    Sum += Values[I];
#pragma acc kernels
  {
#pragma acc loop reduction(min : Most)
    // CHECK: :[[#@LINE+1]]:5: warning: 'reduction(min:Most)' is ignored: the loop combines 'Most' with 'max'
    for (int I = 0; I < Count; ++I)
      if (Values[I] > Most)
        Most = Values[I];
  }
  printf("%d %d\n", Sum, Most);
}

// The model cannot express this loop, so OpenMP would follow the clause.
static void wrong_in_place(int Count, int (*Unknown)(int)) {
  int Sum = 3;
#pragma acc kernels loop independent reduction(* : Sum)
  // CHECK: :[[#@LINE+1]]:3: warning: {{.*}}the loop combines 'Sum' with '+', but its clause says '*'
  for (int I = 0; I < Count; ++I)
    Sum = Sum + Unknown(I);
#pragma acc kernels loop independent reduction(+ : Sum)
  for (int I = 0; I < Count; ++I)
    Sum -= Unknown(I);
  printf("%d\n", Sum);
}

static void right(int Count) {
  int Rest = 0;
  int Other = 0;
  int Any = 0;
  int All = 1;
#pragma acc kernels loop reduction(+ : Rest) reduction(- : Other) \
    reduction(|| : Any) reduction(&& : All)
  for (int I = 0; I < Count; ++I) {
    Rest -= Values[I];
    Other -= Values[I];
    Any |= Values[I] > 5;
    All = All && I != 7;
  }
  printf("%d %d %d %d\n", Rest, Other, Any, All);
}

static int last_digit(int Number) { return Number % 10; }

int main(void) {
  for (int I = 0; I < N; ++I)
    Values[I] = I % 7;
  wrong(N);
  wrong_in_place(N, last_digit);
  right(N);
}

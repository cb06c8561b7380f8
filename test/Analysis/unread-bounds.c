// A loop's count may need a value that the loop itself never reads.
// RUN: %compare %s
// RUN: %acccc -Minfo -c %s -o %t.o 2>&1 | FileCheck %s
#include <stdio.h>

struct Shape {
  int Count, Step;
};
static int A[64][64];

static void secondBound(int N, int K, const int *P) {
#pragma acc region
  for (int I = 0; I < N; I++)
    for (int J = 0; J < K && J < *P; J++)
      A[I][J]++;
}

static void step(int N, int K, const int *P) {
#pragma acc region
  for (int I = 0; I < N; I++)
    for (int J = 0; J < K; J += *P)
      A[I][J] += 2;
}

static int follower(int K, const struct Shape *S) {
  int At = 1;
#pragma acc region
  for (int J = 0; J < K; J++) {
    A[0][At] += J;
    At += S->Step;
  }
  return At;
}

static void lastTest(int N, int K, const int *P) {
#pragma acc region
  for (int I = 0; I < N; I++) {
    int J = 0;
    do {
      if (J >= K)
        break;
      A[I][J] += 3;
    } while (++J < *P);
  }
}

// One member shows that the others can be read.
// CHECK: members:
// CHECK-NEXT: Loop is parallelizable
static void members(const struct Shape *S) {
#pragma acc region
  for (int J = 0; J < S->Count; J += S->Step)
    A[1][J] += J;
}

int main(void) {
  const struct Shape Some = {40, 2};
  for (volatile int K = 0; K <= 20; K += 20) {
    const struct Shape *volatile S = K ? &Some : NULL;
    const int *volatile P = K ? &Some.Step : NULL;
    secondBound(64, K, P);
    step(64, K, P);
    printf("%d\n", follower(K, S));
    lastTest(64, K, P);
    members(&Some);
  }
  long Sum = 0;
  for (int I = 0; I < 64 * 64; I++)
    Sum += (long)I * A[I / 64][I % 64];
  printf("%ld\n", Sum);
}

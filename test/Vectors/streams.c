// An array that is only written, and outgrows the caches, gets non-temporal stores.
// RUN: env ACCCC_MACHINE=l3=4K %compare %s
// RUN: env ACCCC_MACHINE=l3=4K,vector=16 %compare -Kieee %s
// RUN: env ACCCC_MACHINE=l3=4K %expect --ignore-cost %s
// RUN: env ACCCC_MACHINE=l3=4K %acccc -S -emit-llvm %s -o - | grep -c nontemporal
// RUN: env ACCCC_MACHINE=l3=4K %acccc --disable=streaming -S -emit-llvm %s -o - | not grep nontemporal
// RUN: %acccc -Minfo -c %s -o %t.o 2>&1 | not grep 'Non-temporal stores used for C'
#include "shapes.h"

static void triad(int n, double *to, const double *x, const double *y) {
#pragma acc region
  for (int i = 0; i < n; i++) // says: Non-temporal stores used for to | streamed(to)
    to[i] = x[i] + 0.3 * y[i];
}

static void stencil(int n, int m) {
#pragma acc region
  for (int i = 1; i < n - 1; i++)
    for (int j = 1; j < m - 1; j++) { // says: streamed(C)
      double mean = 0.2 * (A[i * m + j - 1] + A[i * m + j + 1] + A[(i - 1) * m + j] + A[(i + 1) * m + j]);
      if (mean < 0)
        mean = j;
      C[i * m + j] = mean;
    }
}

typedef struct __attribute__((packed)) {
  char tag;
  int values[4000];
} Packed;

static void misaligned(int n, Packed *p) {
#pragma acc region
  for (int i = 0; i < n; i++)
    p->values[i] = 3 * I[i] + i;
}

// Near misses.

static void others(int n) {
#pragma acc region
  {
    for (int i = 0; i < n; i++) // says: !streamed
      A[i] += B[i];
    for (int i = 0; i < n; i++) // says: !streamed
      if (I[i] > 0)
        B[i] = A[i];
    for (int i = 0; i < n; i++) // says: !streamed
      F[2 * i] = G[i];
    for (int i = 0; i < n; i++) // says: !streamed
      J[i] = I[K[i]];
  }
}

int main(void) {
  for (int start = 0; start < 9; start += 2)
    EITHER(roughen(), triad(N + 3 * start, C + start, A + 1, B));
  EITHER(triad(512, C + 1, A, B), triad(513, B + 7, A, C), triad(3, A, B, C));
  EITHER(roughen(), triad(N, A, A, B));
  EITHER(triad(N, before_fence(C, N * sizeof *C), A, B));
  EITHER(roughen(), stencil(15, 1031));
  EITHER(misaligned(4000, (Packed *)J));
  EITHER(others(N));
}

// Pragmas change no result, at any length or alignment, in regions or outside.
// RUN: %compare %s
// RUN: %compare %s -DREGIONS
// RUN: %compare %s -O0
#include <stdio.h>

#ifdef REGIONS
#define REGION _Pragma("acc region")
#else
#define REGION
#endif
#define KERNEL static __attribute__((noinline)) void

enum { SIZE = 700 };
static float x[SIZE] __attribute__((aligned(64))), y[SIZE] __attribute__((aligned(64)));
static int at[SIZE];

KERNEL shift(int n, int k, float *a) {
  REGION
#pragma ivdep
  for (int i = 0; i < n; i++)
    a[i] = a[i + k] + 1;
}

// A dependence that points forwards is safe in vector order.
KERNEL forward(int n, int k, float *a, float *b) {
  REGION
#pragma ivdep
  for (int i = 0; i < n; i++) {
    a[i + k] = (float)i;
    b[i] = a[i];
  }
}

// These are proven, and so still count.
KERNEL proven(unsigned n, float *a, float *b) {
  REGION {
#pragma ivdep
    for (unsigned i = 0; i < n; i++)
      a[i + 3] = a[i] + 1;
#pragma simd
    for (int i = (int)n; i > 0; i--)
      b[i] = b[i + 2] + 1;
#pragma ivdep
    for (int i = 0; i < (int)n; i++)
      a[i] = a[5] + 1;
#pragma simd vectorlength(4)
    for (int i = 0; i < (int)n; i++)
      b[i + 4] = b[i] + 2;
  }
}

KERNEL strided(int n, int k, float *a, float *b) {
#pragma ivdep
  for (int i = 0; i < n / 2; i++) {
    a[2 * i + k] = (float)i;
    b[i] = a[2 * i];
    a[2 * i + k + 1] = 7;
  }
}

KERNEL scratch(int n, float *a) {
  float outer[4] = {0};
#pragma simd
  for (int i = 0; i < n; i++) {
    float inner[4];
    inner[at[i] & 3] = a[i];
    a[i] = inner[at[i + 4] & 3] + 1;
  }
#pragma simd private(outer)
  for (int i = 0; i < n; i++) {
    outer[at[i] & 3] = a[i];
    a[i] = outer[at[i + 4] & 3] + 1;
  }
}

KERNEL stream(int n, float *a, float *b, int *count) {
  int sum = 0;
  REGION
#pragma vector nontemporal, aligned
#pragma prefetch * : 0 : 4
#pragma loop_count(100, 200)
  for (int i = 0; i < n; i++) {
    a[i] = (float)i;
    b[i] = (float)-i;
    sum += i;
  }
  *count = sum;
}

// The loop is seen to change its own bound.
KERNEL shrink(int *limits) {
#pragma ivdep
  for (int i = 0; i < limits[40]; i++)
    limits[i] = 45;
}

KERNEL forms(int n, float *a) {
  register float *p = a;
  int i = 0;
#pragma prefetch p
  while (i < n)
    p[i++] += 1;
  if (n > 3)
#pragma vector nontemporal(a)
    do
      a[--i] += 2;
    while (i > 0);
  else
    a[0] = -1;
#pragma novector
  for (i = 0; i < n; i++) {
    if (i % 3 == 0)
      continue;
    if (i > 50)
      break;
    a[i] += 1;
  }
}

static unsigned digest(void) {
  unsigned all = 0;
  for (int i = 0; i < SIZE; i++) {
    all = all * 31 + (unsigned)(int)x[i] * 7 + (unsigned)(int)y[i];
    x[i] = (float)(i % 13), y[i] = (float)(i % 7), at[i] = i;
  }
  return all;
}

int main(void) {
  const int lengths[] = {0, 1, 15, 64, 131, 600};
  digest();
  for (int each = 0; each < 6; each++)
    for (int k = 0; k < 20; k += 1 + k) {
      int n = lengths[each], count;
      shift(n, k, x), printf("%u ", digest());
      forward(n, k, x, y), printf("%u ", digest());
      proven(n, x + k, y), printf("%u ", digest());
      strided(n, 2 * k, x, y), printf("%u ", digest());
      scratch(n, x), printf("%u ", digest());
      stream(n, x + k, y + 4 * k, &count), printf("%u %d ", digest(), count);
      at[40] = n, shrink(at), printf("%d ", at[50]);
      forms(n, x + k), printf("%u\n", digest());
    }
}

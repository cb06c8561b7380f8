// Jumps that stay inside a region.
// RUN: %compare -Mneginfo %s 2>&1 | %all-lowered %s
// CHECK: finished

#include "Inputs/digest.h"

#define TRACE 0
#define BUMP(v)   \
  do {            \
    if ((v) > 90) \
      break;      \
    (v) += 3;     \
  } while (0)

enum { N = 200 };
static int a[N], b[N];

static void switches(void) {
#pragma acc region
  for (int i = 0; i < N; i++) {
    switch (i % 11) {
      int unset;
    case 0:
      unset = 4;
      a[i] = unset;
    case 1:
    case 2:
      a[i] += 2;
      break;
    default:
      a[i] = -1;
      if (i & 1)
        continue;
    case 5 ... 7: {
      int parts[2] = {i, 3};
      a[i] += parts[i & 1];
      if (i > 100)
        break;
      switch ((unsigned char)(i * 9))
      case 45:
        a[i] *= 7;
    }
    case 9:;
    }
    b[i] = a[i] + 1;
  }
  SHOW(a);
  SHOW(b);
}

static void jumps(int limit) {
  int i, j, found = -1;
#pragma acc region
  {
    for (i = 0; i < N; i++) {
      if (i % 3 == 0)
        continue;
      for (j = 0; j < i; j++) {
        if (j * j > i)
          break;
        if (i * j == limit)
          goto done;
        if (j == 5)
          goto skip;
        a[i] += j;
      }
      BUMP(b[i]);
    skip:
      if (TRACE)
        printf("%d\n", i);
    }
    found = 0;
  done:
    found *= 2;
  }
  SHOW(a);
  SHOW(b);
  printf("%d %d %d\n", i, j, found);
}

static void loops(int n) {
  int *p = a, *q = b, k = 0, m = n;
#pragma acc region
  {
    while (n--)
      *p++ += *q++;
    while (--m > 0)
      b[m] ^= m;
    do {
      if (++k % 4 == 0)
        continue;
      a[k] *= 2;
    } while (k < 50);
    for (;;)
      if (a[k++] % 7 == 0 || k == N)
        break;
  }
  SHOW(a);
  SHOW(b);
  printf("%d %d %d %td %td\n", n, m, k, p - a, q - b);
}

static int classify(int v) {
  if (v < 0)
    return -1;
  switch (v % 4) {
  case 0:
    return 10;
  case 1:
    break;
  default:
    for (int d = 3; d < v; d += 2)
      if (v % d == 0)
        return d;
  }
  return v;
}

static int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
static void exchange(int *p, int *q) {
  int t = *p;
  *p = *q;
  *q = t;
}
static int weight(int k) {
  static const int table[] = {3, 1, 4, 1, 5};
  return table[k % 5];
}

static void calls(void) {
  int low = 1, high = 2;
#pragma acc region
  for (int i = 0; i < N; i++) {
    a[i] = classify(i - 9) + fibonacci(i % 12) + weight(i);
    exchange(&low, i % 3 ? &high : &b[i]);
    b[i] += ({
      int sum = 0;
      for (int k = 0; k < i % 4; k++)
        sum += k + low;
      sum;
    });
  }
  SHOW(a);
  SHOW(b);
  printf("%d %d\n", low, high);
}

int main(void) {
  switches();
  jumps(404);
  jumps(-1);
  loops(N);
  loops(0);
  calls();
  puts("finished");
}

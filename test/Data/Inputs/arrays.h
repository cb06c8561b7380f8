// Arrays of 400 bytes, and a loop over one.
#include <stdio.h>
#include <stdlib.h>

#define N 100
#define EACH for (int i = 0; i < N; i++)

static int a[N], b[N], c[N];

static long digest(const int *values, int count) {
  long sum = 0;
  for (int at = 0; at < count; at++)
    sum += (long)values[at] * (at % 7 + 1);
  return sum;
}

static void fill(void) {
  EACH a[i] = i, b[i] = 2 * i, c[i] = i % 5;
}

static void show(const char *name) {
  printf("%s: %ld %ld %ld\n", name, digest(a, N), digest(b, N), digest(c, N));
}

#define RUN(...) (fill(), __VA_ARGS__, show(#__VA_ARGS__))

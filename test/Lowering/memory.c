// Arrays, records and pointers, and the variables that a region shares.
// RUN: %compare -Mneginfo %s 2>&1 | %all-lowered %s
// RUN: %compare -Mneginfo -fno-strict-aliasing -DPUNS %s 2>&1 | %all-lowered %s
// CHECK: finished

#include "Inputs/digest.h"
#include <stdlib.h>
#include <string.h>

enum { N = 40 };
typedef struct {
  double x, y;
} Point;
typedef struct {
  Point at;
  int tags[4];
  union {
    float real;
    unsigned bits;
  };
  char name[4];
} Body;

static double grid[N][N];
static Body bodies[N];
static _Thread_local int offset = 3;

// The extents are those of the declaration, whatever becomes of n and m.
static void variableLengths(int n, int m, double a[n][m], double (*b)[n][m]) {
  typedef double Row[m + 1];
  double scratch[n][m];
  const int rows = n, columns = m;
  n = m = 1;
#pragma acc region
  for (int i = 0; i < rows; i++) {
    Row line;
    int width = i + 1;
    long own[width++][2];
    for (int j = 0; j < columns; j++)
      line[j] = scratch[i][j] = i * 100 + j + b[1][i][j];
    own[i][1] = sizeof own + sizeof(Row) + sizeof a[0] + width;
    for (int j = 0; j < columns; j++)
      (*(a + i))[j] = line[columns - 1 - j] + own[i][1] + (&a[i] - a) + j[scratch[i]];
  }
  SHOW(grid);
}

static Point mirrored(Point p) {
  p.x = -p.x;
  return (Point){p.y, p.x};
}

static void records(void) {
  Point sum = {0};
#pragma acc region
  for (int i = 0; i < N; i++) {
    Body b = {.at = {i, 1}, .tags = {[2] = i}, .name = "ab"};
    const int *odd = (int[]){1, 3, 5};
    b.real = i * 0.5f;
    b.tags[i % 4] += b.bits % 1000 + odd[i % 3];
    b.at = i % 2 ? mirrored(b.at) : b.at;
    b.at = (Point){b.at.y, b.at.x + mirrored(sum).y};
    bodies[i] = b;
    sum = bodies[i / 2].at = bodies[i].at;
  }
  SHOW(bodies);
  SHOW(sum);
}

static void bytes(int n) {
  static unsigned long r[N];
#pragma acc region
  for (int i = 1; i < N; i++) {
    double copy[N];
    memset(copy, 0, sizeof copy);
    memcpy(copy, grid[i - 1], n * sizeof(double));
    memmove(copy + i % 3, copy + 1, 9 * sizeof *copy);
    memcpy(&r[i], &copy[i % 12], sizeof r[i]);
    ((char *)&r[i])[1] ^= (char *)&r[i] - (char *)r;
#ifdef PUNS
    float *view = (void *)&r[i];
    *view = 1;
    r[i] += 1;
#endif
  }
  SHOW(r);
}

static int *leaked;
static void leak(int *p) { leaked = p; }

static void sharing(void) {
  register int total = 0;
  int seen = 0, near = 0, *alias = &near, unset;
  int r[N];
  leak(&seen);
#pragma acc region
  for (int i = 0; i < N; i++) {
    total += i + offset;
    *leaked += 1;
    *alias += 2;
    r[i] = seen + near;
    if (i > N)
      r[i] = unset;
  }
  SHOW(r);
  printf("%d %d %d\n", total, seen, near);
}

// Each variable is read after the region by a different way.
static void liveness(void) {
  int byLoop = 0, byJump = 0, byCase = 0, byExtent = 1, round = 0;
again:
  printf("%d\n", byJump);
  for (int t = 0; t < 2; t++) {
    printf("%d\n", byLoop);
#pragma acc region
    for (int i = 0; i < N; i++)
      byLoop = byJump = byCase = byExtent = i + t;
    switch (t) {
    case 0:
      byCase = 0;
    case 1:
      printf("%d\n", byCase);
    }
    char (*row)[byExtent] = 0;
    printf("%zu\n", sizeof *row);
  }
  if (round++ == 0)
    goto again;
}

static void derived(double *restrict a, int n) {
  double *next = a + 1, *p = malloc(n * sizeof *p), *q = p + 1;
  p[0] = 1;
#pragma acc region
  for (int i = 0; i < n - 1; i++) {
    next[i] = a[i] + 1;
    q[i] = p[i] * 1.5;
  }
  printf("%a %a\n", a[n - 1], p[n - 1]);
  free(p);
}

int main(void) {
  static double source[2 * 7 * 9] = {[70] = 5};
  variableLengths(7, 9, (void *)grid, (void *)source);
  records();
  bytes(11);
  sharing();
  liveness();
  derived(grid[0], N);
  puts("finished");
}

// Clauses that are right, or that cannot be shown to be wrong.
// RUN: %acccc -fsyntax-only -Xclang -verify %s
// expected-no-diagnostics
// clang-format off

#include <pthread.h>
#include <stdlib.h>

enum { N = 1000, SIDE = 64, TILE = 8 };
static int a[N], b[N], table[N], limit, hits, scratch;
static const int weights[3] = {1, 2, 1};
static _Thread_local int mine;
static double m[SIDE][SIDE], *heap, *blocks[TILE][TILE];
struct Body { double place, speed, mass; };
static pthread_mutex_t mutex;
void opaque(int *);

void exact(int n, int k, int *p, int *q) {
#pragma oss task in(p[k - 1:k + n]) out(q[k;n])
  for (int i = k; i < k + n; i++) q[i] = p[i - 1] + p[i] + p[i + 1];
#pragma oss task in(p[0;k], p[k;n - k]) out([n]q)
  for (int i = n - 1; i >= 0; i--) q[i] = p[n - 1 - i];
#pragma oss task inout([n](p + k))
  for (int i = 0; i < n; i += 3) p[k + i]++;
#pragma oss task in({p[i], i = 0;n}) out(*q)
  { *q = 0; for (int i = 0; i < n; i++) *q += p[i]; }
#pragma oss task inout(heap[0;n])
  for (int i = 0; i < n; i++) heap[i]++;
}

void guarded(int n, int bound, int *p, int *q) {
#pragma oss task in([n]p) out([n]q)
  for (int i = 0; i < n; i++) q[i] = (i > 0 ? p[i - 1] : 0) + (i + 1 < n ? p[i + 1] : 0);
#pragma oss task in([n]p) out([n]q)
  for (int i = 0; i < n; i++) if (i + 1 < bound) q[i] = p[i + 1];
#pragma oss task in([n]p) out([n]q)
  for (int i = 0; i < n; i++) q[i] = p[(i + 1) % n];
#pragma oss task inout([n]p)
  for (int i = 0; i < n; i++) { if (p[i] == 0) break; p[i] = p[i + 1]; }
#pragma oss task inout([n]p)
  for (int i = 0; i < bound; i++) p[i]++;
#pragma oss task inout(a[0;2])
  for (int i = 0; i < n; i++) a[i]++;
#pragma oss task inout([n]p)
  for (int i = 0; i < n; i++) for (int j = 0; j < i; j++) p[j + 1] += p[i - 1];
}

void writtenFirst(int n, int i, int j, int *p) {
#pragma oss task out([n]p)
  { p[0] = 1; for (int k = 1; k < n; k++) p[k] = p[k - 1] * 2; }
#pragma oss task out([n]p)
  for (int k = 0; k < n; k++) p[k] = k == 0 ? 1 : p[k - 1];
#pragma oss task out([n]p)
  { opaque(p); p[0]++; }
#pragma oss task in(m[i - 1][j;TILE], m[i;TILE][j - 1]) out(m[i;TILE][j;TILE])
  for (int y = i; y < i + TILE; y++)
    for (int x = j; x < j + TILE; x++) m[y][x] = m[y - 1][x] + m[y][x - 1];
}

void tiles(int i, int j, int n, int ld, double *flat, double vla[n][n]) {
#pragma oss task inout(([n][ld]flat)[i;TILE][j;TILE])
  for (int y = 0; y < TILE; y++)
    for (int x = 0; x < TILE; x++) flat[((i + y) * ld) + j + x]++;
#pragma oss task inout([n * n]flat)
  for (int y = 0; y < n; y++) for (int x = 0; x < n; x++) flat[(y * ld) + x]++;
#pragma oss task inout(vla[i;TILE][1;n - 1])
  for (int y = i; y < i + TILE; y++) for (int x = 1; x < n; x++) vla[y][x]++;
}

void notShared(int n, int k, struct Body *bodies) {
  int copy[TILE] = {0};
#pragma oss task out(a[k]) private(scratch)
  {
    int local[TILE];
    for (scratch = 0; scratch < TILE; scratch++) local[scratch] = copy[scratch]++;
    mine = n++;
    a[k] = local[k] + weights[k] + table[k] + limit;
  }
#pragma oss task inout(bodies[k].place)
  bodies[k].place += bodies[k].mass;
}

void excluded(int k) {
#pragma oss task in(a[k])
  {
#pragma oss atomic
    hits += a[k];
#pragma oss critical
    b[0] += a[k];
  }
#pragma oss task in(a[k])
  { pthread_mutex_lock(&mutex); hits += a[k]; pthread_mutex_unlock(&mutex); }
#pragma oss task in(a) reduction(+: hits) concurrent(b[k]) commutative(b[k + 1])
  { hits += a[k]; b[k]++; b[k + 1]++; }
}

void standingFor(int n, int k, int *p) {
#pragma oss task inout(p[k])
  for (int i = k; i < k + n; i++) p[i]++;
#pragma oss task inout(*p)
  for (int i = 0; i < TILE; i++) p[i]++;
#pragma oss task inout(blocks[k][n])
  for (int i = 0; i < N; i++) blocks[k][n][i]++;
#pragma oss task inout(p)
  p[k]++;
  int *part = a + k;
#pragma oss task inout(a[k;n])
  for (int i = 0; i < n; i++) part[i]++;
}

int fib(int n) {
  int x = 0, y = 0;
  if (n < 2) return n;
#pragma oss task shared(x)
  x = fib(n - 1);
#pragma oss task shared(y)
  y = fib(n - 2);
#pragma oss taskwait
  return x + y;
}

void children(int n, int *p) {
#pragma oss task weakinout([n]p)
  {
    int local = 0;
    for (int i = 0; i < n; i++) {
#pragma oss task inout(p[i], local) firstprivate(scratch)
      p[i] += local++ + scratch++;
    }
#pragma oss taskwait
    p[0] = local;
  }
}

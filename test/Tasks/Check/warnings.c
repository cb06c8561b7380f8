// Clauses that miss an access, or give it the wrong direction.
// RUN: %acccc -fsyntax-only -Xclang -verify %s
// RUN: %acccc -fsyntax-only -Werror -Wno-openmp-clauses %s && %fixes %s
// clang-format off

#include <stdio.h>
#include <string.h>

enum { N = 1000, SIDE = 64, TILE = 8 };
static int a[N], b[N], c[N], total;
static double m[SIDE][SIDE], *heap;
struct Body { double place, speed, mass; };
struct Grid { int rows; double *at; double edge[SIDE]; };
void opaque(int *);

void directions(int n, int *p) {
  // expected-warning@+1 {{the task writes 'a', as a[i] at line 19, but its clause is 'in(a[0;N])'; use 'out(a[0;N])'}}
#pragma oss task in(a[0;N])
  for (int i = 0; i < N; i++) a[i] = i;
  // expected-warning@+1 {{use 'inout([n]p)'}}
#pragma oss task in([n]p)
  for (int i = 0; i < n; i++) if (p[i] < 0) p[i] = 0;
  // expected-warning@+1 {{reads 'p' before writing it}}
#pragma oss task out(p[0;n])
  for (int i = 0; i < n; i++) p[i] += 1;
  // expected-warning@+1 {{use 'inout(total)'}}
#pragma oss task out(total) in(a)
  for (int i = 0; i < N; i++) total += a[i];
  // expected-warning@+1 {{use 'inout(a[0;n])'}}
#pragma oss task in(a[0;n]) out(a[n;n])
  for (int i = 0; i < n; i++) a[n + i] = a[i]++;
  // expected-warning@+1 {{writes 'p'}}
#pragma oss task in([n]p)
  memset(p, 1, n);
}

void wholeVariables(int n, const int *from, int *to, struct Grid *g) {
  int sum = 0;
  // expected-warning@+1 {{the task writes 'b' where no clause covers it, as b[i] at line 41; add 'out(b)'}}
#pragma oss task in(a)
  for (int i = 0; i < N; i++) b[i] = a[i];
  // expected-warning@+1 {{add 'in(b[0;n])'}}
#pragma oss task out(c[0;n])
  for (int i = 0; i < n; i++) c[i] = b[i];
  // expected-warning@+1 {{add 'inout(sum)'}}
#pragma oss task in([n]from) shared(sum)
  for (int i = 0; i < n; i++) sum += from[i];
  // expected-warning@+1 {{add 'out(to[1;n])'}}
#pragma oss task in([n]from)
  for (int i = 0; i < n; i++) to[i + 1] = from[i];
  // expected-warning@+1 {{add 'out(heap[0;n])'}}
#pragma oss task in([n]from)
  for (int i = 0; i < n; i++) heap[i] = from[i];
  // expected-warning@+1 {{add 'out(g->at[0;g->rows])'}}
#pragma oss task in(g->rows)
  for (int i = 0; i < g->rows; i++) g->at[i] = 0;
  // expected-warning@+1 {{add 'out(g->edge[0;n])'}}
#pragma oss task in(g->rows)
  for (int i = 0; i < n; i++) g->edge[i] = g->rows;
  // expected-warning@+1 {{add 'inout(b)'}}
#pragma oss task in(a)
  for (int i = 0; i < N; i++) b[a[i]]++;
#pragma oss taskwait
}

void parts(int n, size_t size, int k, int *p, int *q) {
  // expected-warning@+1 {{reads 'a' where no clause covers it, as a[i + 1] at line 69; add 'in(a[1;999])'}}
#pragma oss task in(a[0;N - 1]) out(b[0;N - 1])
  for (int i = 0; i < N - 1; i++) b[i] = a[i] + a[i + 1];
  // expected-warning@+1 {{add 'in(p[k-1;n+2])'}}
#pragma oss task in(p[k;n]) out(q[k;n])
  for (int i = k; i < k + n; i++) q[i] = p[i - 1] + p[i] + p[i + 1];
  // expected-warning@+1 {{add 'out(q[0;n+1])'}}
#pragma oss task out([n]q)
  for (int i = 0; i <= n; i++) q[i] = 0;
  // expected-warning@+1 {{reads 'p'}}
#pragma oss task in([size]p) out([size]q)
  for (size_t i = 0; i < size; i++) q[i] = p[2 * i];
  // expected-warning@+1 {{add 'in(a[k+1])'}}
#pragma oss task inout(a[k])
  a[k] += a[k + 1];
  // expected-warning@+1 {{add 'out(p[0;n])'}}
#pragma oss task out(p[0:n - 2])
  for (int *at = p; at < p + n; at++) *at = 0;
}

void tiles(int i, int j, int n, int size, double *flat, double vla[n][n]) {
  // expected-warning@+1 {{add 'in(m[i;8][j-1;8])'}}
#pragma oss task in(m[i - 1][j;TILE]) inout(m[i;TILE][j;TILE])
  for (int y = i; y < i + TILE; y++)
    for (int x = j; x < j + TILE; x++) m[y][x] = m[y - 1][x] + m[y][x - 1];
  // expected-warning@+1 {{add 'in(([i+size][n]flat)[i;size][j+1;size])'}}
#pragma oss task inout(([n][n]flat)[i;size][j;size])
  for (int y = i; y < i + size; y++)
    for (int x = j; x < j + size; x++) flat[y * n + x] += flat[y * n + x + 1];
  // expected-warning@+1 {{add 'in(vla[i+1;size][j;size])'}}
#pragma oss task inout(vla[i;size][j;size])
  for (int y = i; y < i + size; y++)
    for (int x = j; x < j + size; x++) vla[y][x] += vla[y + 1][x];
}

static void clear(int n, int *p) {
  printf("clearing %d\n", n);
  for (int i = 0; i < n; i++) p[i] = 0;
}

void partlyOpaque(int n, struct Body *body) {
  // expected-warning@+1 {{writes 'a'}}
#pragma oss task in(a[0;n])
  clear(n, a);
  // expected-warning@+1 {{add 'in(a[n])'}}
#pragma oss task in(a[0;n])
  printf("%d\n", a[n]);
  // expected-warning@+1 {{add 'inout(body->speed)'}}
#pragma oss task inout(body->place)
  { opaque(0); body->speed = body->place; }
}

void children(int n, int *p) {
  // expected-warning@+1 {{writes 'p', as a child's out([n]p)}}
#pragma oss task in([n]p)
  {
#pragma oss task out([n]p)
    opaque(p);
  }
  // expected-warning@+1 {{use 'weakinout([n]p)'}}
#pragma oss task weakin([n]p)
  for (int i = 0; i < n; i++) {
#pragma oss task inout(p[i])
    p[i]++;
  }
  // expected-warning@+1 {{writes 'p' itself}}
#pragma oss task weakinout([n]p)
  p[0] = 1;
}

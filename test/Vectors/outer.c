// Lanes for a loop around recurrences. Each lane rounds as its iteration does,
// fused products included.
// Scalar expansion is off, since the scheduler would take some of these nests.
// RUN: %compare --disable=expansion %s
// RUN: env ACCCC_MACHINE=vector=16,registers=16 %compare --disable=expansion -Kieee %s
// RUN: env ACCCC_MACHINE=vector=32,registers=16 %expect --disable=expansion %s
// RUN: %acccc --disable=outer-vectors -Minfo --print-plan -c %s -o %t.o 2>&1 | not grep 'the outer loop'
// RUN: %acccc --disable=prefetching -Minfo -c %s -o %t.o 2>&1 | not grep Prefetch
#include "shapes.h"

static void down_columns(int n, int m) {
#pragma acc region
  for (int j = 0; j < n; j++) { // says: for the outer loop | j parallel, vector | outer( | !transposed | Prefetch generated for F, G
    float before = 0, last = 0;
    for (int i = 0; i < m; i++) { // says: i sequential
      G[i * n + j] = 0.3f * F[i * n + j] + 0.7f * before - 0.1f * last;
      before = F[i * n + j];
      last = G[i * n + j];
    }
  }
}

static void along_rows(int n, int m) {
#pragma acc region
  for (int i = 0; i < n; i++) { // says: outer( | Copied to contiguous panels: F, G | transposed(F, G) | prefetch(F, G)
    float last = 0;
    for (int j = m - 1; j >= 0; j--) {
      G[i * m + j] = 0.3f * F[i * m + j] - 0.1f * last;
      last = G[i * m + j];
    }
  }
}

static void solve(int n, int m, double p[][m], double q[][m], double u[][m]) {
#pragma acc region
  for (int i = 1; i < n - 1; i++) { // says: outer( | transposed(p, q, u)
    for (int j = 1; j < m - 1; j++) {
      p[i][j] = 0.3 / (0.1 * p[i][j - 1] + 4);
      q[i][j] = (u[i - 1][j] + 0.7 * u[i + 1][j + 1] - 0.2 * q[i][j - 1]) * p[i][j];
    }
    for (int j = m - 3; j >= 0; j--)
      q[i][j] = p[i][j] * q[i][j + 2] + q[i][j];
  }
}

static void sweeps(int n, int m) {
  if (m == 0)
    return;
  double *u = before_fence(A, sizeof(double) * n * m);
  solve(n, m, (void *)B, (void *)C, (void *)u);
  solve(n, m, (void *)B, (void *)u, (void *)C);
  show_bytes(u, sizeof(double) * n * m);
}

static void polynomial(int n, int m) {
  double scale = m * 0.01;
#pragma acc region
  for (int i = 0; i < n; i++) { // says: outer(
    C[i] = 0;
    for (int k = 0; k < m; k++)
      C[i] = scale * B[k] + C[i] * (A[i] / 2) + -(scale * scale);
  }
}

static void backwards_in_steps(int n, int m) {
#pragma acc region
  for (long i = n - 1; i >= 0; i -= 3) { // says: outer(
    unsigned hash = (unsigned)i;
    for (int k = 0; k < m; k++)
      hash = (hash ^ (hash >> 7)) * 31 + (unsigned)K[k];
    I[i] = (int)(hash >> 1);
  }
}

static void results(int n, int m) {
  unsigned total = 5, hash = 0;
  int most = -1;
#pragma acc region
  for (int i = 0; i < n; i++) { // says: outer( | reduction(+:total) | last(hash)
    hash = (unsigned)I[i];
    for (int k = 0; k < m; k++) {
      hash = hash * 33 + (unsigned)k;
      total += hash >> 9;
    }
    most = (int)(hash % 1000) > most ? (int)(hash % 1000) : most;
  }
  show(total), show(hash), show(most);
}

// The features are whole numbers, so a short run may add them in any order.
static void nearest(int n, int m) {
#pragma acc region
  for (int i = 0; i < n; i++) { // says: outer( | transposed(F)
    float least = 1e30f;
    int best = -1;
    for (int c = 0; c < 11; c++) {
      float sum = 0;
      for (int f = 0; f < m; f++)
        sum += (F[i * m + f] - G[c * m + f]) * (F[i * m + f] - G[c * m + f]);
      if (sum < least)
        least = sum, best = c;
    }
    I[i] = best;
  }
}

static void mixed_widths(int n, int m) {
  unsigned char *bytes = (unsigned char *)J;
#pragma acc region
  for (int i = 0; i < n; i++) { // says: outer(
    double level = 0;
    for (int k = 0; k < m; k++) {
      level = level * 0.5 + F[i * m + k];
      bytes[k * n + i] = (unsigned char)((int)level + bytes[k * n + i]);
    }
  }
}

// Near misses.

static void rows_depend(int n, int m) {
#pragma acc region
  for (int i = 1; i < n; i++) // says: !outer(
    for (int j = 1; j < m; j++)
      A[i * m + j] = 0.5 * A[i * m + j - 1] + 0.25 * A[(i - 1) * m + j];
}

static void asked_otherwise(int n, int m) {
#pragma acc region
  {
#pragma acc for seq
    for (int j = 0; j < n; j++) { // says: !outer(
      double last = 0;
      for (int i = 0; i < m; i++)
        B[i * n + j] = last = last * 0.5 + A[i * n + j];
    }
    for (int j = 0; j < n; j++) { // says: !outer(
      double last = 0;
#pragma acc for unroll(2)
      for (int i = 0; i < m; i++)
        C[i * n + j] = last = last * 0.5 + B[i * n + j];
    }
  }
}

static void good_inner_loop(int n, int m) {
#pragma acc region
  for (int i = 0; i < n; i++) { // says: !outer(
    C[i] = 1;
    for (int j = 0; j < m; j++) // says: vector
      B[i * m + j] = A[i * m + j] + 1;
  }
}

// The assertion does not say that the two arrays differ.
static void in_place(int n, int m, double *to, const double *from) {
#pragma acc kernels loop independent
  for (int i = 0; i < n; i++) { // says: !transposed
    double last = 0;
#pragma acc loop seq
    for (int j = 1; j < m; j++)
      to[i * m + j] = last = from[i * m + j - 1] / 3 - last / 5;
  }
}

// The guard lets the two be one array.
static void filter(int n, int m, float *to, const float *from) {
#pragma acc region
  for (int i = 0; i < n; i++) { // says: transposed(from, to)
    float last = 0;
    for (int j = 0; j < m; j++) {
      to[i * m + j] = from[i * m + j] / 3 - last / 5;
      last = from[i * m + j];
    }
  }
}

static void aliased(int n, int m) {
  in_place(n, m, A, A);
  filter(n, m, F, F);
  filter(n, m, G, F);
}

int main(void) {
  ROUGH_SHAPES(down_columns);
  ROUGH_SHAPES(along_rows);
  ROUGH_SHAPES(sweeps);
  ROUGH_SHAPES(polynomial);
  SHAPES(backwards_in_steps);
  SHAPES(results);
  SHAPES(nearest);
  ROUGH_SHAPES(mixed_widths);
  ROUGH_SHAPES(rows_depend);
  ROUGH_SHAPES(asked_otherwise);
  SHAPES(good_inner_loop);
  ROUGH_SHAPES(aliased);
}

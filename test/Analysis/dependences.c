// Affine subscripts get exact answers, and other pointers a check for overlap.
// RUN: %compare %s
// RUN: %expect --ignore-cost %s
#include "../Support/cases.h"

static double grid[SIDE][SIDE];

static void fill(void) { memcpy(grid, A, sizeof grid); }

static void forward(int n) {
#pragma acc region
  for (int i = 1; i < n; i++) { // says: carried dependence of A | Loop is vectorizable | !backward
    A[i] = C[i] + 1;
    B[i] = A[i - 1];
  }
}

static void backward(int n) {
#pragma acc region
  for (int i = 1; i < n; i++) { // says: backward dependence of A prevents vectorization | !is vectorizable
    B[i] = A[i - 1];
    A[i] = C[i] + 1;
  }
}

static void reads_ahead(int n) {
#pragma acc region
  for (int i = 0; i < n; i++) // says: Loop is vectorizable | A[i + 1] at line | A[i] at line
    A[i] = A[i + 1] + 1;
}

static void reads_behind(int n) {
#pragma acc region
  for (int i = 1; i < n; i++) // says: backward dependence of A | A[i - 1] at line
    A[i] = B[i] - A[i - 1];
}

static void reads_behind_going_down(int n) {
#pragma acc region
  for (int i = n; i > 0; i--) // says: Loop is vectorizable
    A[i] = B[i] - A[i - 1];
}

static void writes_twice(int n) {
#pragma acc region
  for (int i = 0; i < n; i++) { // says: !parallelizable | carried dependence of A
    A[i] = B[i];
    A[i + 1] = C[i];
  }
}

static void odd_and_even(int n) {
#pragma acc region
  for (int i = 0; i < n; i++) // says: parallelizable | !alternate
    A[2 * i] = A[4 * (i / 2) + 1];
}

static void halves(int n) {
#pragma acc region
  for (int i = 0; i < n; i++) // says: parallelizable | !alternate
    A[i] = A[2 * n - 1 - i];
}

static void halves_that_touch(int n) {
#pragma acc region
  for (int i = 0; i <= n; i++) // says: Loop
    A[i] = A[i + n] + 1;
}

static void mirror_triangle(int n) {
#pragma acc region
  for (int i = 0; i < n; i++) // says: parallelizable | different parts of grid
    for (int j = 0; j < i; j++)
      grid[i][j] = grid[j][i];
}

static void mirror_square(int n) {
#pragma acc region
  for (int i = 0; i < n; i++) // says: !parallelizable | carried dependence of grid
    for (int j = 0; j < n; j++)
      grid[i][j] = grid[j][i] + 1;
}

static void diagonal_sweep(int n) {
#pragma acc region
  for (int i = 1; i < n; i++)   // The loop inside carries nothing.
    for (int j = 1; j < n; j++) // says: parallelizable
      grid[i][j] = grid[i - 1][j - 1] + 1;
}

static void under_condition(int n) {
#pragma acc region
  for (int i = 0; i < n; i++) // says: parallelizable
    if (i > 0)
      A[i] += A[0];
}

static void shifted(int n, int by, double *a) {
#pragma acc region
  for (int i = 0; i < n; i++) // says: parallelizable | alternate versions
    a[i] = a[i + by] + 1;
}

static void add(int n, double *to, const double *x, const double *y) {
#pragma acc region
  for (int i = 0; i < n; i++) // says: parallelizable | alternate versions
    to[i] = x[i] + y[i];
}

static void add_restrict(int n, double *restrict to, const double *restrict x) {
#pragma acc region
  for (int i = 0; i < n; i++) // says: parallelizable | !alternate
    to[i] += x[i];
}

static void other_types(int n, float *to, const int *x) {
#pragma acc region
  for (int i = 0; i < n; i++) // says: parallelizable
    to[i] += x[i];
}

static void into_global(int n, const double *x) {
#pragma acc region
  for (int i = 0; i < n; i++) // says: parallelizable | alternate versions
    A[i] = x[i] + 1;
}

static void reversed(int n, double *to, const double *x) {
#pragma acc region
  for (int i = 0; i < n; i++) // says: parallelizable
    to[i] = x[n - 1 - i] + 1;
}

static void scale_by(int n, double *a, const double *factor) {
#pragma acc region
  for (int i = 0; i < n; i++) // says: parallelizable
    a[i] += *factor;
}

int main(void) {
  EITHER(forward(N));
  EITHER(backward(N));
  ALONE(reads_ahead(N));
  ALONE(reads_behind(N));
  ALONE(reads_behind_going_down(N));
  EITHER(writes_twice(N));
  SHARED(odd_and_even(N));
  SHARED(halves(N));
  ALONE(halves_that_touch(N));
  SHARED(fill(), mirror_triangle(SIDE), SHOW(grid));
  ALONE(fill(), mirror_square(SIDE), SHOW(grid));
  SHARED(fill(), diagonal_sweep(SIDE), SHOW(grid));
  SHARED(under_condition(N));
  SHARED(shifted(N, N, A));
  SHARED(shifted(N, -N, A + N));
  SHARED(shifted(N, 0, A));
  ALONE(shifted(N, N - 1, A));
  ALONE(shifted(N, -1, A + 1));
  SHARED(add(N, A, B, C));
  SHARED(add(N, A, B, B + 1));
  SHARED(add(N, A, A, B));
  SHARED(add(N, A + N, A, A + 2 * N));
  ALONE(add(N, A + N - 1, A, B));
  ALONE(add(N, A, B, A + N - 1));
  ALONE(add(N, A + 1, A, B));
  SHARED(add_restrict(N, A, B));
  SHARED(other_types(N, F, I));
  SHARED(into_global(N, B));
  ALONE(into_global(N, A + 3));
  SHARED(reversed(N, A, A + N));
  ALONE(reversed(N, A, A));
  SHARED(scale_by(N, A, A + N));
  ALONE(scale_by(N, A, A + 7));
}

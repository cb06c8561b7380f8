// What a function reads and writes decides whether its caller's loop is shared.
// RUN: %compare %s
// RUN: %expect --ignore-cost %s
#include "../Support/cases.h"
#include <math.h>

static double seen;
static int calls;

static double square(double x) { return x * x; }
static double twice_removed(double x) { return square(x) + square(x + 1); }
static double peek(int i) { return A[i]; }
static void put(double *place, double value) { *place = value; }
static double remember(double x) { return seen = x - seen; }
static int depth(int k) { return k <= 0 ? 0 : 1 + depth(k / 2); }
static int counted_depth(int k) { return k <= 0 ? calls = calls * 3 % 1001 + 1 : counted_depth(k / 2); }
static double defined_later(double x);

static void scale_row(int m, double *row) {
  for (int j = 0; j < m; j++)
    row[j] = row[j] * 2 + j;
}

static int next_number(void) {
  static unsigned state = 1;
  state = state * 5 + 3;
  return state % 100;
}

static double from_table(int k) {
  static const double table[4] = {2, 3, 5, 7};
  if (k > 50)
    return 0;
  return table[k % 4];
}

static void pure(int n) {
#pragma acc region
  for (int i = 0; i < n; i++) // says: parallelizable
    B[i] = twice_removed(A[i]) + defined_later(C[i]) + from_table(K[i]);
}

static void reads_global(int n) {
#pragma acc region
  for (int i = 0; i < n; i++) // says: parallelizable
    put(&A[i], peek(i) + 1);
}

static void reads_neighbour(int n) {
#pragma acc region
  for (int i = 1; i < n; i++) // says: !parallelizable | carried dependence of A
    put(&A[i], B[i] - peek(i - 1));
}

static void writes_global(int n) {
#pragma acc region
  for (int i = 0; i < n; i++) // says: !parallelizable | seen
    B[i] = remember(A[i]);
}

static void writes_rows(int n, int m, int lda, double *a) {
#pragma acc region
  for (int i = 0; i < n; i++) // says: parallelizable
    scale_row(m, a + i * lda);
}

static void result_through_pointer(int n) {
  double t;
#pragma acc region
  for (int i = 0; i < n; i++) { // says: parallelizable
    put(&t, A[i]);
    B[i] = t;
  }
}

static void recursive(int n) {
#pragma acc region
  for (int i = 0; i < n; i++) // says: parallelizable
    I[i] = depth(K[i]);
}

static void recursive_with_effect(int n) {
#pragma acc region
  for (int i = 0; i < n; i++) // says: !parallelizable
    I[i] = counted_depth(K[i]);
}

static void static_in_callee(int n) {
#pragma acc region
  for (int i = 0; i < n; i++) // says: !parallelizable
    I[i] = next_number();
}

static void static_in_body(int n) {
#pragma acc region
  for (int i = 0; i < n; i++) { // says: !parallelizable
    static int previous = 3;
    I[i] = previous;
    previous = J[i] - previous;
  }
}

static void maths(int n) {
#pragma acc region
  for (int i = 0; i < n; i++) // says: parallelizable
    B[i] = sqrt(fabs(A[i])) + floor(C[i] / 3) + fmod(A[i], 4) + abs(I[i]) + round(exp(A[i])) + roundf(powf(F[i], 2));
}

static void maths_with_result_pointer(int n) {
#pragma acc region
  for (int i = 0; i < n; i++) // says: parallelizable
    B[i] = frexp(A[i], &I[i]);
}

static void unknown(int n) {
#pragma acc region
  for (int i = 0; i < n; i++) // says: !parallelizable | contains call to rand
    I[i] = rand();
}

static void hidden_unknown(double x) { printf(" %g", x); }

static void unknown_in_callee(int n) {
#pragma acc region
  for (int i = 0; i < n; i++) // says: !parallelizable | contains call to
    hidden_unknown(A[i]);
}

static void through_pointer(int n, double (*f)(double)) {
#pragma acc region
  for (int i = 0; i < n; i++) // says: !parallelizable | Loop not vectorized/parallelized: contains
    B[i] = f(A[i]);
}

static void copies(int n, int m, double *to, const double *from) {
#pragma acc region
  for (int i = 0; i < n; i++) // says: parallelizable
    memcpy(to + i * m, from + i * m, m * sizeof *to);
}

static double defined_later(double x) { return x - 1; }

int main(void) {
  SHARED(pure(N));
  SHARED(reads_global(N));
  ALONE(reads_neighbour(N));
  ALONE(writes_global(N), show(seen));
  SHARED(writes_rows(70, 90, 90, A));
  ALONE(writes_rows(70, 90, 89, A));
  SHARED(result_through_pointer(N));
  SHARED(recursive(N));
  ALONE(recursive_with_effect(N));
  ALONE(static_in_callee(N), show(next_number()));
  ALONE(static_in_body(N), static_in_body(7));
  SHARED(maths(N));
  SHARED(maths_with_result_pointer(N));
  ALONE(unknown(N));
  ALONE(unknown_in_callee(20));
  ALONE(through_pointer(N, remember));
  SHARED(copies(70, 90, A, B));
  ALONE(copies(70, 90, A + 90, A));
}

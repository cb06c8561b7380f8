// Which loops of a nest get the threads, and which the vector lanes.
// RUN: %compare %s
// RUN: %expect --ignore-cost %s
#include "../Support/cases.h"
#include <math.h>

static double cube[20][21][22];

static void collapses(int n, int m, double (*restrict a)[SIDE]) {
#pragma acc region
  for (int i = 0; i < n; i++)   // says: i parallel | collapse(2)
    for (int j = 0; j < m; j++) // says: j parallel, vector
      a[i][j] += i - j;
}

static void collapses_three(int n) {
#pragma acc region
  for (int i = n - 1; i >= 0; i--) // says: collapse(3)
    for (int j = 1; j < 21; j += 2)
      for (int k = 0; k < 22; k++) // says: k parallel, vector
        cube[i][j][k] += i * j - k;
}

static void deeper_than_the_runtime_shares(int n) {
#pragma acc region
  for (int i = 0; i < n; i++) // says: i parallel
    for (int j = 0; j < 2; j++)
      for (int k = 0; k < 3; k++)
        for (int l = 0; l < 2; l++)
          for (int p = 0; p < 5; p++)
            for (int q = 0; q < 9; q++)
              A[((((i * 2 + j) * 3 + k) * 2 + l) * 5 + p) * 9 + q] += i + j - k + l * p - q;
}

static void collapses_with_results(int n, int m) {
  int i, j = 0;
  double last = 0, sum = 0;
#pragma acc region
  for (i = 0; i < n; i++) // says: i parallel | reduction(+:sum) | last(last)
    for (j = 0; j < m; j++) {
      last = A[i * m + j];
      sum += last;
    }
  show(i), show(j), show(last), show(sum);
}

static void inner_recurrence(int n, int m, double (*restrict a)[SIDE]) {
#pragma acc region
  for (int i = 0; i < n; i++)   // says: i parallel | !collapse
    for (int j = 1; j < m; j++) // says: j sequential
      a[i][j] -= a[i][j - 1];
}

static void interchanges(int n, int m, double (*restrict a)[SIDE]) {
#pragma acc region
  for (int j = 0; j < m; j++)   // says: j parallel, vector | interchanged to the innermost
    for (int i = 0; i < n; i++) // says: !simd
      a[i][j] += i;
}

static void interchanges_past_recurrence(int n, int m, double (*restrict a)[SIDE]) {
#pragma acc region
  for (int j = 0; j < m; j++)   // says: j parallel, vector | interchanged to the innermost
    for (int i = 1; i < n; i++) // says: i sequential
      a[i][j] -= a[i - 1][j];
}

static void must_not_interchange(int n, int m, double (*restrict a)[SIDE]) {
#pragma acc region
  for (int j = 1; j < m; j++) // says: j sequential | !interchanged
    for (int i = 0; i < n - 1; i++)
      a[i][j] -= a[i + 1][j - 1];
}

static void product(int n, double (*restrict c)[SIDE], double (*restrict a)[SIDE], double (*restrict b)[SIDE]) {
#pragma acc region
  for (int i = 0; i < n; i++)   // says: i parallel
    for (int j = 0; j < n; j++) // says: vector simd
      for (int k = 0; k < n; k++)
        c[i][j] += a[i][k] * b[k][j];
}

static void statements_between(int n, int m) {
#pragma acc region
  for (int i = 0; i < n; i++) { // says: i parallel | !collapse
    double sum = 0;
    for (int j = 0; j < m; j++) // says: vector simd code for the loop containing reductions
      sum += A[i * m + j];
    C[i] = sum;
    for (int j = 0; j < m; j++) // says: j vector
      B[i * m + j] = A[i * m + j] - sum;
  }
}

static void forward_dependence(int n) {
#pragma acc region
  for (int i = 0; i < n; i++) // says: i vector
    A[i] = A[i + 1] + B[i];
}

static void square_roots(int n) {
#pragma acc region
  for (int i = 0; i < n; i++) // says: i parallel, vector
    F[i] = sqrtf(G[i] + 9);
}

static void vector_maths(int n) {
#pragma acc region
  for (int i = 0; i < n; i++) // says: i parallel, vector | Vector version of sinf used | Vector version of exp used
    I[i] = (int)(sinf(F[i]) * 100) + (int)(exp(A[i]) + 0.5);
}

static void distributes(int n, double *a, double *b, const double *c) {
#pragma acc region
  for (int i = 1; i < n; i++) { // says: Loop distributed: 2 new loops
    a[i] = c[i] - a[i - 1];
    b[i] = a[i] * 2 + c[i];
  }
}

static void distributes_around_scalar(int n) {
  double t = 0;
#pragma acc region
  for (int i = 1; i < n; i++) { // says: Loop distributed
    t = C[i] * 2;
    B[i] += t;
    A[i] = t - A[i - 1];
  }
  show(t);
}

static void keeps_the_order_of_the_text(int n) {
#pragma acc region
  for (int i = 1; i < n; i++) { // says: backward dependence of A | !Loop distributed
    B[i] = A[i - 1];
    A[i] = C[i] + 1;
  }
}

static void cycle_stays_whole(int n) {
#pragma acc region
  for (int i = 1; i < n; i++) { // says: i sequential | !distributed
    A[i] = C[i] - B[i - 1];
    B[i] = A[i] + 1;
  }
}

static void triangular(int n) {
#pragma acc region
  for (int i = 0; i < n; i++) // says: Iterations are uneven | in turns
    for (int j = i; j < n; j++)
      B[i * n + j] += i;
}

static void irregular(int n) {
#pragma acc region
  for (int i = 0; i < n; i++) // says: Iterations are uneven | on demand
    for (int j = 0; j < K[i]; j++)
      B[i] += A[i + j];
}

static void triangular_with_results(int n) {
  int where = -1;
  double least = 0, last = 0;
#pragma acc region
  for (int i = 0; i < n; i++) // says: i parallel | reduction(min:least)
    for (int j = 0; j <= i; j++) {
      last = B[i * n + j] += 1;
      if (A[i * n + j] < least) {
        least = A[i * n + j];
        where = i * n + j;
      }
    }
  show(where), show(last);
}

static void irregular_with_results(int n) {
  int steps = 0, where = -1, most = 0;
#pragma acc region
  for (int i = 0; i < n; i++) { // says: i parallel | reduction(max:most)
    steps = 0;
    for (long x = K[i] + 1; x != 1; x = x % 2 ? 3 * x + 1 : x / 2)
      steps++;
    if (steps > most) {
      most = steps;
      where = i;
    }
  }
  show(steps), show(where), show(most);
}

static void even(int n, int m) {
#pragma acc region
  for (int i = 0; i < n; i++) // says: i parallel | !uneven
    for (int j = 0; j < m; j++)
      B[i] += A[i + j];
}

int main(void) {
  SHARED(collapses(70, 90, (void *)A));
  SHARED(collapses(1, 99, (void *)A));
  SHARED(collapses_three(2), collapses_three(20), SHOW(cube));
  SHARED(deeper_than_the_runtime_shares(2));
  SHARED(collapses_with_results(3, 1001));
  EITHER(collapses_with_results(3, 0));
  SHARED(inner_recurrence(70, 90, (void *)A));
  SHARED(interchanges(70, 90, (void *)A));
  SHARED(interchanges_past_recurrence(70, 90, (void *)A));
  ALONE(must_not_interchange(40, 40, (void *)A));
  SHARED(product(50, (void *)C, (void *)A, (void *)B));
  SHARED(statements_between(70, 90));
  ALONE(forward_dependence(N));
  SHARED(square_roots(N));
  SHARED(vector_maths(N));
  SHARED(distributes(N, A, B, C));
  ALONE(distributes(20, A, B + 1, B));
  SHARED(distributes_around_scalar(N));
  ALONE(keeps_the_order_of_the_text(N));
  ALONE(cycle_stays_whole(N));
  SHARED(triangular(SIDE));
  SHARED(irregular(N));
  SHARED(triangular_with_results(SIDE));
  SHARED(irregular_with_results(N));
  SHARED(even(70, 90));
}

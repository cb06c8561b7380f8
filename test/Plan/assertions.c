// What each clause does to a dependence that is possible, and to a proven one.
// RUN: %compare %s
// RUN: %expect --ignore-cost %s
// RUN: %fixes %s
#include "../Support/cases.h"

// The keys make each scatter harmless, which the compiler cannot know.
static void shuffle(void) {
  for (int i = 0; i < N; i++)
    K[i] = i * 7 % N;
}

static void possible(int n) {
#pragma acc region
  for (int i = 0; i < n; i++) // says: i sequential | Complex loop carried dependence of A
    A[K[i]] = i;
#pragma acc kernels loop auto
  for (int i = 0; i < n; i++) // says: i sequential
    B[K[i]] = i;
#pragma acc kernels loop gang
  for (int i = 0; i < n; i++) // says: i sequential
    C[K[i]] = i;
#pragma acc kernels loop vector
  for (int i = 0; i < n; i++) // says: i sequential
    F[K[i]] = i;
}

static void checkable_gang(int n, double *to, const double *from) {
#pragma acc kernels loop gang
  for (int i = 0; i < n; i++) // says: i parallel | guarded
    to[i] = from[i] + 1;
}

static void proven(int n) {
#pragma acc region
  for (int i = 1; i < n; i++) // says: i sequential
    A[i] = 1 - A[i - 1];
#pragma acc kernels loop auto
  for (int i = 1; i < n; i++) // says: i sequential
    B[i] = 1 - B[i - 1];
#pragma acc kernels loop gang, vector
  for (int i = 1; i < n; i++) // says: i sequential
    C[i] = 1 - C[i - 1];
}

static void possible_parallel(int n) {
#pragma acc region for parallel
  for (int i = 0; i < n; i++) // says: i parallel
    A[K[i]] = i;
}

static void overlap_parallel(int n, double *to, const double *from) {
#pragma acc region for parallel
  for (int i = 0; i < n; i++) // says: i parallel
    to[i] = from[i] + 1;
}

static void proven_parallel(int n) {
#pragma acc region for parallel
  for (int i = 1; i < n; i++) // says: i sequential | warning: loop marked 'parallel' carries a dependence of 'A'
    A[i] = 1 - A[i - 1];
}

static void proven_parallel_pointer(int n, double *a, const double *b) {
#pragma acc region for parallel
  for (int i = 1; i < n; i++) // says: i sequential | warning: loop marked 'parallel'
    a[i] = b[i] - a[i - 1];
}

static void proven_parallel_flat(int n, int m, double *a) {
#pragma acc region for parallel
  for (int i = 1; i < n; i++) // says: i sequential | warning: loop marked 'parallel'
    for (int j = 0; j < m; j++)
      a[i * m + j] -= a[(i - 1) * m + j];
}

static void proven_parallel_scalar(int n) {
  double s = 0;
#pragma acc region for parallel
  for (int i = 0; i < n; i++) // says: i sequential | warning: loop marked 'parallel' carries a dependence of 's'
    B[i] = s = A[i] - s;
}

static void possible_independent(int n, double *to, const double *from, const int *key) {
#pragma acc kernels loop independent
  for (int i = 0; i < n; i++) // says: i parallel | !guarded
    to[key[i]] = from[i];
}

static void independent_keeps_reductions(int n) {
  double sum = 0;
#pragma acc kernels loop independent
  for (int i = 0; i < n; i++) { // says: i parallel | reduction(+:sum)
    A[K[i]] = i;
    sum += B[i];
  }
  show(sum);
}

// Run on zeros, so that the answer is the same in any order.
static void proven_independent(int n) {
#pragma acc kernels loop independent
  for (int i = 1; i < n; i++) // says: i parallel | warning: loop marked 'independent' carries a dependence of 'A'
    A[i] = A[i - 1];
}

static void unknown_call_independent(int n, int (*f)(int)) {
#pragma acc kernels loop independent
  for (int i = 0; i < n; i++) // says: on the strength of its directive
    I[i] = f(J[i]);
}

static void exit_overrules_independent(int n) {
#pragma acc kernels loop independent
  for (int i = 0; i < n; i++) { // says: potential early exits
    if (A[i] == 9)
      break;
    B[i] += 1;
  }
}

int main(void) {
  ALONE(shuffle(), possible(N));
  SHARED(checkable_gang(N, A, B));
  ALONE(checkable_gang(N, A + 1, A));
  ALONE(proven(N));
  SHARED(shuffle(), possible_parallel(N));
  SHARED(overlap_parallel(N, A, B));
  ALONE(proven_parallel(N));
  ALONE(proven_parallel_pointer(N, A, B));
  ALONE(proven_parallel_flat(70, 90, A));
  ALONE(proven_parallel_scalar(N));
  SHARED(shuffle(), possible_independent(N, A, B, K));
  SHARED(shuffle(), independent_keeps_reductions(N));
  SHARED(memset(A, 0, sizeof A), proven_independent(N));
  EITHER(unknown_call_independent(N, abs)); // OpenMP shares it, unannounced.
  ALONE(exit_overrules_independent(N));
}

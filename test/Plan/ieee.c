// Under -Kieee every bit is that of the sequential program.
// RUN: %compare -Kieee %s
// RUN: %expect --ignore-cost -Kieee %s
#include "../Support/cases.h"
#include <math.h>

static void roughen(void) {
  for (int i = 0; i < SIZE; i++)
    A[i] = A[i] / 7 + i * 1e-3, F[i] /= 3;
}

static void sum_and_product(int n) {
  float sum = 0;
  double product = 1;
#pragma acc region
  for (int i = 0; i < n; i++) { // says: -Kieee keeps the order of the operations on sum | !vector simd
    sum += F[i];
    product *= 1 + A[i] / 1000;
  }
  show(sum), show(product);
}

static void row_sums(int n, int m) {
#pragma acc region
  for (int i = 0; i < n; i++) { // says: i parallel
    double sum = 0;
    for (int j = 0; j < m; j++) // says: j sequential
      sum += A[i * m + j] * 0.1;
    B[i] = sum;
  }
}

static void histogram(int n) {
#pragma acc region
  for (int i = 0; i < n; i++) // says: i sequential
    B[K[i]] += A[i];
}

static void running_total(int n) {
  double sum = 0;
#pragma acc region
  for (int i = 0; i < n; i++) // says: i sequential | !Prefix sum
    B[i] = sum += A[i];
}

static void exact_reductions(int n) {
  int count = 0;
  double high = 0;
#pragma acc region
  for (int i = 0; i < n; i++) { // says: i parallel | reduction(+:count) | reduction(max:high)
    count += A[i] > 1;
    if (A[i] > high)
      high = A[i];
  }
  show(count), show(high);
}

static void no_fusing_or_vector_maths(int n) {
#pragma acc region
  for (int i = 0; i < n; i++) { // says: i parallel | !Vector version
    B[i] = A[i] * 0.3 + C[i] / 3 + exp(A[i]);
    G[i] = sinf(F[i]) * F[i] + sqrtf(F[i] + 4);
  }
}

static void declared(int n) {
  double sum = 0;
#pragma acc kernels loop reduction(+ : sum)
  for (int i = 0; i < n; i++) // says: i parallel | Generating reduction(+:sum)
    sum += A[i];
  show(sum);
}

int main(void) {
  ALONE(roughen(), sum_and_product(N));
  SHARED(roughen(), row_sums(70, 90));
  ALONE(roughen(), histogram(N));
  ALONE(roughen(), running_total(N));
  SHARED(roughen(), exact_reductions(N));
  SHARED(roughen(), no_fusing_or_vector_maths(N));
  SHARED(declared(N));
}

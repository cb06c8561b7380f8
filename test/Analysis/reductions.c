// Reductions in their usual spellings, and updates that only look like one.
// RUN: %compare %s
// RUN: %expect --ignore-cost %s
#include "../Support/cases.h"
#include <complex.h>
#undef I
#include <math.h>
#include <stdbool.h>

static double total;

static void every_operator(int n) {
  double sum = 5, difference = 5, product = 3;
  unsigned all = ~2U, any = 256, odd = 9, wrapped = 3;
  bool each = true, some = false;
#pragma acc region
  for (int i = 0; i < n; i++) { // says: parallelizable | (+:sum) | (+:difference) | (*:product) | (&:all) | (|:any) | (^:odd) | (&&:each) | (||:some)
    sum = A[i] + sum + B[i];
    difference -= A[i];
    product *= K[i] == 0 ? -2 : 1;
    all &= K[i] | 0xF0F;
    any |= K[i];
    odd ^= I[i];
    wrapped *= 2 * K[i] + 1;
    each = each && A[i] < 9;
    some = some || A[i] > 8;
  }
  show(sum), show(difference), show(product), show(all), show(any);
  show(odd), show(wrapped), show(each), show(some);
}

static void conditional(int n) {
  int count = 0, found = 0;
  unsigned char narrow = 0;
  long double wide = 0;
#pragma acc region
  for (int i = 0; i < n; i++) { // says: parallelizable | Sum reduction generated for count
    if (A[i] > 0)
      count++;
    else
      count += 3;
    if (B[i] == 9)
      found = 1;
    narrow += K[i];
    wide += C[i];
  }
  show(count), show(found), show(narrow), show(wide);
}

static int truncating(int n) {
  int sum = 0;
#pragma acc region
  for (int i = 0; i < n; i++) // says: !parallelizable | scalar dependence for sum
    sum += A[i] / 4;
  return sum;
}

static bool saturating(int n) {
  bool sum = false;
#pragma acc region
  for (int i = 0; i < n; i++) // says: Loop
    sum += I[i] % 2;
  return sum;
}

static double alternating(int n) {
  double s = 0;
#pragma acc region
  for (int i = 0; i < n; i++) // says: !parallelizable | scalar dependence for s
    s = A[i] - s;
  return s;
}

static unsigned mixed_operators(int n) {
  unsigned s = 0;
#pragma acc region
  for (int i = 0; i < n; i++) { // says: !parallelizable | scalar dependence for s
    s += K[i];
    s ^= I[i];
  }
  return s;
}

static double tested(int n) {
  double s = 0;
#pragma acc region
  for (int i = 0; i < n; i++) // says: !parallelizable | scalar dependence for s
    if (s < 100)
      s += K[i];
  return s;
}

static double nested(int n, int m) {
  double s = 0;
#pragma acc kernels
  for (int i = 0; i < n; i++) // says: parallelizable | Generating implicit reduction(+:s)
    for (int j = 0; j < m; j++)
      s += A[i * m + j];
  return s;
}

static void into_global(int n, const double *x) {
#pragma acc region
  for (int i = 0; i < n; i++) // says: parallelizable | reduction
    total += x[i];
}

static void into_element(int n, double *sums, int k, const double *x) {
#pragma acc region
  for (int i = 0; i < n; i++) // says: parallelizable | reduction
    sums[k] += x[i];
}

static void complex_numbers(int n, const double _Complex *z) {
  double _Complex sum = 1, product = 1;
#pragma acc region
  for (int i = 0; i < n; i++) { // says: parallelizable | reduction generated for sum
    sum += z[i] * conj(z[n - i]);
    product *= K[i] % 2 ? (double _Complex){0, 1} : -1;
  }
  show(creal(sum)), show(cimag(sum)), show(creal(product) + 2), show(cimag(product) + 2);
}

static void complex_recurrence(int n, const double _Complex *z) {
  double _Complex sum = 1;
#pragma acc region
  for (int i = 0; i < n; i++) // says: !parallelizable
    sum = conj(sum) + z[i];
  show(creal(sum)), show(cimag(sum));
}

static void histogram(int n, double *h, const int *key, const double *weight) {
#pragma acc region
  for (int i = 0; i < n; i++) // says: parallelizable | reduction generated for h
    h[key[i]] += weight[i];
}

static void counts(int n, int *h, const int *key) {
#pragma acc region
  for (int i = 0; i < n; i++) // says: parallelizable
    h[key[i] & 63]++;
}

static void largest_by_key(int n) {
#pragma acc region
  for (int i = 0; i < n; i++) // says: parallelizable | Max reduction
    if (J[i] + i > I[K[i]])
      I[K[i]] = J[i] + i;
}

static void histogram_that_is_read(int n) {
#pragma acc region
  for (int i = 0; i < n; i++) // says: !parallelizable
    J[i] = I[K[i]]++;
}

static void column_sums(int n, int m, double *sums, const double *a) {
#pragma acc region
  for (int i = 0; i < n; i++)   // says: Loop
    for (int j = 0; j < m; j++) // says: parallelizable
      sums[j] += a[i * m + j];
}

static double inclusive_scan(int n, double *to, const double *x) {
  double s = 2;
#pragma acc region
  for (int i = 0; i < n; i++) { // says: Prefix sum generated
    s += x[i];
    to[i] = s;
  }
  return s;
}

static int exclusive_scan_in_place(int n, int *a) {
  int s = 0;
#pragma acc region
  for (int i = 0; i < n; i++) { // says: Prefix sum generated
    int t = a[i];
    a[i] = s;
    s += t;
  }
  return s;
}

static void scan_in_array(int n, double *a, const double *x) {
#pragma acc region
  for (int i = 1; i < n; i++) // says: Prefix sum generated
    a[i] = a[i - 1] + x[i];
}

static void scan_with_reset(int n) {
  double s = 0;
#pragma acc region
  for (int i = 0; i < n; i++) { // says: !parallelizable | !Prefix sum
    s += A[i];
    if (s > 20)
      s = 0;
    B[i] = s;
  }
}

int main(void) {
  SHARED(every_operator(N));
  EITHER(every_operator(2));
  EITHER(every_operator(0));
  SHARED(conditional(N));
  ALONE(show(truncating(N)));
  ALONE(show(saturating(N)));
  ALONE(show(alternating(N)));
  ALONE(show(mixed_operators(N)));
  ALONE(show(tested(N)));
  SHARED(show(nested(70, 90)));
  SHARED(into_global(N, A), show(total));
  EITHER(into_global(1, &total), show(total));
  SHARED(into_element(N, A, 3, B));
  ALONE(into_element(N, A, 3000, A));
  SHARED(complex_numbers(N, (void *)A));
  ALONE(complex_recurrence(N, (void *)A));
  SHARED(histogram(N, A, K, B));
  SHARED(histogram(N, A + 9, I, B));
  ALONE(histogram(200, A, K, A));
  SHARED(counts(N, I, K));
  ALONE(counts(N, K, K));
  SHARED(largest_by_key(N));
  ALONE(histogram_that_is_read(N));
  SHARED(column_sums(70, 90, A, B));
  EITHER(column_sums(70, 90, A + 900, A));
  SHARED(show(inclusive_scan(N, A, B)));
  EITHER(show(inclusive_scan(2, A, B)));
  ALONE(show(inclusive_scan(40, A + 1, A)));
  SHARED(show(exclusive_scan_in_place(N, I)));
  SHARED(scan_in_array(N, A, B));
  EITHER(scan_in_array(N, A, A));
  ALONE(scan_in_array(40, A + 1, A));
  ALONE(scan_with_reset(N));
}

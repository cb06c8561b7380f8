// Counters of any step, direction and type, and those that wrap.
// RUN: %compare %s
// RUN: %expect --ignore-cost %s
#include "../Support/cases.h"
#include <limits.h>

static void by_three(int n, double *a) {
#pragma acc region
  for (int i = 1; i <= n; i += 3) // says: parallelizable
    a[i] += a[i + 1] + a[i + 2];
}

static void by_three_meeting(int n, double *a) {
#pragma acc region
  for (int i = 1; i <= n; i += 3) // says: !parallelizable | carried dependence of a
    a[i] += a[i + 3];
}

static int downward(int n, double *a) {
  int i;
#pragma acc region
  for (i = n; i >= 0; i -= 7) // says: parallelizable
    a[i] += i;
  return i;
}

static void down_to_zero(size_t n, double *a) {
#pragma acc region
  for (size_t i = n; i-- > 0;) // says: parallelizable
    a[i] += i;
}

static void down_until_wrap(unsigned n, double *a) {
#pragma acc region
  for (unsigned i = n - 1; i < n; i--) // says: Loop
    a[i] += i;
}

static long any_step(long first, long end, long step, double *a) {
  long i;
#pragma acc region
  for (i = first; i < end; i += step) // says: parallelizable
    a[i] += 1;
  return i;
}

static void any_step_down(int n, int step, double *a) {
#pragma acc region
  for (int i = n; 0 < i; i = i - step) // says: parallelizable
    a[i] += 1;
}

static void unequal(unsigned long n, double *a) {
#pragma acc region
  for (unsigned long i = 0; i != n; i += 2) // says: parallelizable
    a[i] += 1;
}

static void short_counter(short n, double *a) {
#pragma acc region
  for (short i = -100; i < n; i++) // says: parallelizable
    a[i + 100] += i;
}

static void short_to_int_bound(int n, double *a) {
#pragma acc region
  for (unsigned short i = 0; i < n; i++) // says: parallelizable
    a[i] += i;
}

static void widest(__int128 first, int n, double *a) {
#pragma acc region
  for (__int128 i = first; i < first + n; i++) // says: Loop
    a[i - first] += 1;
}

static long whole_range(int first, int last) {
  long sum = 0;
#pragma acc region
  for (int i = first; i < last; i += 1 << 20) // says: parallelizable
    sum += i;
  return sum;
}

static unsigned long top_of_unsigned(unsigned long first, unsigned long end) {
  unsigned long sum = 0;
#pragma acc region
  for (unsigned long i = first; i < end; i++) // says: parallelizable
    sum += i % 1000;
  return sum;
}

static int byte_counter(unsigned char first, unsigned char end, double *a) {
  unsigned char i;
#pragma acc region
  for (i = first; i != end; i++) // says: Loop
    a[i] += i;
  return i;
}

static int byte_steps_over_bound(unsigned char end, double *a) {
  int trips = 0;
#pragma acc region
  for (unsigned char i = 0; i < end; i += 100) { // says: Loop
    a[i] += trips;
    trips++;
  }
  return trips;
}

static void byte_subscript(int n, double *a, const double *b) {
  unsigned char at = 0;
#pragma acc region
  for (int i = 0; i < n; i++) // says: Loop
    a[at++] = b[i];
}

static void cast_subscript(int n, double *a, const double *b) {
#pragma acc region
  for (int i = 0; i < n; i++) // says: Loop
    a[(signed char)i + 128] = b[i];
}

static void unsigned_subscript(unsigned n, unsigned shift, double *a) {
#pragma acc region
  for (unsigned i = 1; i < n; i++) // says: Loop
    a[i] = a[i + shift] + 1;
}

static void wrapping_product(unsigned n, unsigned stride, double *a) {
#pragma acc region
  for (unsigned i = 0; i < n; i++) // says: parallelizable
    a[i * stride] = i;
}

static void doubling(int n, double *a) {
#pragma acc region
  for (int i = 1; i < n; i *= 2) // says: !parallelizable | not countable
    a[i] += 1;
}

static void stepped_in_body(int n, double *a) {
#pragma acc region
  for (int i = 0; i < n; i++) { // says: !parallelizable
    a[i] += 1;
    if (a[i] > 5)
      i++;
  }
}

static void zero_trips(int n, int m, double *a) {
  int i = -1, j = -2;
  double last = -3;
#pragma acc region
  for (i = 5; i < n; i++) // says: parallelizable
    for (j = 7; j < m; j++)
      last = a[i * SIDE + j] += 1;
  show(i), show(j), show(last);
}

static void at_least_once(int n, double *a) {
  int i = 0;
#pragma acc region
  do // says: parallelizable
    a[i] += 1;
  while (++i < n);
  show(i);
}

int main(void) {
  SHARED(by_three(N, A));
  ALONE(by_three_meeting(N, A));
  SHARED(show(downward(N, A)));
  EITHER(show(downward(-1, A)));
  SHARED(down_to_zero(N, A));
  EITHER(down_to_zero(0, 0));
  EITHER(down_until_wrap(N, A));
  SHARED(show(any_step(3, N, 5, A)));
  EITHER(show(any_step(3, 3, 0, 0)));
  EITHER(show(any_step(3, 2, -1, 0)));
  EITHER(show(any_step(0, 1, LONG_MAX, A)));
  SHARED(any_step_down(N, 4, A));
  SHARED(unequal(2 * N, A));
  SHARED(short_counter(N, A));
  SHARED(short_to_int_bound(N, A));
  EITHER(widest((__int128)LONG_MAX - 100, N, A));
  SHARED(show(whole_range(INT_MIN, INT_MAX - (1 << 20))));
  SHARED(show(top_of_unsigned(ULONG_MAX - N, ULONG_MAX)));
  EITHER(show(top_of_unsigned((unsigned long)LONG_MAX - 50, (unsigned long)LONG_MAX + 50)));
  EITHER(show(top_of_unsigned(ULONG_MAX, 5)));
  SHARED(show(byte_counter(10, 250, A)));
  EITHER(show(byte_counter(250, 10, A)));
  EITHER(show(byte_steps_over_bound(250, A)));
  ALONE(byte_subscript(N, A, B));
  EITHER(byte_subscript(256, A, B));
  ALONE(cast_subscript(N, A, B));
  SHARED(unsigned_subscript(N, N, A));
  ALONE(unsigned_subscript(N, UINT_MAX, A));
  SHARED(wrapping_product(N, 2, A));
  ALONE(wrapping_product(N, 0, A));
  ALONE(doubling(N, A));
  ALONE(stepped_in_body(N, A));
  SHARED(zero_trips(50, 60, A));
  EITHER(zero_trips(0, 60, 0));
  EITHER(zero_trips(50, 0, 0));
  EITHER(zero_trips(INT_MIN, INT_MAX, 0));
  SHARED(at_least_once(N, A));
  EITHER(at_least_once(-4, A));
}

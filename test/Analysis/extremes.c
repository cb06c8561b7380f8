// Each spelling of a minimum or maximum has its own answer for ties, NaN and
// the two zeros.
// RUN: %compare %s
// RUN: %expect --ignore-cost %s
#include "../Support/cases.h"
#include <math.h>

static void by_test(int n, double m) {
#pragma acc region
  for (int i = 0; i < n; i++) // says: parallelizable | Max reduction generated for m
    if (A[i] > m)
      m = A[i];
  show(m);
}

static void by_test_or_equal(int n, double m) {
#pragma acc region
  for (int i = 0; i < n; i++) // says: parallelizable | Max reduction generated for m
    if (A[i] >= m)
      m = A[i];
  show(m);
}

static void by_choice(int n, double m) {
#pragma acc region
  for (int i = 0; i < n; i++) // says: parallelizable | Min reduction generated for m
    m = A[i] < m ? A[i] : m;
  show(m);
}

// A NaN replaces m, and the next element replaces the NaN.
static void forgets_at_nan(int n, double m) {
#pragma acc region
  for (int i = 0; i < n; i++) // says: parallelizable | Max reduction generated for m
    m = m > A[i] ? m : A[i];
  show(m);
}

static void by_library(int n, double high, double low) {
#pragma acc region
  for (int i = 0; i < n; i++) { // says: parallelizable | Max reduction generated for high | Min reduction generated for low
    high = fmax(high, A[i]);
    low = fmin(A[i], low);
  }
  // C leaves the sign of a zero open here.
  show(high + 0.0), show(low + 0.0);
}

static void first_index(int n, double m) {
  int where = -1;
#pragma acc region
  for (int i = 0; i < n; i++) // says: parallelizable | Min reduction
    if (A[i] < m) {
      m = A[i];
      where = i;
    }
  show(m), show(where);
}

static void last_index_going_down(int n, double m) {
  int where = -1;
#pragma acc region
  for (int i = n - 1; i >= 0; i--) // says: parallelizable | Min reduction
    if (A[i] <= m) {
      where = i;
      m = A[i];
    }
  show(m), show(where);
}

static void only_index(int n, double first) {
  int where = 0;
  A[0] = first;
#pragma acc region
  for (int i = 1; i < n; i++) // says: parallelizable
    if (A[i] < A[where])
      where = i;
  show(where);
}

static void two_indices(int n, double m) {
  int row = -1, column = -1;
#pragma acc region
  for (int i = 0; i < n / SIDE; i++) // says: parallelizable | Max reduction
    for (int j = 0; j < SIDE; j++)
      if (A[j * (N / SIDE) + i] > m) {
        m = A[j * (N / SIDE) + i];
        row = i;
        column = j;
      }
  show(m), show(row), show(column);
}

static void every_spelling(int n, double start) {
  by_test(n, start), by_test_or_equal(n, start), by_choice(n, start);
  forgets_at_nan(n, start), by_library(n, start, start), first_index(n, start);
  last_index_going_down(n, start), two_indices(n, start), only_index(n, start);
}

static void integers(int n) {
  int low = 100;
  unsigned high = 0;
  signed char narrow = -100;
#pragma acc region
  for (int i = 0; i < n; i++) { // says: parallelizable | (min:low) | (max:high)
    low = low < I[i] ? low : I[i];
    if (high < (unsigned)I[i])
      high = I[i];
    if (narrow < (signed char)K[i])
      narrow = (signed char)K[i];
  }
  show(low), show(high), show(narrow);
}

static void keeps_another_value(int n) {
  double m = 0;
#pragma acc region
  for (int i = 0; i < n; i++) // says: !parallelizable | scalar dependence for m
    if (A[i] > m)
      m = B[i];
  show(m);
}

static void narrows_what_it_keeps(int n) {
  signed char m = 0;
#pragma acc region
  for (int i = 0; i < n; i++) // says: !parallelizable
    if (K[i] * 5 > m)
      m = K[i] * 5;
  show(m);
}

static void counts_records(int n) {
  int m = 0, records = 0;
#pragma acc region
  for (int i = 0; i < n; i++) // says: !parallelizable
    if (K[i] + i / 9 > m) {
      m = K[i] + i / 9;
      records++;
    }
  show(m), show(records);
}

static void set_every(int step, int first, double value) {
  for (int i = first; i < N; i += step)
    A[i] = value;
}

int main(void) {
  SHARED(by_test(N, 0));
  SHARED(by_test_or_equal(N, 0));
  SHARED(by_choice(N, 0));
  SHARED(forgets_at_nan(N, 0));
  SHARED(by_library(N, 0, 0));
  SHARED(first_index(N, 0));
  SHARED(last_index_going_down(N, 0));
  SHARED(only_index(N, 0));
  SHARED(two_indices(N, 0));
  EITHER(every_spelling(N, NAN));
  EITHER(every_spelling(N, INFINITY));
  EITHER(every_spelling(N, -INFINITY));
  EITHER(every_spelling(2, 0));
  EITHER(every_spelling(0, -0.0));
  EITHER(set_every(7, 0, NAN), every_spelling(N, 0));
  EITHER(A[5] = 99, A[6] = -99, A[N - 4] = NAN, every_spelling(N, 0));
  EITHER(A[N - 1] = NAN, every_spelling(N, 0));
  EITHER(set_every(1, 0, NAN), every_spelling(N, 1));
  EITHER(set_every(1, 0, INFINITY), every_spelling(N, INFINITY));
  EITHER(set_every(1, 0, -INFINITY), every_spelling(N, -INFINITY));
  for (int first = 0; first < 3; first++) {
    EITHER(set_every(1, 0, 0.0), set_every(3, first, -0.0), every_spelling(N, -1), every_spelling(N, 1));
    EITHER(set_every(1, 0, -0.0), set_every(3, first, 0.0), every_spelling(N, 0.0), every_spelling(N, -0.0));
  }
  SHARED(integers(N));
  ALONE(keeps_another_value(N));
  ALONE(narrows_what_it_keeps(N));
  ALONE(counts_records(N));
}

// Private scalars, last values, and secondary induction variables.
// RUN: %compare %s
// RUN: %expect --ignore-cost %s
#include "../Support/cases.h"

static double global;

static double temporary(int n) {
  double t = -1;
#pragma acc region
  for (int i = 0; i < n; i++) { // says: parallelizable | Last value of t
    t = A[i] * 2;
    B[i] = t + t;
  }
  return t;
}

static void read_before_set(int n) {
  double t = -1;
#pragma acc region
  for (int i = 0; i < n; i++) { // says: !parallelizable | scalar dependence for t
    B[i] = t;
    t = A[i] - t;
  }
}

static void set_on_both_paths(int n) {
  double t;
#pragma acc region
  for (int i = 0; i < n; i++) { // says: parallelizable
    if (A[i] > 0)
      t = A[i];
    else
      t = B[i];
    C[i] = t;
  }
}

static void set_on_one_path(int n) {
  double t = 0;
#pragma acc region
  for (int i = 0; i < n; i++) { // says: !parallelizable | scalar dependence for t
    if (A[i] > 0)
      t = A[i];
    C[i] = t;
  }
}

static int last_match(int n, double wanted) {
  int where = -1;
#pragma acc region
  for (int i = 0; i < n; i++) // says: parallelizable
    if (A[i] == wanted)
      where = i;
  return where;
}

static void last_in_global(int n, double *a) {
#pragma acc region
  for (int i = 0; i < n; i++) { // says: parallelizable
    global = B[i];
    a[i] = global + 1;
  }
}

static void live_through_address(int n) {
  double t = 0, *seen = &t;
#pragma acc region
  for (int i = 0; i < n; i++) // says: parallelizable
    B[i] = t = A[i];
  show(*seen);
}

static void live_in_next_round(int n) {
  double t = 0;
  for (int round = 0; round < 3; round++) {
    show(t);
#pragma acc region
    for (int i = 0; i < n; i++) // says: parallelizable
      B[i] = t = A[i] + round;
  }
}

static void bump(int n, double *to, const double *from) {
#pragma acc region
  while (n-- > 0) // says: parallelizable
    *to++ = *from++ + 1;
  show(n), show(to - A);
}

static void bump_to_end(double *p, const double *end) {
#pragma acc region
  for (; p < end; p += 3) // says: parallelizable
    p[0] += p[1] + p[2];
  show(p - A);
}

static void bump_down(double *p, const double *begin, const double *q) {
#pragma acc region
  while (p != begin) // says: parallelizable
    *--p = *q++;
}

static void bump_sometimes(int n, double *to, const double *from) {
#pragma acc region
  for (int i = 0; i < n; i++) // says: Loop
    if (from[i] > 0)
      *to++ = from[i];
  show(to - A);
}

static void two_counters(int n, int step, double *a) {
  int k = 4;
#pragma acc region
  for (int i = 0, down = n; i < n; i++, down--) { // says: parallelizable
    a[k] = B[down];
    k += step;
  }
  show(k);
}

static void counter_across_nest(int n, int m, double *a) {
  int k = 0;
#pragma acc region
  for (int i = 0; i < n; i++) // says: parallelizable
    for (int j = 0; j < m; j++)
      a[k++] = i - j;
  show(k);
}

static void counter_with_varying_step(int n, double *a) {
  int k = N;
#pragma acc region
  for (int i = 0; i < n; i++) { // says: !parallelizable
    a[k] = i;
    k += I[i];
  }
}

static void floating_counter(int n) {
  float x = 0;
#pragma acc region
  for (int i = 0; i < n; i++) { // says: Loop
    F[i] = x;
    x = x * 0.5f + 0.1f;
  }
}

static void counted_while(int n, double *a) {
  int i = 0;
#pragma acc region
  while (i < n) { // says: parallelizable
    a[i] *= 2;
    i += 2;
  }
  show(i);
}

static void while_with_continue(int n, double *a) {
  int i = 0;
#pragma acc region
  while (i < n) { // says: !parallelizable
    if (a[i] < 0) {
      a[i] += 4;
      continue;
    }
    i++;
  }
}

static void until_sentinel(double *p) {
#pragma acc region
  while (*p != 100) // says: !parallelizable | not countable
    *p++ += 1;
}

int main(void) {
  SHARED(show(temporary(N)));
  EITHER(show(temporary(0)));
  EITHER(show(temporary(2)));
  ALONE(read_before_set(N));
  SHARED(set_on_both_paths(N));
  ALONE(set_on_one_path(N));
  SHARED(show(last_match(N, 3)));
  SHARED(A[9] = 50, show(last_match(N, 50)));
  SHARED(show(last_match(N, 50)));
  SHARED(last_in_global(N, A), show(global));
  EITHER(last_in_global(1, &global), show(global));
  SHARED(live_through_address(N));
  SHARED(live_in_next_round(N));
  SHARED(bump(N, A, B));
  ALONE(bump(N, A + 1, A));
  EITHER(bump(-3, A, B));
  SHARED(bump_to_end(A, A + N));
  EITHER(bump_to_end(A + 5, A));
  SHARED(bump_down(A + N, A, B));
  ALONE(bump_down(A + N, A, A));
  EITHER(bump_sometimes(N, A, B));
  SHARED(two_counters(N, 3, A));
  ALONE(two_counters(N, 0, A));
  SHARED(counter_across_nest(70, 90, A));
  EITHER(counter_across_nest(70, -2, A));
  ALONE(counter_with_varying_step(500, A));
  ALONE(floating_counter(N));
  SHARED(counted_while(N, A));
  ALONE(while_with_continue(N, A));
  ALONE(A[N] = 100, until_sentinel(A));
}

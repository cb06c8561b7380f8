// -Msafeptr drops the checks between pointers, and no others.
// RUN: %compare -Msafeptr %s
// RUN: %expect --ignore-cost -Msafeptr %s
#include "../Support/cases.h"

static void two_pointers(int n, double *to, const double *from) {
#pragma acc region
  for (int i = 0; i < n; i++) // says: i parallel | !guarded
    to[i] += from[i];
}

static void one_pointer(int n, int shift, double *a) {
#pragma acc region
  for (int i = 0; i < n; i++) // says: guarded
    a[i + shift] = a[i] + 1;
}

static void copied_pointer(int n, double *a) {
#pragma acc region
  {
    double *next = a + 1;
    for (int i = 0; i < n; i++) // says: i sequential
      next[i] = 1 - a[i];
  }
}

int main(void) {
  SHARED(two_pointers(N, A, B));
  SHARED(one_pointer(N, N, A));
  ALONE(one_pointer(N, 1, A));
  ALONE(copied_pointer(N, A));
}

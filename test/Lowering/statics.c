// A static local that is only ever read is a constant.
// RUN: %compare %s
// RUN: %expect --ignore-cost %s
#include "../Support/cases.h"

static double scaled(double value) {
  static double factor = 0.5;
  return value * factor;
}

static void only_read(int n) {
#pragma acc region
  for (int i = 0; i < n; i++) { // says: parallelizable
    static int offset = 3 * 4;
    A[i] = scaled(B[i]) + (offset);
  }
}

static void written(int n) {
#pragma acc region
  for (int i = 0; i < n; i++) { // says: the static variable offset
    static int offset = 1;
    I[i] = offset;
    offset = J[i];
  }
}

static int *escaped;

static int limit(int is_setting_up) {
  static int most = 1;
  if (is_setting_up)
    escaped = &most;
  return most;
}

static void written_from_outside(int n) {
  limit(1);
  *escaped = 7;
#pragma acc region
  for (int i = 0; i < n; i++) // says: not vectorized/parallelized
    I[i] = limit(0);
}

int main(void) {
  SHARED(only_read(N));
  ALONE(written(N));
  ALONE(written_from_outside(N));
}

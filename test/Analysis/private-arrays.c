// A scratch array is private if each iteration writes what it reads of it.
// RUN: %compare %s
// RUN: %expect --ignore-cost %s
#include "../Support/cases.h"

enum { LARGE = 3 << 20 };
static double scratch[SIDE];
static int huge[LARGE];

static void local(int n, int m) {
  double t[SIDE];
#pragma acc region
  for (int i = 0; i < n; i++) { // says: parallelizable | Local memory used for t
    for (int j = 0; j < m; j++)
      t[j] = A[i * m + j];
    for (int j = 0; j < m; j++)
      B[i * m + j] = t[m - 1 - j];
  }
}

static void reads_one_more(int n, int m) {
  double t[SIDE + 1] = {0};
#pragma acc region
  for (int i = 0; i < n; i++) { // says: !parallelizable | carried dependence of t
    for (int j = 0; j < m; j++)
      B[i * m + j] = t[j + 1];
    for (int j = 0; j <= m; j++)
      t[j] = A[i * m + j];
  }
}

static void written_sometimes(int n, int m) {
  double t[SIDE] = {0};
#pragma acc region
  for (int i = 0; i < n; i++) { // says: !parallelizable
    for (int j = 0; j < m; j++)
      if (A[i * m + j] > 0)
        t[j] = A[i * m + j];
    for (int j = 0; j < m; j++)
      B[i * m + j] = t[j];
  }
}

static void shrinking_rows(int n) {
  double t[SIDE] = {0};
#pragma acc region
  for (int i = 0; i < n; i++) { // says: !parallelizable
    for (int j = 0; j < n - i; j++)
      t[j] = A[i * n + j];
    for (int j = 0; j < n; j++)
      B[i * n + j] = t[j];
  }
}

static void recurrence_inside(int n, int m) {
  double t[SIDE];
#pragma acc region
  for (int i = 0; i < n; i++) { // says: parallelizable | Local memory used for t
    t[0] = i;
    for (int j = 1; j < m; j++)
      t[j] = A[i * m + j] - t[j - 1];
    for (int j = m - 1; j >= 0; j--)
      B[i * m + j] = t[j];
  }
}

static void live_afterwards(int n, int m) {
#pragma acc region
  for (int i = 0; i < n; i++) { // says: parallelizable | Local memory used for scratch
    for (int j = 0; j < m; j++)
      scratch[j] = A[i * m + j];
    for (int j = 0; j < m; j++)
      B[i * m + j] = scratch[m - 1 - j];
  }
}

static void live_and_shrinking(int n) {
#pragma acc region
  for (int i = 0; i < n; i++) { // says: Loop
    for (int j = 0; j < n - i; j++)
      scratch[j] = A[i * n + j];
    B[i] = scratch[0];
  }
}

static void live_and_sometimes_written(int n, int m) {
#pragma acc region
  for (int i = 0; i < n; i++) // says: Loop
    if (K[i] > 60) {
      for (int j = 0; j < m; j++)
        scratch[j] = A[i * m + j];
      B[i] = scratch[0];
    }
}

static void workspace(int n, int m, double *to, const double *from, double *work) {
#pragma acc region
  for (int i = 0; i < n; i++) { // says: parallelizable | Local memory used for work
    for (int j = 0; j < m; j++)
      work[j] = from[i * m + j];
    for (int j = 0; j < m; j++)
      to[i * m + j] = work[m - 1 - j];
  }
}

static void two_lengths(int n, int written, int read) {
  double t[SIDE] = {1, 2, 3, 4, 5, 6, 7, 8, 9};
#pragma acc region
  for (int i = 0; i < n; i++) { // says: Loop
    for (int j = 0; j < written; j++)
      t[j] = A[i + j];
    for (int j = 0; j < read; j++)
      B[i] += t[j];
  }
}

static void block(int n) {
  double t[3][3];
#pragma acc region
  for (int i = 0; i < n; i++) { // says: parallelizable
    for (int r = 0; r < 3; r++)
      for (int c = 0; c < 3; c++)
        t[r][c] = A[i + r] * C[i + c];
    B[i] = t[0][2] - t[2][K[i] % 3];
  }
}

static void declared_inside(int n, int m) {
#pragma acc region
  for (int i = 0; i < n; i++) { // says: parallelizable
    double t[m];
    int counts[4] = {0};
    for (int j = 0; j < m; j++) {
      t[j] = A[i * m + j];
      counts[K[i + j] % 4]++;
    }
    B[i] = t[K[i] % m] + counts[i % 4];
  }
}

// 12 MiB, more than the stack of any thread.
static void larger_than_a_stack(int n, int m) {
#pragma acc region
  for (int i = 0; i < n; i++) { // says: parallelizable | Local memory used for huge
    for (int j = 0; j < m; j++)
      huge[j] = i + j;
    for (int j = 0; j < m; j++)
      I[i] ^= huge[m - 1 - j] + j * 2;
  }
}

int main(void) {
  SHARED(local(70, 90));
  ALONE(reads_one_more(70, 90));
  ALONE(written_sometimes(70, 90));
  ALONE(shrinking_rows(SIDE));
  SHARED(recurrence_inside(70, 90));
  SHARED(scratch[95] = 7, live_afterwards(70, 90), SHOW(scratch));
  EITHER(live_afterwards(2, 9), SHOW(scratch));
  EITHER(live_afterwards(0, 90), SHOW(scratch));
  EITHER(live_and_shrinking(SIDE), SHOW(scratch));
  EITHER(live_and_sometimes_written(70, 90), SHOW(scratch));
  SHARED(workspace(70, 90, A, B, C));
  ALONE(workspace(70, 90, A, B, B + 900));
  ALONE(workspace(70, 90, A, B, A + 900));
  EITHER(workspace(70, 0, 0, 0, 0));
  SHARED(two_lengths(N, 8, 5));
  EITHER(two_lengths(N, 5, 8));
  SHARED(block(N));
  SHARED(declared_inside(70, 90));
  SHARED(larger_than_a_stack(3, LARGE), show(huge[0]), show(huge[LARGE - 1]));
}

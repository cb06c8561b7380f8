#include "align.h"

// Neither loop is parallel, and waiting for each cell is far slower than one
// thread. So both are strip-mined, and the waits are for blocks.
enum { Rows = 64, Columns = 512 };

static int max(int a, int b) { return a > b ? a : b; }
static int min(int a, int b) { return a < b ? a : b; }

static int fillRow(long first, long last, char letter, const char *restrict b,
                   const int *restrict above, int *restrict row) {
  int best = 0, left = row[first - 1];
  for (long j = first; j <= last; j++) {
    int paired = above[j - 1] + (letter == b[j - 1] ? Match : Mismatch);
    left = max(max(max(paired, 0), above[j] + Gap), left + Gap);
    row[j] = left;
    best = max(best, left);
  }
  return best;
}

int align(int n, int m, const char *a, const char *b, int score[n + 1][m + 1]) {
  int best = 0;
  int down = (n + Rows - 1) / Rows, across = (m + Columns - 1) / Columns;
#pragma omp parallel for ordered(2) schedule(static, 1) reduction(max : best)
  for (int y = 0; y < down; y++)
    for (int x = 0; x < across; x++) {
#pragma omp ordered depend(sink : y - 1, x)
      int first = x * Columns + 1, last = min((x + 1) * Columns, m);
      for (int i = y * Rows + 1; i <= min((y + 1) * Rows, n); i++)
        best = max(best,
                   fillRow(first, last, a[i - 1], b, score[i - 1], score[i]));
#pragma omp ordered depend(source)
    }
  return best;
}

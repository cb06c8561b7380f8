#include "align.h"

static int max(int a, int b) { return a > b ? a : b; }

int align(int n, int m, const char *a, const char *b, int score[n + 1][m + 1]) {
  int best = 0;
#pragma acc kernels
  for (int i = 1; i <= n; i++)
    for (int j = 1; j <= m; j++) {
      int paired =
          score[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? Match : Mismatch);
      int here =
          max(max(paired, 0), max(score[i - 1][j], score[i][j - 1]) + Gap);
      score[i][j] = here;
      best = max(best, here);
    }
  return best;
}

// Producers are fused with their consumers, and columns are walked as rows.
// RUN: %compare -Kieee %s
// RUN: %expect -Kieee %s
// RUN: %clang -O1 -ffp-contract=off -w %s -lm -o %t && %t > %t.expected
// RUN: env ACCCC_MACHINE=vector=16,registers=16 %acccc -Kieee --ignore-cost --tile-size=7 %s -lm -o %t
// RUN: env ACC_NUM_CORES=3 %t | diff %t.expected -
#include "grids.h"

static void blur(int n, int m, const float *in, float *out) {
#pragma acc kernels
  {
    float across[n][m], square[n][m];
    for (int y = 0; y < n; y++) // says: Temporary array across shrunk | shrunk(across)
      for (int x = 1; x < m - 2; x++)
        across[y][x] = in[y * m + x - 1] + 0.3f * in[y * m + x + 2];
    for (int y = 0; y < n; y++) // says: fused with the nest at line | shrunk(square)
      for (int x = 1; x < m - 2; x++)
        square[y][x] = across[y][x] * across[y][x];
    for (int y = 2; y < n - 1; y++) // says: fused
      for (int x = 2; x < m - 2; x++)
        out[y * m + x] = square[y - 2][x] - square[y + 1][x - 1];
  }
}

// The caller sees the array between the two.
static void kept(int n, int m, double in[n][m], double mid[n][m]) {
#pragma acc kernels
  {
    for (int y = 1; y < n - 1; y++) // says: rescheduled | !shrunk
      for (int x = 0; x < m; x++)
        mid[y][x] = in[y - 1][x] - 0.7 * in[y + 1][x];
    for (int y = 2; y < n - 2; y++) // says: fused
      for (int x = 1; x < m; x++)
        in[y][x] += mid[y + 2][x - 1] * mid[y - 1][x];
  }
}

// A tile would read what its neighbour has overwritten.
static void in_place(int n, double *a) {
#pragma acc kernels
  {
    double slope[n];
    for (int i = 1; i < n - 1; i++) // says: rescheduled | !shrunk
      slope[i] = a[i + 1] - a[i - 1];
    for (int i = 2; i < n - 2; i++) // says: fused
      a[i] += slope[i - 1] * slope[i + 1];
  }
}

static void reversed(int n, double *a, double *b) {
#pragma acc kernels
  {
    for (int i = 0; i < n; i++) // says: !rescheduled
      b[i] = 0.3 * a[i];
    for (int i = 0; i < n; i++) // says: !fused
      a[i] += b[n - 1 - i];
  }
}

// Tiles over both ranges would take hours to cross the gap.
static void distant(long n, long first, double *x, double *y, double *z) {
#pragma acc kernels
  {
    for (long i = 0; i < n; i++)
      x[i] *= 3;
    for (long i = first; i < first + n; i++)
      z[i - first] = (double)i;
    for (long i = 0; i < n; i++)
      y[i] = x[i] + 1;
  }
}

static void centre(int n, int m, double data[n][m]) {
#pragma acc kernels
  for (int j = 0; j < m; j++) { // says: expanded(sum) | innermost place | vector simd
    double sum = 0;
    for (int i = 0; i < n; i++)
      sum += data[i][j];
    for (int i = 0; i < n; i++)
      data[i][j] -= sum / n;
  }
}

int main(void) {
  TILED(blur(331, 1025, floats(331 * 1025), floats(331 * 1025)));
  TILED(kept(389, 777, doubles(389 * 777), doubles(389 * 777)));
  TILED(in_place(300007, doubles(300007)));
  TILED(centre(311, 1001, doubles(311 * 1001)));
  ANY(distant(200003, 1L << 43, doubles(200003), doubles(200003), doubles(200003)));
  ANY(reversed(1001, doubles(1001), doubles(1001)));
  for (int n = 1; n < 50; n += 11) {
    ANY(blur(n, 51 - n, floats(n * (51 - n)), floats(n * (51 - n))));
    ANY(kept(n, 17, doubles(n * 17), doubles(n * 17)), in_place(n, doubles(n)));
    ANY(centre(n - 1, n, doubles((n - 1) * n)));
  }
}

// Operations per word, for an iteration or for a tile.
// RUN: %acccc -Minfo=intensity -fsyntax-only %s 2>&1 | FileCheck --check-prefixes=CHECK,HOST %s
// RUN: %acccc -ta=sim -Minfo=intensity -fsyntax-only %s 2>&1 | FileCheck %s
// RUN: %acccc -Minfo -fsyntax-only %s 2>&1 | not grep Intensity
// clang-format off

float From[202][502], To[200][500];
void show(float);

// CHECK-LABEL: rows:
// CHECK-NEXT: [[#@LINE+4]], Intensity = 1.00 (2000/2002 operations per word, in one iteration)
// HOST-NEXT: [[#@LINE+5]], Intensity = 0.80 (4/5 operations per word, in one iteration)
void rows(void) {
#pragma acc region for parallel
  for (int y = 1; y <= 200; y++)
#pragma acc for vector
    for (int x = 1; x <= 500; x++)
      To[y - 1][x - 1] = (From[y][x - 1] + From[y][x + 1] + From[y - 1][x] + From[y + 1][x]) / 4;
}

// A tile reads a box of 10 x 10, and writes 64 elements.
// CHECK-LABEL: tiles:
// CHECK-NEXT: Intensity = 1.56 (256/164 operations per word, in a tile of 8 x 8)
// CHECK-NEXT: Intensity = 1.56 (256/164 operations per word, in a tile of 8 x 8)
void tiles(int n, int m, const double *restrict a, double *restrict b) {
#pragma acc region for parallel, vector(8)
  for (int i = 1; i < n - 1; i++)
#pragma acc for parallel, vector(8)
    for (int j = m - 2; j > 0; j--)
      b[i * m + j] = 0.25 * (a[i * m + j - 1] + a[i * m + j + 1] + a[(i - 1) * m + j] + a[(i + 1) * m + j]);
}

// The sum stays in a register, and the window slides along one array.
// HOST-LABEL: window:
// HOST-NEXT: Intensity = 0.91 (10/11 operations per word, in one iteration)
// HOST-NEXT: Intensity = 1.00 (2/2 operations per word, in one iteration)
void window(int n, const float *restrict in, const float *restrict taps, float *restrict out) {
#pragma acc kernels loop seq
  for (int i = 0; i < n; i++) {
    float sum = 0;
    for (int k = 0; k < 5; k++)
      sum += in[i + k] * taps[k];
    out[i] = sum;
  }
}

// HOST-LABEL: others:
// HOST-NEXT: Intensity is not known
// HOST-NEXT: Intensity = 0.33 (1000/3000 operations per word, in one iteration, if inner loops of unknown length run 1000 times)
// HOST-NEXT: Intensity = 0.33 (1/3 operations per word, in one iteration)
// HOST-NEXT: Intensity = infinite (2/0 operations per word, in one iteration)
void others(int n, const int *restrict index, const float *restrict x, float *restrict y) {
#pragma acc kernels
  for (int step = 0; step < 3; step++) {
    float s = 1;
    for (int i = 0; i < n; i++)
      for (int j = 0; j < n; j++)
        y[i * n + j] = 2 * x[index[j]];
    for (int i = 0; i < n; i++)
      s = s * s + 1;
    show(s);
  }
}

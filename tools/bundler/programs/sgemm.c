// Times the textbook loops on matrices that stay on the device.
#include "sgemm.h"

static void multiply(int n, float *c, const float *a, const float *b) {
#pragma acc kernels
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) {
      float sum = 0;
      for (int k = 0; k < n; k++)
        sum += a[i * n + k] * b[k * n + j];
      c[i * n + j] = sum;
    }
}

int main(int argc, char **argv) {
  Matrices m = makeMatrices(argc, argv);
  int n = m.size;
  float *a = m.a, *b = m.b, *c = m.c;
  double seconds;
#pragma acc data copyin(a[0 : n * n], b[0 : n * n]) copyout(c[0 : n * n])
  {
    multiply(n, c, a, b);
#pragma acc wait
    double start = secondsNow();
    for (int round = 0; round < m.rounds; round++)
      multiply(n, c, a, b);
#pragma acc wait
    seconds = secondsNow() - start;
  }
  return reportProduct(m, seconds);
}

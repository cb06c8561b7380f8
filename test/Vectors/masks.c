// The lanes of an outer loop part at branches and loops. One that sits out a
// statement neither faults nor stores.
// RUN: %compare %s
// RUN: env ACCCC_MACHINE=vector=32,registers=16 %compare -Kieee -x c++ %s
// RUN: %expect --ignore-cost %s
#include "shapes.h"

static void escape(int n, int m) {
#pragma acc region
  for (int i = 0; i < n; i++) { // says: outer(
    float x = 0, y = 0;
    int steps = 0;
    while (steps < m && x * x + y * y < 4) {
      float next = x * x - y * y + F[i] / 3;
      y = 2 * x * y + G[i] / 9;
      x = next;
      steps++;
    }
    I[i] = steps;
  }
}

static void jumps(int n, int m) {
#pragma acc region
  for (int i = 0; i < n; i++) { // says: outer(
    if (K[i] < 9)
      continue;
    double level = A[i];
    int k;
    for (k = 0; k < m; k++) {
      if (I[k] == J[i])
        continue;
      level = level * 0.9 + B[k];
      if (level > 1.5)
        break;
      if (level < -1)
        level = -level;
      else
        level += 0.01;
    }
    C[i] = level + k;
  }
}

static void triangle(int n, int m) {
#pragma acc region
  for (int j = 0; j < n; j++) { // says: outer(
    double last = 1;
    for (int i = j % 5; i < (j < m ? j : m); i++)
      B[i * n + j] = last = last * 0.3 + A[i * n + j];
  }
}

static void up_to_the_end(int n, int m) {
  const int some = n / 2;
  double *data = (double *)before_fence(A, sizeof(double) * some);
  const double *nowhere = NULL;
#pragma acc kernels loop independent
  for (int i = 0; i < n; i++) { // says: outer(
    double level = i < some ? data[i] : 0;
    for (int k = 0; k < m; k++) {
      level = level * 0.5 + (i < 0 ? nowhere[k] : B[k]);
      if (i < some && data[i] < level)
        data[i] = level;
      if (K[i] > KEYS)
        level += nowhere[k];
    }
    C[i] = level;
  }
  show_bytes(data, sizeof(double) * some);
}

static void divide(int n, int m) {
#pragma acc region
  for (int i = 0; i < n; i++) { // says: outer(
    int value = K[i];
    for (int k = 0; k < m; k++) {
      if (I[i] != 0)
        value = (value * 7 + k) % 1001 / I[i];
      if (J[k] != 0 && value > 3)
        value += 100 / J[k];
      else if (value < 0)
        value = K[-value % KEYS];
    }
    G[2 * i] = (float)value;
  }
}

int main(void) {
  ROUGH_SHAPES(escape);
  ROUGH_SHAPES(jumps);
  ROUGH_SHAPES(triangle);
  ROUGH_SHAPES(up_to_the_end);
  SHAPES(divide);
}

// Several rows of a matrix share each load and store of a vector.
// RUN: %compare %s
// RUN: %compare -Kieee %s
// RUN: %expect %s
// RUN: %acccc --disable=register-tiling -Minfo --print-plan -c %s -o %t.o 2>&1 | not grep -e jammed -e 'jam('
// RUN: %acccc --disable=interchange --print-plan -c %s -o %t.o | not grep innermost
#include "shapes.h"

static void product(int n, int m) {
  double total = 0;
#pragma acc region
  for (int i = 0; i < n; i++) { // says: Loop unrolled and jammed 4 times | jam(4)
    double sum = 0;
    for (int j = 0; j < m; j++) // says: j vector
      sum += A[i * m + j] * B[j];
    C[i] = sum;
    total += sum;
  }
  show(total);
}

static void transposed(int n, int m) {
#pragma acc region
  for (int i = 0; i < m; i++)   // says: innermost
    for (int j = 0; j < n; j++) // says: jam(4)
      C[i] += A[j * m + i] * B[j];
}

// Each element gets its terms in their order.
static void smoothed(int n, int m) {
#pragma acc region
  for (int i = 0; i < m; i++)
    for (int j = n - 1; j >= 0; j--) // says: jam(4)
      C[i] = C[i] * 0.3 + A[j * m + i] * B[j];
}

static void both_ways(int n, int m) {
#pragma acc region
  for (int i = 0; i < n; i++) { // says: jam(4) | reduction(+:C)
    G[i] = 0;
    for (int j = 0; j < m; j++)
      G[i] += F[i * m + j] * (float)I[j];
    for (int j = 0; j < m; j++)
      C[j] += F[i * m + j] * G[i];
  }
}

// Near misses.

static void convolution(int n, int m) {
#pragma acc region
  for (int i = 0; i < n; i++) { // says: !jam
    double sum = 0;
    for (int j = 0; j < m; j++) {
      C[i + j] += A[i * m + j];
      sum += A[i * m + j] * B[j];
    }
    G[i] = (float)sum;
  }
}

static void triangle(int n, int m) {
#pragma acc region
  for (int i = 0; i < n; i++) { // says: !jam
    double sum = 0;
    for (int j = 0; j < (i < m ? i : m); j++)
      sum += A[i * m + j] * B[j];
    C[i] = sum;
  }
}

static void scratch(int n, int m) {
#pragma acc region
  for (int i = 0; i < n; i++) { // says: !jam
    double sum = 0;
    for (int j = 0; j < m; j++)
      B[j] = A[i * m + j] + 1;
    for (int j = 0; j < m; j++)
      sum += B[j] * A[i * m + j];
    C[i] = sum;
  }
}

int main(void) {
  SHAPES(product);
  SHAPES(transposed);
  ROUGH_SHAPES(smoothed);
  SHAPES(both_ways);
  SHAPES(convolution);
  SHAPES(triangle);
  SHAPES(scratch);
}

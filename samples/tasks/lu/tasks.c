#include "lu.h"

#pragma oss task inout([n][n]a) priority(2)
static void factorBlock(int n, double *a) {
  for (int k = 0; k < n; k++)
    for (int i = k + 1; i < n; i++) {
      double scale = a[i * n + k] /= a[k * n + k];
      for (int j = k + 1; j < n; j++)
        a[i * n + j] -= scale * a[k * n + j];
    }
}

/// b = inverse(L) b
#pragma oss task in([n][n]lu) inout([n][n]b) priority(1)
static void solveLower(int n, const double *lu, double *b) {
  for (int i = 0; i < n; i++)
    for (int k = 0; k < i; k++)
      for (int j = 0; j < n; j++)
        b[i * n + j] -= lu[i * n + k] * b[k * n + j];
}

/// b = b inverse(U)
#pragma oss task in([n][n]lu) inout([n][n]b) priority(1)
static void solveUpper(int n, const double *lu, double *b) {
  for (int i = 0; i < n; i++)
    for (int k = 0; k < n; k++) {
      double scale = b[i * n + k] /= lu[k * n + k];
      for (int j = k + 1; j < n; j++)
        b[i * n + j] -= scale * lu[k * n + j];
    }
}

#pragma oss task in([n][n]a, [n][n]b) inout([n][n]c)
static void subtractProduct(int n, const double *a, const double *b,
                            double *restrict c) {
  for (int i = 0; i < n; i++)
    for (int k = 0; k < n; k++)
      for (int j = 0; j < n; j++)
        c[i * n + j] -= a[i * n + k] * b[k * n + j];
}

/// The graph depends on the data: a null block makes no task.
void factor(Matrix m) {
  int n = m.side;
  for (int k = 0; k < m.count; k++) {
    double **pivotRow = m.blocks + k * m.count;
    factorBlock(n, pivotRow[k]);
    for (int j = k + 1; j < m.count; j++)
      if (pivotRow[j])
        solveLower(n, pivotRow[k], pivotRow[j]);
    for (int i = k + 1; i < m.count; i++) {
      double *left = m.blocks[i * m.count + k];
      if (!left)
        continue;
      solveUpper(n, pivotRow[k], left);
      for (int j = k + 1; j < m.count; j++)
        if (pivotRow[j])
          subtractProduct(n, left, pivotRow[j], fillIn(m, i, j));
    }
  }
#pragma oss taskwait
}

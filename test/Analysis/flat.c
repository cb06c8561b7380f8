// Flattened subscripts are parallel when their rows do not run into each other.
// RUN: %compare %s
// RUN: %expect --ignore-cost %s
#include "../Support/cases.h"

#define AT(i, j, k) (((i) * ny + (j)) * nz + (k))

static void rows(int n, int m, int lda, double *a) {
#pragma acc region
  for (int i = 0; i < n; i++) // says: parallelizable | alternate versions
    for (int j = 0; j < m; j++)
      a[i * lda + j] += i;
}

static void exact_rows(int n, int m, double *a) {
#pragma acc region
  for (int i = 0; i < n; i++) // says: parallelizable
    for (int j = 0; j < m; j++)
      a[i * m + j] += i;
}

static void one_too_long(int n, int m, double *a) {
#pragma acc region
  for (int i = 0; i < n; i++) // says: Loop
    for (int j = 0; j <= m; j++)
      a[i * m + j] = i;
}

static void columns(int n, int m, int lda, double *a) {
#pragma acc region
  for (int i = 0; i < n; i++) // says: parallelizable
    for (int j = 0; j < m; j++)
      a[j * lda + i] += i;
}

static void unsigned_rows(size_t n, size_t m, size_t lda, double *a) {
#pragma acc region
  for (size_t i = 0; i < n; i++) // says: parallelizable
    for (size_t j = 0; j < m; j++)
      a[i * lda + j] += i;
}

static void narrow_unsigned_rows(unsigned n, unsigned m, unsigned lda, double *a) {
#pragma acc region
  for (unsigned i = 0; i < n; i++) // says: parallelizable
    for (unsigned j = 0; j < m; j++)
      a[i * lda + j] += i;
}

static void stencil(int nx, int ny, int nz, double *to, const double *from) {
#pragma acc region
  for (int i = 1; i < nx - 1; i++) // says: parallelizable
    for (int j = 1; j < ny - 1; j++)
      for (int k = 1; k < nz - 1; k++)
        to[AT(i, j, k)] = from[AT(i - 1, j, k)] - from[AT(i, j + 1, k)] + from[AT(i, j, k - 1)];
}

static void along_planes(int nx, int ny, int nz, double *a) {
#pragma acc region
  for (int i = 0; i < nx; i++) // says: parallelizable
    for (int j = 1; j < ny; j++)
      for (int k = 0; k < nz; k++)
        a[AT(i, j, k)] -= a[AT(i, j - 1, k)];
}

static void into_previous_plane(int nx, int ny, int nz, double *a) {
#pragma acc region
  for (int i = 1; i < nx; i++) // says: Loop
    for (int j = 0; j < ny; j++)
      for (int k = 0; k < nz; k++)
        a[AT(i, j, k)] -= a[AT(i, j - 1, k)];
}

static void four_dimensions(int n, int s0, int s1, int s2, double *a) {
#pragma acc region
  for (int i = 0; i < n; i++) // says: parallelizable
    for (int j = 0; j < n; j++)
      for (int k = 0; k < n; k++)
        for (int l = 0; l < n; l++)
          a[i * s0 + j * s1 + k * s2 + l] = i + j - k;
}

static void strided(int n, double *y, int first, int incy, const double *x, int incx) {
#pragma acc region
  for (int i = 0; i < n; i++) // says: parallelizable
    y[first + i * incy] = x[i * incx] + 1;
}

static void move_block(int n, int m, int lda, int to, int from, double *a) {
#pragma acc region
  for (int i = 0; i < n; i++) // says: parallelizable
    for (int j = 0; j < m; j++)
      a[to + i * lda + j] = a[from + i * lda + j] + 1;
}

static void eliminate(int n, int k, double *a) {
#pragma acc region
  for (int i = k + 1; i < n; i++) // says: parallelizable
    for (int j = k + 1; j < n; j++)
      a[i * n + j] -= a[i * n + k] * a[k * n + j];
}

static void transpose_in_place(int n, double *a) {
#pragma acc region
  for (int i = 0; i < n; i++) // says: parallelizable
    for (int j = 0; j < i; j++) {
      double t = a[i * n + j];
      a[i * n + j] = a[j * n + i];
      a[j * n + i] = t;
    }
}

static void row_pointer(int n, int m, int lda, double *a) {
#pragma acc region
  for (int i = 0; i < n; i++) { // says: parallelizable
    double *row = a + i * lda;
    for (int j = 1; j < m; j++)
      row[j] -= row[j - 1];
  }
}

static void variable_length(int n, int m, double a[n][m], double b[n][m]) {
#pragma acc region
  for (int i = 0; i < n; i++) // says: parallelizable
    for (int j = 0; j < m; j++)
      a[i][j] = b[i][m - 1 - j];
}

static void product(int n, double *c, const double *a, const double *b) {
#pragma acc region
  for (int i = 0; i < n; i++) // says: parallelizable
    for (int j = 0; j < n; j++) {
      c[i * n + j] = 0;
      for (int k = 0; k < n; k++)
        c[i * n + j] += a[i * n + k] * b[k * n + j];
    }
}

int main(void) {
  SHARED(rows(70, 90, 101, A));
  SHARED(rows(70, 90, 90, A));
  ALONE(rows(70, 90, 89, A));
  ALONE(rows(70, 90, 0, A));
  SHARED(rows(70, 90, -90, A + 9000));
  ALONE(rows(70, 90, -89, A + 9000));
  SHARED(exact_rows(70, 90, A));
  ALONE(one_too_long(70, 90, A));
  SHARED(columns(70, 90, 70, A));
  ALONE(columns(70, 90, 69, A));
  SHARED(unsigned_rows(70, 90, 90, A));
  ALONE(unsigned_rows(70, 90, -1, A + 100));
  SHARED(narrow_unsigned_rows(70, 90, 90, A));
  ALONE(narrow_unsigned_rows(70, 90, 89, A));
  SHARED(stencil(20, 21, 22, A, B));
  ALONE(stencil(20, 21, 22, A, A));
  SHARED(along_planes(20, 21, 22, A));
  ALONE(into_previous_plane(20, 21, 22, A));
  SHARED(four_dimensions(9, 1000, 100, 10, A));
  ALONE(four_dimensions(9, 888, 100, 10, A));
  EITHER(four_dimensions(9, 1000, 3, 2, A));
  SHARED(strided(N, A, 7, 3, B, 2));
  SHARED(strided(N, A, N, -1, B, 0));
  ALONE(strided(N, A, 7, 0, B, 1));
  ALONE(strided(N, A, 0, 2, A, 1));
  SHARED(move_block(40, 40, SIDE, 0, 5000, A));
  SHARED(move_block(40, 40, SIDE, 5050, 310, A));
  SHARED(move_block(40, 40, SIDE, 0, 50, A));
  ALONE(move_block(40, 40, SIDE, 0, 70, A));
  ALONE(move_block(40, 40, SIDE, SIDE, 0, A));
  SHARED(eliminate(SIDE, 3, A));
  SHARED(transpose_in_place(SIDE, A));
  SHARED(row_pointer(70, 90, 90, A));
  ALONE(row_pointer(70, 90, 89, A));
  SHARED(variable_length(70, 90, (void *)A, (void *)B));
  ALONE(variable_length(70, 90, (void *)(A + 90), (void *)A));
  SHARED(product(40, C, A, B));
  ALONE(product(3, A, B, A));
}

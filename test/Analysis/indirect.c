// Structs, rows behind pointers, sparse rows, gathers and scatters.
// RUN: %compare %s
// RUN: %expect --ignore-cost %s
#include "../Support/cases.h"

typedef struct {
  double x, v, pair[2];
} Body;
typedef struct {
  int count;
  double *to, *from;
} Job;
typedef struct {
  int length;
  double *at;
} Row;

static Body bodies[N];
static double *to_rows[SIDE], *from_rows[SIDE];
static int starts[SIDE + 1];
static Row ragged[SIDE];

static void place(void) { memcpy(bodies, A, sizeof A); }

static void point(double **table, double *first, int distance) {
  for (int i = 0; i < SIDE; i++)
    table[i] = first + i * 37 % SIDE * distance;
}

static void cut(void) {
  for (int i = 0; i < SIDE; i++) {
    starts[i + 1] = starts[i] + K[i];
    ragged[i] = (Row){K[i], A + starts[i]};
  }
}

static void other_member(int n, Body *b) {
#pragma acc region
  for (int i = 1; i < n; i++) // says: parallelizable | !alternate
    b[i].x += b[i - 1].v + b[i - 1].pair[1];
}

static void same_member(int n, Body *b) {
#pragma acc region
  for (int i = 1; i < n; i++) // says: !parallelizable | carried dependence of b
    b[i].x = b[i].v - b[i - 1].x;
}

static void all_pairs(int n, Body *b) {
#pragma acc region
  for (int i = 0; i < n; i++) // says: parallelizable
    for (int j = 0; j < n; j++)
      b[i].v += b[j].x - b[i].x;
}

static void whole_structs(int n, Body *to, const Body *from) {
#pragma acc region
  for (int i = 0; i < n; i++) // says: parallelizable
    to[i] = from[i];
}

static void members(const Job *job) {
#pragma acc region
  for (int i = 0; i < job->count; i++) // says: parallelizable
    job->to[i] = job->from[i] + 1;
}

static void members_by_value(Job job) {
#pragma acc region
  for (int i = 0; i < job.count; i++) // says: parallelizable
    job.to[i] = job.from[i] + 1;
}

static void rows(int n, int m, double **to, double **from) {
#pragma acc region
  for (int i = 0; i < n; i++) // says: parallelizable | alternate versions
    for (int j = 0; j < m; j++)
      to[i][j] = from[i][j] + i;
}

static void neighbour_rows(int n, int m, double **to, double **from) {
#pragma acc region
  for (int i = 1; i < n - 1; i++) // says: parallelizable
    for (int j = 0; j < m; j++)
      to[i][j] = from[i - 1][j] - from[i + 1][j];
}

static void rows_product(int n, double **c, double **a) {
#pragma acc region
  for (int i = 0; i < n; i++) // says: parallelizable
    for (int j = 0; j < n; j++)
      for (int k = 0; k < n; k++)
        c[i][j] += a[i][k] * a[k][j];
}

static void ragged_rows(int n, Row *r) {
#pragma acc region
  for (int i = 0; i < n; i++) // says: parallelizable
    for (int j = 0; j < r[i].length; j++)
      r[i].at[j] += i;
}

static void sparse_product(int n, const int *row, const int *column, const double *value, const double *x, double *y) {
#pragma acc region
  for (int i = 0; i < n; i++) { // says: parallelizable
    double sum = 0;
    for (int k = row[i]; k < row[i + 1]; k++)
      sum += value[k] * x[column[k]];
    y[i] = sum;
  }
}

static void sparse_scale(int n, const int *row, double *value) {
#pragma acc region
  for (int i = 0; i < n; i++) // says: parallelizable
    for (int k = row[i]; k < row[i + 1]; k++)
      value[k] = i - value[k];
}

static void gather(int n, double *to, const double *from, const int *key) {
#pragma acc region
  for (int i = 0; i < n; i++) // says: parallelizable
    to[i] = from[key[i]] + 1;
}

static void gather_keys(int n, int *to, const int *from, const int *key) {
#pragma acc region
  for (int i = 0; i < n; i++) // says: parallelizable
    to[i] = from[key[i]];
}

static void scatter(int n, double *restrict to, const int *restrict key) {
#pragma acc region
  for (int i = 0; i < n; i++) // says: !parallelizable | Complex loop carried dependence of to
    to[key[i]] = i;
}

static void asserted_scatter(int n, double *to, const int *key) {
#pragma acc region for independent
  for (int i = 0; i < n; i++) // says: parallelizable
    to[i * KEYS + key[i]] = i;
}

int main(void) {
  SHARED(place(), other_member(N, bodies), SHOW(bodies));
  ALONE(place(), same_member(N, bodies), SHOW(bodies));
  SHARED(place(), all_pairs(300, bodies), SHOW(bodies));
  SHARED(place(), whole_structs(2000, bodies, bodies + 2000), SHOW(bodies));
  ALONE(place(), whole_structs(2000, bodies + 1, bodies), SHOW(bodies));
  SHARED(members(&(Job){N, A, B}));
  ALONE(members(&(Job){N, A + 1, A}));
  SHARED(members_by_value((Job){N, A, B}));
  ALONE(members_by_value((Job){N, A + 1, A}));

  point(to_rows, A, SIDE), point(from_rows, B, SIDE);
  SHARED(rows(SIDE, SIDE, to_rows, from_rows));
  SHARED(rows(SIDE, SIDE, to_rows, to_rows));
  ALONE(rows(SIDE, SIDE + 1, to_rows, from_rows));
  ALONE(rows(SIDE - 1, SIDE, to_rows + 1, to_rows));
  SHARED(neighbour_rows(SIDE, SIDE, to_rows, from_rows));
  ALONE(neighbour_rows(SIDE, SIDE, to_rows, to_rows));
  SHARED(rows_product(40, to_rows, from_rows));
  ALONE(rows_product(2, to_rows, to_rows));
  ALONE(to_rows[90] = to_rows[2], rows(SIDE, SIDE, to_rows, from_rows));
  // Rows of two tables that lie between each other, as from malloc in turns.
  point(to_rows, A, SIDE), point(from_rows, A + 50, SIDE);
  SHARED(neighbour_rows(SIDE, 50, to_rows, from_rows));

  SHARED(cut(), ragged_rows(SIDE, ragged));
  ALONE(cut(), ragged[80] = ragged[3] = (Row){9, A}, ragged_rows(SIDE, ragged));
  SHARED(cut(), sparse_product(SIDE, starts, K, A, B, C));
  ALONE(cut(), sparse_product(4, starts, K, A, B, B));
  SHARED(cut(), sparse_scale(SIDE, starts, A));
  ALONE(cut(), starts[60] = 0, sparse_scale(SIDE, starts, A));
  SHARED(gather(N, A, B, K));
  SHARED(gather(N, A + KEYS, A, K));
  ALONE(gather(N, A + KEYS - 1, A, K));
  ALONE(gather(N, A, A + N + 3, I));
  SHARED(gather_keys(N, I, J, K));
  ALONE(gather_keys(N, K + 1, K + 2 * N, K));
  ALONE(scatter(N, A, K));
  SHARED(asserted_scatter(200, A, K));
}

// Dependences that the compiler's own rewriting could hide: it loads cells and
// first values early, redirects pointers to copies, and cuts loops.
// RUN: %compare %s
// RUN: %expect --ignore-cost %s
#include "../Support/cases.h"

typedef struct {
  int health, prize;
} Player;

static void test_sees_store(int n, Player *players, const int *bonus) {
#pragma acc region
  for (int i = 0; i < n; i++) {
    Player *p = &players[i];
    p->health = 100;
    if (players[i].health > 50)
      p->prize = *bonus;
  }
}

static void test_sees_alias(int n, int *a, const int *mask, int *b, const int *value) {
#pragma acc region
  for (int i = 0; i < n; i++) {
    a[i] = 100;
    if (mask[i] > 50)
      b[i] = *value;
  }
}

static void last_value_of_a_part(int n) {
  int t = 0;
#pragma acc region
  for (int i = 1; i < n; i++) { // says: Loop distributed
    t = K[i];
    t = t + I[i - 1] * 3 % 7;
    I[i] = t;
    J[i] = K[i] * 2;
  }
  show(t);
}

static void pointer_to_scratch(int n, int which, double *t, const double *u) {
#pragma acc region
  for (int i = 0; i < n; i++) {
    const double *p = which ? t : u;
    for (int j = 0; j < 16; j++)
      t[j] = i + j;
    double sum = 0;
    for (int j = 0; j < 16; j++)
      sum += t[15 - j] * p[100 + j];
    C[i] = sum;
  }
}

static void sum_that_wraps(int n, int *a) {
#pragma acc region
  for (int i = 1; i < n; i++) // says: !Prefix sum
    a[i] = a[(unsigned char)(i - 1)] + 1;
}

static void sum_from_a_cell(int n, int *a) {
#pragma acc region
  for (int i = 1; i < n; i++) {
    a[0] = 50;
    a[i] = a[i - 1] + 1;
  }
}

static void one_writer_many_readers(int n, int *a, const int *b) {
#pragma acc region
  for (int i = 0; i < n; i++) {
    J[i] = b[i / 5000];
    if (i % 5000 == 1500)
      a[i / 5000] = 77;
  }
}

static void pointer_is_reused(int n, int m, int *p, int *r, const long *at) {
#pragma acc region
  {
    int *q = p;
    for (int i = 0; i < n; i++) {
      q[i] = i;
      long k = at[i];
      p = r + at[i] + 1;
      for (int j = 0; j < m; j++)
        p[j] = r[k + j] + 1;
    }
  }
}

static void stops_reading(int n, const int *a) {
  int all = 1;
#pragma acc region
  for (int i = 0; i < n; i++) // says: all of a[i] can be read
    all = all && a[i] != 0;
  show(all);
}

static void down_through_zero(size_t n, double *a, const double *b) {
#pragma acc region
  for (size_t i = n - 1; i != (size_t)-1; i--) // says: parallelizable
    a[i] += b[i];
}

static void rows_with_a_maximum(int n, double *from, double *to) {
  double *u[SIDE], *v[SIDE], most = 0;
  for (int i = 0; i < SIDE; i++)
    u[i] = from + i * SIDE, v[i] = to + i * SIDE;
#pragma acc region
  for (int i = 1; i < n; i++) // says: i parallel
    for (int j = 0; j < n; j++) {
      v[i][j] = u[i - 1][j] + u[i][j];
      if (v[i][j] > most)
        most = v[i][j];
    }
  show(most);
}

int main(void) {
  const int seven = 7, few[] = {1, 0};
  const long starts[] = {0, 1000, 2000, 3000};
  Player players[SIDE] = {{0, 0}};
  EITHER(test_sees_store(SIDE, players, &seven), SHOW(players));
  EITHER(test_sees_alias(N, I, I, J, &seven));
  SHARED(last_value_of_a_part(N));
  EITHER(pointer_to_scratch(N, 1, A, B));
  ALONE(sum_that_wraps(N, I));
  EITHER(sum_from_a_cell(N, I));
  ALONE(one_writer_many_readers(N, I, I));
  EITHER(pointer_is_reused(4, 640, I, J, starts));
  ALONE(stops_reading(N, (const int *)before_fence(few, sizeof few)));
  SHARED(stops_reading(N, I));
  SHARED(down_through_zero(N, A, B));
  ALONE(down_through_zero(N, A + 1, A));
  SHARED(rows_with_a_maximum(SIDE, A, B));
}

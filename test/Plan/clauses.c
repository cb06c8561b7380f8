// Every loop clause is followed, and keeps the answer.
// RUN: %compare %s
// RUN: %expect --ignore-cost %s
#include "../Support/cases.h"

typedef double Row[SIDE];

static void strips(int n) {
#pragma acc region for parallel, vector(8)
  for (int i = n; i > 2; i -= 3) // says: strip-mined by 8 | for parallel, vector(8)
    A[i] += i;
}

static void tiles(int n, int m, Row *restrict a) {
#pragma acc region for parallel, vector(8)
  for (int i = 1; i < n; i++) // says: Loops tiled: 8 x 16
#pragma acc for parallel, vector(16)
    for (int j = m - 1; j >= 0; j--) // says: j parallel
      a[i][j] += i * j;
}

static void tile_clause(int n, int m, Row *restrict a) {
  double last = 0;
#pragma acc kernels loop tile(4, *)
  for (int i = 0; i < n; i++) // says: Loops tiled: 32 x 4
    for (int j = 0; j < m; j++)
      last = a[i][j] += i * j;
  show(last);
}

static void tiles_keep_first_minimum(int n, int m) {
  double least = 0;
  int where = -1;
#pragma acc kernels loop tile(8, 8)
  for (int i = 0; i < n; i++) // says: parallelizable
    for (int j = 0; j < m; j++)
      if (A[i * m + j] < least) {
        least = A[i * m + j];
        where = i * m + j;
      }
  show(where);
}

// Tiles would change the answer, and no clause may be dropped in silence.
static void tiles_forbidden(int n, Row *restrict a) {
#pragma acc kernels loop tile(8, 8)
  for (int i = 1; i < n; i++) // says: i sequential | !Loops tiled | tile | a[i - 1][j + 1] at line
    for (int j = 0; j < n - 1; j++)
      a[i][j] -= a[i - 1][j + 1];
}

static void so_many_at_once(int n) {
#pragma acc region for parallel(2)
  for (int i = 0; i < n; i++) // says: i parallel
    A[i] += i;
}

static void gang_and_worker(int n, int m, Row *restrict a) {
#pragma acc kernels loop gang
  for (int i = 0; i < n; i++) // says: Generating Multicore code | loop gang
#pragma acc loop worker
    for (int j = 0; j < m; j++)
      a[i][j] += i;
}

static void threads_inside(int n, int m, Row *restrict a) {
#pragma acc region
  for (int i = 0; i < n; i++) // The clause below takes the threads from this loop.
#pragma acc for parallel
    for (int j = 0; j < m; j++) // says: j parallel
      a[i][j] += i;
}

static void only_vector(int n) {
#pragma acc region for vector(4)
  for (int i = 0; i < n; i++) // says: i vector
    A[i] += i;
}

static void in_order(int n) {
#pragma acc region for seq
  for (int i = 0; i < n; i++) // says: i sequential
    A[i] += i;
}

static void in_order_in_strips(int n) {
#pragma acc region for seq(16)
  for (int i = 0; i < n; i++) // says: i sequential | 16
    A[i] += i;
}

static void shared_strips_in_order(int n) {
#pragma acc region for parallel, seq(100)
  for (int i = 0; i < n; i++) // says: i parallel | strip-mined by 100
    A[i] += i;
}

static void on_host(int n, int m, Row *restrict a) {
#pragma acc region for host
  for (int i = 0; i < n; i++)   // says: i sequential
    for (int j = 0; j < m; j++) // says: j parallel
      a[i][j] += i;
}

static void unrolled(int n) {
#pragma acc region for seq, unroll(4)
  for (int i = 1; i < n; i++) // says: unrolled 4 times
    A[i] = B[i] - A[i - 1];
}

static void shared_and_unrolled(int n, int m, Row *restrict a) {
#pragma acc region for parallel, unroll(2)
  for (int i = 0; i < n; i++) // says: i parallel | unrolled 2 times
    for (int j = 1; j < m; j++)
      a[i][j] -= a[i][j - 1];
}

static void kernel(int n, int m, Row *restrict a) {
#pragma acc region for parallel, kernel
  for (int i = 0; i < n; i++)   // says: i parallel | !collapse
    for (int j = 0; j < m; j++) // says: !j parallel
      a[i][j] += i;
}

static void collapse(int n, int m, Row *restrict a) {
#pragma acc kernels loop collapse(2)
  for (int i = 0; i < n; i++)   // says: collapse(2)
    for (int j = 0; j < m; j++) // says: j parallel
      a[i][j] += i;
}

// The compiler cannot see that the element it reads was written.
static void private_array(int n) {
  double t[KEYS];
#pragma acc region for private(t)
  for (int i = 0; i < n; i++) { // says: i parallel
    for (int j = 0; j < KEYS; j++)
      t[(j * 5 + i) % KEYS] = A[i + j];
    B[i] = t[K[i]];
  }
}

static void private_scalar(int n) {
  double t = 0;
#pragma acc region for private(t)
  for (int i = 0; i < n; i++) { // says: i parallel
    if (A[i] > 0)
      t = C[i];
    if (A[i] > 1)
      B[i] = t;
  }
}

static void declared_reductions(int n) {
  double sum = 1, high = -20;
  int odd = 3;
#pragma acc kernels loop reduction(+ : sum) reduction(max : high) reduction(^ : odd)
  for (int i = 0; i < n; i++) { // says: Generating reduction(+:sum) | Generating reduction(max:high) | Generating reduction(^:odd)
    sum += A[i];
    high = high < B[i] ? B[i] : high;
    odd ^= I[i];
  }
  show(sum), show(high), show(odd);
}

static void hints(int n) {
#pragma acc region for shortloop, cache(B)
  for (int i = 0; i < n; i++) // says: i parallel
    A[i] += B[i];
}

static void if_wanted(int n, int is_wanted) {
#pragma acc region if (is_wanted)
  for (int i = 0; i < n; i++) // says: i parallel
    A[i] += B[i];
}

int main(void) {
  SHARED(strips(N));
  EITHER(strips(4), strips(0));
  SHARED(tiles(70, 91, (void *)A));
  EITHER(tiles(2, 1, (void *)A));
  SHARED(tile_clause(70, 91, (void *)A));
  EITHER(A[50] = A[92] = -20, tiles_keep_first_minimum(70, 91));
  ALONE(tiles_forbidden(40, (void *)A));
  SHARED(so_many_at_once(N));
  SHARED(gang_and_worker(70, 91, (void *)A));
  SHARED(threads_inside(7, 91, (void *)A));
  ALONE(only_vector(N));
  ALONE(in_order(N));
  ALONE(in_order_in_strips(N));
  SHARED(shared_strips_in_order(N));
  SHARED(on_host(7, 91, (void *)A));
  ALONE(unrolled(N));
  SHARED(shared_and_unrolled(71, 91, (void *)A));
  SHARED(kernel(70, 91, (void *)A));
  SHARED(collapse(70, 91, (void *)A));
  SHARED(private_array(N));
  SHARED(private_scalar(N));
  SHARED(declared_reductions(N));
  SHARED(hints(N));
  SHARED(if_wanted(N, 1));
  ALONE(if_wanted(N, 0));
}

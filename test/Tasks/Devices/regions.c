// Bodies of regions give one answer on any number of devices, and on none.
// RUN: %clang -w %s -o %t.plain && %t.plain > %t.expected
// RUN: %acccc --ompss -ta=sim -Wall -Werror %s -o %t
// RUN: env ACCCC_SIM_DEVICES=1 ACCCC_VERSIONS=device %t | diff - %t.expected
// RUN: env ACCCC_SIM_DEVICES=2 ACCCC_VERSIONS=host %t | diff - %t.expected
// RUN: env ACCCC_SIM_DEVICES=4 ACCCC_PLACEMENT=round-robin %t | diff - %t.expected
// RUN: %bundle --ompss %s
// RUN: %acccc --ompss -ta=multicore -Wall -Werror %s -o %t && %t | diff - %t.expected
// RUN: %acccc --ompss -ta=host %s -o %t && %t | diff - %t.expected
#include <stdio.h>

enum { N = 64,
       Half = N / 2,
       Side = 8 };

static double a[N], b[N], grid[Side][Side];

static void show(const char *what) {
#pragma omp taskwait
  double sum = 0;
  for (int i = 0; i < N; i++)
    sum += (i + 1) * (a[i] + 3 * b[i] + 7 * grid[i / Side][i % Side]);
  printf("%s %.17g\n", what, sum);
}

// clang-format off
#pragma omp target device(cuda)
#pragma omp task out([n]x)
static void fill(int n, double *x, int first) {
#pragma acc region
  for (int i = 0; i < n; i++)
    x[i] = first + i;
}

#pragma oss task device(cuda) in([n]x) inout([n]y) cost(2.0 * n)
static void addPlainly(int n, const double *x, double *y) {
  for (int i = 0; i < n; i++)
    y[i] += x[i];
}

// The statements around the region must see what the device has.
#pragma oss task device(smp, cuda) inout([n]x)
static void shift(int n, double *x) {
  if (n == 0)
    return;
  double first = x[1];
#pragma acc kernels loop independent copy(x[0:n]) if(n > 1000)
  for (int i = 0; i < n; i++)
    x[i] += first;
  x[0] = x[n - 1];
}

static void twice(int n, double *x) {
#pragma acc region
  for (int i = 0; i < n; i++)
    x[i] *= 2;
}

#pragma oss task device(cuda) inout([n]x)
static void twiceInHelper(int n, double *x) { twice(n, x); }

#pragma oss task device(cuda) in([n]x) reduction(+: *sum)
static void total(int n, const double *x, double *sum) {
  for (int i = 0; i < n; i++)
    *sum += x[i];
}

#pragma oss task inout([n]x)
static void negate(int n, double *x) {
  for (int i = 0; i < n; i++)
    x[i] = -x[i];
}

static void functions(void) {
  double sum = 1;
  for (int k = 0; k < N; k += Half) {
    fill(Half, a + k, k);
    addPlainly(Half, a + k, b + k);
    shift(Half, b + k);
    twiceInHelper(Half, b + k);
    negate(Half, a + k);
    total(Half, b + k, &sum);
  }
  show("functions");
  printf("%g\n", sum);
}

// This version is declared after the calls.
#pragma omp target device(cuda) implements(negate)
#pragma omp task inout([count]data)
static void negateOnDevice(int count, double *data) {
#pragma acc loop independent
  for (int i = 0; i < count; i++)
    data[i] *= -1;
}

static void scalars(void) {
  static double scale;
  double sum = 0, most = 0;
#pragma oss task out(scale)
  scale = 3;
  for (int k = 0; k < N; k += Half) {
#pragma oss task device(cuda) in(scale) inout(a[k;Half]) reduction(+: sum)
    for (int i = k; i < k + Half; i++) {
      a[i] *= scale;
      sum += a[i];
    }
  }
#pragma oss task device(cuda) in(sum, a[3]) out(most)
  most = sum + a[3];
#pragma oss taskwait on(most)
  printf("%g\n", most);
  show("scalars");
}

static void tiles(void) {
  for (int r = 0; r < Side; r += 4)
    for (int c = 0; c < Side; c += 4) {
#pragma oss task device(cuda) inout(grid[r;4][c;4]) in(a)
      for (int i = r; i < r + 4; i++)
        for (int j = c; j < c + 4; j++)
          grid[i][j] += a[i * Side + j];
    }
#pragma oss taskloop device(cuda) grainsize(3) inout(grid[i][:])
  for (int i = 0; i < Side; i++)
    for (int j = 0; j < Side; j++)
      grid[i][j] += i - j;
  show("tiles");
}

static void copies(double *p) {
  int order = 0;
#pragma omp target device(cuda) copy_in(a) copy_out([N]p)
#pragma omp task inout(order)
  for (int i = 0; i < N; i++)
    p[i] = a[i] + 1;
#pragma omp taskwait noflush
#pragma omp target device(smp) copy_inout([N]p)
#pragma omp task inout(order)
  p[5] += p[6] + order;
  show("copies");
}

static void inferred(int n, double *x, const double *y) {
  double scale = 1;
#pragma oss task out(scale)
  scale = 5;
#pragma oss task device(cuda) auto shared(scale)
  for (int i = 1; i < n; i++)
    x[i] += scale * y[i - 1];
#pragma oss task device(cuda) auto
  for (int i = 0; i < n; i++)
    x[i] *= 2;
  show("inferred");
}

static void inFinal(void) {
#pragma oss task final(1) inout(a, b)
  {
    addPlainly(N, a, b);
    negate(N, b);
    b[0] += b[1];
  }
  show("final");
}
// clang-format on

int main(void) {
  functions();
  scalars();
  tiles();
  copies(b);
  inferred(N, a, b);
  inFinal();
}

// Every operator and conversion keeps its value, to the last bit.
// RUN: %compare -Mneginfo %s 2>&1 | %all-lowered %s
// RUN: %compare -Mneginfo -fwrapv -DWRAPS -Kieee %s 2>&1 | %all-lowered %s
// CHECK: finished

#include "Inputs/digest.h"
#include <complex.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

enum { N = 300 };
enum Colour { Red = -1,
              Green,
              Blue = 7 };
static double x[N], y[N], z[N];
static long out[N][16];

static void narrow(void) {
  unsigned char u = 250;
  signed char s = 120;
  short h = 32700;
  bool flag = false;
#pragma acc region
  for (int i = 0; i < N; i++) {
    out[i][0] = u++;
    out[i][1] = ++s;
    out[i][2] = h += 7;
    out[i][3] = flag--;
    out[i][4] = (unsigned)-i / 3 + (i - 150) / 7 + (i - 150) % 7;
    out[i][5] = (i - 150) >> 2 ^ (unsigned)(i - 150) >> 3L;
    out[i][6] = -i < 1U;
    out[i][7] = (bool)(x[i] - 1) + !y[i] + ~u;
    out[i][8] = (enum Colour)(i % 3 - 1) == Red ? Blue : 'a' + sizeof 'a';
    out[i][9] = (unsigned char)(x[i] * 20);
    u *= 1.0 + (u < 100);
    s >>= 1;
    out[i][10] = i % 5 ?: -9;
    out[i][11] = (i & 1 && i & 2) || i > 290;
    out[i][12] = UINT64_MAX / (i + 1U);
    out[i][13] = __builtin_popcount(i) + abs(i - 99) + __builtin_clzl(i + 1);
    out[i][14] = __builtin_expect(i > 4, 1) + _Generic(x[i], double: 1, default: 2);
#ifdef WRAPS
    out[i][15] = (i * 0x3fffffff + INT32_MAX) / 3 - (-(INT32_MIN + (i & 1)) >> 1);
#endif
  }
  SHOW(out);
  printf("%d %d %d %d\n", u, s, h, flag);
}

static double product(double a, double b) { return a * b; }
static double multiplyAdd(double a, double b, double c) { return a * b + c; }
static int calls;
static double counted(double a) { return calls++, a; }

// Each of these is zero unless it is fused, or the reverse.
static void contraction(void) {
  static double r[N][10];
  const double third = 1.0 / 3;
#pragma acc region
  for (int i = 0; i < N; i++) {
    double held = x[i] * y[i], t;
    r[i][0] = x[i] * y[i] - z[i];
    r[i][1] = product(x[i], y[i]) - z[i];
    r[i][2] = held - z[i];
    r[i][3] = (t = x[i] * y[i]) - z[i];
    r[i][4] = x[i] * y[i] - counted(z[i]);
    r[i][5] = -(x[i] * y[i]) + counted(z[i]);
    r[i][6] = ({ x[i] * y[i]; }) - z[i];
    r[i][7] = -product(x[i], y[i]) + z[i];
    r[i][8] = multiplyAdd(0.1, 0.7, -0.07 + i * 1e-18);
    r[i][9] = third * 0.7 + (i * 1e-18 - 0.7 / 3);
  }
  SHOW(r);
}

static void reals(void) {
  static double r[N][6];
  long double wide = 0.1L;
#pragma acc region
  for (int i = 0; i < N; i++) {
    float f = x[i];
    f += 0.1;
    f++;
    wide = wide / 3 + f;
    r[i][0] = f * 0.1f;
    r[i][1] = wide;
    r[i][2] = sqrt(x[i]) + sqrtf(f) + fabs(-y[i]) + floor(z[i]) + fmin(f, y[i]);
    r[i][3] = i % 2 ? -0.0 : -INFINITY;
    r[i][4] = !!isnan(i % 3 ? f : NAN) + !!signbit(r[i][3]) + isfinite(r[i][3]);
    r[i][5] = (float)(16777217 + i) + ldexp(1, i % 5);
  }
  SHOW(r);
}

static void complexNumbers(void) {
  static double complex r[N][5];
  float complex last = 1;
#pragma acc region
  for (int i = 0; i < N; i++) {
    double complex a = x[i] + y[i] * I, b = __builtin_complex(z[i], -1.0);
    double real = 2;
    r[i][0] = a * b - conj(a) / b;
    r[i][1] = a * 2.5 + 1 - ~b;
    __imag__ a = creal(b);
    __real__ r[i][2] = cimag(a) + cabs(b);
    real *= a;
    r[i][3] = real;
    r[i][4] = (a == b) + (a != 1) + !a;
    last = a;
  }
  SHOW(r);
  SHOW(last);
}

static int next(int *state) { return *state = *state * 5 % 1009; }

static void order(void) {
  static int r[N][4];
  int state = 1, k = 0;
#pragma acc region
  for (int i = 0; i < N; i++) {
    r[i][0] = state - next(&state) * 2 + state;
    r[i][next(&state) % 2 + 1] += next(&state);
    r[i][3] = i % 3 && k++ > 50 ? k-- : (k += 2, -k);
  }
  SHOW(r);
}

int main(void) {
  for (int i = 0; i < N; i++) {
    x[i] = 1 + i / 37.0;
    y[i] = i % 11 / 7.0;
    z[i] = x[i] * y[i];
  }
  narrow();
  contraction();
  reals();
  complexNumbers();
  order();
  puts("finished");
}

// Reductions of every type, operator and shape are parallel, at every level.
// RUN: %compare -Werror %s -lm
// RUN: %acccc -ta=multicore,sim -Minfo -Mneginfo -c %s -o %t.o 2>&1 | FileCheck %s
// CHECK-NOT: {{dependence|on the host}}
// clang-format off
#include <complex.h>
#include <math.h>
#include <stdio.h>

enum { N = 4000, BINS = 5 };
#define PRAGMA(...) _Pragma(#__VA_ARGS__)

// From -9 to 9, so that sums are exact.
static double In[N];

// The statement updates r.
#define SCALAR(type, start, op, ...)                                           \
  {                                                                            \
    type r = start;                                                            \
    PRAGMA(acc parallel loop reduction(op : r))                                \
    for (int i = 0; i < N; i++) { __VA_ARGS__; }                               \
    printf("%d: %g %g\n", __LINE__, creal(r), cimag(r));                       \
  }
#define ARRAY(type, start, op, ...)                                            \
  {                                                                            \
    type r[BINS] = {start, start, start, start, start};                        \
    PRAGMA(acc parallel loop reduction(op : r))                                \
    for (int i = 0; i < N; i++) { const int k = i % BINS; __VA_ARGS__; }       \
    printf("%d: %g %g %g\n", __LINE__, creal(r[0]), creal(r[1]), cimag(r[4])); \
  }

static void scalars(void) {
  SCALAR(_Bool, 0, +, r += i == 77)
  SCALAR(_Bool, 1, *, r *= i != 77)
  SCALAR(int, 5, +, r += In[i])
  SCALAR(float, 1, &&, r = r && i != 77)
  SCALAR(double complex, 0, ||, r = r || i == 77)
  SCALAR(float complex, 1, *, r *= i % 999 ? 1 : 1 + I)
  SCALAR(int, 99, min, r = fmin(r, In[i]))
  SCALAR(double, 99, min, r = fmin(fmin(r, In[i]), i - 5) + 0)
}

static void arrays(void) {
  ARRAY(char, 1, &&, r[k] = r[k] && i != 76)
  ARRAY(int, 0, ||, if (i == 76) r[k] = 1)
  ARRAY(_Bool, 0, +, r[k] += i == 76)
  ARRAY(double, -99, max, r[k] = fmax(In[i] * i, r[k]))
  ARRAY(float, 99, min, if (i > 9 && In[i] * i < r[k]) r[k] = In[i] * i)
  ARRAY(unsigned short, 3, ^, r[k] ^= i * i)
  ARRAY(double complex, 1, +, r[k] += In[i] + i * I)
}

static void aggregates(double *Section) {
  struct { int Count; double Sum; } Mixed = {1, 2};
  struct { int Least; double Each[BINS]; short Few[2]; } Table = {0};
  struct { char X; float Y; } Points[BINS] = {0};
#pragma acc parallel loop reduction(+ : Mixed, Points, Section[2:BINS]) reduction(min : Table)
  for (int i = 0; i < N; i++) {
    const int k = i * i % BINS;
    Mixed.Count += In[i] > 0;
    Mixed.Sum += In[i];
    Table.Least = fmin(Table.Least, In[i]);
    Table.Each[k] = fmin(Table.Each[k], In[i] * i);
    if (i > 9 && -i < Table.Few[(int)In[i] & 1]) Table.Few[(int)In[i] & 1] = -i;
    Points[k].X += 1;
    Points[k].Y += In[i];
    Section[2 + k] += In[i];
  }
  printf("%d %g %d %d %g %d %g %g\n", Mixed.Count, Mixed.Sum, Table.Least, Table.Few[1], Table.Each[1], Points[4].X, Points[1].Y, Section[3]);
}

static void levels(void) {
  double Rows[20], Most[BINS] = {0};
  _Bool Any = 0;
#pragma acc parallel reduction(+ : Any) reduction(max : Most)
#pragma acc loop gang
  for (int g = 0; g < 20; g++) {
    int Sum = 0;
#pragma acc loop worker reduction(+ : Sum)
    for (int w = 0; w < 2; w++)
#pragma acc loop vector
      for (int v = 0; v < 100; v++) {
        const int i = (g * 2 + w) * 100 + v;
        Sum += In[i];
        Any += i == 1234;
        Most[v % BINS] = fmax(Most[v % BINS], In[i] * i);
      }
    Rows[g] = Sum;
  }
  printf("%g %g %d %g\n", Rows[3], Rows[19], Any, Most[2]);
}

int main(void) {
  double Section[BINS + 4] = {0};
  for (int i = 0; i < N; i++) In[i] = i * 7 % 19 - 9;
  scalars();
  arrays();
  aggregates(Section);
  levels();
}

// A wrong `independent` is found whatever the schedule, with its element.
// RUN: %acccc -w -ta=multicore --autocompare %s -o %t
// RUN: env ACC_NUM_CORES=1 not %t 1 2>&1 | FileCheck %s --check-prefix=FLOW
// RUN: env ACC_NUM_CORES=3 not %t 1 2>&1 | FileCheck %s --check-prefix=FLOW
// RUN: not %t 2 2>&1 | FileCheck %s --check-prefix=ANTI
// RUN: not %t 3 2>&1 | FileCheck %s --check-prefix=OUTPUT
// RUN: not %t 4 2>&1 | FileCheck %s --check-prefix=ROWS
// RUN: not %t 5 2>&1 | FileCheck %s --check-prefix=SCALAR
// RUN: not %t 6 2>&1 | FileCheck %s --check-prefix=VARIABLE
// RUN: %t 0 2>&1 | FileCheck %s --check-prefix=RIGHT --implicit-check-not=acccc
// RUN: %acccc -w -ta=sim -gpu=autocompare %s -o %t
// RUN: not %t 1 2>&1 | FileCheck %s --check-prefix=FLOW
// RUN: %t 0 2>&1 | FileCheck %s --check-prefix=RIGHT --implicit-check-not=acccc
#include <stdio.h>

enum { N = 12 };
struct Point {
  int Tag;
  float X;
};
static double Grid[N][N];
static struct Point Points[N];
static int Places[N];
static char Letters[N];

static void fromRowAbove(void) {
  // FLOW: independent.c:[[#@LINE+6]], in fromRowAbove: autocompare: iteration
  // FLOW-SAME: I = 2 reads Grid[1][3] = 4, which iteration I = 1 stored at line
  // FLOW-SAME: [[#@LINE+4]]; before the region it was 15
#pragma acc kernels loop independent
  for (int I = 1; I < N; ++I)
    for (int J = 3; J < N; ++J)
      Grid[I][J] = Grid[I - 1][J] + 1;
  // FLOW: note: the loop at {{.*}}independent.c:[[#@LINE-3]] is declared
}

static void shift(struct Point *P, int By) {
#pragma acc parallel loop
  for (int I = 0; I < N - By; ++I)
    P[I].X = P[I + By].X;
  // ANTI: independent.c:[[#@LINE-1]], {{.*}} iteration I = 5 stores P[5].X = 10,
  // ANTI-SAME: where iteration I = 0 read 5
}

static void scatter(void) {
#pragma acc parallel loop
  for (int I = 0; I < N; ++I)
    Letters[Places[I]] = (char)('a' + I);
  // OUTPUT: iteration I = 9 stores Letters[4] = 106, where iteration I = 4
  // OUTPUT-SAME: stored 101 at line [[#@LINE-2]]
}

static void alongRows(double **Rows) {
#pragma acc parallel loop collapse(2)
  for (int I = 7; I < N; ++I)
    for (int J = 1; J < N; ++J)
      Rows[I][J] = Rows[I][J - 1] * 2;
  // ROWS: iteration J = 2 reads Rows[7][1] = 168, which iteration J = 1 stored
}

static void smooth(void) {
  double Last = 1;
#pragma acc kernels loop independent
  for (int I = 0; I < N; ++I) {
    Grid[0][I] += Last;
    Last = Grid[1][I];
  }
  // SCALAR: independent.c:[[#@LINE-3]], {{.*}} iteration I = 1 reads Last = 12,
  // SCALAR-SAME: which iteration I = 0 stored at line [[#@LINE-3]]
}

static void fromLeft(int Width, double Cells[][Width]) {
#pragma acc kernels loop independent
  for (int J = 2; J < Width; ++J)
    for (int I = 5; I < N; ++I)
      Cells[I][J] = Cells[I][J - 1] - 1;
  // VARIABLE: iteration J = 3 reads Cells[5][2] = 60, which iteration J = 2
}

int main(int Count, char **Words) {
  double *Rows[N];
  for (int I = 0; I < N; ++I) {
    for (int J = 0; J < N; ++J)
      Grid[I][J] = (I * N) + J;
    Rows[I] = Grid[I];
    Points[I].X = (float)I;
    Places[I] = I;
  }
  switch (Words[Count - 1][0]) {
  case '1':
    fromRowAbove();
    break;
  case '2':
    shift(Points, 5);
    break;
  case '3':
    Places[9] = 4;
    scatter();
    break;
  case '4':
    alongRows(Rows);
    break;
  case '5':
    smooth();
    break;
  case '6':
    fromLeft(N, Grid);
    break;
  default:
    shift(Points, N / 2);
    scatter();
  }
  // RIGHT: 11 l
  printf("%g %c\n", Points[5].X, Letters[N - 1]);
}

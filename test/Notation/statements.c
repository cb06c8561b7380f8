// RUN: %compare -fcilkplus -DIN_REGION -fsanitize=address -O1 %s > /dev/null
// RUN: %notation -ta=host -Wall -Wextra -Werror
// RUN: %notation -x c++ -Wno-vla-cxx-extension -O0
#include "Inputs/cases.h"

#include <math.h>

static void strides(int N) {
  FILLED(double, A, N);
  FILLED(float, B, 2 * N);
  FILLED(int, C, N);
  int Step = 2;
#ifdef _ACCEL
  REGION {
    A[0:N] += B[1:N:2] * 2 - C[N - 1:N:-1];
    B[2 * N - 2:N:-Step] = -A[0:N];
    C[N >> 1:N / 2]++;
    --C[N > 4 ? 2 : 0:N > 4 ? N - 2 : N];
    C[0:N] *= C[0:N] & 3;
    A[0:-N] = 7;
  }
#else
  EACH(I, N) A[I] += B[1 + 2 * I] * 2 - C[N - 1 - I];
  EACH(I, N) B[2 * N - 2 - Step * I] = -A[I];
  EACH(I, N / 2) C[N / 2 + I]++;
  for (int I = N > 4 ? 2 : 0; I < N; I++)
    --C[I];
  EACH(I, N) C[I] *= C[I] & 3;
#endif
  SHOW(A, N);
  SHOW(B, 2 * N);
  SHOW(C, N);
  free(A), free(B), free(C);
}

static void ranks(int Rows, int Columns) {
  FILLED(int, Flat, Rows * Columns);
  typedef int Row[Columns];
  Row *M = (Row *)Flat;
  int Copy[Rows][Columns], Side[Rows], Cube[2][3][4];
#ifdef _ACCEL
  REGION {
    Copy[:][:] = M[0:Rows][:] + 10 * __sec_implicit_index(1);
    Side[:] = Copy[:][Columns - 1] - __sec_implicit_index(0);
    Cube[:][:][:] = __sec_implicit_index(0) * 100 + __sec_implicit_index(2);
    Cube[0:2][1][0:3] += Cube[1][0:2:2][1:3];
    M[0:Rows][0:Columns] = Copy[Rows - 1:Rows:-1][:];
  }
#else
  EACH(I, Rows) EACH(J, Columns) Copy[I][J] = M[I][J] + 10 * J;
  EACH(I, Rows) Side[I] = Copy[I][Columns - 1] - I;
  EACH(I, 2) EACH(J, 3) EACH(K, 4) Cube[I][J][K] = I * 100 + K;
  EACH(I, 2) EACH(K, 3) Cube[I][1][K] += Cube[1][2 * I][1 + K];
  EACH(I, Rows) EACH(J, Columns) M[I][J] = Copy[Rows - 1 - I][J];
#endif
  SHOW(Flat, Rows * Columns);
  SHOW(Side, Rows);
  SHOW(Cube[1][1], 4);
  free(Flat);
}

static void indirect(int N) {
  FILLED(double, X, N);
  FILLED(double, Y, N);
  FILLED(int, Order, N);
  FILLED(int, Key, N);
  int Counts[10] = {0};
  EACH(I, N) Order[I] = (I + 5) % N, Key[I] = abs(Key[I]);
#ifdef _ACCEL
  REGION {
    Y[0:N] += X[Order[0:N]];
    X[Order[0:N]] = Y[0:N] * Y[N - 1 - __sec_implicit_index(0)];
    Counts[Key[0:N]] += 2;
  }
#else
  EACH(I, N) Y[I] += X[Order[I]];
  EACH(I, N) X[Order[I]] = Y[I] * Y[N - 1 - I];
  EACH(I, N) Counts[Key[I]] += 2;
#endif
  SHOW(X, N);
  SHOW(Counts, 10);
  free(X), free(Y), free(Order), free(Key);
}

static void conditions(int N, const int *None) {
  FILLED(int, A, N);
  FILLED(int, B, N);
#ifdef _ACCEL
  REGION {
    A[0:N] += B[0:N] ? 90 / B[0:N] : 4;
    B[0:N] += (B[0:N] && 9 % B[0:N]) + (!A[0:N] || 50 / A[0:N]);
    A[0:N] += None ? B[0:N] * *None : 1;
    if (A[0:N] < 0) {
      A[0:N] = 0;
      if (B[0:N] > 2)
        B[0:N] = -1;
      else if (N % 2)
        B[0:N] *= 3;
    } else
      B[0:N] += A[0:N];
  }
#else
  EACH(I, N) A[I] += B[I] ? 90 / B[I] : 4;
  EACH(I, N) B[I] += (B[I] && 9 % B[I]) + (!A[I] || 50 / A[I]);
  EACH(I, N) A[I] += None ? B[I] * *None : 1;
  EACH(I, N) {
    if (A[I] >= 0) {
      B[I] += A[I];
      continue;
    }
    A[I] = 0;
    B[I] = B[I] > 2 ? -1 : N % 2 ? B[I] * 3 : B[I];
  }
#endif
  SHOW(A, N);
  SHOW(B, N);
  free(A), free(B);
}

typedef struct {
  float X;
  unsigned Flags : 3;
  int Pair[2];
} Point;
static double scaled(double X, int By) { return X * By + 1; }
static void clip(double *X, double Limit) { *X = *X > Limit ? Limit : *X; }

static void mapping(int N) {
  FILLED(double, A, N + 1);
  Point *P = (Point *)calloc(N, sizeof *P), One = {1, 2, {3, 4}};
#ifdef _ACCEL
  REGION {
    A[0:N + 1] -= A[0];
    A[0:N] = scaled(fabs(A[0:N]), 3);
    clip(&A[0:N], 20);
    P[0:N] = One;
    P[0:N].X += A[0:N] + (One.Flags - 3);
    P[0:N].Pair[:] *= __sec_implicit_index(0);
    A[1:N] = P[0:N].X + P[0:N].Pair[1] + sizeof(A[0:N]);
  }
#else
  double First = A[0];
  EACH(I, N + 1) A[I] -= First;
  EACH(I, N) A[I] = scaled(fabs(A[I]), 3), clip(&A[I], 20);
  EACH(I, N) P[I] = One, P[I].X += A[I] - 1, P[I].Pair[1] *= I;
  EACH(I, N) A[I + 1] = P[I].X + P[I].Pair[1] + sizeof(double);
#endif
  SHOW(A, N + 1);
  free(A), free(P);
}

static int Calls;
static int next(void) { return ++Calls; }

/// What has no rank is evaluated once, and calls keep their order.
static void effects(int N) {
  FILLED(int, A, N + 1);
  int Start = 0;
#ifdef _ACCEL
  A[Start++:N] += next();
  printf("%d ", A[0:N / 16] + Start);
#else
  Start++, next();
  EACH(I, N) A[I] += Calls;
  EACH(I, N / 16) printf("%d ", A[I] + Start);
#endif
  printf("%d %d\n", Calls, Start);
  free(A);
}

static void moves(int N, int By) {
  FILLED(int, A, N);
  FILLED(int, B, N);
#ifdef _ACCEL
  REGION {
    B[0:N] += __sec_shift(A[0:N], By, 77) * __sec_rotate_right(A[0:N] + 1, By);
    A[0:N] = __sec_rotate(A[0:N], 1);
  }
#else
  EACH(I, N)
  B[I] += (I + By >= 0 && I + By < N ? A[I + By] : 77) *
          (A[((I - By) % N + N) % N] + 1);
  int First = N ? A[0] : 0;
  EACH(I, N) A[I] = I + 1 < N ? A[I + 1] : First;
#endif
  SHOW(A, N);
  SHOW(B, N);
  free(A), free(B);
}

static void registers(int N) {
  FILLED(float, A, N * 31);
  float Sum[31], Twice[2][4] = {{0}};
#ifdef _ACCEL
  REGION {
    Sum[:] = 0.5;
    EACH(I, N) {
      Sum[:] += -A[I * 31:31] * I + 2;
      Twice[I % 2][0:4] -= A[I:4] / 4;
    }
  }
#else
  EACH(J, 31) Sum[J] = 0.5;
  EACH(I, N) EACH(J, 31) Sum[J] += -A[I * 31 + J] * I + 2;
  EACH(I, N) EACH(J, 4) Twice[I % 2][J] -= A[I + J] / 4;
#endif
  SHOW(Sum, 31);
  SHOW(Twice[1], 4);
  free(A);
}

int main(void) {
  EACH(Round, Rounds) {
    int N = lengthOf(Round);
    strides(N);
    ranks(N + 1, below(40) + 1);
    indirect(N);
    conditions(N, Round % 2 ? &N : NULL);
    mapping(N);
    effects(N);
    moves(N, below(21) - 10);
    registers(N);
  }
}

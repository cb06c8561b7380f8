// RUN: %notation
// RUN: %notation -x c++ -DIN_REGION --ignore-cost -fsanitize=address -O1
// RUN: %notation -DIN_REGION -ta=sim
// RUN: %acccc -fcilkplus -fsyntax-only %s 2>&1 | FileCheck %s --implicit-check-not=warning:
#include "Inputs/cases.h"

static void shifted(int N, int M[4][4]) {
  FILLED(int, A, 2 * N + 1);
#ifdef _ACCEL
  REGION {
    // CHECK: :[[#@LINE+1]]:5: warning: 'A[1:N]' overlaps 'A[0:N]' in part, which is undefined; a temporary holds the right side
    A[1:N] += A[0:N];
    // CHECK: :[[#@LINE+1]]:5: warning: 'A[0:N]' overlaps 'A[N - 1:N:-1]'
    A[0:N] = A[N - 1:N:-1];
    // CHECK: :[[#@LINE+1]]:5: warning: 'M[1:3][0:4]' overlaps 'M[0:3][:]'
    M[1:3][0:4] = M[0:3][:];
    // CHECK: :[[#@LINE+1]]:5: warning: 'M[0:4][3]' overlaps 'M[1][0:4]'
    M[0:4][3] = M[1][0:4];
    A[N:N] -= A[0:N];
    A[0:N:2] += A[1:N:2] * A[0:N:2];
    M[0][0:2] = M[0][2:2] + M[1][1:2];
    M[2][2:2] = M[2:2][2];
  }
#else
  for (int I = N; I > 0; I--)
    A[I] += A[I - 1];
  EACH(I, N / 2) {
    int Kept = A[I];
    A[I] = A[N - 1 - I], A[N - 1 - I] = Kept;
  }
  EACH(I, 3) EACH(J, 4) M[3 - I][J] = M[2 - I][J];
  EACH(I, 4) M[3 - I][3] = M[1][3 - I];
  EACH(I, N) A[N + I] -= A[I];
  EACH(I, N) A[2 * I] += A[2 * I + 1] * A[2 * I];
  EACH(J, 2) M[0][J] = M[0][2 + J] + M[1][1 + J];
  M[2][3] = M[3][2];
#endif
  SHOW(A, 2 * N + 1);
  free(A);
}

int main(void) {
  EACH(Round, Rounds) {
    FILLED(int, M, 16);
    shifted(lengthOf(Round), (int (*)[4])M);
    SHOW(M, 16);
    free(M);
  }
}

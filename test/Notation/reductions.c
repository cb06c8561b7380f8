// RUN: %compare -fcilkplus -DIN_REGION -fsanitize=address -O1 %s > /dev/null
// RUN: %notation -ta=host -Wall -Wextra -Werror
// RUN: %notation -x c++ -Wno-vla-cxx-extension -Kieee
#include "Inputs/cases.h"

#include <limits.h>
#include <math.h>

static void builtIns(int N) {
  FILLED(double, X, N);
  FILLED(int, K, N);
  double Sum = 0, Product = 1, Most = -INFINITY, Least = INFINITY;
  int Top = INT_MIN, And = -1, Or = 0, Xor = 0, Positive = 0;
  int Zeros[4] = {1, 1, 0, 0};
  unsigned char Small = UCHAR_MAX;
  long Where[2] = {0, 0};
#ifdef _ACCEL
  REGION {
    Sum = __sec_reduce_add(X[0:N] * K[0:N] + __sec_implicit_index(0));
    Product = __sec_reduce_mul(X[0:N] > 0 ? 2.0 : -0.5);
    Most = __sec_reduce_max(X[0:N]);
    Least = __sec_reduce_min(X[N - 1:N / 2:-2]);
    Top = __sec_reduce_max(K[0:N] - 20);
    Small = __sec_reduce_min((unsigned char)K[0:N]);
    And = __sec_reduce_and(K[0:N] | 4);
    Or = __sec_reduce_or(K[0:N] & 6);
    Xor = __sec_reduce_xor(K[0:N]);
    Positive = __sec_reduce_add(X[0:N] > 0);
    Zeros[0] = __sec_reduce_all_zero(K[0:N] / 9);
    Zeros[1] = __sec_reduce_all_nonzero(X[0:N]);
    Zeros[2] = __sec_reduce_any_zero(X[0:N]);
    Zeros[3] = __sec_reduce_any_nonzero(K[0:N] / 9);
    Where[0] = __sec_reduce_max_ind(X[0:N]);
    Where[1] = __sec_reduce_min_ind(K[1:N - 1]);
  }
#else
  EACH(I, N) {
    Sum += X[I] * K[I] + I, Product *= X[I] > 0 ? 2.0 : -0.5;
    Most = fmax(Most, X[I]), Top = K[I] - 20 > Top ? K[I] - 20 : Top;
    Small = (unsigned char)K[I] < Small ? K[I] : Small;
    And &= K[I] | 4, Or |= K[I] & 6, Xor ^= K[I], Positive += X[I] > 0;
    Zeros[0] &= K[I] / 9 == 0, Zeros[1] &= X[I] != 0;
    Zeros[2] |= X[I] == 0, Zeros[3] |= K[I] / 9 != 0;
    Where[0] = X[I] > X[Where[0]] ? I : Where[0];
  }
  EACH(I, N / 2) Least = fmin(Least, X[N - 1 - 2 * I]);
  EACH(I, N - 1) Where[1] = K[1 + I] < K[1 + Where[1]] ? I : Where[1];
#endif
  printf("%g %g %g %g %d %d %d %d %d %d\n", Sum, Product, Most, Least, Top,
         Small, And, Or, Xor, Positive);
  SHOW(Zeros, 4);
  SHOW(Where, 2);
  free(X), free(K);
}

static long digits(long SoFar, int X) { return (SoFar * 7 + X) % 1000003; }
static void tally(int *Odd, int X) { *Odd += X & 1; }

static void ownFunctions(int N) {
  FILLED(int, K, N);
  long Hash = 3;
  int Odd[2] = {0, 5};
#ifdef _ACCEL
  REGION {
    Hash = __sec_reduce(3, K[0:N], digits);
    __sec_reduce_mutating(Odd[1], K[0:N] + 1, tally);
  }
#else
  EACH(I, N) Hash = digits(Hash, K[I]), tally(&Odd[1], K[I] + 1);
#endif
  printf("%ld %d\n", Hash, Odd[1]);
  free(K);
}

/// In an initialiser, a condition, a bound, another reduction and a return.
static int anywhere(int N, int Rows, int M[][5], int *K) {
#ifdef _ACCEL
  REGION {
    int All = __sec_reduce_add(M[0:Rows][:] * __sec_implicit_index(1));
    while (__sec_reduce_any_nonzero(K[0:N] > 3))
      K[0:N] -= K[0:N] > 3;
    K[0:__sec_reduce_add(K[0:N] < 0)] += All - __sec_reduce_add(K[0:N]);
    EACH(I, Rows) M[I][0] = __sec_reduce_max(M[I][:]);
    return __sec_reduce_add(K[0:N] - __sec_reduce_min(K[0:N])) + All;
  }
#else
  int All = 0, Negative = 0, Sum = 0, Least = INT_MAX, Result = 0;
  EACH(I, Rows) EACH(J, 5) All += M[I][J] * J;
  EACH(I, N) K[I] = K[I] > 3 ? 3 : K[I], Negative += K[I] < 0, Sum += K[I];
  EACH(I, Negative) K[I] += All - Sum;
  EACH(I, Rows) EACH(J, 5) M[I][0] = M[I][J] > M[I][0] ? M[I][J] : M[I][0];
  EACH(I, N) Least = K[I] < Least ? K[I] : Least;
  EACH(I, N) Result += K[I] - Least;
  return Result + All;
#endif
}

int main(void) {
  EACH(Round, Rounds) {
    int N = lengthOf(Round), Rows = below(130) + 1;
    builtIns(N);
    ownFunctions(N);
    FILLED(int, K, N);
    FILLED(int, M, Rows * 5);
    printf("%d\n", anywhere(N, Rows, (int (*)[5])M, K));
    SHOW(M, Rows * 5);
    free(K), free(M);
  }
}

// RUN: %notation -std=c++20 -DIN_REGION --ignore-cost -fsanitize=address -O1
// RUN: %notation -DIN_REGION -ta=sim -O1
// RUN: %notation -std=c++14 -O0 -ta=host -Wall -Wextra -Werror
#include "Inputs/cases.h"

#include <algorithm>
#include <array>
#include <complex>
#include <functional>
#include <vector>

template <class T> static T axpy(int N, T Scale, const T *X, T *Y) {
#ifdef _ACCEL
  T Most;
  REGION {
    Y[0:N] += Scale * X[0:N];
    Y[0:N + 1] = std::max(Y[0:N + 1], Y[0]) - Y[0];
    Most = __sec_reduce_max(Y[0:N + 1]) + __sec_reduce_add(X[0:N] > 0);
  }
  return Most;
#else
  EACH(I, N) Y[I] += Scale * X[I];
  T First = Y[0], Most = 0, Positive = 0;
  EACH(I, N + 1) Y[I] = std::max(Y[I], First) - First, Most = std::max(Most, Y[I]);
  EACH(I, N) Positive += X[I] > 0;
  return Most + Positive;
#endif
}

template <class T, int Width> struct Row {
  T At[Width] = {};
  void add(const T *X, int Times);
};

template <class T, int Width> void Row<T, Width>::add(const T *X, int Times) {
#ifdef _ACCEL
  At[:] += X[0:Width] * Times;
#else
  EACH(I, Width) At[I] += X[I] * Times;
#endif
}

template <class T, int Width> static void generic(int N) {
  FILLED(T, X, N + Width);
  FILLED(T, Y, N + 1);
  printf("%g\n", double(axpy<T>(N, 3, X, Y)));
  Row<T, Width> Sum;
  EACH(I, N) Sum.add(X + I, I);
  SHOW(Sum.At, Width);
  free(X), free(Y);
}

static void count(int X, int &Total) { Total += X; }
static int plus(int X, int Y) { return X + Y; }
__attribute__((unused)) static double plus(double X, double Y) { return X - Y; }

static void containers(int N) {
  std::vector<int> V(N);
  std::vector<std::complex<double>> Z(N + 1, {1, 2});
  std::array<int, 6> Six{};
  std::complex<double> Sum;
  int Total = 0, Folded = 1;
  const auto Square = [](auto X) { return X * X; };
#ifdef _ACCEL
  const auto Raise = [&](auto &All, int By) { All[:] += By; };
  REGION {
    V[0:N] = Square(__sec_implicit_index(0)) % 7;
    Six[0:3:2] = N;
    Z[1:N] += double(V[:]);
    Z[:] *= Z[0];
    Sum = __sec_reduce_add(std::conj(Z[:]) + Z[:].real());
  }
  Raise(V, 1), Raise(Six, 2);
  count(V[:], Total);
  int Copy(__sec_reduce(Folded, V[0:N], plus));
  Folded = Copy + __sec_reduce(0, Six[:], [](int X, int Y) { return 2 * X + Y; });
#else
  EACH(I, N) V[I] = Square(I) % 7, Z[1 + I] += double(V[I]);
  EACH(I, 3) Six[2 * I] = N;
  const std::complex<double> First = Z[0];
  EACH(I, N + 1) Z[I] *= First, Sum += std::conj(Z[I]) + Z[I].real();
  EACH(I, N) count(++V[I], Total), Folded = plus(Folded, V[I]);
  int Doubling = 0;
  EACH(I, 6) Doubling = 2 * Doubling + (Six[I] += 2);
  Folded += Doubling;
#endif
  printf("%g %g %d %d\n", Sum.real(), Sum.imag(), Total, Folded);
  SHOW(V, N);
}

template <class... T> static int pairs(const T *...All) {
#ifdef _ACCEL
  const int Sums[] = {__sec_reduce(0, All[0:2], std::plus<>())...};
#else
  const int Sums[] = {All[0] + All[1]...};
#endif
  return Sums[0] * Sums[1];
}

static const int Table[4] = {1, 2, 3, 4};
#ifdef _ACCEL
static int AtFileScope = __sec_reduce_mul(Table[:]);
struct Member {
  int Own[2] = {5, 6}, Sum = __sec_reduce_add(Own[:]), Most;
  explicit Member(int N) : Most(__sec_reduce_max(Table[0:N])) {}
};
#else
static int AtFileScope = 24;
struct Member {
  int Sum = 11, Most;
  explicit Member(int N) : Most(Table[N - 1]) {}
};
#endif

int main() {
  printf("%d %d %d\n", AtFileScope, Member(3).Sum, Member(3).Most);
  printf("%d\n", pairs(Table, Table + 2));
  EACH(Round, Rounds) {
    const int N = lengthOf(Round);
    generic<double, 24>(N);
    generic<int, 6>(N);
    containers(N);
  }
}

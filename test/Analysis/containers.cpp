// The standard containers, a matrix class, members of `this`, and exceptions.
// RUN: %compare -std=c++20 %s
// RUN: %expect --ignore-cost -std=c++20 %s
#include "../Support/cases.h"
#include <algorithm>
#include <array>
#include <cmath>
#include <complex>
#include <span>
#include <vector>

using Vector = std::vector<double>;

template <typename Range>
static void showAll(const Range &r) { show_bytes(r.data(), r.size() * sizeof r[0]); }

static void vectors(Vector &to, const Vector &from) {
#pragma acc region
  for (size_t i = 1; i < to.size(); i++) // says: parallelizable
    to[i] = 1 - from[i - 1];
  showAll(to);
}

static void vectorOfVectors(std::vector<Vector> &to, const std::vector<Vector> &from) {
#pragma acc region
  for (size_t i = 1; i < to.size(); i++) // says: parallelizable
    for (size_t j = 0; j < to[i].size(); j++)
      to[i][j] += from[i - 1][j];
  for (const Vector &row : to)
    showAll(row);
}

static void grows(Vector &v) {
#pragma acc region
  for (int i = 0; i < N; i++) // says: !parallelizable
    v.push_back(A[i]);
  showAll(v);
}

static void flags(std::vector<bool> &v) {
#pragma acc region
  for (size_t i = 0; i < v.size(); i++) // says: !parallelizable
    v[i] = A[i] > 0;
  show(std::count(v.begin(), v.end(), true));
}

static void arrays(std::array<int, N> &to, const std::array<int, N> &from) {
#pragma acc region
  for (size_t i = 0; i < to.size(); i++) // says: parallelizable
    to[i] = from[N - 1 - i] + I[i];
  showAll(to);
}

static void spans(std::span<double> to, std::span<const double> from) {
#pragma acc region
  for (size_t i = 0; i < to.size(); i++) // says: parallelizable
    to[i] = from[i] + 1;
}

static void iterators(Vector &to, Vector::const_iterator from) {
#pragma acc region
  for (auto it = to.begin() + 1; it != to.end(); ++it, ++from) // says: parallelizable
    *it = *from + 1;
  showAll(to);
}

static void rangeFor(Vector &v, const double &step) {
#pragma acc region
  for (double &x : v) // says: parallelizable
    x += step;
  showAll(v);
}

static void library(const Vector &v) {
  double high = 0, sum = 0;
  std::complex<double> z = 0;
#pragma acc region
  for (double x : v) { // says: parallelizable | Max reduction generated for high | Sum reduction generated for sum
    high = std::max(high, std::sqrt(std::abs(x)));
    sum += std::floor(x / 2);
    z += std::complex<double>(x, 1) * std::complex<double>(2, x);
  }
  show(high), show(sum), show(z.real()), show(z.imag());
}

class Matrix {
public:
  Matrix(int rows, int columns, int stride, double *at) : rows(rows), columns(columns), stride(stride), at(at) {}
  double &operator()(int i, int j) { return at[i * stride + j]; }
  double operator()(int i, int j) const { return at[i * stride + j]; }

  void addTransposed(const Matrix &other) {
#pragma acc region
    for (int i = 0; i < rows; i++) // says: parallelizable
      for (int j = 0; j < columns; j++)
        (*this)(i, j) += other(j, i);
  }

private:
  int rows, columns, stride;
  double *at;
};

struct Counter {
  int size = N;
  long sum = 0;

  void clear(int *a) {
#pragma acc region
    for (int i = 0; i < size; i++) // says: parallelizable
      a[i] = 0;
    show(size);
  }

  void add(const int *a) {
#pragma acc region
    for (int i = 0; i < size; i++) // says: parallelizable | reduction
      sum += a[i];
    show(sum);
  }
};

static double checked(double x) {
  if (x == 50)
    throw 7;
  return x;
}

static void throws(int n) {
  int i = 0;
  double sum = 0;
  try {
#pragma acc region
    for (i = 0; i < n; i++) { // says: !parallelizable | Loop not vectorized/parallelized
      B[i] += 1;
      sum += checked(A[i]);
    }
  } catch (int) {
    show(-1);
  }
  show(i), show(sum);
}

static void checkedAccess(Vector &v, int n) {
  try {
#pragma acc region
    for (int i = 0; i < n; i++) // says: Loop
      v.at(i) += 1;
  } catch (const std::exception &) {
    show(-1);
  }
  showAll(v);
}

struct Noisy {
  ~Noisy() { I[0] = I[0] * 3 % 1001 + 1; }
};

static void destructors(int n) {
#pragma acc region
  for (int i = 0; i < n; i++) { // says: !parallelizable
    Noisy noisy;
    A[i] += I[0];
  }
}

static void lambdas(int n, int shift) {
  auto element = [&](int i) { return A[i + shift]; };
#pragma acc region
  for (int i = 0; i < n; i++) // says: parallelizable
    A[i] = element(i) + 1;
}

int main() {
  Vector v, w;
  std::vector<Vector> p(50, Vector(60, 1)), q(50, Vector(60, 2));
  std::vector<bool> bits(N);
  static std::array<int, N> x, y;
  SHARED(v.assign(A, A + N), w.assign(B, B + N), vectors(v, w));
  ALONE(vectors(v, v));
  SHARED(vectorOfVectors(p, q));
  ALONE(vectorOfVectors(p, p));
  ALONE(flags(bits));
  SHARED(arrays(x, y));
  ALONE(arrays(x, x));
  SHARED(spans({A, N}, {B, N}));
  ALONE(spans({A + 1, N}, {A, N}));
  EITHER(spans({}, {}));
  SHARED(iterators(v, w.begin()));
  ALONE(iterators(v, v.begin()));
  SHARED(rangeFor(v, 2));
  ALONE(rangeFor(v, v[9]));
  SHARED(library(w));
  EITHER(library({}));
  ALONE(grows(v));
  SHARED(Matrix(70, 90, 90, A).addTransposed({90, 70, 70, B}));
  ALONE(Matrix(70, 90, 89, A).addTransposed({90, 70, 70, B}));
  ALONE(Matrix(70, 70, 70, A).addTransposed({70, 70, 70, A}));
  Counter counter;
  SHARED(counter.add(I));
  SHARED(counter.clear(I));
  ALONE(counter.clear(&counter.size));
  ALONE(A[900] = A[4000] = 50, throws(N));
  ALONE(checkedAccess(w, N + 9));
  ALONE(destructors(N));
  SHARED(lambdas(N, N));
  ALONE(lambdas(N, 1));
}

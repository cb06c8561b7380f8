// The library's spellings of reductions, and the names that remarks use.
// RUN: %compare -std=c++17 -Minfo %s 2>&1 | FileCheck %s --implicit-check-not="{{__|_M_|of this}}"

#define NDEBUG
#include <algorithm>
#include <cassert>
#include <cmath>
#include <complex>
#include <cstdio>
#include <vector>

using Complex = std::complex<double>;

// CHECK-LABEL: extremes(
void extremes(const std::vector<double> &a, const std::vector<int> &b) {
  double inner = 0, listed = 0, sized = 0;
  int outer = 99;
#pragma acc kernels
  {
    // CHECK: implicit reduction(max:inner)
    for (size_t i = 1; i < a.size(); i++)
      inner = std::max(inner, std::max(a[i], a[i - 1]));
    // CHECK: implicit reduction(max:listed)
    for (size_t i = 2; i < a.size(); i++)
      listed = std::max({listed, a[i], a[i - 1] * 2, -a[i - 2]});
    // CHECK: implicit reduction(max:sized)
    for (size_t i = 1; i < a.size(); i++)
      sized = std::max(std::max(sized, std::abs(a[i])), std::abs(a[i - 1] - 9));
    // CHECK: implicit reduction(min:outer)
    for (size_t i = 1; i < b.size(); i++) {
      assert(b[i] < 99);
      outer = std::min(std::min(outer, b[i]), b[i - 1]);
    }
  }
  std::printf("%g %g %g %d\n", inner, listed, sized, outer);
}

// CHECK-LABEL: numbers(
void numbers(const std::vector<Complex> &z) {
  Complex sum, product = 1;
#pragma acc kernels
  {
    // CHECK: implicit reduction(+:sum)
    for (size_t i = 0; i < z.size(); i++)
      sum += z[i] * z[i / 2];
    // CHECK: implicit reduction(*:product)
    for (const Complex &each : z)
      product *= each;
  }
  std::printf("%g %g\n", sum.real() - sum.imag(), product.real() - product.imag());
}

struct Series {
  std::vector<int> data;
  int &at(int i) { return data[i]; }
  int &operator()(int i) { return at(i); }

  // CHECK-LABEL: Series::mix(
  void mix(int n) {
#pragma acc kernels
    {
      // CHECK: dependence of data{{(->)?}} prevents parallelization
      for (int i = 1; i < n; i++)
        at(i) ^= at(i - 1) / 2;
      // CHECK: [[#@LINE+1]], Loop carried dependence of data{{(->)?}} prevents
      for (int i = 1; i < n; i++)
        std::swap((*this)(i), (*this)(i - 1));
    }
  }
};

int main() {
  std::vector<double> a;
  std::vector<Complex> z;
  Series s;
  for (int i = 0; i < 500; i++) {
    a.push_back(i % 7 ? i * 37 % 101 - 60 : NAN);
    z.push_back(i % 3 ? Complex(0, 1) : Complex(-1, 0));
    s.data.push_back(i * 29 % 97 - 9);
  }
  extremes(a, s.data);
  numbers(z);
  s.mix(500);
  std::printf("%d %d\n", s(7), s(499));
}

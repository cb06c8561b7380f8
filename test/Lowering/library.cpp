// The standard library's containers and helpers, inlined.
// RUN: %compare -Mneginfo -std=c++11 %s 2>&1 | %all-lowered %s
// RUN: %compare -Mneginfo -std=c++23 %s 2>&1 | %all-lowered %s
// CHECK: finished

#include "Inputs/digest.h"
#include <algorithm>
#include <array>
#include <cmath>
#include <complex>
#include <limits>
#include <memory>
#include <numeric>
#include <tuple>
#include <valarray>
#include <vector>
#if __cplusplus >= 202002L
#include <span>
#endif

constexpr int N = 120;
static double r[N][8];

static void containers(std::vector<double> &v, const std::vector<std::vector<int>> &rows) {
  std::array<float, N> fixed{};
  std::valarray<double> values(2.0, N);
  std::unique_ptr<long[]> owned(new long[N]);
#pragma acc kernels
  {
    for (auto &x : v)
      x *= 2;
    for (std::size_t i = 0; i < v.size(); ++i)
      fixed[i] = v[i] + values[i] + v.front() + v.data()[1];
    for (auto it = v.begin(); it != v.end();)
      *it++ += 1;
    for (auto it = v.rbegin(); it < v.rend(); it += 2)
      it[1] -= it - v.rbegin();
    for (int i = 0; i < N; i++) {
      owned[i] = 0;
      for (int x : rows[i])
        owned[i] += x;
      for (int k : {1, 5, i})
        r[i][0] += k * fixed[i] + owned[i] + v[i];
    }
  }
  SHOW(r);
}

static void helpers(std::vector<double> &v) {
  double most = std::numeric_limits<double>::lowest();
  int least = N, other = 7;
#pragma acc kernels
  for (int i = 0; i < N; i++) {
    most = std::max(most, v[i]);
    least = std::min({least, i + 5, std::abs(i - 50) + 2});
    std::swap(least, other);
    r[i][1] = std::max(std::min(v[i], 90.0), i * 0.5) + std::min(i, N) + std::sqrt(float(i)) + std::floor(i);
    r[i][2] = std::max(i % 2 ? -0.0 : 0.0, std::numeric_limits<double>::quiet_NaN());
    std::pair<int, double> both = std::make_pair(i, v[i]);
    std::tie(r[i][3], both.first) = std::make_tuple(both.second, both.first + 1);
    r[i][4] = both.first + std::minmax(i, other).second;
  }
  SHOW(r);
  printf("%a %d %d\n", most, least, other);
}

static void algorithms(const std::vector<double> &v) {
#pragma acc kernels
  for (int i = 8; i < N; i++) {
    std::array<double, 8> window;
    window.fill(1);
    std::copy(v.begin() + i - 5, v.begin() + i, window.begin());
    std::transform(window.begin(), window.end(), window.begin(), [=](double x) { return x + i; });
    r[i][5] = std::accumulate(window.begin(), window.end(), 0.0) + *std::max_element(&v[i - 8], &v[i]);
  }
  SHOW(r);
}

static void complexNumbers() {
  static std::complex<double> z[N];
  std::complex<float> last;
#pragma acc kernels
  for (int i = 0; i < N; i++) {
    std::complex<double> w, c(i / 300.0, 0.3);
    for (int k = 0; k < 5 && std::norm(w) < 4; k++)
      w = w * w + c;
    w.imag(w.imag() + 1);
    z[i] = std::conj(w) / c * 2.0 - std::abs(w);
    last = z[i];
  }
  SHOW(z);
  SHOW(last);
}

#if __cplusplus >= 202002L
static void recent(std::span<double> s) {
  auto [scale, shift] = std::pair(2.0, 3);
#pragma acc kernels
  {
    for (int i = 0; double &x : s.subspan(2))
      x = std::clamp(x * scale, 10.0, 99.0) + i++;
    for (int i = 0; i < std::ssize(s); i++) {
      const auto [whole, part] = std::tuple(i / 3, i % 3);
      if (int k = whole << shift; k > 9)
        r[i][6] = s[i] + part + k;
    }
  }
  SHOW(r);
}
#endif

int main() {
  std::vector<double> v(N);
  std::vector<std::vector<int>> rows(N);
  for (int i = 0; i < N; i++) {
    v[i] = i * 37 % 101 / 3.0;
    rows[i].assign(i % 5, i);
  }
  containers(v, rows);
  helpers(v);
  algorithms(v);
  complexNumbers();
#if __cplusplus >= 202002L
  recent(v);
#endif
  puts("finished");
}

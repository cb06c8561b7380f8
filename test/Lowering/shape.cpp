// Once inlined and simplified, C++ comes out as the loops that a person would
// write in C, which the analysis can read.
// RUN: %acccc -Minfo -Mneginfo -x c++ -std=c++20 -c %s -o %t.o 2>&1 | FileCheck %s

#include <algorithm>
#include <complex>
#include <span>
#include <vector>

struct Point {
  double x, y;
  Point operator+(const Point &o) const { return {x + o.x, y + o.y}; }
  Point operator*(double s) const { return {x * s, y * s}; }
};

double forms(std::vector<double> &v, std::span<Point> points, std::complex<double> *z, double *p, int n) {
  double sum = 0, most = 0;
  const auto scaled = [&](int i) { return v[i] * n; };
#pragma acc kernels
  {
    for (std::size_t i = 0; i < v.size(); i++) // CHECK: [[#@LINE]], Loop is parallelizable
      sum += v[i];
    for (double x : v) // CHECK: [[#@LINE]], Loop is parallelizable
      most = std::max(most, x);
    for (auto it = v.begin(); it != v.end();) // CHECK: [[#@LINE]], Loop is parallelizable
      *it++ *= 2;
    for (Point &q : points) // CHECK: [[#@LINE]], Loop is parallelizable
      q = q + q * 0.5;
    for (int i = 0; i < n; i++) // CHECK: [[#@LINE]], Loop is parallelizable
      z[i] = z[i] * z[i] + 1.0;
    for (int i = 0; i < n; i++) // CHECK: [[#@LINE]], Loop is parallelizable
      v[i] = std::clamp(scaled(i), 0.0, 1.0);
    for (int i = 0; i < n; i++) // CHECK: [[#@LINE]], Loop is parallelizable
      std::swap(points[i].x, points[i].y);
    for (int left = n; left--;) { // CHECK: [[#@LINE]], Loop is parallelizable
      if (left % 2)
        continue;
      p[left] *= 2;
    }
  }
  return sum + most;
}

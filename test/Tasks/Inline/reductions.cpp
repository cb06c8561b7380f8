// RUN: %compare -Wno-openacc %s | FileCheck %s
// clang-format off
#include <algorithm>
#include <complex>
#include <cstdio>
#include <vector>

namespace {

using List = std::vector<int>;
#pragma oss declare reduction(join : List : omp_out.insert(omp_out.end(), omp_in.begin(), omp_in.end()))

template <class T> void multiply(T &Product, T Factor) {
  for (int I = 0; I < 4; ++I) {
#pragma oss task reduction(*: Product)
    Product *= Factor;
  }
}

struct Tally {
  long Sum = 0;
  long Named = 0;
  void add(int Value) {
#pragma oss task reduction(+: Sum, this->Named)
    {
      Sum += Value;
      this->Named += 1;
    }
  }
};

} // namespace

int main() {
  int Integer = 1;
  std::complex<double> Complex = 2;
  multiply(Integer, 3);
  multiply(Complex, {1, 1});
  Tally Both;
  List Found{-1};
  List Bins(2);
  bool Seen = false;
  for (int I = 0; I < 30; ++I) {
    Both.add(I);
    [&] {
#pragma oss task reduction(join: Found) reduction(+: Bins[0;2]) reduction(|: Seen)
      {
        Found.push_back(I);
        ++Bins[I % 2];
        Seen |= I == 9;
      }
    }();
  }
#pragma oss taskwait
  std::sort(Found.begin(), Found.end());
  std::printf("%d %g %ld %ld %zu %d %d %d\n", Integer, Complex.real(), Both.Sum,
              Both.Named, Found.size(), Found[5], Bins[1], int(Seen));
  // CHECK: 81 -8 435 30 31 4 15 1
}

// Data directives in templates, members and lambdas.
// RUN: %compare -ta=sim --ignore-cost %s
// RUN: %accccxx -ta=sim --ignore-cost %s -o %t
// RUN: %moves %t | FileCheck %s --match-full-lines
#include "Inputs/arrays.h"

#include <array>
#include <vector>

// CHECK: declare: in cells 8
// CHECK-NEXT: Buffer{{.*}}: in {{v 400, in this 16|this 16, in v 400}}
// CHECK-NEXT: sum: out v 400
template <class T>
class Buffer {
public:
  explicit Buffer(int count) : v(new T[count]()), n(count) {
#pragma acc enter data copyin(this, v[0 : n])
  }
  ~Buffer() {
#pragma acc exit data delete (v[0 : n], this[ : 1])
    delete[] v;
  }
  void add(T amount) {
#pragma acc kernels present(this, v[0 : n])
    for (int i = 0; i < n; i++)
      v[i] += amount + i;
  }
  long sum() {
#pragma acc update self(v[0 : n])
    return digest(v, n);
  }

private:
  T *v;
  int n;
};

// One text, for a pointer, an array, a vector and an array object.
// CHECK-NEXT: bump: in x 40, out x 40, in x 40, out x 40, in x 80, out x 80, in x 10, out x 10
template <class Array>
void bump(Array &x) {
#pragma acc data copy(x[5 : 10])
  for (int step = 0; step < 3; step++) {
#pragma acc kernels
    for (int i = 5; i < 15; i++)
      x[i] += 1;
  }
}

// CHECK-NEXT: throwing: in a 400, out a 400
static void throwing() {
  try {
#pragma acc data copy(a)
    {
#pragma acc kernels
      EACH a[i] *= 3;
      throw 1;
    }
  } catch (int) {
    b[0] = a[9];
  }
}

// CHECK-NEXT: operator(): in x 400, out x 400
static void lambda(int *x) {
  [&](auto n) {
#pragma acc data copy(x[ : n])
#pragma acc kernels
    for (int i = 0; i < n; i++)
      x[i] -= 4;
  }(N);
}

constexpr int squares() {
  int values[4] = {};
#pragma acc data copy(values)
#pragma acc kernels if (values[0] == 0)
  for (int i = 0; i < 4; i++)
    values[i] = i * i;
  return values[3];
}
static_assert(squares() == 9);

namespace grid {
int cells[2] = {1, 2};
#pragma acc declare copyin(cells)
} // namespace grid

int main() {
  Buffer<int> numbers(N);
  numbers.add(1);
  numbers.add(2);
  printf("%ld\n", numbers.sum());
  int *pointer = b;
  std::vector<double> reals(20, 1);
  std::array<char, 20> letters = {};
  RUN(bump(pointer), bump(c), bump(reals), bump(letters));
  printf("%g %d\n", reals[5], letters[14]);
  RUN(throwing());
  RUN(lambda(c));
#pragma acc update device(grid::cells)
}

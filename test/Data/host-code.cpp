// Code on the host is kept from held data that it reaches through objects.
// RUN: %compare -ta=sim --ignore-cost %s
// RUN: %accccxx -ta=sim -w %s -o %t
// RUN: not %t 1 2>&1 | FileCheck %s --check-prefix=VECTOR
// RUN: not %t 2 2>&1 | FileCheck %s --check-prefix=LAMBDA
// RUN: not %t 3 2>&1 | FileCheck %s --check-prefix=TEMPLATE
#include "Inputs/arrays.h"

#include <type_traits>
#include <vector>

struct Series {
  void print() {
#pragma acc region
    for (size_t i = 0; i < values.size(); i++)
      printf("%d\n", values[i]); // VECTOR: host-code.cpp:[[#@LINE]]{{.*}}'values'
  }

  // The size of a vector is not among its elements.
  void advance() {
#pragma acc data copy(values[ : ])
#pragma acc kernels
    for (size_t step = 0; step < values.size(); step++) {
      printf("step %zu\n", step);
      for (int i = 0; i < 3; i++)
        values[i] += i;
    }
  }

  std::vector<int> values = {1, 2, 3};
};

static void through_lambda(int *x) {
  const auto say = [&](int at) { printf("%d\n", x[at]); }; // LAMBDA: host-code.cpp:[[#@LINE]]{{.*}}'x'
#pragma acc region
  for (int i = 0; i < 2; i++)
    say(i);
}

// Only one instantiation has code for the host.
template <class T>
void either(T x) {
#pragma acc region
  for (int i = 0; i < 2; i++)
    if constexpr (std::is_pointer_v<T>)
      printf("%d\n", x[i]); // TEMPLATE: host-code.cpp:[[#@LINE]]{{.*}}'x'
    else
      a[i] += x;
}

int main(int count, char **words) {
  const int how = count > 1 ? atoi(words[1]) : 0;
  Series series;
  series.advance();
#pragma acc enter data copyin(series.values[ : 3]) if (how == 1)
  series.print();
#pragma acc enter data copyin(b) if (how == 2)
  RUN(through_lambda(b));
#pragma acc enter data copyin(c) if (how == 3)
  RUN(either(c), either(3));
}

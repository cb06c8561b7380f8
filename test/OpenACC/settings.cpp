// The setting directives in templates, lambdas, macros and inlined functions.
// RUN: %accccxx -acc=multicore -Mconcur --ignore-cost -Werror -Minfo=accel %s -o %t 2>&1 | FileCheck %s
// RUN: %t | grep -x '3 4 5 63 1'
// RUN: %accccxx -acc -ta=sim -Werror %s -o %t && %t | grep -x '3 4 5 63 1'
// RUN: %accccxx -acc -ta=host -Werror %s -o %t && %t | grep -x '3 4 5 63 1'
#include <cstdio>
extern "C" {
#include <openacc.h>
}

template <int Queue>
int choose() {
  // CHECK: [[#@LINE+1]], Generating set default_async(Queue)
#pragma acc set default_async(Queue)
  return acc_get_default_async();
}

static void use(int Queue) { _Pragma("acc set default_async(Queue)") }

constexpr int sum(int Count) {
#pragma acc init
  int Sum = 0;
#pragma acc kernels loop
  for (int i = 0; i < Count; i++)
    Sum += i;
  return Sum;
}
static_assert(sum(3) == 3);

int main(int Count, char **) {
  const int First = choose<3>(), Second = choose<4>();
  const int Third = [&] {
#pragma acc set device_type(default) default_async(Second + 1)
    return acc_get_default_async();
  }();
  static int Data[64];
  for (int i = 0; i < 64; i++) {
    Data[i] = i;
    use(i);
  }
  const int Host = acc_device_host;
  std::printf("%d %d %d %d %d\n", First, Second, Third, acc_get_default_async() + Data[0], sum(Count + 1) * acc_on_device(Host));
}

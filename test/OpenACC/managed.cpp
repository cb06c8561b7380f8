// Under -gpu=managed the host and the device see the same heap.
// RUN: %compare -acc -gpu=managed --ignore-cost %s
// RUN: %accccxx -ta=sim -gpu=mem:managed --ignore-cost -Werror %s -o %t
// RUN: env ACC_NOTIFY=1 %t 2>&1 | FileCheck %s --implicit-check-not='fall back'
// RUN: %accccxx -ta=sim:mem:unified %s -o %t && %t
#include <cstdio>
#include <cstdlib>
#include <vector>

constexpr int n = 100;

// It stands for a library that takes device addresses.
static void triple(int *x, int count) {
#pragma acc parallel loop deviceptr(x)
  for (int i = 0; i < count; i++)
    x[i] *= 3;
}

// CHECK: launch {{.*}} function=chase
static void chase(const int *next, int *ends) {
#pragma acc parallel loop
  for (int i = 0; i < n; i++) {
    int at = i;
    while (next[at] != at)
      at = next[at];
    ends[i] = at;
  }
}

int main() {
  std::vector<int> values(n, 1);
  int *v = values.data();
#pragma acc data copyin(v[ : n])
  {
    v[1] = 5;
#pragma acc parallel loop present(v[ : n]) async(1)
    for (int i = 0; i < n; i++)
      v[i] += i;
#pragma acc wait(1)
    std::printf("%d\n", v[1]);
#pragma acc update self(v[ : n])
  }

  int *inside = v + 10;
#pragma acc host_data use_device(inside)
  triple(inside, 20);
  std::printf("%d %d %d\n", v[9], v[10], v[30]);

  int *next = static_cast<int *>(std::realloc(std::calloc(1, 1), n * sizeof n));
  for (int i = 0; i < n; i++)
    next[i] = i % 7 == 0 ? i : i - 1;
  chase(next, v);
  std::free(next);

  int sum = 0;
#pragma acc parallel loop default(present) reduction(+ : sum)
  for (int i = 0; i < n; i++)
    sum += v[i];
  std::printf("%d\n", sum);
}

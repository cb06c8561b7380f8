// A device calls what `bind` names; the host does not.
// RUN: %accccxx -acc -ta=sim,multicore -Werror %s %S/Inputs/bound.cpp -o %t
// RUN: %t | FileCheck %s --check-prefix=DEVICE
// RUN: env ACC_DEVICE=host %t | FileCheck %s --check-prefix=HOST
// RUN: %accccxx -acc -ta=multicore -Werror %s -o %t
// RUN: %t | FileCheck %s --check-prefix=HOST
// RUN: %bundle -acc %s %S/Inputs/bound.cpp
#include <cstdio>

#pragma acc routine seq bind(laterOne)
static int byName(int x) { return x + 10; }
static int laterOne(int x) { return x + 11; }

namespace inner {
static int byString(int x) { return x + 20; }
static auto lambdaTwo = [](int x) { return x + 22; };
} // namespace inner
#pragma acc routine(inner::byString) seq bind("lambdaTwo")

static int forGpu(int x) { return x + 33; }
#pragma acc routine seq bind(laterOne) device_type(nvidia) bind(forGpu)
static auto lambda = [](int x) { return x + 30; };

#pragma acc routine seq device_type(radeon) bind(forGpu)
static int otherDevice(int x) { return x + 40; }

#pragma acc routine seq bind("in_another_file")
static int bySymbol(int x) { return x + 50; }

int main() {
  int out[4][5];
#pragma acc parallel loop copyout(out)
  for (int i = 0; i < 4; i++) {
    out[i][0] = byName(i);
    out[i][1] = inner::byString(i);
    out[i][2] = lambda(i);
    out[i][3] = otherDevice(i);
    out[i][4] = bySymbol(i);
  }
  // DEVICE: 12 23 34 41 56 11
  // HOST: 11 21 31 41 51 11
  for (const int value : out[1])
    std::printf("%d ", value);
  std::printf("%d\n", byName(1));
}

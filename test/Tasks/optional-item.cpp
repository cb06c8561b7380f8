// An item may reach into a constant optional by way of a call.
// RUN: %acccc++ %s -o %t
// RUN: env ACC_NUM_CORES=1 %t | FileCheck %s
// RUN: env ACC_NUM_CORES=4 %t | FileCheck %s
// CHECK: 42
#include <cstdio>
#include <optional>
#include <utility>

static int Seen;

static void observe(const std::optional<int> &Box) {
#pragma oss task in(std::as_const(*Box))out(Seen)
  Seen = *Box;
}

int main() {
  std::optional<int> Box = 0;
#pragma oss task out(*Box)
  *Box = 42;
  observe(Box);
#pragma oss taskwait
  std::printf("%d\n", Seen);
}

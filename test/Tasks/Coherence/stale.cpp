// Each case lets the host change data that still has a copy on a device.
// RUN: %accccxx -w -ta=sim %s -o %t
// RUN: env ACC_NUM_CORES=1 %t 2>&1 | FileCheck %s --implicit-check-not=warning
// RUN: env ACC_NUM_CORES=3 ACCCC_SIM_DEVICES=2 %t 2>&1 | FileCheck %s --implicit-check-not=warning
#include <algorithm>
#include <atomic>
#include <cstdio>
#include <memory>
#include <thread>

namespace {

constexpr int N = 1000;
int a[N], b[N], c[N];

#pragma oss task device(cuda) in([n] x)out([n] y)
void copy(int n, const int *x, int *y) {
#pragma acc kernels
  for (int i = 0; i < n; i++)
    y[i] = x[i];
}

// CHECK: undeferred 7
void undeferred() {
#pragma oss task if (0) in(a)out(b)
  {
    copy(N, a, b);
#pragma oss taskwait
  }
  a[7] = 7;
  copy(N, a, c);
#pragma oss taskwait
  std::printf("undeferred %d\n", c[7]);
}

// A task that uses one half says nothing of the other.
// CHECK: half 70
void half() {
  copy(N, a, b);
#pragma oss taskwait on(b)
  copy(N / 2, a, c);
#pragma oss taskwait noflush
  a[700] = 70;
  copy(N / 2, a + (N / 2), c + (N / 2));
#pragma oss taskwait
  std::printf("half %d\n", c[700]);
}

// The last capture of a buffer gives it back, to be filled again.
// CHECK: recycled 1 2 3
void recycled() {
  std::fill_n(a, N, 1);
  for (int k = 0; k < 3; k++) {
    {
      const std::shared_ptr<int> lease(
          a, [k](int *back) { std::fill_n(back, N, k + 2); });
      const int *x = lease.get();
      int *y = b + k;
#pragma oss task device(cuda) firstprivate(lease) in([N] x)out([1] y)
#pragma acc kernels
      for (int i = 0; i < 1; i++)
        y[i] = x[i];
    }
#pragma oss taskwait noflush
  }
#pragma oss taskwait
  std::printf("recycled %d %d %d\n", b[0], b[1], b[2]);
}

// CHECK: weak 9
void weak() {
  a[0] = 9;
#pragma oss task weakin(a) weakout(b)
  {
    copy(N, a, b);
#pragma oss taskwait
    std::printf("weak %d\n", b[0]);
  }
#pragma oss taskwait
}

// A destructor that waits for a later device task must not hold that up.
// CHECK: blocked 1
void blocked() {
  static std::atomic<bool> hasBegun;
  static std::atomic<bool> mayEnd;
  struct Slow {
    Slow() = default;
    Slow(const Slow &) : isCaptured(true) {}
    ~Slow() {
      if (!isCaptured)
        return;
      hasBegun = true;
      while (!mayEnd)
        std::this_thread::yield();
    }
    bool isCaptured = false;
  };
  std::thread other([] {
    const Slow slow;
    int *y = b;
#pragma oss task device(cuda) firstprivate(slow) out([1] y)
#pragma acc kernels
    for (int i = 0; i < 1; i++)
      y[i] = 1;
#pragma oss taskwait
  });
  while (!hasBegun)
    std::this_thread::yield();
  copy(N, a, c);
#pragma oss taskwait
  mayEnd = true;
  other.join();
  std::printf("blocked %d\n", b[0]);
}

} // namespace

int main() {
  undeferred();
  half();
  recycled();
  weak();
  blocked();
}

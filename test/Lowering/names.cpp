// The call that replaces a region must name each variable as the region does.
// RUN: %compare -Mneginfo -std=c++20 %s 2>&1 | %all-lowered %s
// CHECK: finished

#include "Inputs/digest.h"
#include <string.h>
#include <utility>

constexpr int N = 60;
static long r[N];
static long *const view = r;
static const char sentinel = 0;

int level = 1;
namespace {
int level = 2;
void unnamed() {
#pragma acc kernels
  for (int i = 0; i < N; i++)
    view[i] += level;
}
} // namespace

struct Shy {
  int value = 4;
  void operator&() const = delete;
};

class Table {
  static constexpr int Primes[] = {2, 3, 5, 7};
  static inline int hidden = 9;
  int own = 3;

public:
  static int prime(int k) { return Primes[k % 4]; }
  void fill() const {
    [*this] {
#pragma acc kernels
      for (int i = 0; i < N; i++)
        r[i] += hidden + own;
    }();
  }
};

template <class T, int Step>
static void instances(T scale) {
#pragma acc kernels
  for (int i = 0; i < N; i += Step) {
    if constexpr (sizeof(T) == 8)
      r[i] += scale;
    else
      r[i] -= scale * Step;
  }
}

static void addresses(const char *mark) {
  const int *kept = nullptr;
  Shy shy;
#pragma acc kernels
  for (int i = 0; i < N; i++) {
    r[i] += (mark == &sentinel) + shy.value + Table::prime(i);
    kept = &N;
  }
  printf("%d\n", kept == &N);
}

static void captures() {
  constexpr int steps[] = {1, 10};
  auto [first, second] = std::pair(3, 4L);
  int copy = 5;
  [=, extra = 6]() mutable {
#pragma acc kernels
    for (int i = 0; i < N; i++)
      r[i] += copy++ + extra++ + steps[i % 2];
    printf("%d %d\n", copy, extra);
  }();
  try {
    throw 7;
  } catch (int thrown) {
#pragma acc kernels
    for (int i = 0; i < N; i++)
      r[i] += thrown + first++ * second + copy;
  }
  printf("%d\n", first);
}

static void padding() {
  static struct {
    char c;
    double d;
  } padded[N];
  memset(padded, 1, sizeof padded);
#pragma acc kernels
  for (int i = 0; i < N; i += 2)
    memset(&padded[i], 0, sizeof padded[i]);
  SHOW(padded);
}

int main() {
  unnamed();
  Table().fill();
  instances<long, 2>(3);
  instances<short, 7>(5);
  addresses(&sentinel);
  captures();
  padding();
  SHOW(r);
  puts("finished");
}

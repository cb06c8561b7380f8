// `critical` and `atomic` guard data that tasks use together.
// RUN: %compare -Wno-openacc %s | FileCheck %s
// RUN: %accccxx -w -Mconcur --ignore-cost -fsanitize=thread %s -o %t
// RUN: env TSAN_OPTIONS=ignore_noninstrumented_modules=1 ACC_NUM_CORES=4 %t | FileCheck %s
// clang-format off
#include <complex>
#include <cstdio>

constexpr int Tasks = 400;
static long Plain;
static long Named;

static int leave(int How) {
  for (int Once = 0; Once < 1; ++Once) {
#pragma oss critical(name)
    {
      ++Named;
      if (How == 0)
        return 1;
      if (How == 1)
        break;
      if (How == 2)
        goto Out;
      if (How == 3)
        throw How;
#pragma oss critical
      ++Plain;
    }
  }
Out:
  return 0;
}

static void sections() {
  for (int I = 0; I < Tasks; ++I) {
#pragma oss task concurrent(Plain, Named)
    {
      try {
        leave(I % 5);
      } catch (int) {
#pragma oss critical(name)
        Named += 1000;
      }
      for (int K = 0; K < 100; ++K)
#pragma oss critical
        ++Plain;
    }
  }
#pragma oss taskwait
  std::printf("critical %ld %ld\n", Plain, Named); // CHECK: critical 40080 80400
}

template <class T> static void add(T &Total, T Value) {
#pragma oss atomic
  Total += Value;
}

static struct {
  int Count, Most, Flag, Tickets, Taken[Tasks], Swaps;
  unsigned Bits : 20;
  double Real;
  long double Long;
  std::complex<double> Complex;
} All;

static void update(int I) {
  int Seen = 0;
#pragma oss atomic
  All.Count++;
#pragma oss atomic update seq_cst
  All.Count = 2 + All.Count;
#pragma oss atomic
  All.Bits += 3;
#pragma oss atomic write release
  All.Flag = 7;
#pragma oss atomic read acquire
  Seen = All.Flag;
#pragma oss atomic compare
  if (All.Most < I + Seen) { All.Most = I + Seen; }
#pragma oss atomic capture
  Seen = All.Tickets++;
  All.Taken[Seen] += Seen;
#pragma oss atomic capture
  { Seen = All.Swaps; All.Swaps -= 2; }
  add(All.Real, 0.5);
  add(All.Long, 0.25L);
  add(All.Complex, {1, 2});
}

int main() {
  sections();
#pragma oss taskloop grainsize(3) concurrent(All)
  for (int I = 0; I < Tasks; ++I)
    update(I);
#pragma oss taskwait
  // CHECK: atomic 1200 1200 406 399 -800 200 100 800
  std::printf("atomic %d %u %d %d %d %g %Lg %g\n", All.Count, All.Bits, All.Most, All.Taken[Tasks - 1],
              All.Swaps, All.Real, All.Long, All.Complex.imag());
}

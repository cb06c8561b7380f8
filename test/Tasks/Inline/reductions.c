// RUN: %compare -Wno-openacc %s | FileCheck %s
// RUN: %accccxx -x c++ -w -O0 %s -o %t
// RUN: env ACC_NUM_CORES=3 %t | FileCheck %s
// clang-format off
#include <math.h>
#include <stdio.h>

enum { TASKS = 50, LARGE = 20000 };

static void operators(void) {
  long sum = 5, difference = 0;
  double product = 2, highest = -INFINITY;
  unsigned char lowest = 200;
  unsigned all_bits = 0xffff, any_bit = 0, parity = 1;
  int all = 1, any = 0;
  for (int i = 1; i <= TASKS; ++i) {
#pragma oss task reduction(+: sum) reduction(-: difference) reduction(*: product) \
    reduction(max: highest) reduction(min: lowest) reduction(&: all_bits) \
    reduction(|: any_bit) reduction(^: parity) reduction(&&: all) reduction(||: any)
    {
      sum += i;
      difference -= i;
      product *= i % 10 ? 1 : 2;
      highest = fmax(highest, -INFINITY);
      lowest = lowest < i + 3 ? lowest : i + 3;
      all_bits &= ~(1U << i % 4);
      any_bit |= 1U << i % 5;
      parity ^= i;
      all = all && i > 0;
      any = any || i == 7;
    }
  }
#pragma oss task in(sum) inout(difference)
  difference += 2 * sum;
#pragma oss taskwait
  printf("%ld %ld %g %g %d %x %x %u %d %d\n", sum, difference, product, highest,
         lowest, all_bits, any_bit, parity, all, any);
  // CHECK: 1280 1285 64 -inf 4 fff0 1f 50 1 1
}

static int large[LARGE];
static long total;

static void add_to_total(int amount) { total += amount; }

static void arrays(int n, int *p) {
  int small[4] = {1, 1, 1, 1}, grid[2][3] = {{0}}, variable[n];
  struct { int count, other; } record = {0, 7};
  for (int i = 0; i < n; ++i)
    variable[i] = 0;
  for (int i = 0; i < TASKS; ++i) {
#pragma oss task reduction(+: small, grid[1], variable, large[100;50], p[1:2], record.count)
    {
      small[i % (sizeof small / sizeof *small)] += 1;
      grid[1][i % 3] += i;
      variable[i % n] += 2;
      large[100 + i] += i;
      p[1 + (i % 2)] += i;
      record.count += 1;
    }
#pragma oss task reduction(+: record.count, total, grid[0:1][1:2])
    {
      record.count += record.other;
      add_to_total(i);
      grid[0][1] += 1;
    }
#pragma oss task reduction(+: large, *p)
    large[LARGE - 1] += 1, *p += 1;
  }
#pragma oss taskwait
  printf("%d %d %d %d %d %d %d %d %d %ld\n", small[1], grid[1][2], grid[0][1], variable[0],
         large[149], large[LARGE - 1], p[0], p[2], record.count, total);
  // CHECK-NEXT: 14 392 50 20 49 50 50 625 400 1225
}

static void count_leaves(int depth, long *count) {
  for (int i = 0; i < 3; ++i) {
#pragma oss task reduction(+: *count)
    if (depth == 0)
      *count += 1;
    else
      count_leaves(depth - 1, count);
  }
}

static void nested(void) {
  long sum = 0, leaves = 0;
  int bins[2] = {0, 0};
  for (int i = 0; i < 5; ++i) {
#pragma oss task reduction(+: sum, bins, total)
    {
      sum += 1000;
#pragma oss task weakreduction(+: sum, bins, total)
      for (int j = 0; j < 4; ++j) {
#pragma oss task reduction(+: sum, bins[j % 2], total)
        sum += j, bins[j % 2] += i, ++total;
      }
    }
#pragma oss task weakreduction(+: sum)
    {
#pragma oss task reduction(+: sum)
      sum += 100;
    }
  }
  count_leaves(3, &leaves);
#pragma oss taskwait
  printf("%ld %d %ld %ld\n", sum, bins[1], total, leaves);
  // CHECK-NEXT: 5530 20 1245 81
}

typedef struct { int low, high; } interval;

static interval hull(interval a, interval b) {
  const interval both = {a.low < b.low ? a.low : b.low, a.high > b.high ? a.high : b.high};
  return both;
}

#pragma oss declare reduction(cover : interval : omp_out = hull(omp_out, omp_in)) initializer(omp_priv = omp_orig)

static void declared(void) {
#pragma oss declare reduction(times : int, long : omp_out *= omp_in) initializer(omp_priv = 1)
  interval range = {10, 10};
  long powers[2] = {1, 3};
  for (int i = 0; i < 20; ++i) {
#pragma oss task reduction(cover: range) reduction(times: powers)
    {
      const interval point = {i - 3, i};
      range = hull(range, point);
      powers[i % 2] *= 2;
    }
  }
#pragma oss taskwait
  printf("%d %d %ld\n", range.low, range.high, powers[1]);
  // CHECK-NEXT: -3 19 3072
}

int main(void) {
  int three[3] = {0, 0, 0};
  operators();
  arrays(5, three);
  nested();
  declared();
}

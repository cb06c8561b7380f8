// What Intel's compiler had built in needs no flag.
// DEFINE: %{check} = -Wall -Werror %s -o %t && %t | FileCheck %s
// RUN: %acccc %{check}
// RUN: %accccxx -x c++ %{check}
// RUN: %acccc -DINTRINSICS -static %{check}
// RUN: env MIC_USE_2MB_BUFFERS=3M %t | FileCheck %s --check-prefix=HUGE
// RUN: env ACCCC_HUGE_PAGES=3X %t 2>&1 | FileCheck %s --check-prefixes=BAD,CHECK
// RUN: %acccc -E %s -o %t.i && %acccc %t.i -o %t && %t | FileCheck %s
// BAD: acccc: warning: ACCCC_HUGE_PAGES=3X is ignored: expected a size
// CHECK: aligned 0 0 0, sum 1240, huge 0 0
// HUGE: huge 0 1
#include <malloc.h>
#include <stdio.h>
#ifdef INTRINSICS
#include <xmmintrin.h>
#endif

#define DISTANCE 4
__declspec(align(256)) static float table[16];

__declspec(vector(uniform(scale), linear(i : 1))) static float weigh(int i, float scale) {
  return scale * (float)i;
}
__attribute__((vector, unused)) static float same(float x) { return x; }

static int is_huge(unsigned long bytes) {
  void *block = _mm_malloc(bytes, 64);
  int result = malloc_usable_size(block) >= 4 << 20 && (unsigned long)block % (2 << 20) == 0;
  _mm_free(block);
  return result;
}

int main(void) {
  float *a = (float *)_mm_malloc(16 * sizeof(float), 8092), sum = 0;
  void *tiny = _mm_malloc(1, 1);
  __assume_aligned(a, 64);
  if (a)
    __assume(a != table);
#pragma prefetch a : 0 : DISTANCE
  for (int i = 0; i < 16; i++)
    a[i] = table[i] = weigh(i, 1);
  for (int i = 0; i < 16; i++)
    sum += same(a[i]) * table[i];
  printf("aligned %lu %lu %lu, sum %g, huge %d %d\n", (unsigned long)a % 8192,
         (unsigned long)table % 256, (unsigned long)tiny % sizeof(void *), sum,
         is_huge((3 << 20) - 1), is_huge(3 << 20));
  free(a);
  _mm_free(tiny);
  return 0;
}

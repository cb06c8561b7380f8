// A program may define Intel's names for itself.
// RUN: %acccc -Wall -Werror %s -o %t && %t | FileCheck %s
// RUN: %accccxx -x c++ -Wall -Werror %s -o %t && %t | FileCheck %s
// CHECK: {{^}}4 calls, 7
#include <malloc.h>
#include <stdio.h>

#define __declspec(x)
#define __assume(x) (calls += (x))
#define aligned unaligned, which is no clause
static int calls, vector = 7;

static void *_mm_malloc(int bytes, int alignment) {
  calls++;
  return memalign(alignment, bytes);
}
void __attribute__((noinline)) _mm_free(void *block) {
  calls++;
  free(block);
}
static inline void __assume_aligned(void *block, int bytes) { calls += block && bytes; }

__declspec(anything) int main(void) {
  char *block = (char *)_mm_malloc(100, 64);
  __assume_aligned(block, 64);
  __assume(1);
#pragma vector aligned
  for (int i = 0; i < 100; i++)
    block[i] = (char)vector;
  int last = block[99];
  _mm_free(block);
  printf("%d calls, %d\n", calls, last);
  return 0;
}

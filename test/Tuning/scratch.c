// Scratch memory is kept between calls, and large blocks start on a huge page.
// RUN: %clang %s %emitted-flags -o %t
// RUN: %t | FileCheck %s -DSMALL=0 -DLARGE=1
// RUN: env MIC_USE_2MB_BUFFERS=3M %t | FileCheck %s -DSMALL=0 -DLARGE=0
// RUN: env MIC_USE_2MB_BUFFERS=3M ACCCC_HUGE_PAGES=64k %t | FileCheck %s -DSMALL=1 -DLARGE=1
// CHECK: small [[SMALL]], large [[LARGE]], reused 1, apart 1
#include <acccc/generated.h>
#include <malloc.h>
#include <stdio.h>

static int is_huge(void *block) {
  return (unsigned long)block % (2 << 20) == 0 && malloc_usable_size(block) >= 2 << 20;
}

int main(void) {
  void *small = acccc_allocate(100 << 10), *large = acccc_allocate(1 << 20);
  printf("small %d, large %d, ", is_huge(small), is_huge(large));
  ((char *)large)[5000] = 42;
  acccc_release(&large);
  char *again = acccc_allocate(900 << 10), *other = acccc_allocate(900 << 10);
  printf("reused %d, apart %d\n", again[5000] == 42, other != again);
}

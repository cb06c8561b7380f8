// Every form of `atomic`, on every kind of scalar, in a loop that is parallel.
// The updates of one element commute, so any order gives the same answer.
// RUN: %compare %s -lm
// RUN: %acccc -ta=sim -Minfo -Werror -c %s -o %t.o 2>&1 | FileCheck --check-prefix=SIM %s
// SIM-NOT: host
// clang-format off
#include <stdio.h>

enum { N = 3000, BINS = 7 };
#define PRAGMA(...) _Pragma(#__VA_ARGS__)

static int In[N];
static long Out[N];

// Prints the elements, and the sum of what was captured.
#define TRY(type, start, form, ...)                                            \
  {                                                                            \
    type Bins[BINS];                                                           \
    for (int b = 0; b < BINS; b++) Bins[b] = start;                            \
    PRAGMA(acc parallel loop)                                                  \
    for (int i = 0; i < N; i++) {                                              \
      type *x = &Bins[i % BINS];                                               \
      long v = 0;                                                              \
      PRAGMA(acc atomic form)                                                  \
      __VA_ARGS__;                                                             \
      Out[i] = v;                                                              \
    }                                                                          \
    printf("%d:", __LINE__);                                                   \
    for (int b = 0; b < BINS; b++) printf(" %.17g", (double)Bins[b]);          \
    printf(" %ld\n", captured());                                              \
  }

static long captured(void) {
  long Sum = 0;
  for (int i = 0; i < N; i++) Sum += Out[i];
  return Sum;
}

static void updates(void) {
  TRY(signed char, 1, , (*x)++)
  TRY(unsigned short, 9, update, --*x)
  TRY(int, 5, update if(i > 5), *x -= In[i])
  TRY(unsigned, 3, , *x *= 2 * In[i] + 1)
  TRY(long, -1, , *x = *x & ~(1L << In[i]))
  TRY(unsigned char, 0, , *x = In[i] ^ *x)
  TRY(_Bool, 0, , *x |= i == 2999)
  TRY(unsigned long, 1, , *x <<= i < 200)
  TRY(int, 1 << 30, , *x = *x >> (i < 100))
  TRY(float, 2, , *x = *x + In[i] - 1 + i % 2)
  TRY(float, 2, , *x += 0.5)
  TRY(double, 1, , *x /= i % 50 ? 1 : 2)
  TRY(double, 3, , *x = 10 - *x)
  TRY(int, 4, , *x = 64 / *x)
  TRY(short, 0, write, *x = i % BINS)
  TRY(double, 6, read, v = *x)
}

static void captures(void) {
  TRY(int, 0, capture, v = (*x)++)
  TRY(short, 0, capture, v = --*x)
  TRY(double, 0, capture, v = *x += 2)
  TRY(unsigned long, 0, capture, v = *x = 5 ^ *x)
  TRY(float, 1, capture, v = *x = 7 - *x)
  TRY(long, 0, capture, { v = *x; *x -= 3; })
  TRY(unsigned char, 1, capture, { *x = *x * 3; v = *x; })
  TRY(int, 8, capture, { v = *x; *x = 1; })
}

int main(void) {
  for (int i = 0; i < N; i++) In[i] = i * 7 % 19;
  updates();
  captures();
  // The operands are narrower than the target.
  double wide = 10;
  const unsigned one = 1;
#pragma acc atomic
  wide = wide + one - (2 * one);
  printf("%g\n", wide);
}

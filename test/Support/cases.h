// Runs each case on fresh arrays and prints a hash of them, for compare.py. It
// also tells expect.py whether the case should get threads. The arrays hold
// small whole numbers, so a sum has the same bits in any order.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

// Inlined into every case, the helpers would take most of the time to compile.
#define CASE_HELPER static __attribute__((noinline, unused))

enum { N = 5003,
       SIZE = 16384,
       KEYS = 64,
       SIDE = 100 };

// From -9 to 9.
static double A[SIZE], B[SIZE], C[SIZE];
static float F[SIZE], G[SIZE];
static int I[SIZE], J[SIZE];
// From 0 to KEYS - 1.
static int K[SIZE];

CASE_HELPER void begin_case(int line, const char *manner) {
  unsigned seed = 1;
  for (int at = 0; at < SIZE; at++) {
    seed = seed * 1664525U + 1013904223U;
    int bits = (int)(seed >> 8);
    A[at] = bits % 19 - 9;
    B[at] = bits / 3 % 19 - 9;
    C[at] = bits / 7 % 19 - 9;
    F[at] = (float)(bits / 11 % 19 - 9);
    G[at] = (float)(bits / 13 % 19 - 9);
    I[at] = bits / 17 % 19 - 9;
    J[at] = bits / 23 % 19 - 9;
    K[at] = bits / 29 % KEYS;
  }
  fprintf(stderr, "case %d %s\n", line, manner);
  printf("line %d:", line);
}

CASE_HELPER void show_bytes(const void *data, size_t bytes) {
  unsigned long hash = 0;
  for (size_t at = 0; at < bytes; at += 4) {
    unsigned word = 0;
    memcpy(&word, (const char *)data + at, bytes - at < 4 ? 1 : 4);
    hash = (hash ^ (hash >> 31) ^ word) * 0x9E3779B97F4A7C15UL;
  }
  printf(" %08lx", hash >> 32);
}

#define SHOW(object) show_bytes(&(object), sizeof(object))

CASE_HELPER void show(long double value) { printf(" %.21Lg", value); }

CASE_HELPER void end_case(void) {
  SHOW(A), SHOW(B), SHOW(C), SHOW(F), SHOW(G), SHOW(I), SHOW(J), SHOW(K);
  printf("\n");
}

#define CASE(manner, ...) (begin_case(__LINE__, manner), __VA_ARGS__, end_case())
#define SHARED(...) CASE("shared", __VA_ARGS__)
#define ALONE(...) CASE("alone", __VA_ARGS__)
// Only the answer counts.
#define EITHER(...) CASE("either", __VA_ARGS__)

// Copies the data to just before a page that cannot be read or written.
CASE_HELPER void *before_fence(const void *data, size_t bytes) {
  const size_t page = 65536, room = (bytes / page + 1) * page;
  char *start = (char *)mmap(0, room + page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (start == MAP_FAILED || mprotect(start + room, page, PROT_NONE) != 0)
    abort();
  return memcpy(start + room - bytes, data, bytes);
}

// No task waits for its children: their accesses link them across the levels.
#include "sort.h"

#include <stdbool.h>

static void mergeInTurn(long n, const unsigned *a, long m, const unsigned *b,
                        unsigned *to) {
  long i = 0, j = 0;
  while (i < n && j < m) {
    bool takesB = b[j] < a[i];
    to[i + j] = takesB ? b[j] : a[i];
    i += !takesB;
    j += takesB;
  }
  for (; i < n; i++)
    to[i + j] = a[i];
  for (; j < m; j++)
    to[i + j] = b[j];
}

static long countBelow(long n, const unsigned *sorted, unsigned key) {
  long low = 0, high = n;
  while (low < high) {
    long middle = low + (high - low) / 2;
    if (sorted[middle] < key)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

/// The middle key of the longer run splits a large merge into two.
#pragma oss task in([n]a, [m]b) out([n + m]to)
static void merge(long n, const unsigned *a, long m, const unsigned *b,
                  unsigned *to, long grain) {
  if (n + m <= grain) {
    mergeInTurn(n, a, m, b, to);
    return;
  }
  long i = n >= m ? n / 2 : countBelow(n, a, b[m / 2]);
  long j = n >= m ? countBelow(m, b, a[n / 2]) : m / 2;
  merge(i, a, j, b, to, grain);
  merge(n - i, a + i, m - j, b + j, to + i + j, grain);
}

/// The levels take turns at the two arrays, so the result may go to either.
static void sortInTurn(long n, unsigned *keys, unsigned *spare, bool toSpare) {
  if (n == 1) {
    spare[0] = keys[0];
    return;
  }
  long half = n / 2;
  sortInTurn(half, keys, spare, !toSpare);
  sortInTurn(n - half, keys + half, spare + half, !toSpare);
  const unsigned *from = toSpare ? keys : spare;
  mergeInTurn(half, from, n - half, from + half, toSpare ? spare : keys);
}

#pragma oss task weakinout([n]keys, [n]spare)
static void divide(long n, unsigned *keys, unsigned *spare, bool toSpare,
                   long grain) {
  if (n <= grain) {
#pragma oss task inout([n]keys, [n]spare)
    sortInTurn(n, keys, spare, toSpare);
    return;
  }
  long half = n / 2;
  divide(half, keys, spare, !toSpare, grain);
  divide(n - half, keys + half, spare + half, !toSpare, grain);
  if (toSpare)
    merge(half, keys, n - half, keys + half, spare, grain);
  else
    merge(half, spare, n - half, spare + half, keys, grain);
}

void sort(long n, unsigned *keys, unsigned *spare, long grain) {
  divide(n, keys, spare, false, grain);
#pragma oss taskwait
}

#include "routines.h"

namespace library {

static const int primes[] = {2, 3, 5, 7, 11, 13, 17, 19};
int shared[8];

int &Table::at(int index) const { return values[index]; }

void Table::add(int amount) const {
#pragma acc loop gang
  for (int i = 0; i < count; i++)
    at(i) += amount;
}

Pair widen(Pair pair, int &calls) {
  calls++;
  pair.low -= 1;
  pair.high += 0.5;
  return pair;
}

int lookUp(int key) {
  if (key % 5 == 0)
    return callBack(key);
  return primes[key % 8] + "text"[key % 4];
}

long lookUp(long key) { return -key; }

void bumpShared(int at) { shared[at + 1] += shared[at] + 1; }

template <class T>
T sum(const T *values, int count) {
  T total = 0;
#pragma acc loop vector reduction(+ : total)
  for (int i = 0; i < count; i++)
    total += values[i];
  return total;
}
template int sum(const int *, int);

void fill(int *values, int low, int high) {
  if (high - low == 1) {
    values[low] += low;
    return;
  }
  fill(values, low, (low + high) / 2);
  fill(values, (low + high) / 2, high);
}

} // namespace library

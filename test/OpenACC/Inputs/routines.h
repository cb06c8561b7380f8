#ifndef ROUTINES_H
#define ROUTINES_H

namespace library {

struct Pair {
  int low;
  double high;
};

class Table {
public:
  Table(int *values, int count) : values(values), count(count) {}
#pragma acc routine seq
  int &at(int index) const;
#pragma acc routine gang
  void add(int amount) const;

private:
  int *values;
  int count;
};

extern int shared[8];

#pragma acc routine seq
Pair widen(Pair pair, int &calls);
#pragma acc routine seq
int lookUp(int key);
#pragma acc routine seq
long lookUp(long key);
#pragma acc routine seq
void bumpShared(int at);
#pragma acc routine vector
template <class T>
T sum(const T *values, int count);
#pragma acc routine seq
void fill(int *values, int low, int high);
/// The caller's file defines it.
#pragma acc routine seq
int callBack(int x);

} // namespace library

#endif

// Objects on the device: members, `this`, and declaratives in a class.
// RUN: %compare -acc --ignore-cost %s
#include "Inputs/memories.h"

#include <vector>

template <class T>
struct Table {
  static T steps[2];
  static T offset;
#pragma acc declare copyin(steps, offset)
  static void addTo(T *x) {
#pragma acc parallel loop
    EACH x[i] += steps[i % 2] * offset;
  }
};
template <class T>
T Table<T>::steps[2] = {3, 4};
template <class T>
T Table<T>::offset = 1;

static void negate(int *x) {
#pragma acc parallel loop deviceptr(x)
  EACH x[i] = -x[i];
}

class Buffer {
public:
  Buffer() {
#pragma acc enter data copyin(this)
    v = new int[N]();
    w.assign(N, 2);
#pragma acc enter data copyin(v[ : N], w[ : N])
  }
  ~Buffer() {
#pragma acc exit data delete (v[ : N], w[ : N], this)
    delete[] v;
  }
  void add() const {
#pragma acc parallel loop present(this)
    EACH v[i] += w[i] * gain;
    Table<int>::addTo(v);
  }
  void sendGain() {
#pragma acc update device(gain)
  }
  void flip() {
#pragma acc host_data use_device(v)
    {
      negate(v);
      negate(this->v);
      [&] { negate(v); }();
    }
  }
  int first() {
#pragma acc update self(v[ : 1])
    return v[0];
  }
  int gain = 1;

private:
  int *v = nullptr;
  std::vector<int> w;
};

int main() {
  Buffer b;
  b.gain = 10;
  Table<int>::offset = 0;
  b.add();
  EITHER(b.first(), 20, 5);
  b.sendGain();
#pragma acc update device(Table<int>::offset)
  b.add();
  b.flip();
  EITHER(b.first(), -40, -25);
  puts("done");
}

// A C++ function is named by its signature, and each instantiation on its own.
// RUN: %accccxx -Minfo -c %s -o %t.o 2>&1 | FileCheck --match-full-lines %s
// clang-format off

#define CLEAR(a) _Pragma("acc kernels") for (int i = 0; i < 100; i++) (a)[i] = 0

namespace grid {
// CHECK: grid::Row<float>::clear(float *) const:
// CHECK: grid::Row<long>::clear(long *) const:
template <class T> struct Row {
  void clear(T *a) const { CLEAR(a); }
};
} // namespace grid

// CHECK: reset<int, 3>(int *, bool):
template <class T, int Tag> void reset(T *a, bool) { CLEAR(a); }

// CHECK: use(float *, long *, int *)::[lambda](int *):
void use(float *a, long *b, int *c) {
  grid::Row<float>().clear(a);
  grid::Row<long>().clear(b);
  reset<int, 3>(c, true);
  [](int *d) { CLEAR(d); }(c);
}

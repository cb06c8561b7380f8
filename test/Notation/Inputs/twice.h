// Has no guard: each inclusion defines a function for another TYPE.
static void NAME(int N, TYPE *X) {
  X [0:N] *= 2;
#pragma acc region
  X [0:N] += __LINE__;
}
#undef NAME
#undef TYPE

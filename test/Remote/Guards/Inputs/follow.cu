#include <nanos_cuda.h>

static __global__ void move(const double *from, double *to) { *to = *from; }

extern "C" void follow(const double *from, double *to) { move<<<1, 1, 0, nanos_get_kernel_execution_stream()>>>(from, to); }

#include <nanos_cuda.h>

int inLaunch = 1;

static __global__ void store(double value, double *out) { *out = value; }

void launchWith(double value, double *out) { store<<<1, 1, 0, nanos_get_kernel_execution_stream()>>>(value, out); }

void launchWithGlobal(double *out) { launchWith(inLaunch, out); }

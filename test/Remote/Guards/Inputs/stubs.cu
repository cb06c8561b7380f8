int inStubs = 1;
static __constant__ float factor;

__global__ void plain(float *out) { *out = factor; }

template <class T>
static __global__ void generic(T *out) { *out = 1; }

int launchAll(bool readsGlobal) {
  const float two = 2;
  cudaMemcpyToSymbol(factor, &two, sizeof two);
  plain<<<1, 1>>>(nullptr);
  generic<double><<<1, 1>>>(nullptr);
  cudaGetLastError();
  return readsGlobal ? inStubs : 3;
}

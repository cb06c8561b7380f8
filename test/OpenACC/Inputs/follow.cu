struct View {
  int *p;
  int n;
};

static __global__ void add(const View *v, int **rows, const int *amount) {
  if (threadIdx.x < v->n)
    rows[1][threadIdx.x] = v->p[threadIdx.x] += *amount;
}

extern "C" void follow(const View *v, int **rows, const int *amount) {
  add<<<1, 32>>>(v, rows, amount);
  cudaDeviceSynchronize();
}

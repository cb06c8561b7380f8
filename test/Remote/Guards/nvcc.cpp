// The variables of nvcc's stubs and of the static CUDA runtime are not the
// program's. With no GPU the launches fail, but only after they have used those.
// REQUIRES: mpi, cuda
// RUN: %accccxx -ta=nvidia -c %S/Inputs/stubs.cu -o %t.stubs.o
// RUN: %accccxx -ta=sim -c %s -o %t.o
// RUN: %accccxx -ta=nvidia -cuda %t.o %t.stubs.o -o %t
// RUN: not env ACCCC_SERVERS=1 ACCCC_LOCAL_DEVICES=0 CUDA_VISIBLE_DEVICES= %mpirun-shm -n 2 %t 2>&1 | FileCheck %s

#include <cstdio>
#include <cuda_runtime.h>
#include <initializer_list>

extern int inStubs;
int launchAll(bool readsGlobal);

// CHECK: launched 3
// CHECK: error: {{.*}}nvcc.cpp:[[#@LINE+1]]{{.*}} reads the mutable global 'inStubs'
#pragma oss task device(cuda) out(*out)
static void launch(bool readsGlobal, int *out) {
  const int count = launchAll(readsGlobal);
  cudaMemcpy(out, &count, sizeof count, cudaMemcpyHostToDevice);
}

int main() {
  inStubs = 2;
  for (const bool readsGlobal : {false, true}) {
    int count = 0;
    launch(readsGlobal, &count);
#pragma oss taskwait
    std::fprintf(stderr, "launched %d\n", count);
  }
}

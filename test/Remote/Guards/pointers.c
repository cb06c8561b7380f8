// What becomes of a pointer that host code on a server gets without its data.
// REQUIRES: mpi
// RUN: %acccc -ta=sim -cudalib=cublas %s %S/Inputs/follow.cu -o %t
// DEFINE: %{remote} = env ACCCC_SERVERS=1 ACCCC_LOCAL_DEVICES=0 %mpirun-shm -n 2 %t
// RUN: %t harmless 2>&1 | FileCheck %s --check-prefix=HARMLESS
// RUN: %{remote} harmless 2>&1 | FileCheck %s --check-prefix=HARMLESS
// RUN: not %{remote} body 2>&1 | FileCheck %s --check-prefixes=STOPS,BODY
// RUN: not %{remote} variable 2>&1 | FileCheck %s --check-prefixes=STOPS,BODY
// RUN: not %{remote} kernel 2>&1 | FileCheck %s --check-prefix=STOPS
// RUN: not %{remote} cublas 2>&1 | FileCheck %s --check-prefix=STOPS
// RUN: not %{remote} memcpy 2>&1 | FileCheck %s --check-prefix=STOPS
// RUN: not %{remote} device 2>&1 | FileCheck %s --check-prefix=DEVICE
// RUN: not %{remote} abort 2>&1 | FileCheck %s --check-prefix=ABORT

#include <cublas_v2.h>
#include <cuda_runtime.h>
#include <nanos_cuda.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void follow(const double *from, double *to);

static const double Table[] = {1, 2, 3};
static const char *const Names[] = {"first", "second"};
double Variable[600];

static double twice(double x) { return 2 * x; }

// HARMLESS: literal second 6, null 1, tag 7, distance 500, equal 1
#pragma oss task device(cuda) inout(*out)
static void harmless(FILE *log, const char *text, const char *const *names, const double *table, double (*function)(double),
                     void *null, void *tag, const double *first, const double *last, const double *again, double *out) {
  fprintf(log, "%s %s %g, null %d, tag %ld, distance %ld, equal %d\n", text, names[1], function(table[2]), !null, (long)tag, last - first, first == again);
  cudaMemsetAsync(out, 0, sizeof *out, nanos_get_kernel_execution_stream());
}

// STOPS: error: {{.*}}pointers.c:[[#@LINE+4]]{{.*}}task 'stray'
// BODY-SAME: host code on a server followed a pointer
// STOPS-SAME: 'weights' points to the client's memory
// DEVICE: task 'stray': host code {{.*}} address 0x
#pragma oss task device(cuda) inout(*out) label("stray")
static void stray(char how, const double *unused, const double *weights, double *out) {
  const double one = 1;
  if (how == 'k')
    follow(weights + 500, out);
  else if (how == 'c')
    cublasDgemm(nanos_get_cublas_handle(), CUBLAS_OP_N, CUBLAS_OP_N, 1, 1, 1, &one, weights, 1, weights, 1, &one, out, 1);
  else if (how == 'm')
    cudaMemcpy(out, weights, sizeof *out, cudaMemcpyHostToDevice);
  else if (how == 'd')
    // Only processors with protection keys keep the host from simulated memory.
    printf("%g\n", *out + out[1L << 41]);
  else if (how == 'a')
    abort(); // ABORT: task 'stray': host code on a server ended with signal 6
  else
    printf("%g\n", weights[500]);
}

int main(int argc, char **argv) {
  double *heap = calloc(1200, sizeof *heap), out = 0;
  if (strcmp(argv[1], "harmless") == 0)
    harmless(stderr, "literal", Names, Table, twice, 0, (void *)7, heap, heap + 500, heap, &out);
  else
    stray(*argv[1], heap + 600, *argv[1] == 'v' ? Variable : heap, &out);
#pragma oss taskwait
  free(heap);
}

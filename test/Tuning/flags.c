// DEFINE: %{build} = %acccc -march=haswell -S -o - %s
// RUN: %{build} | FileCheck %s --check-prefix=NONE
// RUN: %{build} -opt-prefetch-distance=32,4 | FileCheck %s --check-prefixes=FAR,NEAR
// RUN: %{build} -qopt-prefetch-distance=0,4 | FileCheck %s --check-prefix=NEAR --implicit-check-not=prefetcht1
// RUN: %{build} -opt-prefetch=1 | FileCheck %s --check-prefix=VECTORS
// RUN: %{build} -qopt-prefetch | FileCheck %s --check-prefix=ALL
// RUN: %{build} -opt-prefetch-distance=8 -no-opt-prefetch | FileCheck %s --check-prefix=NONE
// RUN: %{build} -opt-prefetch=4 -qopt-prefetch=0 | FileCheck %s --check-prefix=NONE
// RUN: not %{build} -opt-prefetch=5 2>%t
// RUN: not %{build} -opt-prefetch-distance=4,8 2>>%t
// RUN: not %{build} -qopt-prefetch-distance=4, 2>>%t
// RUN: FileCheck %s --check-prefix=BAD < %t
// BAD: error: '-opt-prefetch=' needs a level from 0 to 4
// BAD: error: in '-opt-prefetch-distance=4,8', the second distance exceeds the first
// BAD: error: '-qopt-prefetch-distance=' needs one or two numbers
// NONE-NOT: prefetch{{t|nta}}

// FAR-DAG: prefetcht1 1024(
// NEAR-DAG: prefetcht0 128(
// NEAR-DAG: vmulpd {{.*}}%ymm
// VECTORS: prefetcht1 2048(
void scale(long n, double *restrict a, const double *b) {
  for (long i = 0; i < n; i++)
    a[i] = 3 * b[i];
}

// VECTORS-LABEL: {{^}}sum:
// VECTORS-NOT: prefetcht
// ALL-LABEL: {{^}}sum:
// ALL: prefetcht0
double sum(long n, const double *a) {
  double all = 0;
  for (long i = 0; i < n; i++)
    all += a[i];
  return all;
}

// ALL-LABEL: {{^}}spared:
// ALL-NOT: prefetcht
void spared(long n, double *a) {
#pragma noprefetch
  for (long i = 0; i < n; i++)
    a[i] += 1;
}

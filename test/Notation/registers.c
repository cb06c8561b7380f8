// Skylake is a processor on which LLVM would rather use half of a register.
// RUN: %acccc -fcilkplus -march=skylake-avx512 -S %s -o - | FileCheck %s
// RUN: %acccc -fcilkplus -march=haswell -S %s -o - | FileCheck %s --check-prefix=NARROW

// CHECK-LABEL:    rows:
// CHECK-NOT:      (%rsp)
// CHECK:          Inner Loop Header
// CHECK-NOT:      (%rsp)
// CHECK-COUNT-4:  vfmadd{{.*}}%zmm
// CHECK-NOT:      (%rsp)
// CHECK:          .Lfunc_end
// NARROW-LABEL:   rows:
// NARROW:         Inner Loop Header
// NARROW-COUNT-8: vfmadd{{.*}}%ymm
// NARROW-NOT:     (%rsp)
// NARROW:         .Lfunc_end
void rows(long N, const double *A, const double *B, double *C) {
  double T0[8], T1[24];
  T0[0:8] = 0;
  T1[:] = 0;
  for (long K = 0; K < N; K++) {
    T0[0:8] += A[K] * B[32 * K:8];
    T1[0:24] += A[K] * B[32 * K + 8:24];
  }
  C[0:8] += T0[:];
  C[8:24] += T1[:];
}

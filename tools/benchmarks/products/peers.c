// The products from a BLAS; and with OpenMP and SIMD, those that it lacks.
#include "products.h"

#include <stddef.h>

// Every BLAS has these, but each has its own header for them. The numbers are
// CBLAS's.
enum { InRows = 101, AsItIs = 111, Transposed = 112, Lower = 122 };
#define DECLARE(Letter, Real)                                                  \
  void cblas_##Letter##gemm(int, int, int, int, int, int, Real, const Real *,  \
                            int, const Real *, int, Real, __typeof__(Real) *,  \
                            int);                                              \
  void cblas_##Letter##syrk(int, int, int, int, int, Real, const Real *, int,  \
                            Real, __typeof__(Real) *, int);                    \
  void cblas_##Letter##gemv(int, int, int, int, Real, const Real *, int,       \
                            const Real *, int, Real, __typeof__(Real) *, int);
DECLARE(d, double)
DECLARE(s, float)

#define KERNEL(Name)                                                           \
  void Name(int N, int Count, const void *A, const void *B, void *C)
#define GEMM(Routine, Letters, OfA, OfB)                                       \
  KERNEL(Routine##Letters) {                                                   \
    cblas_##Routine(InRows, OfA, OfB, N, N, N, 1, A, N, B, N, 1, C, N);        \
  }
#define ALL_OF(Letter, Real)                                                   \
  GEMM(Letter##gemm, NN, AsItIs, AsItIs)                                       \
  GEMM(Letter##gemm, NT, AsItIs, Transposed)                                   \
  GEMM(Letter##gemm, TN, Transposed, AsItIs)                                   \
  GEMM(Letter##gemm, TT, Transposed, Transposed)                               \
  KERNEL(Letter##syrk) {                                                       \
    cblas_##Letter##syrk(InRows, Lower, AsItIs, N, N, 1, A, N, 1, C, N);       \
  }                                                                            \
  KERNEL(Letter##gemmBatch) {                                                  \
    _Pragma("omp parallel for") for (int M = 0; M < Count; M++) {              \
      const size_t At = sizeof(Real) * M * N * N;                              \
      Letter##gemmNN(N, 1, (const char *)A + At, (const char *)B + At,         \
                     (char *)C + At);                                          \
    }                                                                          \
  }
ALL_OF(d, double)
ALL_OF(s, float)

KERNEL(dgemmByHand) { dgemmNN(N, Count, A, B, C); }
KERNEL(dgemvN) { cblas_dgemv(InRows, AsItIs, N, N, 1, A, N, B, 1, 1, C, 1); }
KERNEL(dgemvT) {
  cblas_dgemv(InRows, Transposed, N, N, 1, A, N, B, 1, 1, C, 1);
}

KERNEL(minPlus) {
  const float *Left = A, *Right = B;
  float *Best = C;
#pragma omp parallel for
  for (long I = 0; I < N; I++)
    for (long K = 0; K < N; K++) {
      const float First = Left[I * N + K];
#pragma omp simd
      for (long J = 0; J < N; J++) {
        const float Path = First + Right[K * N + J];
        Best[I * N + J] = Path < Best[I * N + J] ? Path : Best[I * N + J];
      }
    }
}

KERNEL(distances) {
  const float *Left = A, *Right = B;
#pragma omp parallel for
  for (long I = 0; I < N; I++)
    for (long J = 0; J < N; J++) {
      float Sum = 0;
#pragma omp simd reduction(+ : Sum)
      for (long K = 0; K < N; K++) {
        const float Gap = Left[I * N + K] - Right[J * N + K];
        Sum += Gap * Gap;
      }
      ((float *)C)[I * N + J] = Sum;
    }
}

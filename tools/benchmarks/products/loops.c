// The products as a textbook has them, for acccc.
#include "../../../samples/dgemm/dgemm.h"
#include "products.h"

#define AS_IT_IS(Matrix, Row, Column) (Matrix)[(Row) * N + (Column)]
#define TRANSPOSED(Matrix, Row, Column) (Matrix)[(Column) * N + (Row)]
#define OPEN(Name, Real)                                                       \
  void Name(int N, int Count, const void *Left, const void *Right,             \
            void *Result) {                                                    \
    const Real *A = Left, *B = Right;                                          \
    __typeof__(Real) *C = Result;                                              \
    _Pragma("acc kernels")

#define GEMM(Name, Real, OfA, OfB)                                             \
  OPEN(Name, Real)                                                             \
  for (int I = 0; I < N; I++)                                                  \
    for (int J = 0; J < N; J++)                                                \
      for (int K = 0; K < N; K++)                                              \
        C[I * N + J] += OfA(A, I, K) * OfB(B, K, J);                           \
  }
GEMM(dgemmNN, double, AS_IT_IS, AS_IT_IS)
GEMM(dgemmNT, double, AS_IT_IS, TRANSPOSED)
GEMM(dgemmTN, double, TRANSPOSED, AS_IT_IS)
GEMM(dgemmTT, double, TRANSPOSED, TRANSPOSED)
GEMM(sgemmNN, float, AS_IT_IS, AS_IT_IS)
GEMM(sgemmNT, float, AS_IT_IS, TRANSPOSED)
GEMM(sgemmTN, float, TRANSPOSED, AS_IT_IS)
GEMM(sgemmTT, float, TRANSPOSED, TRANSPOSED)

#define BATCH(Name, Real)                                                      \
  OPEN(Name, Real)                                                             \
  for (int M = 0; M < Count; M++)                                              \
    for (int I = 0; I < N; I++)                                                \
      for (int J = 0; J < N; J++)                                              \
        for (int K = 0; K < N; K++)                                            \
          C[(M * N + I) * N + J] +=                                            \
              A[(M * N + I) * N + K] * B[(M * N + K) * N + J];                 \
  }
BATCH(dgemmBatch, double)
BATCH(sgemmBatch, float)

#define SYRK(Name, Real)                                                       \
  OPEN(Name, Real)                                                             \
  for (int I = 0; I < N; I++)                                                  \
    for (int J = 0; J <= I; J++)                                               \
      for (int K = 0; K < N; K++)                                              \
        C[I * N + J] += A[I * N + K] * A[J * N + K];                           \
  }
SYRK(dsyrk, double)
SYRK(ssyrk, float)

#define GEMV(Name, OfA)                                                        \
  OPEN(Name, double)                                                           \
  for (int I = 0; I < N; I++)                                                  \
    for (int K = 0; K < N; K++)                                                \
      C[I] += OfA(A, I, K) * B[K];                                             \
  }
GEMV(dgemvN, AS_IT_IS)
GEMV(dgemvT, TRANSPOSED)

void dgemmByHand(int N, int Count, const void *A, const void *B, void *C) {
  dgemm_packed(N, N, N, A, B, C);
}

void minPlus(int N, int Count, const void *Left, const void *Right,
             void *Result) {
  const float *A = Left, *B = Right;
  float *C = Result;
#pragma acc kernels
  for (int I = 0; I < N; I++)
    for (int J = 0; J < N; J++)
      for (int K = 0; K < N; K++)
        if (A[I * N + K] + B[K * N + J] < C[I * N + J])
          C[I * N + J] = A[I * N + K] + B[K * N + J];
}

void distances(int N, int Count, const void *Left, const void *Right,
               void *Result) {
  const float *A = Left, *B = Right;
  float *C = Result;
#pragma acc kernels
  for (int I = 0; I < N; I++)
    for (int J = 0; J < N; J++) {
      float Sum = 0;
      for (int K = 0; K < N; K++) {
        float Gap = A[I * N + K] - B[J * N + K];
        Sum += Gap * Gap;
      }
      C[I * N + J] = Sum;
    }
}

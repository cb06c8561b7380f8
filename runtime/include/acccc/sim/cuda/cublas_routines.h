/* The table of the simulated device's BLAS routines. A row is
   X(name, what computes it, the parameters after the handle).
   L is the letter of the element type T, and R is T's real type. */
#ifndef ACCCC_SIM_CUBLAS_ROUTINES_H
#define ACCCC_SIM_CUBLAS_ROUTINES_H

/* clang-format off */
/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types. */

/* A matrix with its leading dimension, or a vector with its increment. */
#define ACCCC_IN(T) const T *, int
#define ACCCC_OUT(T) T *, int
#define ACCCC_OP cublasOperation_t
#define ACCCC_FILL cublasFillMode_t
#define ACCCC_TRIANGLE ACCCC_FILL, ACCCC_OP, cublasDiagType_t

#define ACCCC_GEMM(T) ACCCC_OP, ACCCC_OP, int, int, int, const T *
#define ACCCC_PRODUCT(T, Beta) ACCCC_IN(T), ACCCC_IN(T), const Beta *, ACCCC_OUT(T)
#define ACCCC_SYMM(T) cublasSideMode_t, ACCCC_FILL, int, int, const T *, ACCCC_PRODUCT(T, T)
#define ACCCC_SYRK(T, S) ACCCC_FILL, ACCCC_OP, int, int, const S *, ACCCC_IN(T), const S *, ACCCC_OUT(T)
#define ACCCC_SYR2K(T, Beta) ACCCC_FILL, ACCCC_OP, int, int, const T *, ACCCC_PRODUCT(T, Beta)
#define ACCCC_TRSM(T) cublasSideMode_t, ACCCC_TRIANGLE, int, int, const T *
#define ACCCC_GER(T) int, int, const T *, ACCCC_IN(T), ACCCC_IN(T), ACCCC_OUT(T)

#define ACCCC_LEVEL3_OF_ALL(X, L, T) \
  X(L##gemm, gemm, ACCCC_GEMM(T), ACCCC_PRODUCT(T, T)) \
  X(L##gemmBatched, gemmBatched, ACCCC_GEMM(T), ACCCC_IN(T *const), ACCCC_IN(T *const), const T *, ACCCC_OUT(T *const), int) \
  X(L##gemmStridedBatched, gemmStrided, ACCCC_GEMM(T), ACCCC_IN(T), long long, ACCCC_IN(T), long long, const T *, ACCCC_OUT(T), long long, int) \
  X(L##symm, symm<Symmetric>, ACCCC_SYMM(T)) \
  X(L##syrk, syrk<Symmetric>, ACCCC_SYRK(T, T)) \
  X(L##syr2k, syr2k<Symmetric>, ACCCC_SYR2K(T, T)) \
  X(L##syrkx, syrkx<Symmetric>, ACCCC_SYR2K(T, T)) \
  X(L##trmm, trmm, ACCCC_TRSM(T), ACCCC_IN(T), ACCCC_IN(T), ACCCC_OUT(T)) \
  X(L##trsm, trsm, ACCCC_TRSM(T), ACCCC_IN(T), ACCCC_OUT(T)) \
  X(L##trsmBatched, trsmBatched, ACCCC_TRSM(T), ACCCC_IN(T *const), ACCCC_OUT(T *const), int) \
  X(L##geam, geam, ACCCC_OP, ACCCC_OP, int, int, const T *, ACCCC_IN(T), const T *, ACCCC_IN(T), ACCCC_OUT(T))
#define ACCCC_LEVEL3_OF_COMPLEX(X, L, T, R) \
  ACCCC_LEVEL3_OF_ALL(X, L, T) \
  X(L##gemm3m, gemm, ACCCC_GEMM(T), ACCCC_PRODUCT(T, T)) \
  X(L##hemm, symm<Hermitian>, ACCCC_SYMM(T)) \
  X(L##herk, syrk<Hermitian>, ACCCC_SYRK(T, R)) \
  X(L##her2k, syr2k<Hermitian>, ACCCC_SYR2K(T, R)) \
  X(L##herkx, syrkx<Hermitian>, ACCCC_SYR2K(T, R))
#define ACCCC_BLAS_LEVEL3(X) \
  ACCCC_LEVEL3_OF_ALL(X, S, float) \
  ACCCC_LEVEL3_OF_ALL(X, D, double) \
  ACCCC_LEVEL3_OF_COMPLEX(X, C, cuComplex, float) \
  ACCCC_LEVEL3_OF_COMPLEX(X, Z, cuDoubleComplex, double)

/* l is L in lower case, and RL starts the name of a routine that gives an R. */
#define ACCCC_VECTORS_OF_ALL(X, L, l, RL, T, R) \
  X(L##axpy, axpy, int, const T *, ACCCC_IN(T), ACCCC_OUT(T)) \
  X(L##scal, scal, int, const T *, ACCCC_OUT(T)) \
  X(L##copy, copy, int, ACCCC_IN(T), ACCCC_OUT(T)) \
  X(L##swap, swap, int, ACCCC_OUT(T), ACCCC_OUT(T)) \
  X(RL##nrm2, nrm2, int, ACCCC_IN(T), R *) \
  X(RL##asum, asum, int, ACCCC_IN(T), R *) \
  X(I##l##amax, extreme<Largest>, int, ACCCC_IN(T), int *) \
  X(I##l##amin, extreme<Smallest>, int, ACCCC_IN(T), int *) \
  X(L##gemv, gemv, ACCCC_OP, int, int, const T *, ACCCC_PRODUCT(T, T)) \
  X(L##trmv, triangular<Multiplying>, ACCCC_TRIANGLE, int, ACCCC_IN(T), ACCCC_OUT(T)) \
  X(L##trsv, triangular<Solving>, ACCCC_TRIANGLE, int, ACCCC_IN(T), ACCCC_OUT(T))
#define ACCCC_VECTORS_OF_REAL(X, L, l, T) \
  ACCCC_VECTORS_OF_ALL(X, L, l, L, T, T) \
  X(L##dot, dot<Plain>, int, ACCCC_IN(T), ACCCC_IN(T), T *) \
  X(L##ger, ger<Plain>, ACCCC_GER(T)) \
  X(L##symv, symv, ACCCC_FILL, int, const T *, ACCCC_PRODUCT(T, T))
#define ACCCC_VECTORS_OF_COMPLEX(X, L, l, RL, r, T, R) \
  ACCCC_VECTORS_OF_ALL(X, L, l, RL, T, R) \
  X(L##r##scal, scal, int, const R *, ACCCC_OUT(T)) \
  X(L##dotu, dot<Plain>, int, ACCCC_IN(T), ACCCC_IN(T), T *) \
  X(L##dotc, dot<Conjugated>, int, ACCCC_IN(T), ACCCC_IN(T), T *) \
  X(L##geru, ger<Plain>, ACCCC_GER(T)) \
  X(L##gerc, ger<Conjugated>, ACCCC_GER(T)) \
  X(L##hemv, symv, ACCCC_FILL, int, const T *, ACCCC_PRODUCT(T, T))
#define ACCCC_BLAS_LEVELS_1_AND_2(X) \
  ACCCC_VECTORS_OF_REAL(X, S, s, float) \
  ACCCC_VECTORS_OF_REAL(X, D, d, double) \
  ACCCC_VECTORS_OF_COMPLEX(X, C, c, Sc, s, cuComplex, float) \
  ACCCC_VECTORS_OF_COMPLEX(X, Z, z, Dz, d, cuDoubleComplex, double)

/* NOLINTEND(bugprone-macro-parentheses) */
/* clang-format on */

#endif

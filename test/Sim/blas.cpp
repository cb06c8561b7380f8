// cuBLAS gives what plain loops give, for all four types. The elements are
// small integers, so every result is exact.
// RUN: %accccxx -ta=sim -O0 -std=c++20 %s -o %t
// RUN: %t
// RUN: %bundle -O0 -std=c++20 %s
// RUN: not env ACCCC_SIM_BLAS=libabsent.so %t 2>&1 | FileCheck %s
// CHECK: error: cublasSgemm: the simulated cuBLAS needs a BLAS for the CPU
// CHECK-NEXT: note: libabsent.so
// RUN: %if cuda %{ %accccxx -cuda -std=c++20 -fsyntax-only %s %}
#include "Inputs/matrices.h"

namespace {

constexpr int M = 5, N = 4, K = 3;
constexpr auto Plain = CUBLAS_OP_N;
constexpr auto Operations = {CUBLAS_OP_N, CUBLAS_OP_T, CUBLAS_OP_C};
constexpr auto Halves = {CUBLAS_FILL_MODE_LOWER, CUBLAS_FILL_MODE_UPPER};
constexpr auto Sides = {CUBLAS_SIDE_LEFT, CUBLAS_SIDE_RIGHT};

template <class T>
struct Checks {
  using On = OnDevice<T>;
  cublasHandle_t Handle;
  const T Alpha = narrow<T>({2, 1}), Beta = narrow<T>({-3, 2});
  const Number A0 = widen(Alpha), B0 = widen(Beta);

  static Matrix any(int Rows, int Columns, cublasOperation_t Op = Plain) {
    return Op == Plain ? randomMatrix<T>(Rows, Columns) : randomMatrix<T>(Columns, Rows);
  }

  void gemm(auto Call, auto Batched, auto Strided) {
    for (const auto OfA : Operations)
      for (const auto OfB : Operations) {
        const On A(any(M, K, OfA)), B(any(K, N, OfB)), C(any(M, N));
        OK(Call(Handle, OfA, OfB, M, N, K, &Alpha, A, A.Lead, B, B.Lead, &Beta, C, C.Lead));
        REQUIRE(C.get() == A0 * (A.Old.after(OfA) * B.Old.after(OfB)) + B0 * C.Old);
      }
    // A batch of the columns of C, which was never written.
    const T Zero = {};
    const On A(any(M, K)), B(any(K, 2)), C(M, 2), D(M, 2);
    OK(Strided(Handle, Plain, Plain, M, 1, K, &Alpha, A, A.Lead, 0, B, B.Lead, B.Lead, &Zero, C, C.Lead, C.Lead, 2));
    T **Table = upload<T *>({A, A, B, B + B.Lead, D, D + D.Lead});
    OK(Batched(Handle, Plain, Plain, M, 1, K, &Alpha, Table, A.Lead, Table + 2, B.Lead, &Zero, Table + 4, D.Lead, 2));
    REQUIRE(C.get() == A0 * (A.Old * B.Old) && D.get() == C.get());
  }

  void symm(auto Call, cublasOperation_t Mirror) {
    for (const auto Side : Sides)
      for (const auto Half : Halves) {
        const int Order = Side == CUBLAS_SIDE_LEFT ? M : N;
        const On A(any(Order, Order)), B(any(M, N)), C(any(M, N));
        OK(Call(Handle, Side, Half, M, N, &Alpha, A, A.Lead, B, B.Lead, &Beta, C, C.Lead));
        REQUIRE(C.get() == A0 * from(Side, A.Old.mirrored(Half, Mirror), B.Old) + B0 * C.Old);
      }
  }

  /// S is the type of the scalars that must keep a Hermitian matrix so.
  template <class S>
  void updates(auto Once, auto Twice, auto Mixed, cublasOperation_t Mirror) {
    const S First = narrow<S>(A0), Second = narrow<S>(B0);
    const Number Other = Mirror == CUBLAS_OP_C ? std::conj(A0) : A0;
    for (const auto Half : Halves)
      for (const auto Op : {Plain, Mirror}) {
        const On A(any(N, K, Op)), B(any(N, K, Op));
        const Matrix Old = any(N, N).mirrored(Half, Mirror), Kept = widen(Second) * Old;
        const Matrix Left = A.Old.after(Op), Right = B.Old.after(Op);
        const On C(Old), D(Old), E(Old);
        OK(Once(Handle, Half, Op, N, K, &First, A, A.Lead, &Second, C, C.Lead));
        REQUIRE(C.get() == Old.with(Half, widen(First) * (Left * Left.after(Mirror)) + Kept));
        OK(Twice(Handle, Half, Op, N, K, &Alpha, A, A.Lead, B, B.Lead, &Second, D, D.Lead));
        const Matrix Product = A0 * (Left * Right.after(Mirror));
        REQUIRE(D.get() == Old.with(Half, Product + Other * (Right * Left.after(Mirror)) + Kept));
        OK(Mixed(Handle, Half, Op, N, K, &Alpha, A, A.Lead, B, B.Lead, &Second, E, E.Lead));
        REQUIRE(E.get() == Old.with(Half, (Product + Kept).mirrored(Half, Mirror)));
      }
  }

  void triangles(auto Multiply, auto Solve, auto Batched) {
    for (const auto Side : Sides)
      for (const auto Half : Halves)
        for (const auto Op : Operations) {
          const int Order = Side == CUBLAS_SIDE_LEFT ? M : N;
          const On A(any(Order, Order)), B(any(M, N)), C(M, N);
          const Matrix Whole = Matrix(Order, Order).with(Half, A.Old);
          OK(Multiply(Handle, Side, Half, Op, CUBLAS_DIAG_NON_UNIT, M, N, &Alpha, A, A.Lead, B, B.Lead, C, C.Lead));
          REQUIRE(C.get() == A0 * from(Side, Whole.after(Op), B.Old) && B.get() == B.Old);
          const On D(from(Side, Whole.withUnitDiagonal().after(Op), B.Old)), E(D.Old);
          OK(Solve(Handle, Side, Half, Op, CUBLAS_DIAG_UNIT, M, N, &Alpha, A, A.Lead, D, D.Lead));
          T **Table = upload<T *>({A, E});
          OK(Batched(Handle, Side, Half, Op, CUBLAS_DIAG_UNIT, M, N, &Alpha, Table, A.Lead, Table + 1, E.Lead, 1));
          REQUIRE(D.get() == A0 * B.Old && E.get() == D.get());
        }
    const T Zero = {};
    const On C(M, N);
    OK(Multiply(Handle, CUBLAS_SIDE_LEFT, CUBLAS_FILL_MODE_LOWER, Plain, CUBLAS_DIAG_UNIT, M, N, &Zero, nullptr, M, nullptr, M, C, C.Lead));
    REQUIRE(C.get() == Matrix(M, N));
  }

  void geam(auto Call) {
    const T Zero = {};
    for (const auto Op : Operations) {
      const On A(any(M, N, Op)), B(any(M, N));
      OK(Call(Handle, Op, Plain, M, N, &Alpha, A, A.Lead, &Beta, B, B.Lead, B, B.Lead));
      REQUIRE(B.get() == A0 * A.Old.after(Op) + B0 * B.Old);
      OK(Call(Handle, Op, Plain, M, N, &Alpha, A, A.Lead, &Zero, nullptr, M, B, B.Lead));
      REQUIRE(B.get() == A0 * A.Old.after(Op));
    }
  }

  // X is a row, so that its increment is not 1.
  void levelOne(auto Axpy, auto Scal, auto Copy, auto Swap, auto Dot) {
    const On X(any(1, N)), Y(any(N, 1)), Z(N, 1);
    const Matrix Column = X.Old.after(CUBLAS_OP_T);
    T Result;
    OK(Dot(Handle, N, X, X.Lead, Y, 1, &Result));
    REQUIRE(widen(Result) == (Column.after(CUBLAS_OP_C) * Y.Old).at(0, 0));
    OK(Copy(Handle, N, X, X.Lead, Z, 1));
    OK(Scal(Handle, N, &Beta, Z, 1));
    OK(Axpy(Handle, N, &Alpha, X, X.Lead, Y, 1));
    OK(Swap(Handle, N, Y, 1, Z, 1));
    REQUIRE(Y.get() == B0 * Column && Z.get() == A0 * Column + Y.Old);
  }

  template <class R>
  void measures(auto Norm, auto Sum, auto Largest, auto Smallest, auto Scal) {
    T *X = upload<T>({narrow<T>(2), narrow<T>(-6), narrow<T>(1), narrow<T>(-3)});
    const R Twice = 2;
    R Value;
    int Index;
    OK(Scal(Handle, 2, &Twice, X + 2, 1));
    OK(Norm(Handle, 2, X + 1, 2, &Value));
    REQUIRE(Value == std::sqrt(R(72)));
    OK(Sum(Handle, 4, X, 1, &Value));
    REQUIRE(Value == 16);
    OK(Largest(Handle, 4, X, 1, &Index));
    REQUIRE(Index == 2);
    OK(Smallest(Handle, 3, X + 1, 1, &Index));
    REQUIRE(Index == 2);
  }

  void levelTwo(auto Gemv, auto Ger, auto Symv, auto Trmv, auto Trsv) {
    for (const auto Op : Operations) {
      const On A(any(M, N, Op)), X(any(N, 1)), Y(any(M, 1));
      OK(Gemv(Handle, Op, A.Old.Rows, A.Old.Columns, &Alpha, A, A.Lead, X, 1, &Beta, Y, 1));
      REQUIRE(Y.get() == A0 * (A.Old.after(Op) * X.Old) + B0 * Y.Old);
    }
    constexpr auto Half = CUBLAS_FILL_MODE_UPPER;
    const On A(any(N, N)), X(any(N, 1)), Y(any(N, 1)), Z(any(N, 1));
    OK(Symv(Handle, Half, N, &Alpha, A, A.Lead, X, 1, &Beta, Y, 1));
    REQUIRE(Y.get() == A0 * (A.Old.mirrored(Half, CUBLAS_OP_C) * X.Old) + B0 * Y.Old);
    OK(Trmv(Handle, Half, Plain, CUBLAS_DIAG_UNIT, N, A, A.Lead, X, 1));
    REQUIRE(X.get() == Matrix(N, N).with(Half, A.Old).withUnitDiagonal() * X.Old);
    OK(Trsv(Handle, Half, Plain, CUBLAS_DIAG_UNIT, N, A, A.Lead, X, 1));
    OK(Ger(Handle, N, N, &Alpha, X, 1, Z, 1, A, A.Lead));
    REQUIRE(A.get() == A0 * (X.Old * Z.Old.after(CUBLAS_OP_C)) + A.Old);
  }
};

// NOLINTBEGIN(bugprone-macro-parentheses)
#define CHECK_ALL(L, l, RL, LR, T, R, Dot, Ger, Symv)                                                          \
  Checks<T> Of##L{Handle};                                                                                     \
  Of##L.gemm(cublas##L##gemm, cublas##L##gemmBatched, cublas##L##gemmStridedBatched);                          \
  Of##L.symm(cublas##L##symm, CUBLAS_OP_T);                                                                    \
  Of##L.updates<T>(cublas##L##syrk, cublas##L##syr2k, cublas##L##syrkx, CUBLAS_OP_T);                          \
  Of##L.triangles(cublas##L##trmm, cublas##L##trsm_v2, cublas##L##trsmBatched);                                \
  Of##L.geam(cublas##L##geam);                                                                                 \
  Of##L.levelOne(cublas##L##axpy, cublas##L##scal, cublas##L##copy, cublas##L##swap, cublas##L##Dot);          \
  Of##L.measures<R>(cublas##RL##nrm2, cublas##RL##asum, cublasI##l##amax, cublasI##l##amin, cublas##LR##scal); \
  Of##L.levelTwo(cublas##L##gemv, cublas##L##Ger, cublas##L##Symv, cublas##L##trmv, cublas##L##trsv)
#define CHECK_COMPLEX(L, l, RL, LR, T, R)          \
  CHECK_ALL(L, l, RL, LR, T, R, dotc, gerc, hemv); \
  Of##L.symm(cublas##L##hemm, CUBLAS_OP_C);        \
  Of##L.updates<R>(cublas##L##herk, cublas##L##her2k, cublas##L##herkx, CUBLAS_OP_C)
// NOLINTEND(bugprone-macro-parentheses)

/// Scalars and results in device memory are read and written in stream order.
void checkPointerMode(cublasHandle_t Handle) {
  cudaStream_t Stream;
  OK(cudaStreamCreateWithFlags(&Stream, cudaStreamNonBlocking));
  OK(cublasSetStream(Handle, Stream));
  OK(cublasSetPointerMode(Handle, CUBLAS_POINTER_MODE_DEVICE));
  double *X = upload<double>({1, 2, 3, 0});
  OK(cublasDdot(Handle, 3, X, 1, X, -1, X + 3));
  OK(cublasDscal(Handle, 1, X + 3, X + 1, 1));
  OK(cublasGemmEx(Handle, Plain, Plain, 1, 1, 1, X, X + 1, CUDA_R_64F, 1, X + 3, CUDA_R_64F, 1, X, X + 2, CUDA_R_64F, 1, CUBLAS_COMPUTE_64F, CUBLAS_GEMM_DEFAULT));
  double Result = 0;
  OK(cublasGetVectorAsync(1, sizeof Result, X + 2, 1, &Result, 1, Stream));
  OK(cudaStreamSynchronize(Stream));
  REQUIRE(Result == 203);
}

} // namespace

int main() {
  cublasHandle_t Handle;
  OK(cublasCreate(&Handle));
  CHECK_ALL(S, s, S, S, float, float, dot, ger, symv);
  CHECK_ALL(D, d, D, D, double, double, dot, ger, symv);
  CHECK_COMPLEX(C, c, Sc, Cs, cuComplex, float);
  CHECK_COMPLEX(Z, z, Dz, Zd, cuDoubleComplex, double);
  checkPointerMode(Handle);
  OK(cublasDestroy(Handle));
}

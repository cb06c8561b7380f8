// Level 3 of cuBLAS. The arguments have the names that BLAS gives them.

#include "devices/sim/blas/Library.h"
#include "devices/sim/blas/Routine.h"
#include "devices/sim/cuda/Session.h"

using namespace acccc::runtime;
using namespace acccc::runtime::sim::blas;

namespace {

using Handle = cublasHandle_t;
using Operation = cublasOperation_t;
using Side = cublasSideMode_t;
using Fill = cublasFillMode_t;
using Diagonal = cublasDiagType_t;

enum Symmetry : std::uint8_t { Symmetric, Hermitian };

template <Symmetry Kind, class T>
Routine symmetric(Handle On, const char *Suffix) {
  return Routine::of<T>(On,
                        std::string(Kind == Hermitian ? "he" : "sy") + Suffix);
}

template <class T>
cublasStatus_t multiply(Handle On, Operation OfA, Operation OfB, int M, int N,
                        int K, const T *Alpha, Array A, Array B, const T *Beta,
                        Array C, int Count = 1) {
  Routine Asked = Routine::of<T>(On, "gemm");
  Asked.operation("transa", OfA).operation("transb", OfB);
  Asked.size("m", M).size("n", N).size("k", K).scalar("alpha", Alpha);
  Asked.matrix("A", A, M, K, OfA).matrix("B", B, K, N, OfB);
  Asked.scalar("beta", Beta).matrix("C", C, M, N);
  return Asked.batch(Count).skipIf(M == 0 || N == 0).queue();
}

template <class T>
cublasStatus_t gemm(Handle On, Operation OfA, Operation OfB, int M, int N,
                    int K, const T *Alpha, const T *A, int LeadA, const T *B,
                    int LeadB, const T *Beta, T *C, int LeadC) {
  return multiply(On, OfA, OfB, M, N, K, Alpha, {A, LeadA}, {B, LeadB}, Beta,
                  {C, LeadC});
}

template <class T> Array table(T *const *Pointers, int Lead) {
  return {static_cast<const void *>(Pointers), Lead, 0, true};
}

template <class T>
cublasStatus_t gemmBatched(Handle On, Operation OfA, Operation OfB, int M,
                           int N, int K, const T *Alpha, const T *const *A,
                           int LeadA, const T *const *B, int LeadB,
                           const T *Beta, T *const *C, int LeadC, int Count) {
  return multiply(On, OfA, OfB, M, N, K, Alpha, table(A, LeadA),
                  table(B, LeadB), Beta, table(C, LeadC), Count);
}

template <class T>
cublasStatus_t gemmStrided(Handle On, Operation OfA, Operation OfB, int M,
                           int N, int K, const T *Alpha, const T *A, int LeadA,
                           long long StrideA, const T *B, int LeadB,
                           long long StrideB, const T *Beta, T *C, int LeadC,
                           long long StrideC, int Count) {
  return multiply(On, OfA, OfB, M, N, K, Alpha, {A, LeadA, StrideA},
                  {B, LeadB, StrideB}, Beta, {C, LeadC, StrideC}, Count);
}

template <Symmetry Kind, class T>
cublasStatus_t symm(Handle On, Side Where, Fill Half, int M, int N,
                    const T *Alpha, const T *A, int LeadA, const T *B,
                    int LeadB, const T *Beta, T *C, int LeadC) {
  const int Order = Where == CUBLAS_SIDE_LEFT ? M : N;
  Routine Asked = symmetric<Kind, T>(On, "mm");
  Asked.side(Where).fill(Half).size("m", M).size("n", N).scalar("alpha", Alpha);
  Asked.matrix("A", {A, LeadA}, Order, Order).matrix("B", {B, LeadB}, M, N);
  Asked.scalar("beta", Beta).matrix("C", {C, LeadC}, M, N);
  return Asked.skipIf(M == 0 || N == 0).queue();
}

/// An update of rank K: B is there if it has two factors.
template <Symmetry Kind, class T, class First, class Second>
Routine update(Handle On, const char *Suffix, Fill Half, Operation Op, int N,
               int K, const First *Alpha, Array A, std::optional<Array> B,
               const Second *Beta, Array C) {
  Routine Asked = symmetric<Kind, T>(On, Suffix);
  Asked.fill(Half).option("trans", Op, Kind == Hermitian ? "N-C" : "NTT");
  Asked.size("n", N).size("k", K).scalar("alpha", Alpha);
  Asked.matrix("A", A, N, K, Op);
  if (B)
    Asked.matrix("B", *B, N, K, Op);
  Asked.scalar("beta", Beta).matrix("C", C, N, N).skipIf(N == 0);
  return Asked;
}

template <Symmetry Kind, class T, class S>
cublasStatus_t syrk(Handle On, Fill Half, Operation Op, int N, int K,
                    const S *Alpha, const T *A, int LeadA, const S *Beta, T *C,
                    int LeadC) {
  return update<Kind, T>(On, "rk", Half, Op, N, K, Alpha, {A, LeadA}, {}, Beta,
                         {C, LeadC})
      .queue();
}

template <Symmetry Kind, class T, class S>
cublasStatus_t syr2k(Handle On, Fill Half, Operation Op, int N, int K,
                     const T *Alpha, const T *A, int LeadA, const T *B,
                     int LeadB, const S *Beta, T *C, int LeadC) {
  return update<Kind, T>(On, "r2k", Half, Op, N, K, Alpha, {A, LeadA},
                         Array{B, LeadB}, Beta, {C, LeadC})
      .queue();
}

// BLAS has no such routine, so each column of the triangle is a product.
template <Symmetry Kind, class T, class S>
cublasStatus_t syrkx(Handle On, Fill Half, Operation Op, int N, int K,
                     const T *Alpha, const T *A, int LeadA, const T *B,
                     int LeadB, const S *Beta, T *C, int LeadC) {
  using Number = Element<T>::Number;
  const auto Compute = [=](const Operands &Given) {
    const bool IsPlain = Op == CUBLAS_OP_N;
    const char *Turned = Kind == Hermitian ? "C" : "T";
    const Number Kept = *Given.named<typename Element<S>::Number>("beta");
    const int One = 1;
    Status Result;
    for (long Column = 0; Column < N && !Result.failed(); ++Column) {
      const long Top = Half == CUBLAS_FILL_MODE_LOWER ? Column : 0;
      const int Rows = Half == CUBLAS_FILL_MODE_LOWER ? N - Column : Column + 1;
      Number *Out = Given.named<Number>("C") + Column * LeadC;
      Result = callLibrary(Element<T>::Letter + std::string("gemm"),
                           {IsPlain ? "N" : Turned, IsPlain ? Turned : "N",
                            &Rows, &One, &K, Given.named<Number>("alpha"),
                            A + Top * (IsPlain ? 1 : LeadA), &LeadA,
                            B + Column * (IsPlain ? 1 : LeadB), &LeadB, &Kept,
                            Out + Top, &LeadC});
      if (Kind == Hermitian)
        Out[Column] = std::real(Out[Column]);
    }
    return Result;
  };
  return update<Kind, T>(On, "rkx", Half, Op, N, K, Alpha, {A, LeadA},
                         Array{B, LeadB}, Beta, {C, LeadC})
      .queue(Compute);
}

/// With the arguments up to the matrix that it overwrites.
template <class T>
Routine triangular(Handle On, const char *Name, Side Where, Fill Half,
                   Operation Op, Diagonal Unit, int M, int N, const T *Alpha,
                   Array A) {
  const int Order = Where == CUBLAS_SIDE_LEFT ? M : N;
  Routine Asked = Routine::of<T>(On, Name);
  Asked.side(Where).triangle(Half, Op, Unit).size("m", M).size("n", N);
  Asked.scalar("alpha", Alpha).matrix("A", A, Order, Order).unlessZero();
  Asked.skipIf(M == 0 || N == 0);
  return Asked;
}

template <class T>
cublasStatus_t trsm(Handle On, Side Where, Fill Half, Operation Op,
                    Diagonal Unit, int M, int N, const T *Alpha, const T *A,
                    int LeadA, T *B, int LeadB) {
  return triangular(On, "trsm", Where, Half, Op, Unit, M, N, Alpha, {A, LeadA})
      .matrix("B", {B, LeadB}, M, N)
      .queue();
}

template <class T>
cublasStatus_t trsmBatched(Handle On, Side Where, Fill Half, Operation Op,
                           Diagonal Unit, int M, int N, const T *Alpha,
                           const T *const *A, int LeadA, T *const *B, int LeadB,
                           int Count) {
  return triangular(On, "trsm", Where, Half, Op, Unit, M, N, Alpha,
                    table(A, LeadA))
      .matrix("B", table(B, LeadB), M, N)
      .batch(Count)
      .queue();
}

// That of BLAS works in place, so it is given a copy of B in C.
template <class T>
cublasStatus_t trmm(Handle On, Side Where, Fill Half, Operation Op,
                    Diagonal Unit, int M, int N, const T *Alpha, const T *A,
                    int LeadA, const T *B, int LeadB, T *C, int LeadC) {
  const auto Compute = [=](Operands Given) {
    for (long Column = 0; Column < N && Given.named<T>("B"); ++Column)
      std::memmove(C + Column * LeadC, B + Column * LeadB, M * sizeof(T));
    Given.Pointers.resize(Given.Pointers.size() - 2);
    return Given.forward();
  };
  Routine Asked =
      triangular(On, "trmm", Where, Half, Op, Unit, M, N, Alpha, {A, LeadA});
  Asked.matrix("C", {C, LeadC}, M, N)
      .matrix("B", {B, LeadB}, M, N)
      .unlessZero();
  Asked.require(B != C || LeadB == LeadC, "in place, ldb must be ldc");
  return Asked.queue(Compute);
}

/// A term of geam. It has no elements if its factor is zero.
template <class Number> struct Term {
  Number Factor;
  const Number *Elements;
  long Lead;
  Operation Op;

  Number at(long Row, long Column) const {
    if (!Elements)
      return 0;
    if (Op == CUBLAS_OP_N)
      return Factor * Elements[Row + Column * Lead];
    const Number Turned = Elements[Column + Row * Lead];
    return Factor * (Op == CUBLAS_OP_C ? conjugate(Turned) : Turned);
  }
};

template <class T>
cublasStatus_t geam(Handle On, Operation OfA, Operation OfB, int M, int N,
                    const T *Alpha, const T *A, int LeadA, const T *Beta,
                    const T *B, int LeadB, T *C, int LeadC) {
  using Number = Element<T>::Number;
  const auto Compute = [=](const Operands &Given) {
    const Term<Number> Left = {*Given.named<Number>("alpha"),
                               Given.named<Number>("A"), LeadA, OfA};
    const Term<Number> Right = {*Given.named<Number>("beta"),
                                Given.named<Number>("B"), LeadB, OfB};
    auto *Out = Given.named<Number>("C");
    for (long Column = 0; Column < N; ++Column)
      for (long Row = 0; Row < M; ++Row)
        Out[Row + Column * LeadC] =
            Left.at(Row, Column) + Right.at(Row, Column);
    return Status();
  };
  Routine Asked = Routine::of<T>(On, "geam");
  Asked.operation("transa", OfA).operation("transb", OfB);
  Asked.size("m", M).size("n", N).skipIf(M == 0 || N == 0);
  Asked.scalar("alpha", Alpha).matrix("A", {A, LeadA}, M, N, OfA).unlessZero();
  Asked.scalar("beta", Beta).matrix("B", {B, LeadB}, M, N, OfB).unlessZero();
  Asked.require((A != C || (OfA == CUBLAS_OP_N && LeadA == LeadC)) &&
                    (B != C || (OfB == CUBLAS_OP_N && LeadB == LeadC)),
                "in place, a matrix must have C's leading dimension and cannot "
                "be transposed");
  return Asked.matrix("C", {C, LeadC}, M, N).queue(Compute);
}

} // namespace

ACCCC_BLAS_LEVEL3(ACCCC_DEFINE_ROUTINE)

cublasStatus_t cublasGemmEx(Handle On, Operation OfA, Operation OfB, int M,
                            int N, int K, const void *Alpha, const void *A,
                            cudaDataType TypeA, int LeadA, const void *B,
                            cudaDataType TypeB, int LeadB, const void *Beta,
                            void *C, cudaDataType Type, int LeadC,
                            cublasComputeType_t Precision, cublasGemmAlgo_t) {
  const auto As = [&]<class T>(T) {
    return multiply(On, OfA, OfB, M, N, K, static_cast<const T *>(Alpha),
                    {A, LeadA}, {B, LeadB}, static_cast<const T *>(Beta),
                    {C, LeadC});
  };
  const bool IsDouble = Precision == CUBLAS_COMPUTE_64F ||
                        Precision == CUBLAS_COMPUTE_64F_PEDANTIC;
  const bool IsUniform = TypeA == Type && TypeB == Type;
  if (IsUniform && Type == (IsDouble ? CUDA_R_64F : CUDA_R_32F))
    return IsDouble ? As(double()) : As(float());
  if (IsUniform && Type == (IsDouble ? CUDA_C_64F : CUDA_C_32F))
    return IsDouble ? As(cuDoubleComplex()) : As(cuComplex());
  sim::complain("cublasGemmEx: the simulated device needs one type for A, B, C "
                "and the computation");
  return CUBLAS_STATUS_NOT_SUPPORTED;
}

// Levels 1 and 2 of cuBLAS. The arguments have the names that BLAS gives them.

#include "devices/sim/blas/Routine.h"

using namespace acccc::runtime;
using namespace acccc::runtime::sim::blas;

namespace {

using Handle = cublasHandle_t;

enum Conjugation : std::uint8_t { Plain, Conjugated };
enum Extreme : std::uint8_t { Largest, Smallest };
enum Use : std::uint8_t { Multiplying, Solving };

/// Level 1 takes a negative length as none.
template <class T> Routine levelOne(Handle On, std::string Name, int N) {
  return Routine::of<T>(On, std::move(Name)).size("n", std::max(N, 0));
}

template <class T>
cublasStatus_t axpy(Handle On, int N, const T *Alpha, const T *X, int StepX,
                    T *Y, int StepY) {
  Routine Asked = levelOne<T>(On, "axpy", N).scalar("alpha", Alpha);
  return Asked.vector("x", {X, StepX}, N).vector("y", {Y, StepY}, N).queue();
}

template <class T, class S>
cublasStatus_t scal(Handle On, int N, const S *Alpha, T *X, int Step) {
  const std::string Mixed(std::is_same_v<T, S> ? 0 : 1, Element<S>::Letter);
  Routine Asked = levelOne<T>(On, Mixed + "scal", N).scalar("alpha", Alpha);
  return Asked.vector("x", {X, Step}, N).skipIf(Step <= 0).queue();
}

template <class T>
Routine ofTwo(Handle On, const char *Name, int N, Array X, Array Y) {
  return levelOne<T>(On, Name, N).vector("x", X, N).vector("y", Y, N);
}

template <class T>
cublasStatus_t copy(Handle On, int N, const T *X, int StepX, T *Y, int StepY) {
  return ofTwo<T>(On, "copy", N, {X, StepX}, {Y, StepY}).queue();
}

template <class T>
cublasStatus_t swap(Handle On, int N, T *X, int StepX, T *Y, int StepY) {
  return ofTwo<T>(On, "swap", N, {X, StepX}, {Y, StepY}).queue();
}

// The routines that give a value are computed here, since libraries differ in
// how a Fortran function returns one.

/// With a negative step, the vector starts at its far end.
template <class T>
Element<T>::Number elementOf(const T *X, int N, long Step, long Index) {
  const long Offset = (Step < 0 ? Index + 1 - N : Index) * Step;
  return reinterpret_cast<const Element<T>::Number *>(X)[Offset];
}

template <class R, class Function>
cublasStatus_t give(Routine Asked, R *Out, Function Compute) {
  return Asked.result(Out).queue([Compute](const Operands &Given) {
    const typename Element<R>::Number Value = Compute();
    std::memcpy(Given.named<void>("result"), &Value, sizeof(R));
    return Status();
  });
}

template <Conjugation Kind, class T>
cublasStatus_t dot(Handle On, int N, const T *X, int StepX, const T *Y,
                   int StepY, T *Out) {
  const char *Name = Kind == Conjugated      ? "dotc"
                     : Element<T>::IsComplex ? "dotu"
                                             : "dot";
  return give(ofTwo<T>(On, Name, N, {X, StepX}, {Y, StepY}), Out, [=] {
    // A GPU sums in a tree, which loses far less than one running sum.
    std::conditional_t<Element<T>::IsComplex, std::complex<long double>,
                       long double>
        Sum = 0;
    for (long Index = 0; Index < N; ++Index) {
      const auto Left = elementOf(X, N, StepX, Index);
      Sum += (Kind == Conjugated ? conjugate(Left) : Left) *
             elementOf(Y, N, StepY, Index);
    }
    return typename Element<T>::Number(Sum);
  });
}

/// Gives Out what Reduce makes of the elements.
template <class T, class R, class Function>
cublasStatus_t reduce(Handle On, const char *Name, int N, const T *X, int Step,
                      R *Out, Function Reduce) {
  N = Step > 0 ? N : 0;
  return give(levelOne<T>(On, Name, N).vector("x", {X, Step}, N), Out, [=] {
    return R(Reduce(N, [=](long Index) {
      return std::complex<long double>(elementOf(X, N, Step, Index));
    }));
  });
}

long double magnitude(std::complex<long double> Value) {
  return std::abs(Value.real()) + std::abs(Value.imag());
}

template <class T, class R>
cublasStatus_t nrm2(Handle On, int N, const T *X, int Step, R *Out) {
  return reduce(On, "nrm2", N, X, Step, Out, [](int Count, auto At) {
    long double Sum = 0;
    for (long Index = 0; Index < Count; ++Index)
      Sum += std::norm(At(Index));
    return std::sqrt(Sum);
  });
}

template <class T, class R>
cublasStatus_t asum(Handle On, int N, const T *X, int Step, R *Out) {
  return reduce(On, "asum", N, X, Step, Out, [](int Count, auto At) {
    long double Sum = 0;
    for (long Index = 0; Index < Count; ++Index)
      Sum += magnitude(At(Index));
    return Sum;
  });
}

/// The first such element, counted from 1.
template <Extreme Which, class T>
cublasStatus_t extreme(Handle On, int N, const T *X, int Step, int *Out) {
  const char *Name = Which == Largest ? "amax" : "amin";
  return reduce(On, Name, N, X, Step, Out, [](int Count, auto At) {
    constexpr int Sign = Which == Largest ? 1 : -1;
    int Best = 0;
    for (int Index = 1; Index < Count; ++Index)
      if (Sign * magnitude(At(Index)) > Sign * magnitude(At(Best)))
        Best = Index;
    return Count > 0 ? Best + 1 : 0;
  });
}

/// Level 2 takes no step of zero.
Routine &stepping(Routine &Asked, const char *Name, Array Where, int Count) {
  return Asked
      .require(Where.Step != 0, std::string("inc") + Name + " cannot be 0")
      .vector(Name, Where, Count);
}

template <class T>
cublasStatus_t gemv(Handle On, cublasOperation_t Op, int M, int N,
                    const T *Alpha, const T *A, int Lead, const T *X, int StepX,
                    const T *Beta, T *Y, int StepY) {
  Routine Asked = Routine::of<T>(On, "gemv");
  Asked.operation("trans", Op).size("m", M).size("n", N).scalar("alpha", Alpha);
  Asked.matrix("A", {A, Lead}, M, N).skipIf(M == 0 || N == 0);
  stepping(Asked, "x", {X, StepX}, Op == CUBLAS_OP_N ? N : M);
  Asked.scalar("beta", Beta);
  return stepping(Asked, "y", {Y, StepY}, Op == CUBLAS_OP_N ? M : N).queue();
}

template <class T>
cublasStatus_t symv(Handle On, cublasFillMode_t Half, int N, const T *Alpha,
                    const T *A, int Lead, const T *X, int StepX, const T *Beta,
                    T *Y, int StepY) {
  Routine Asked = Routine::of<T>(On, Element<T>::IsComplex ? "hemv" : "symv");
  Asked.fill(Half).size("n", N).scalar("alpha", Alpha);
  stepping(Asked.matrix("A", {A, Lead}, N, N), "x", {X, StepX}, N);
  return stepping(Asked.scalar("beta", Beta), "y", {Y, StepY}, N).queue();
}

template <Conjugation Kind, class T>
cublasStatus_t ger(Handle On, int M, int N, const T *Alpha, const T *X,
                   int StepX, const T *Y, int StepY, T *A, int Lead) {
  Routine Asked = Routine::of<T>(On, Kind == Conjugated      ? "gerc"
                                     : Element<T>::IsComplex ? "geru"
                                                             : "ger");
  Asked.size("m", M).size("n", N).scalar("alpha", Alpha);
  stepping(stepping(Asked, "x", {X, StepX}, M), "y", {Y, StepY}, N);
  return Asked.matrix("A", {A, Lead}, M, N).skipIf(M == 0 || N == 0).queue();
}

template <Use Kind, class T>
cublasStatus_t triangular(Handle On, cublasFillMode_t Half,
                          cublasOperation_t Op, cublasDiagType_t Unit, int N,
                          const T *A, int Lead, T *X, int Step) {
  Routine Asked = Routine::of<T>(On, Kind == Solving ? "trsv" : "trmv");
  Asked.triangle(Half, Op, Unit).size("n", N).matrix("A", {A, Lead}, N, N);
  return stepping(Asked, "x", {X, Step}, N).queue();
}

} // namespace

ACCCC_BLAS_LEVELS_1_AND_2(ACCCC_DEFINE_ROUTINE)

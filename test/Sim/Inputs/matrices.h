// Matrices that plain loops compute with, and their copies on the device.
#ifndef ACCCC_TEST_SIM_MATRICES_H
#define ACCCC_TEST_SIM_MATRICES_H

#include <cublas_v2.h>
#include <cuda_runtime.h>

#include <complex>
#include <cstdio>
#include <cstdlib>
#include <vector>

#define REQUIRE(...) \
  ((__VA_ARGS__) ? void() : (std::printf("line %d in %s\n", __LINE__, __PRETTY_FUNCTION__), std::exit(2)))
#define OK(...) REQUIRE((__VA_ARGS__) == 0)

using Number = std::complex<double>;

template <class T>
T narrow(Number Value) {
  if constexpr (std::is_floating_point_v<T>)
    return T(Value.real());
  else
    return {decltype(T::x)(Value.real()), decltype(T::x)(Value.imag())};
}

template <class T>
Number widen(T Value) {
  if constexpr (std::is_floating_point_v<T>)
    return Value;
  else
    return {Value.x, Value.y};
}

struct Matrix {
  Matrix(int Rows, int Columns) : Rows(Rows), Columns(Columns), Elements(Rows * Columns) {}
  Matrix(int Rows, int Columns, auto ElementAt) : Rows(Rows), Columns(Columns) {
    for (int J = 0; J < Columns; ++J)
      for (int I = 0; I < Rows; ++I)
        Elements.push_back(ElementAt(I, J));
  }
  bool operator==(const Matrix &) const = default;
  Number at(int I, int J) const { return Elements[I + (J * Rows)]; }

  Matrix after(cublasOperation_t Op) const {
    if (Op == CUBLAS_OP_N)
      return *this;
    return {Columns, Rows, [&](int I, int J) { return Op == CUBLAS_OP_C ? std::conj(at(J, I)) : at(J, I); }};
  }
  /// With that half taken from Other.
  Matrix with(cublasFillMode_t Half, const Matrix &Other) const {
    return {Rows, Columns, [&](int I, int J) { return (Half == CUBLAS_FILL_MODE_LOWER ? I >= J : I <= J) ? Other.at(I, J) : at(I, J); }};
  }
  /// The symmetric or Hermitian matrix that one half stands for.
  Matrix mirrored(cublasFillMode_t Half, cublasOperation_t Mirror) const {
    const Matrix Whole = after(Mirror).with(Half, *this);
    return {Rows, Columns, [&](int I, int J) { return I == J && Mirror == CUBLAS_OP_C ? at(I, J).real() : Whole.at(I, J); }};
  }
  Matrix withUnitDiagonal() const {
    return {Rows, Columns, [&](int I, int J) { return I == J ? 1 : at(I, J); }};
  }

  int Rows;
  int Columns;
  std::vector<Number> Elements;
};

inline Matrix operator+(const Matrix &A, const Matrix &B) {
  return {A.Rows, A.Columns, [&](int I, int J) { return A.at(I, J) + B.at(I, J); }};
}
inline Matrix operator*(Number Factor, const Matrix &A) {
  return {A.Rows, A.Columns, [&](int I, int J) { return Factor * A.at(I, J); }};
}
inline Matrix operator*(const Matrix &A, const Matrix &B) {
  return {A.Rows, B.Columns, [&](int I, int J) {
            Number Sum = 0;
            for (int Inner = 0; Inner < A.Columns; ++Inner)
              Sum += A.at(I, Inner) * B.at(Inner, J);
            return Sum;
          }};
}
inline Matrix from(cublasSideMode_t Side, const Matrix &A, const Matrix &B) {
  return Side == CUBLAS_SIDE_LEFT ? A * B : B * A;
}

template <class T>
Matrix randomMatrix(int Rows, int Columns) {
  const auto Small = [] { return double((std::rand() % 7) - 3); };
  return {Rows, Columns, [&](int, int) { return widen(narrow<T>({Small(), Small()})); }};
}

template <class T>
T *upload(const std::vector<T> &Values) {
  T *Start = nullptr;
  OK(cudaMalloc(&Start, Values.size() * sizeof(T)));
  OK(cublasSetVector(Values.size(), sizeof(T), Values.data(), 1, Start, 1));
  return Start;
}

/// Its columns lie apart, and its allocation ends with its last element.
template <class T>
struct OnDevice {
  OnDevice(int Rows, int Columns) : Old(Rows, Columns), Lead(Rows + 2) {
    OK(cudaMalloc(&Start, ((Lead * (Columns - 1)) + Rows) * sizeof(T)));
  }
  explicit OnDevice(const Matrix &Given) : OnDevice(Given.Rows, Given.Columns) {
    Old = Given;
    std::vector<T> Packed;
    for (const Number Each : Old.Elements)
      Packed.push_back(narrow<T>(Each));
    OK(cublasSetMatrix(Old.Rows, Old.Columns, sizeof(T), Packed.data(), Old.Rows, Start, Lead));
  }
  Matrix get() const {
    std::vector<T> Packed(Old.Elements.size());
    OK(cublasGetMatrix(Old.Rows, Old.Columns, sizeof(T), Start, Lead, Packed.data(), Old.Rows));
    return {Old.Rows, Old.Columns, [&](int I, int J) { return widen(Packed[I + (J * Old.Rows)]); }};
  }
  operator T *() const { return Start; }

  Matrix Old;
  int Lead;
  T *Start = nullptr;
};

#endif

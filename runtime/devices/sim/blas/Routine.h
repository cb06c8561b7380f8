#ifndef ACCCC_RUNTIME_DEVICES_SIM_BLAS_ROUTINE_H
#define ACCCC_RUNTIME_DEVICES_SIM_BLAS_ROUTINE_H

#include "devices/sim/SimulatedDevice.h"
#include "devices/sim/blas/Handles.h"

#include <complex>

namespace acccc::runtime::sim::blas {

/// What is known of one of cuBLAS's four types. Number computes with it.
template <class T> struct Element {
  using Number = T;
  static constexpr char Letter = sizeof(T) == sizeof(float) ? 's' : 'd';
  static constexpr bool IsComplex = false;
};
template <class T>
  requires requires { T::x; }
struct Element<T> {
  using Number = std::complex<decltype(T::x)>;
  static constexpr char Letter = sizeof(T) == sizeof(cuComplex) ? 'c' : 'z';
  static constexpr bool IsComplex = true;
};

template <class Number> Number conjugate(Number Value) {
  if constexpr (std::is_floating_point_v<Number>)
    return Value;
  else
    return std::conj(Value);
}

/// A matrix by columns, or a vector with its increment.
struct Array {
  const void *Start;
  int Step;
  /// In a batch: the elements from one to the next.
  long long Stride = 0;
  /// In a batch: Start leads to a pointer for each.
  bool IsTable = false;
};

/// The arguments as the CPU's BLAS takes them, when the work runs.
struct Operands {
  std::string Routine;
  std::vector<const void *> Pointers;
  std::map<std::string_view, void *> ByName;

  template <class T> T *named(std::string_view Name) const {
    return static_cast<T *>(ByName.at(Name));
  }
  /// Calls the routine of the same name.
  Status forward() const;
};

/// One call of cuBLAS. It is told the arguments in the order of the Fortran
/// routine, checks them, and queues the work on the handle's stream.
class Routine {
public:
  using Body = std::function<Status(const Operands &)>;

  template <class T>
  static Routine of(cublasHandle_t Handle, std::string Name) {
    return {Handle, Element<T>::Letter + std::move(Name), sizeof(T),
            alignof(typename Element<T>::Number)};
  }

  /// Letters has one for each value, or '-' where this routine takes none.
  Routine &option(const char *Name, unsigned Value, std::string_view Letters);
  Routine &side(cublasSideMode_t Value) { return option("side", Value, "LR"); }
  Routine &fill(cublasFillMode_t Value) { return option("uplo", Value, "LU"); }
  Routine &operation(const char *Name, cublasOperation_t Value) {
    return option(Name, Value, "NTC");
  }
  Routine &triangle(cublasFillMode_t Fill, cublasOperation_t Operation,
                    cublasDiagType_t Diagonal) {
    return fill(Fill)
        .operation("trans", Operation)
        .option("diag", Diagonal, "NU");
  }
  Routine &size(const char *Name, int Value);
  template <class S> Routine &scalar(const char *Name, const S *Value) {
    return number(Name, Value, sizeof(S));
  }
  /// Rows and Columns are those after the operation.
  Routine &matrix(const char *Name, Array Where, int Rows, int Columns,
                  cublasOperation_t Operation = CUBLAS_OP_N);
  Routine &vector(const char *Name, Array Where, int Count);
  /// The last array need not exist if the last scalar is zero.
  Routine &unlessZero();
  /// Where the body puts a value, by the name "result".
  template <class R> Routine &result(R *Out) { return output(Out, sizeof(R)); }
  Routine &batch(int Count);
  Routine &require(bool Holds, const std::string &Otherwise);
  /// With no element to give, no array is touched.
  Routine &skipIf(bool IsEmpty);

  cublasStatus_t queue(const Body &Compute = &Operands::forward);

private:
  struct Argument {
    enum Form : std::uint8_t { Value, Scalar, Elements, Result };
    Form Is;
    const char *Name;
    Array Where = {};
    /// Runs of bytes at equal distances. A scalar has one.
    std::size_t Bytes = 0;
    std::size_t Runs = 1;
    std::size_t Distance = 0;
    bool IsNeedlessForZero = false;
    alignas(
        cuDoubleComplex) std::array<char, sizeof(cuDoubleComplex)> Held = {};
  };

  Routine(cublasHandle_t Handle, std::string Name, std::size_t ElementBytes,
          std::size_t Alignment);

  Routine &hold(const char *Name, int Value);
  Routine &number(const char *Name, const void *Value, std::size_t Bytes);
  Routine &output(void *Out, std::size_t Bytes);
  Routine &elements(const char *Name, Array Where, int Length, int Runs);

  std::string publicName() const;
  cublasStatus_t refuse(cublasStatus_t Code, const std::string &Why) const;
  Status check(const SimulatedDevice &Device, const char *Name,
               const void *Start, std::size_t Bytes) const;
  Status locate(const SimulatedDevice &Device, const Argument &Each, int Index,
                const void *&Out) const;
  Status runOne(const SimulatedDevice &Device, int Index, const Body &Compute);
  Status run(SimulatedDevice &Device, const Body &Compute);

  std::optional<Settings> Handle;
  std::string Name;
  std::size_t ElementBytes;
  std::size_t Alignment;
  std::vector<Argument> Arguments;
  int Count = 1;
  bool IsSkipped = false;
  /// The first argument that is not valid.
  std::string Complaint;
};

} // namespace acccc::runtime::sim::blas

// A row of <cublas_routines.h> becomes its symbol. The loader binds it to the
// instance of the template that has the row's parameters.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define ACCCC_DEFINE_ROUTINE(Name, Template, ...)                              \
  extern "C" {                                                                 \
  __attribute__((visibility("hidden"))) decltype(&cublas##Name)                \
  acccc_choose_##Name() {                                                      \
    return &Template;                                                          \
  }                                                                            \
  cublasStatus_t cublas##Name(cublasHandle_t, __VA_ARGS__)                     \
      __attribute__((ifunc("acccc_choose_" #Name)));                           \
  }
// NOLINTEND(bugprone-macro-parentheses)

#endif

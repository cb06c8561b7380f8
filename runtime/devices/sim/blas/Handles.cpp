// cuBLAS's calls that compute nothing: handles, statuses and copies.

#include "devices/sim/blas/Handles.h"

#include "devices/sim/cuda/Session.h"

#include <algorithm>

using namespace acccc::runtime;
using namespace acccc::runtime::sim;
using namespace acccc::runtime::sim::blas;

namespace {

struct Handles {
  std::recursive_mutex Lock;
  /// Handles are numbers, and none is used twice.
  std::uintptr_t Last = 16;
  std::map<cublasHandle_t, Settings> Open;
  std::map<void *, cublasHandle_t> OfTasks;
};

Handles &handles() {
  static Handles *const Only = new Handles;
  return *Only;
}

template <class Function>
cublasStatus_t withSettings(cublasHandle_t Handle, bool IsValid, Function Use) {
  const std::scoped_lock Held(handles().Lock);
  const auto Found = handles().Open.find(Handle);
  if (Found == handles().Open.end())
    return CUBLAS_STATUS_NOT_INITIALIZED;
  if (!IsValid)
    return CUBLAS_STATUS_INVALID_VALUE;
  Use(Found->second);
  return CUBLAS_STATUS_SUCCESS;
}

template <class T>
cublasStatus_t set(cublasHandle_t Handle, T Settings::*Which, T Value,
                   bool IsValid = true) {
  return withSettings(Handle, IsValid,
                      [&](Settings &Own) { Own.*Which = Value; });
}

template <class T>
cublasStatus_t get(cublasHandle_t Handle, T Settings::*Which, T *Out) {
  return withSettings(Handle, Out != nullptr,
                      [&](Settings &Own) { *Out = Own.*Which; });
}

struct StatusText {
  cublasStatus_t Code;
  const char *Name;
  const char *Meaning;
};

StatusText textOf(cublasStatus_t Code) {
#define ROW(Name, Meaning)                                                     \
  StatusText { CUBLAS_STATUS_##Name, "CUBLAS_STATUS_" #Name, Meaning }
  static constexpr std::array Texts = {
      ROW(SUCCESS, "success"),
      ROW(NOT_INITIALIZED, "the handle is not valid"),
      ROW(ALLOC_FAILED, "there is not enough memory"),
      ROW(INVALID_VALUE, "an argument is not valid"),
      ROW(ARCH_MISMATCH, "the device lacks a feature"),
      ROW(MAPPING_ERROR, "device memory cannot be reached"),
      ROW(EXECUTION_FAILED, "the work could not be launched"),
      ROW(INTERNAL_ERROR, "an internal error"),
      ROW(NOT_SUPPORTED, "this case is not supported"),
      ROW(LICENSE_ERROR, "a licence is missing")};
#undef ROW
  const auto *Found = std::ranges::find(Texts, Code, &StatusText::Code);
  return Found == Texts.end() ? StatusText{Code, "<unknown>", "unknown status"}
                              : *Found;
}

/// With no stream, it waits.
cublasStatus_t copyMatrix(int Rows, int Columns, int Bytes, const void *From,
                          int FromLead, void *To, int ToLead,
                          cudaMemcpyKind Kind, std::optional<cudaStream_t> On) {
  if (Rows < 0 || Columns < 0 || Bytes <= 0 || FromLead <= 0 || ToLead <= 0)
    return CUBLAS_STATUS_INVALID_VALUE;
  const std::size_t Unit = Bytes;
  const cudaError_t Error =
      On ? cudaMemcpy2DAsync(To, ToLead * Unit, From, FromLead * Unit,
                             Rows * Unit, Columns, Kind, *On)
         : cudaMemcpy2D(To, ToLead * Unit, From, FromLead * Unit, Rows * Unit,
                        Columns, Kind);
  return Error ? CUBLAS_STATUS_MAPPING_ERROR : CUBLAS_STATUS_SUCCESS;
}

} // namespace

std::optional<Settings> blas::settingsOf(cublasHandle_t Handle) {
  std::optional<Settings> Found;
  withSettings(Handle, true, [&](const Settings &Own) { Found = Own; });
  return Found;
}

void *blas::handleOfTasks(void *OnStream) {
  const std::scoped_lock Held(handles().Lock);
  cublasHandle_t &Own = handles().OfTasks[OnStream];
  if (!handles().Open.contains(Own))
    cublasCreate(&Own);
  cublasSetStream(Own, static_cast<cudaStream_t>(OnStream));
  return Own;
}

const char *cublasGetStatusName(cublasStatus_t Code) {
  return textOf(Code).Name;
}
const char *cublasGetStatusString(cublasStatus_t Code) {
  return textOf(Code).Meaning;
}

cublasStatus_t cublasCreate(cublasHandle_t *Out) {
  if (!Out)
    return CUBLAS_STATUS_INVALID_VALUE;
  if (simulator().Devices.empty())
    return CUBLAS_STATUS_NOT_INITIALIZED;
  const std::scoped_lock Held(handles().Lock);
  *Out = reinterpret_cast<cublasHandle_t>(++handles().Last);
  handles().Open[*Out].Device = callingThread().Device;
  return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasDestroy(cublasHandle_t Handle) {
  return withSettings(Handle, true,
                      [&](Settings &) { handles().Open.erase(Handle); });
}

cublasStatus_t cublasGetVersion(cublasHandle_t, int *Out) {
  if (!Out)
    return CUBLAS_STATUS_INVALID_VALUE;
  *Out = CUBLAS_VERSION;
  return CUBLAS_STATUS_SUCCESS;
}

// The CPU's BLAS has room of its own.
cublasStatus_t cublasSetWorkspace(cublasHandle_t Handle, void *Start, size_t) {
  constexpr std::size_t Alignment = 256;
  return withSettings(Handle,
                      reinterpret_cast<std::uintptr_t>(Start) % Alignment == 0,
                      [](Settings &) {});
}

cublasStatus_t cublasSetStream(cublasHandle_t Handle, cudaStream_t OnStream) {
  return set(Handle, &Settings::OnStream, OnStream);
}
cublasStatus_t cublasGetStream(cublasHandle_t Handle, cudaStream_t *Out) {
  return get(Handle, &Settings::OnStream, Out);
}
cublasStatus_t cublasSetPointerMode(cublasHandle_t Handle,
                                    cublasPointerMode_t Mode) {
  return set(Handle, &Settings::Pointers, Mode, unsigned(Mode) <= 1);
}
cublasStatus_t cublasGetPointerMode(cublasHandle_t Handle,
                                    cublasPointerMode_t *Out) {
  return get(Handle, &Settings::Pointers, Out);
}
cublasStatus_t cublasSetAtomicsMode(cublasHandle_t Handle,
                                    cublasAtomicsMode_t Mode) {
  return set(Handle, &Settings::Atomics, Mode, unsigned(Mode) <= 1);
}
cublasStatus_t cublasGetAtomicsMode(cublasHandle_t Handle,
                                    cublasAtomicsMode_t *Out) {
  return get(Handle, &Settings::Atomics, Out);
}
cublasStatus_t cublasSetMathMode(cublasHandle_t Handle, cublasMath_t Mode) {
  return set(Handle, &Settings::Math, Mode);
}
cublasStatus_t cublasGetMathMode(cublasHandle_t Handle, cublasMath_t *Out) {
  return get(Handle, &Settings::Math, Out);
}

// A vector is a matrix of one row.
#define ENDS const void *From, int FromLead, void *To, int ToLead
#define COPIES(Verb, Kind, Suffix, On, ...)                                    \
  cublasStatus_t cublas##Verb##Matrix##Suffix(                                 \
      int Rows, int Columns, int Bytes, ENDS __VA_OPT__(, ) __VA_ARGS__) {     \
    return copyMatrix(Rows, Columns, Bytes, From, FromLead, To, ToLead, Kind,  \
                      On);                                                     \
  }                                                                            \
  cublasStatus_t cublas##Verb##Vector##Suffix(                                 \
      int Count, int Bytes, ENDS __VA_OPT__(, ) __VA_ARGS__) {                 \
    return copyMatrix(1, Count, Bytes, From, FromLead, To, ToLead, Kind, On);  \
  }
COPIES(Set, cudaMemcpyHostToDevice, , std::nullopt)
COPIES(Get, cudaMemcpyDeviceToHost, , std::nullopt)
COPIES(Set, cudaMemcpyHostToDevice, Async, On, cudaStream_t On)
COPIES(Get, cudaMemcpyDeviceToHost, Async, On, cudaStream_t On)

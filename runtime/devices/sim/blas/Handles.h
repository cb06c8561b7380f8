#ifndef ACCCC_RUNTIME_DEVICES_SIM_BLAS_HANDLES_H
#define ACCCC_RUNTIME_DEVICES_SIM_BLAS_HANDLES_H

#include <acccc/sim/cuda/cublas_api.h>

#include <optional>

namespace acccc::runtime::sim::blas {

/// What a cublasHandle_t stands for.
struct Settings {
  /// The one that was current when it was made.
  int Device = 0;
  cudaStream_t OnStream = nullptr;
  cublasPointerMode_t Pointers = CUBLAS_POINTER_MODE_HOST;
  cublasAtomicsMode_t Atomics = CUBLAS_ATOMICS_NOT_ALLOWED;
  cublasMath_t Math = CUBLAS_DEFAULT_MATH;
};

/// Nothing if the handle is not valid.
std::optional<Settings> settingsOf(cublasHandle_t Handle);

/// The handle of the tasks that have this stream, which it is set to.
void *handleOfTasks(void *OnStream);

} // namespace acccc::runtime::sim::blas

#endif

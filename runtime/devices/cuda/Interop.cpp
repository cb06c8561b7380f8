// What a program needs of a GPU to make its own CUDA calls beside directives.

#include "devices/cuda/CudaDevice.h"

namespace acccc::runtime::cuda {

std::string CudaDevice::driver() {
  int Version = 0;
  if (Cuda.DriverGetVersion(&Version) != Result::Success)
    return "";
  return format("CUDA %d.%d", Version / 1000, Version % 1000 / 10);
}

// Merely choosing a GPU does not start it. A failure shows at the next work.
void CudaDevice::makeCurrent() {
  const std::scoped_lock Guard(Lock);
  if (Primary)
    enter();
}

void *CudaDevice::cudaDevice() { return &Handle; }

void *CudaDevice::cudaContext() {
  const std::scoped_lock Guard(Lock);
  if (const Result Code = enter(); Code != Result::Success)
    fail("the GPU does not start: " + Cuda.explain(Code));
  return Primary;
}

CudaDevice::Stream &CudaDevice::requireStream(Queue Where) {
  Stream *S = nullptr;
  if (const Result Code = streamFor(Where, S); Code != Result::Success)
    fail("the GPU gives no stream: " + Cuda.explain(Code) + Running.notes());
  return *S;
}

void *CudaDevice::exportStream(Queue Where) {
  const std::scoped_lock Guard(Lock);
  return requireStream(Where).Handle;
}

bool CudaDevice::importStream(Queue Where, void *Theirs) {
  // CU_STREAM_LEGACY, since a null handle here means that there is none yet.
  constexpr std::uintptr_t DefaultStream = 1;
  const std::scoped_lock Guard(Lock);
  requireStream(Where).Handle =
      static_cast<StreamHandle>(Theirs ? Theirs : bytesAt(DefaultStream));
  return true;
}

Event CudaDevice::markEnd(Queue Where) {
  const std::scoped_lock Guard(Lock);
  return ++requireStream(Where).Last;
}

} // namespace acccc::runtime::cuda

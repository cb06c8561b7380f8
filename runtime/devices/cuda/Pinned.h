#ifndef ACCCC_RUNTIME_DEVICES_CUDA_PINNED_H
#define ACCCC_RUNTIME_DEVICES_CUDA_PINNED_H

#include "data/Intervals.h"
#include "devices/Device.h"

namespace acccc::runtime::cuda {

/// Lets all GPUs copy from and to host memory directly. Any is one of those
/// from findCudaDevices. Gives what undoes it, or null if the driver refuses.
std::function<void()> pin(Device &Any, void *Start, std::size_t Bytes);

/// Whether the bytes lie in one such block.
bool isPinned(Range Bytes);

} // namespace acccc::runtime::cuda

#endif

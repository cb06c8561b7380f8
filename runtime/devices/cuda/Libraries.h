// What a task's host code needs of the CUDA libraries that the program is
// linked with. The runtime itself links none.
#ifndef ACCCC_RUNTIME_DEVICES_CUDA_LIBRARIES_H
#define ACCCC_RUNTIME_DEVICES_CUDA_LIBRARIES_H

#include "devices/Device.h"

namespace acccc::runtime::cuda {

/// The cuBLAS handle of the tasks that have this stream, which it is set to.
/// The stream's context is current.
void *handleOfTasks(void *OnStream);

/// Clears this thread's last error in the CUDA runtime, and says what it was.
Status takeRuntimeError();

} // namespace acccc::runtime::cuda

#endif

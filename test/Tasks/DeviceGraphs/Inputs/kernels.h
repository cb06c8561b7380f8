// What kernels.cu defines. `how` only carries the values of `if` and the like.
#ifndef DEVICEGRAPHS_KERNELS_H
#define DEVICEGRAPHS_KERNELS_H

#include "work.h"

typedef struct {
  int deferred, final, priority;
} Manner;

#define MANNER      \
  if (how.deferred) \
  final(how.final) priority(how.priority)

#ifdef __cplusplus
extern "C" {
#endif

// clang-format off
#pragma oss task device(cuda) ndrange(1, LANES, LANES / 2) ACCESSES MANNER label("kernel")
__global__ void byKernel(Manner how, PARAMETERS);

#pragma oss task device(cuda) ndrange(1, LANES, LANES) DEPENDENCES COPIES MANNER label("kernel with copies")
__global__ void byKernelWithCopies(Manner how, PARAMETERS);

#pragma oss task device(cuda) ACCESSES MANNER label("launch")
void byLaunch(Manner how, PARAMETERS);

#pragma oss task ACCESSES MANNER label("versions")
void byVersions(Manner how, PARAMETERS);
#pragma oss task device(cuda) implements(byVersions) ndrange(1, LANES, 1) ACCESSES
__global__ void versionForGpu(Manner how, PARAMETERS);
// clang-format on

#ifdef __cplusplus
}
#endif

#endif

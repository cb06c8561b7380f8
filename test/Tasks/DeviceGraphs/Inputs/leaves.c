// One task in each of the forms that a program can give it.
#include "graph.h"
#include <cuda_runtime.h>
#include <nanos_cuda.h>
#include <stdlib.h>

void runOnHost(PARAMETERS) {
  for (int lane = 1; lane < LANES; lane++)
    seen[lane] = 0;
  seen[0] = applyLane(&w, a, b, r, 0, 1);
}

void byVersions(Manner how, PARAMETERS) { runOnHost(ARGUMENTS); }

#define EACH_CELL                        \
  for (int row = 0; row < height; row++) \
    for (int column = 0; column < width; column++)
#define CELL start[row * stride + column]
#define VALUE noise(salt, row *stride + column)

static void writeByRegions(Kind use, Cell *start, int width, int height, int stride, unsigned salt) {
  if (use == OUT) {
#pragma acc kernels
    EACH_CELL CELL = VALUE;
  } else if (use == CONCURRENT) {
#pragma acc kernels
    EACH_CELL CELL ^= VALUE;
  } else {
    const Cell factor = use == INOUT ? 5 : 1;
#pragma acc kernels
    EACH_CELL CELL = CELL * factor + VALUE;
  }
}

static Cell readByRegion(const Cell *start, int width, int height, int stride, unsigned salt) {
  Cell digest = 0;
#pragma acc kernels
  EACH_CELL digest += CELL * VALUE;
  return digest;
}

static void storeByRegion(Cell *seen, Cell digest) {
#pragma acc kernels
  for (int lane = 0; lane < LANES; lane++)
    seen[lane] = lane == 0 ? digest : 0;
}

static void runByRegions(PARAMETERS) {
  Cell digest = 0;
  for (int k = 0; k < w.count; k++) {
    const Area area = w.parts[k].area;
    const Kind use = w.parts[k].use;
    const int stride = area.stride ? area.stride : area.width;
    if (use != IN && use != NOTHING)
      writeByRegions(use, startOf(&w, k, a, b, r), area.width, area.height, stride, w.salt + k);
    if (use == IN || use == INOUT)
      digest += readByRegion(startOf(&w, k, a, b, r), area.width, area.height, stride, w.salt + k);
  }
  storeByRegion(seen, digest);
}

static void copyArea(Cell *to, const Cell *from, Area area, enum cudaMemcpyKind way) {
  const size_t bytes = area.width * sizeof(Cell), pitch = area.stride ? area.stride * sizeof(Cell) : bytes;
  cudaStream_t stream = nanos_get_kernel_execution_stream();
  if (cudaMemcpy2DAsync(to, pitch, from, pitch, bytes, area.height, way, stream) != cudaSuccess || cudaStreamSynchronize(stream) != cudaSuccess)
    abort();
}

static void runByCudaCalls(PARAMETERS) {
  Cell digests[LANES] = {0}, *fetched = malloc(CELLS * sizeof(Cell));
  for (int k = 0; k < w.count; k++) {
    const Part part = w.parts[k];
    if (part.use == NOTHING || sizeOf(part.area) == 0)
      continue;
    if (part.use != OUT)
      copyArea(fetched, startOf(&w, k, a, b, r), part.area, cudaMemcpyDeviceToHost);
    digests[k] = applyPart(&w, k, fetched, 0, 1);
    if (part.use != IN)
      copyArea(startOf(&w, k, a, b, r), fetched, part.area, cudaMemcpyHostToDevice);
  }
  copyArea(seen, digests, (Area){0, LANES, 1, 0}, cudaMemcpyHostToDevice);
  free(fetched);
}

// clang-format off
#pragma oss task ACCESSES MANNER label("host")
static void onHost(Manner how, PARAMETERS) { runOnHost(ARGUMENTS); }

#pragma oss task device(cuda) ACCESSES MANNER label("regions")
static void byRegions(Manner how, PARAMETERS) { runByRegions(ARGUMENTS); }

#pragma oss task device(smp, cuda) ACCESSES MANNER label("regions or host")
static void byRegionsOrHost(Manner how, PARAMETERS) { runByRegions(ARGUMENTS); }

void spawnLeaf(Form form, Manner how, PARAMETERS) {
  switch (form) {
  case ON_HOST_WITH_COPIES:
#pragma oss task device(smp) DEPENDENCES COPIES MANNER label("host with copies")
    runOnHost(ARGUMENTS);
    break;
  case CUDA_CALLS:
#pragma oss task device(cuda) ACCESSES MANNER label("CUDA calls")
    runByCudaCalls(ARGUMENTS);
    break;
  case REGIONS: byRegions(how, ARGUMENTS); break;
  case REGIONS_OR_HOST: byRegionsOrHost(how, ARGUMENTS); break;
  case KERNEL: byKernel(how, ARGUMENTS); break;
  case KERNEL_WITH_COPIES: byKernelWithCopies(how, ARGUMENTS); break;
  case LAUNCH: byLaunch(how, ARGUMENTS); break;
  case VERSIONS: byVersions(how, ARGUMENTS); break;
  default: onHost(how, ARGUMENTS);
  }
}
// clang-format on

#include "../common/device.cuh"
extern "C" {
#include "nbody.h"
}

namespace {

// Several threads share the sum of each body, since there are too few bodies to
// fill a large GPU with one thread each.
constexpr int Targets = 64, Slices = 4, Tile = Targets * Slices;

/// Moves the bodies, and packs what the others need of each into one load.
__global__ void drift(int n, float dt, const float *mass, Vectors p, Vectors v,
                      float4 *packed) {
  int i = blockIdx.x * Tile + threadIdx.x;
  if (i >= n)
    return;
  float4 body = make_float4(p.x[i] + dt * v.x[i], p.y[i] + dt * v.y[i],
                            p.z[i] + dt * v.z[i], mass[i]);
  p.x[i] = body.x, p.y[i] = body.y, p.z[i] = body.z;
  packed[i] = body;
}

__device__ void addPull(float4 &sum, float4 self, float4 other) {
  float dx = other.x - self.x, dy = other.y - self.y, dz = other.z - self.z;
  float inverse = rsqrtf(SOFTENING + dx * dx + dy * dy + dz * dz);
  float pull = other.w * inverse * inverse * inverse;
  sum.x += pull * dx, sum.y += pull * dy, sum.z += pull * dz;
}

__global__ void __launch_bounds__(Tile)
    kick(int n, float dt, const float4 *__restrict__ packed, Vectors v,
         Vectors a) {
  __shared__ float4 tile[Tile];
  int slice = threadIdx.y * Targets, rank = slice + threadIdx.x;
  int i = blockIdx.x * Targets + threadIdx.x;
  const float4 massless = make_float4(0, 0, 0, 0);
  float4 self = packed[min(i, n - 1)], sum = massless;
  for (int first = 0; first < n; first += Tile) {
    tile[rank] = first + rank < n ? packed[first + rank] : massless;
    __syncthreads();
#pragma unroll 16
    for (int j = 0; j < Targets; j++)
      addPull(sum, self, tile[slice + j]);
    __syncthreads();
  }

  tile[rank] = sum;
  __syncthreads();
  if (slice > 0 || i >= n)
    return;
  for (int other = rank + Targets; other < Tile; other += Targets)
    sum.x += tile[other].x, sum.y += tile[other].y, sum.z += tile[other].z;
  a.x[i] = sum.x, a.y[i] = sum.y, a.z[i] = sum.z;
  v.x[i] += dt * sum.x, v.y[i] += dt * sum.y, v.z[i] += dt * sum.z;
}

struct DeviceVectors {
  explicit DeviceVectors(int n) : x(n), y(n), z(n) {}
  Vectors view() const { return {x.data, y.data, z.data}; }
  void upload(Vectors host) {
    x.upload(host.x), y.upload(host.y), z.upload(host.z);
  }
  void download(Vectors host) const {
    x.download(host.x), y.download(host.y), z.download(host.z);
  }

  DeviceArray<float> x, y, z;
};

} // namespace

void simulate(const Bodies *bodies, int steps, float dt) {
  if (steps < 1)
    return;
  int n = bodies->count;
  DeviceArray<float> mass(n, bodies->mass);
  DeviceArray<float4> packed(n);
  DeviceVectors p(n), v(n), a(n);
  p.upload(bodies->position);
  v.upload(bodies->velocity);
  for (int step = 0; step < steps; step++) {
    drift<<<blocksFor(n, Tile), Tile>>>(n, dt, mass.data, p.view(), v.view(),
                                        packed.data);
    kick<<<blocksFor(n, Targets), dim3(Targets, Slices)>>>(n, dt, packed.data,
                                                           v.view(), a.view());
  }
  p.download(bodies->position);
  v.download(bodies->velocity);
  a.download(bodies->acceleration);
}

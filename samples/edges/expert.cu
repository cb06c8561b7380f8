#include "../common/device.cuh"
extern "C" {
#include "edges.h"
}

namespace {

// One kernel makes all three passes over a tile in shared memory. The tile's
// rim is worked out again by the blocks around it.
constexpr int Wide = 64, High = 32, Rim = 3, Threads = 256;
constexpr int TileWidth = Wide + 2 * Rim, TileHeight = High + 2 * Rim;

/// Visits the tile's pixels that are at least so far from its sides.
template <typename Visit>
__device__ void forTile(int marginY, int marginX, Visit visit) {
  int width = TileWidth - 2 * marginX, height = TileHeight - 2 * marginY;
  for (int k = threadIdx.x; k < width * height; k += Threads)
    visit(marginY + k / width, marginX + k % width);
  __syncthreads();
}

template <typename T> __device__ int binomial(const T *at, int step) {
  return at[-2 * step] + 4 * at[-step] + 6 * at[0] + 4 * at[step] +
         at[2 * step];
}

__device__ int gradient(const unsigned char *at) {
  const unsigned char *above = at - TileWidth, *below = at + TileWidth;
  int falling = below[1] - above[-1], rising = above[1] - below[-1];
  int dx = falling + rising + 2 * (at[1] - at[-1]);
  int dy = falling - rising + 2 * (below[0] - above[0]);
  return min((int)sqrtf((float)(dx * dx + dy * dy)), 255);
}

__global__ void __launch_bounds__(Threads)
    filter(int width, int height, const unsigned char *__restrict__ picture,
           unsigned short *__restrict__ across,
           unsigned char *__restrict__ blur,
           unsigned char *__restrict__ edges) {
  __shared__ unsigned char bytes[TileHeight * TileWidth];
  __shared__ unsigned short sums[TileHeight * TileWidth];
  int top = blockIdx.y * High - Rim, left = blockIdx.x * Wide - Rim;
  forTile(0, 0, [&](int y, int x) {
    bool isInside =
        top + y >= 0 && top + y < height && left + x >= 0 && left + x < width;
    bytes[y * TileWidth + x] =
        isInside ? picture[(top + y) * width + left + x] : 0;
  });
  forTile(0, 2, [&](int y, int x) {
    sums[y * TileWidth + x] = binomial(bytes + y * TileWidth + x, 1);
  });
  forTile(2, 2, [&](int y, int x) {
    int at = y * TileWidth + x;
    bytes[at] = (binomial(sums + at, TileWidth) + 128) >> 8;
  });
  forTile(Rim, Rim, [&](int y, int x) {
    if (top + y >= height || left + x >= width)
      return;
    int from = y * TileWidth + x, to = (top + y) * width + left + x;
    across[to] = sums[from];
    blur[to] = bytes[from];
    edges[to] = gradient(bytes + from);
  });
}

struct Frames {
  explicit Frames(size_t pixels)
      : picture(pixels), blur(pixels), edges(pixels), across(pixels) {}

  DeviceArray<unsigned char> picture, blur, edges;
  DeviceArray<unsigned short> across;
};

/// Device memory is kept from one frame to the next, and to the program's end.
Frames &framesOf(size_t pixels) {
  static Frames *kept;
  if (!kept || kept->picture.bytes != pixels) {
    delete kept;
    kept = new Frames(pixels);
  }
  return *kept;
}

/// Leaves the host's margins alone.
template <typename T>
void downloadInside(T *host, const DeviceArray<T> &image, int width, int height,
                    int marginY, int marginX) {
  if (width <= 2 * marginX || height <= 2 * marginY)
    return;
  size_t first = (size_t)marginY * width + marginX, pitch = width * sizeof(T);
  CHECK(cudaMemcpy2D(host + first, pitch, image.data + first, pitch,
                     (width - 2 * marginX) * sizeof(T), height - 2 * marginY,
                     cudaMemcpyDeviceToHost));
}

} // namespace

void findEdges(int width, int height, const unsigned char *picture,
               unsigned short *across, unsigned char *blur,
               unsigned char *edges) {
  Frames &frames = framesOf((size_t)width * height);
  frames.picture.upload(picture);
  dim3 grid(blocksFor(width, Wide), blocksFor(height, High));
  filter<<<grid, Threads>>>(width, height, frames.picture.data,
                            frames.across.data, frames.blur.data,
                            frames.edges.data);
  CHECK(cudaGetLastError());
  downloadInside(across, frames.across, width, height, 0, 2);
  downloadInside(blur, frames.blur, width, height, 2, 2);
  downloadInside(edges, frames.edges, width, height, Rim, Rim);
}

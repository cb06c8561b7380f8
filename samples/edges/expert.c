#include "edges.h"

#include <math.h>

static void blurAcross(long width, const unsigned char *restrict in,
                       unsigned short *restrict out) {
#pragma omp simd
  for (long x = 2; x < width - 2; x++)
    out[x] = in[x - 2] + 4 * in[x - 1] + 6 * in[x] + 4 * in[x + 1] + in[x + 2];
}

static void blurDown(long width, const unsigned short *restrict in,
                     unsigned char *restrict out) {
#pragma omp simd
  for (long x = 2; x < width - 2; x++) {
    unsigned short sum = in[x - 2 * width] + 4 * in[x - width] + 6 * in[x] +
                         4 * in[x + width] + in[x + 2 * width] + 128;
    out[x] = sum >> 8;
  }
}

static void gradient(long width, const unsigned char *restrict in,
                     unsigned char *restrict out) {
  const unsigned char *above = in - width, *below = in + width;
#pragma omp simd
  for (long x = 3; x < width - 3; x++) {
    int falling = below[x + 1] - above[x - 1];
    int rising = above[x + 1] - below[x - 1];
    int dx = falling + rising + 2 * (in[x + 1] - in[x - 1]);
    int dy = falling - rising + 2 * (below[x] - above[x]);
    int length = (int)sqrtf((float)(dx * dx + dy * dy));
    out[x] = length > 255 ? 255 : length;
  }
}

void findEdges(int width, int height, const unsigned char *picture,
               unsigned short *across, unsigned char *blur,
               unsigned char *edges) {
#pragma omp parallel
  {
#pragma omp for schedule(static)
    for (long y = 0; y < height; y++)
      blurAcross(width, picture + y * width, across + y * width);
#pragma omp for schedule(static)
    for (long y = 2; y < height - 2; y++)
      blurDown(width, across + y * width, blur + y * width);
#pragma omp for schedule(static) nowait
    for (long y = 3; y < height - 3; y++)
      gradient(width, blur + y * width, edges + y * width);
  }
}

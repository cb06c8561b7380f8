#include "pipeline.h"

#define BOX(image, y, x)                                                       \
  ((image)[(y) - 1][(x) - 1] + (image)[(y) - 1][x] +                           \
   (image)[(y) - 1][(x) + 1] + (image)[y][(x) - 1] + (image)[y][x] +           \
   (image)[y][(x) + 1] + (image)[(y) + 1][(x) - 1] + (image)[(y) + 1][x] +     \
   (image)[(y) + 1][(x) + 1])

void findCorners(int height, int width, const float picture[height][width],
                 float corners[height][width]) {
  float dx[height][width], dy[height][width];
  float xx[height][width], xy[height][width], yy[height][width];
  float sumXx[height][width], sumXy[height][width], sumYy[height][width];
#pragma omp parallel
  {
    // Static loops of one length give a thread the same rows.
#pragma omp for schedule(static) nowait
    for (long y = 1; y < height - 1; y++)
#pragma omp simd
      for (long x = 1; x < width - 1; x++) {
        float falling = picture[y + 1][x + 1] - picture[y - 1][x - 1];
        float rising = picture[y - 1][x + 1] - picture[y + 1][x - 1];
        dx[y][x] =
            falling + rising + 2 * (picture[y][x + 1] - picture[y][x - 1]);
        dy[y][x] =
            falling - rising + 2 * (picture[y + 1][x] - picture[y - 1][x]);
      }

#pragma omp for schedule(static)
    for (long y = 1; y < height - 1; y++)
#pragma omp simd
      for (long x = 1; x < width - 1; x++) {
        xx[y][x] = dx[y][x] * dx[y][x];
        xy[y][x] = dx[y][x] * dy[y][x];
        yy[y][x] = dy[y][x] * dy[y][x];
      }

#pragma omp for schedule(static) nowait
    for (long y = 2; y < height - 2; y++)
#pragma omp simd
      for (long x = 2; x < width - 2; x++) {
        sumXx[y][x] = BOX(xx, y, x);
        sumXy[y][x] = BOX(xy, y, x);
        sumYy[y][x] = BOX(yy, y, x);
      }

#pragma omp for schedule(static) nowait
    for (long y = 2; y < height - 2; y++)
#pragma omp simd
      for (long x = 2; x < width - 2; x++) {
        float trace = sumXx[y][x] + sumYy[y][x];
        corners[y][x] = sumXx[y][x] * sumYy[y][x] - sumXy[y][x] * sumXy[y][x] -
                        SENSITIVITY * trace * trace;
      }
  }
}

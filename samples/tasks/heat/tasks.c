#include "heat.h"

#include <math.h>

/// A tile needs only the edges of its neighbours. So the tiles of a diagonal
/// run together, and a sweep starts long before the one ahead of it ends.
double relax(int n, double plate[n][n], int tile, int sweeps) {
  double largest = 0;
  for (int sweep = 0; sweep < sweeps; sweep++)
    for (int i = 1; i < n - 1; i += tile)
      for (int j = 1; j < n - 1; j += tile) {
        int h = i + tile < n ? tile : n - 1 - i;
        int w = j + tile < n ? tile : n - 1 - j;
    // clang-format off
#pragma oss task inout(plate[i;h][j;w]) reduction(max: largest) label("tile") \
    in(plate[i - 1][j;w], plate[i + h][j;w]) \
    in(plate[i;h][j - 1], plate[i;h][j + w])
        // clang-format on
        for (int y = i; y < i + h; y++)
          for (int x = j; x < j + w; x++) {
            double others = plate[y - 1][x] + plate[y + 1][x] + plate[y][x + 1];
            double mean = (others + plate[y][x - 1]) / 4;
            double change = fabs(mean - plate[y][x]);
            largest = change > largest ? change : largest;
            plate[y][x] = mean;
          }
      }
#pragma oss taskwait
  return largest;
}

// Finds the edges in a grey picture.
#include "../common/pgm.h"
#include "../common/support.h"
#include "edges.h"

#include <math.h>
#include <stdlib.h>

/// Noisy rings over a chequerboard.
static Picture testCard(int side) {
  Picture card = blackPicture(side, side);
  unsigned long long seed = 1;
  for (int y = 0; y < side; y++)
    for (int x = 0; x < side; x++) {
      int ring = (int)hypot(x - side / 2.0, y - side / 2.0) / 23 % 2;
      int square = (x / 37 + y / 37) % 2;
      card.pixels[y * side + x] =
          (unsigned char)(140 * ring + 80 * square + 32 * uniform(&seed));
    }
  return card;
}

/// Applies a square filter, the product of two rows of weights, at one pixel.
static int convolve(Picture in, int y, int x, int radius, const int *down,
                    const int *across) {
  int sum = 0;
  for (int i = -radius; i <= radius; i++)
    for (int j = -radius; j <= radius; j++)
      sum += down[i + radius] * across[j + radius] *
             in.pixels[(y + i) * in.width + x + j];
  return sum;
}

/// Works out every pixel again, from the filters' definitions.
static int countWrongPixels(Picture in, Picture edges) {
  static const int binomial[] = {1, 4, 6, 4, 1};
  static const int smooth[] = {1, 2, 1}, slope[] = {-1, 0, 1};
  Picture blur = blackPicture(in.width, in.height);
  for (int y = 2; y < in.height - 2; y++)
    for (int x = 2; x < in.width - 2; x++)
      blur.pixels[y * in.width + x] =
          (convolve(in, y, x, 2, binomial, binomial) + 128) / 256;

  int wrong = 0;
  for (int y = 0; y < in.height; y++)
    for (int x = 0; x < in.width; x++) {
      int expected = 0;
      if (y >= 3 && y < in.height - 3 && x >= 3 && x < in.width - 3) {
        int dx = convolve(blur, y, x, 1, smooth, slope);
        int dy = convolve(blur, y, x, 1, slope, smooth);
        expected = (int)fmin(sqrt(dx * dx + dy * dy), 255);
      }
      wrong += edges.pixels[y * in.width + x] != expected;
    }
  free(blur.pixels);
  return wrong;
}

int main(int argc, char **argv) {
  int side = 1500, rounds = 200;
  const char *input = NULL, *output = "edges.pgm";
  parseOptions(argc, argv,
               (Option[]){{"--input", NULL, 0, &input},
                          {"--output", NULL, 0, &output},
                          {"--size", &side, LongestSide, NULL},
                          {"--rounds", &rounds, 1000000, NULL},
                          {0}});
  Picture in = input ? readPicture(input) : testCard(side);
  Picture blur = blackPicture(in.width, in.height);
  Picture edges = blackPicture(in.width, in.height);
  unsigned short *across =
      allocate((size_t)in.width * in.height, sizeof *across);

  // One picture takes too little time to measure, so it stands for each frame
  // of a film.
  double start = secondsNow();
  for (int round = 0; round < rounds; round++)
    findEdges(in.width, in.height, in.pixels, across, blur.pixels,
              edges.pixels);
  double seconds = secondsNow() - start;

  writePicture(output, edges);
  bool passed = within("wrong pixels", countWrongPixels(in, edges), 0);
  double pixels = (double)in.width * in.height;
  printWork((Work){.type = "int",
                   .operations = (7 + 9 + 15) * pixels * rounds,
                   .bytes = 5 * pixels,
                   .passes = rounds});
  free(in.pixels);
  free(blur.pixels);
  free(edges.pixels);
  free(across);
  return report(seconds, passed);
}

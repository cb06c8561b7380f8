// Measures the spectra of a recording that is too long to keep in memory.
#include "../../common/support.h"
#include "spectra.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
  /// The powers of each batch's last frame, to be checked.
  float *kept;
  int delivered;
} Results;

/// A tone that rises from batch to batch, in noise.
static void record(int batch, int count, float *samples, void *user) {
  (void)user;
  unsigned long long seed = batch + 1;
  for (int i = 0; i < count; i++)
    samples[i] = (float)(i % (batch + 20) < 10) + (float)uniform(&seed) - 1;
}

static void keep(int batch, int count, const float *powers, void *user) {
  Results *results = user;
  for (int b = 0; b < BANDS; b++)
    results->kept[batch * BANDS + b] = powers[count - BANDS + b];
  results->delivered++;
}

/// Against a plain computation in double precision, relative to the most that a
/// power can be.
static double errorOf(int length, const float *frame, const float *taps,
                      const float *powers) {
  double error = 0;
  for (int b = 0; b < BANDS; b++) {
    double re = 0, im = 0, most = 1e-30;
    for (int i = 0; i < length; i++) {
      double sum = 0;
      for (int t = 0; t < TAPS && t <= i; t++)
        sum += (double)taps[t] * frame[i - t];
      re += sum * cos(2 * M_PI * b * i / length);
      im += sum * sin(2 * M_PI * b * i / length);
      most += fabs(sum);
    }
    error = worse(error, fabs(powers[b] - (re * re + im * im)) / (most * most));
  }
  return error;
}

int main(int argc, char **argv) {
  int batches = 64, frames = 256, length = 1024, depth = 3;
  parseOptions(argc, argv,
               (Option[]){{"--batches", &batches, 1000000, NULL},
                          {"--frames", &frames, 16384, NULL},
                          {"--size", &length, 16384, NULL},
                          {"--depth", &depth, 64, NULL},
                          {0}});
  float taps[TAPS];
  for (int t = 0; t < TAPS; t++)
    taps[t] = (float)((1 - cos(2 * M_PI * (t + 0.5) / TAPS)) / TAPS);
  Results results = {allocate(batches, BANDS * sizeof(float)), 0};
  Stream stream = {batches, frames, length, record, keep, &results};

  double start = secondsNow();
  analyse(&stream, taps, depth);
  double seconds = secondsNow() - start;

  float *samples = allocate(frames, length * sizeof *samples);
  double error = 0;
  for (int batch = 0; batch < batches; batch++) {
    record(batch, frames * length, samples, NULL);
    error = worse(error, errorOf(length, samples + (frames - 1) * length, taps,
                                 results.kept + batch * BANDS));
  }
  printf("batches delivered: %d\n", results.delivered);
  bool passed = within("error of the powers", error, 1e-4);
  passed &= results.delivered == batches;
  free(samples);
  free(results.kept);
  return report(seconds, passed);
}

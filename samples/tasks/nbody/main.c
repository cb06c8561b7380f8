// A cloud of stars at rest collapses under its own gravity.
#include "../../common/support.h"
#include "nbody.h"

#include <math.h>
#include <stdlib.h>

enum { MostAudited = 500 };
#define TIME_STEP 0.01f

/// Where a body's field is, in an array whose blocks have so many fields.
static int at(Cloud c, int fields, int body, int field) {
  return (body / c.perBlock * fields + field) * c.perBlock + body % c.perBlock;
}

/// Bodies without mass fill the last block.
static Cloud emptyCloud(int n, int perBlock, void *(*get)(size_t, size_t)) {
  int blocks = (n + perBlock - 1) / perBlock, room = blocks * perBlock;
  return (Cloud){blocks, perBlock, get(room, 4 * sizeof(float)),
                 get(room, 3 * sizeof(float)), get(room, 3 * sizeof(float))};
}

static void scatter(Cloud c, int n) {
  unsigned long long seed = 1;
  for (int i = 0; i < n; i++)
    for (int field = X; field <= Mass; field++)
      c.bodies[at(c, 4, i, field)] =
          (float)(field == Mass ? 2 * uniform(&seed) / n : 2 * uniform(&seed));
}

/// Finds one body's acceleration again, in double precision.
static double accelerationError(Cloud c, int n, int body) {
  double error[3], d[3];
  for (int k = X; k <= Z; k++)
    error[k] = c.accelerations[at(c, 3, body, k)];
  for (int other = 0; other < n; other++) {
    double squared = SOFTENING;
    for (int k = X; k <= Z; k++) {
      d[k] = c.bodies[at(c, 4, other, k)] - c.bodies[at(c, 4, body, k)];
      squared += d[k] * d[k];
    }
    double mass = c.bodies[at(c, 4, other, Mass)];
    for (int k = X; k <= Z; k++)
      error[k] -= mass * d[k] / (squared * sqrt(squared));
  }
  return hypot(hypot(error[X], error[Y]), error[Z]);
}

static double momentum(Cloud c, int n) {
  double sum[3] = {0, 0, 0};
  for (int i = 0; i < n; i++)
    for (int k = X; k <= Z; k++)
      sum[k] += c.bodies[at(c, 4, i, Mass)] * c.velocities[at(c, 3, i, k)];
  return hypot(hypot(sum[X], sum[Y]), sum[Z]);
}

static int simulateAndCheck(Cloud c, int n, int steps) {
  scatter(c, n);
  double start = secondsNow();
  simulate(c, steps, TIME_STEP);
  double seconds = secondsNow() - start;

  int audited = n < MostAudited ? n : MostAudited;
  double error = 0;
  for (long i = 0; i < audited; i++)
    error += accelerationError(c, n, (int)(i * n / audited)) / audited;
  printDigest(c.bodies, 4 * sizeof(float) * c.blocks * c.perBlock);
  bool passed = within("error of the accelerations", error, 1e-6 * sqrt(n));
  passed &= within("momentum", momentum(c, n), 1e-7 * steps);
  return report(seconds, passed);
}

int main(int argc, char **argv) {
  int n = 57600, perBlock = 900, steps = 10, dry = 0;
  parseOptions(argc, argv,
               (Option[]){{"--size", &n, 10000000, NULL},
                          {"--block", &perBlock, 1000000, NULL},
                          {"--rounds", &steps, 1000000, NULL},
                          {"--dry", &dry, 0, NULL},
                          {0}});
  Cloud c =
      emptyCloud(n, perBlock < n ? perBlock : n, dry ? reserve : allocate);
  int status = EXIT_SUCCESS;
  if (dry) {
    announceDryRun();
    simulate(c, steps, TIME_STEP);
  } else {
    status = simulateAndCheck(c, n, steps);
  }
  free(c.bodies);
  free(c.velocities);
  free(c.accelerations);
  return status;
}

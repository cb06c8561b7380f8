// A spinning cloud of stars moves under its own gravity.
#include "../common/support.h"
#include "nbody.h"

#include <math.h>
#include <stdlib.h>

static const float timeStep = 0.001f;

static Vectors zeroVectors(int n) {
  return (Vectors){allocate(n, sizeof(float)), allocate(n, sizeof(float)),
                   allocate(n, sizeof(float))};
}

static void freeVectors(Vectors vectors) {
  free(vectors.x);
  free(vectors.y);
  free(vectors.z);
}

static Bodies spinningCloud(int n) {
  Bodies b = {n, allocate(n, sizeof(float)), zeroVectors(n), zeroVectors(n),
              zeroVectors(n)};
  unsigned long long seed = 1;
  for (int i = 0; i < n; i++) {
    b.mass[i] = (float)(0.5 + uniform(&seed)) / (float)n;
    b.position.x[i] = (float)(2 * uniform(&seed) - 1);
    b.position.y[i] = (float)(2 * uniform(&seed) - 1);
    b.position.z[i] = (float)(uniform(&seed) - 0.5);
    b.velocity.x[i] = -0.5f * b.position.y[i];
    b.velocity.y[i] = 0.5f * b.position.x[i];
  }
  return b;
}

typedef struct {
  double energy;
  /// How far the stored accelerations are from the true ones, on average.
  double accelerationError;
} Audit;

/// Goes over all pairs again, in double precision.
static Audit audit(const Bodies *b) {
  Vectors p = b->position, v = b->velocity, a = b->acceleration;
  Audit result = {0, 0};
  for (int i = 0; i < b->count; i++) {
    double potential = 0, error[3] = {a.x[i], a.y[i], a.z[i]};
    for (int j = 0; j < b->count; j++) {
      double d[3] = {p.x[j] - p.x[i], p.y[j] - p.y[i], p.z[j] - p.z[i]};
      double squared = d[0] * d[0] + d[1] * d[1] + d[2] * d[2] + SOFTENING;
      double depth = i == j ? 0 : b->mass[j] / sqrt(squared);
      double pull = depth / squared;
      potential -= depth;
      for (int k = 0; k < 3; k++)
        error[k] -= pull * d[k];
    }
    double speed = hypotf(hypotf(v.x[i], v.y[i]), v.z[i]);
    result.energy += b->mass[i] * (speed * speed + potential) / 2;
    result.accelerationError +=
        hypot(hypot(error[0], error[1]), error[2]) / b->count;
  }
  return result;
}

int main(int argc, char **argv) {
  int n = 4096, steps = 50;
  parseOptions(argc, argv,
               (Option[]){{"--size", &n, 1000000, NULL},
                          {"--rounds", &steps, 1000000, NULL},
                          {0}});
  Bodies bodies = spinningCloud(n);
  Audit before = audit(&bodies);

  double start = secondsNow();
  simulate(&bodies, steps, timeStep);
  double seconds = secondsNow() - start;

  Audit after = audit(&bodies);
  bool passed =
      within("error of the accelerations", after.accelerationError, 2e-5);
  passed &= within("drift of the energy", fabs(after.energy - before.energy),
                   5e-6 * (1 + steps));
  printWork((Work){.type = "float",
                   .operations = 18.0 * n * n * steps,
                   .bytes = 10.0 * n * sizeof(float),
                   .passes = steps});
  free(bodies.mass);
  freeVectors(bodies.position);
  freeVectors(bodies.velocity);
  freeVectors(bodies.acceleration);
  return report(seconds, passed);
}

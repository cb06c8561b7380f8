// The lanes of an outer loop call the vector versions of maths functions.
// RUN: %compare --disable=expansion %s
// RUN: %compare --disable=expansion -x c++ -std=c++98 %s
// RUN: %expect --disable=expansion %s
// RUN: %acccc --disable=expansion -S %s -o - | grep -c 'call.*_ZGV.*_powf'
// RUN: %acccc --disable=expansion -Kieee --ignore-cost -S %s -o - | not grep _ZGV
#include "../Support/cases.h"
#include <math.h>

static float step(float level, float shock) {
  return level > 0.5f ? expf(-powf(level, 0.3f + shock * shock / 100)) : level + 0.5f + sinf(shock) / 4;
}

static void paths(int n, int steps) {
#pragma acc region
  for (int i = 0; i < n; i++) { // says: outer( | Vector version of expf used | Vector version of powf used
    float level = 0.7f;
    for (int t = 0; t < steps; t++)
      level = step(level, F[t * n + i]);
    G[i] = level;
  }
  int wrong = 0;
  for (int i = 0; i < n; i++) {
    float level = 0.7f;
    for (int t = 0; t < steps; t++)
      level = step(level, F[t * n + i]);
    wrong += !(fabsf(G[i] - level) < 1e-4f);
    G[i] = 0;
  }
  show(wrong);
}

int main(void) {
  EITHER(paths(531, 9));
  EITHER(paths(17, 1));
}

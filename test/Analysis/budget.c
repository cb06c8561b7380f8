// Past the solver's budget a simpler test decides, and never wrongly.
// RUN: %acccc -Minfo -fsyntax-only %s 2>&1 | FileCheck %s --implicit-check-not=budget
// RUN: not %acccc --solver-budget=lots -fsyntax-only %s 2>&1 | FileCheck %s --check-prefix=BAD
// RUN: %compare --solver-budget=300 %s
// RUN: %compare --solver-budget=1 %s
// RUN: %expect --ignore-cost --solver-budget=1 %s
#include "../Support/cases.h"

// BAD: error: {{.*}}--solver-budget

static double grid[SIDE][SIDE];

static void easy(int n, double *to, const double *from) {
#pragma acc region
  for (int i = 0; i < n; i++) // says: parallelizable
    to[i] += from[i];
}

static void hard(int n) {
#pragma acc region
  // CHECK: [[#@LINE+1]], Loop is parallelizable
  for (int i = 0; i < n; i++) // says: ran out of its budget | !parallelizable
    for (int j = 0; j < i; j++)
      grid[i][j] = grid[j][i];
}

static void carried(int n) {
#pragma acc region
  for (int i = 0; i < n; i++) // says: !parallelizable
    for (int j = 0; j < n; j++)
      grid[i][j] = grid[j][i] + 1;
}

int main(void) {
  SHARED(easy(N, A, B));
  ALONE(easy(N, A + 1, A));
  ALONE(memcpy(grid, A, sizeof grid), hard(SIDE), SHOW(grid));
  ALONE(carried(SIDE), SHOW(grid));
}

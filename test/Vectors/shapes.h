// Runs a case at sizes around those of vectors, groups and strips.
#include "../Support/cases.h"

// Fractions, so that a product rounds otherwise when it is fused with a sum.
CASE_HELPER void roughen(void) {
  for (int i = 0; i < SIZE; i++)
    A[i] = A[i] / 7, B[i] = B[i] / 11, F[i] = F[i] / 3;
}

// Each pair has a product of at most SIZE / 2.
CASE_HELPER void at_all_shapes(void (*run)(int rows, int columns)) {
  static const int shapes[][2] = {{0, 5}, {40, 0}, {1, 1}, {3, 70}, {8, 8}, {16, 1}, {17, 2}, {31, 33}, {33, 131}, {64, 64}, {67, 97}, {129, 15}, {263, 31}, {1030, 7}};
  for (size_t at = 0; at < sizeof shapes / sizeof *shapes; at++) {
    run(shapes[at][0], shapes[at][1]);
    SHOW(A), SHOW(B), SHOW(C), SHOW(F), SHOW(G), SHOW(I), SHOW(J);
  }
}

#define SHAPES(run) EITHER(at_all_shapes(run))
#define ROUGH_SHAPES(run) EITHER(roughen(), at_all_shapes(run))

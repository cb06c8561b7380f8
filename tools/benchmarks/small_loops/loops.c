#include "loops.h"

#define SMALL_LOOP(Name)                                                       \
  static void Name(int Rows, int Columns, double *To, const double *From,      \
                   int *Keys)

SMALL_LOOP(scaleAndAdd) {
#pragma acc kernels
  for (int I = 0; I < Rows * Columns; I++)
    To[I] += 2 * From[I];
}

SMALL_LOOP(smooth) {
#pragma acc kernels
  for (int I = 0; I < Rows * Columns; I++)
    To[I] = 0.25 * (From[I] + 2 * From[I + 1] + From[I + 2]);
}

SMALL_LOOP(dotProduct) {
  double Sum = 0;
#pragma acc kernels
  for (int I = 0; I < Rows * Columns; I++)
    Sum += From[I] * From[I + 1];
  *To = Sum;
}

SMALL_LOOP(sumIntegers) {
  int Sum = 0;
#pragma acc kernels
  for (int I = 0; I < Rows * Columns; I++)
    Sum += Keys[I];
  *To = Sum;
}

SMALL_LOOP(findMaximum) {
  double Top = From[0];
#pragma acc kernels
  for (int I = 0; I < Rows * Columns; I++)
    if (From[I] > Top)
      Top = From[I];
  *To = Top;
}

SMALL_LOOP(gather) {
#pragma acc kernels
  for (int I = 0; I < Rows * Columns; I++)
    To[I] = From[Keys[I]];
}

SMALL_LOOP(addTransposed) {
#pragma acc kernels
  for (int I = 0; I < Rows; I++)
    for (int J = 0; J < Columns; J++)
      To[I * Columns + J] = From[I * Columns + J] + From[J * Rows + I];
}

SMALL_LOOP(twoLoops) {
#pragma acc kernels
  {
    for (int I = 0; I < Rows * Columns; I++)
      To[I] = From[I] + 1;
    for (int I = 0; I < Rows * Columns; I++)
      To[I] *= From[I + 1];
  }
}

// The build defines TABLE as one of the names in loops.h.
const SmallLoop TABLE[] = {
    {"y += 2 x", scaleAndAdd},
    {"three-point stencil", smooth},
    {"dot product", dotProduct},
    {"sum of integers", sumIntegers},
    {"maximum", findMaximum},
    {"gather", gather},
    {"10 by 10 nest", addTransposed},
    {"two loops", twoLoops},
    {0},
};

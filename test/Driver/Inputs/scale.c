#include "scale.h"

void scale(double *Values, int Count) {
#pragma acc region copy(Values[FIRST : Count - 1])
  for (int I = 0; I < Count; ++I)
    Values[I] *= 2;
}

#include "scale.h"

#define SCHEDULE independent

void scale(int Count, double *Values) {
#pragma acc kernels loop SCHEDULE
  for (int I = 0; I < Count; I++)
    Values[I] *= FACTOR;
}

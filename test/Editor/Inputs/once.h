#pragma once
#include "guarded.h"

static inline void twice(int *Values, int Count) {
#pragma acc region
  for (int I = 0; I < Count; ++I)
    Values[I] *= 2;
}

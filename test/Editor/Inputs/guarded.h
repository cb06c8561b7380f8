#ifndef GUARDED_H
#define GUARDED_H
#include <stdio.h>

static inline void bump(int *Values, int Count) {
#pragma acc region
  for (int I = 0; I < Count; ++I)
    Values[I] += 1;
}
#endif

#ifndef SCALE_H
#define SCALE_H

inline void scale(int n, int *a) {
#pragma acc region
  for (int i = 0; i < n; i++)
    a[i] *= 3;
}

#endif

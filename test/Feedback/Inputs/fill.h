#ifndef FILL_H
#define FILL_H

static void fill(int n, float *a) {
#pragma acc region
  for (int i = 0; i < n; i++)
    a[i] = 0;
}

#endif

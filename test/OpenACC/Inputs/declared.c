int factor = 2;
#pragma acc declare copyin(factor)

void scale(int *x, int n) {
#pragma acc parallel loop
  for (int i = 0; i < n; i++)
    x[i] *= factor;
}

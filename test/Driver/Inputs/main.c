#include "scale.h"

#include <stdio.h>

int main(void) {
  double Values[100];
  for (int I = 0; I < 100; ++I)
    Values[I] = I;
  scale(Values, 100);
  printf("last %g\n", Values[99]);
}

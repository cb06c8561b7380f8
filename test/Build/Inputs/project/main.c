#include "scale.h"

#include <stdio.h>

enum { Count = 300000 };
static double Values[Count];

int main(void) {
  for (int I = 0; I < Count; I++)
    Values[I] = 1;
  scale(Count, Values);
  printf("sum %.0f\n", total(Count, Values));
  return 0;
}

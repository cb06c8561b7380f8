// One of each thing that acccc rewrites. Link it with routine.c.
#include "loops.h"

#include <stdio.h>

#pragma acc routine seq
int square(int Value);

int Squares[64];
int Chain[64];

int main(void) {
  // clang-format off
#pragma acc parallel loop /* across files */ \
    copyout(Squares)
  for (int I = 0; I < 64; ++I) // a comment that \
    goes on
    Squares[I] = square(I);
  // clang-format on
  twice(Squares, Squares, 64);
#pragma acc region
  for (int I = 1; I < 64; ++I)
    Chain[I] = Chain[I - 1] * 3 % 7 + Squares[I];
#ifdef SECTIONS
  Chain [0:32] += Squares [32:32];
#endif
  int Sum = 0;
#pragma oss task inout(Sum) in(Chain)
  {
#pragma ivdep
    for (int I = 0; I < 64; ++I)
      Sum += Chain[I];
  }
#pragma oss taskwait
  printf("sum %d at line %d, from %d\n", Sum, __LINE__, Line);
}

// RUN: %bundle %s
#include <stdio.h>

int main(void) {
  static int squares[100];
#pragma oss task device(cuda) out(squares)
#pragma acc kernels
  for (int i = 0; i < 100; i++)
    squares[i] = i * i;
#pragma oss taskwait
  printf("%d\n", squares[99]);
}

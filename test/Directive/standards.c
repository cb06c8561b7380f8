/* Directives cause no warning and change no meaning in any mode of C and C++.
   DEFINE: %{strict} = -Weverything -Werror -pedantic-errors \
   DEFINE:   -Wno-unsafe-buffer-usage -Wno-missing-noreturn
   RUN: %compare %{strict} -std=c89 %s
   RUN: %compare %{strict} -std=c23 %s
   RUN: %acccc %{strict} -std=c99 -c %s -o %t.o
   RUN: %acccc %{strict} -std=c11 -c %s -o %t.o
   RUN: %acccc %{strict} -std=c17 -c %s -o %t.o
   RUN: %accccxx %{strict} -x c++ -std=c++11 -c %s -o %t.o
   RUN: %accccxx %{strict} -x c++ -std=c++23 -c %s -o %t.o
*/
#include <stdio.h>

#define N 1000
static int Table[N];

static int branches(int Taken, int *Values) {
  int i;
#pragma acc declare copy(Values[0 : N])
  int Sum = 0;
  if (Taken)
#pragma acc region
    for (i = 0; i < N; i++)
      Values[i] += i;
  else
#pragma acc data copy(Values[0 : N])
#pragma acc kernels loop if (Taken == 0)
    for (i = 0; i < N; i++)
      Values[i] -= 2 * i;
#pragma acc update self(Values[0 : N])
  for (i = 0; i < N; i++)
    Sum += Values[i];
  return Sum;
}

/* A `break` still leaves the loop or switch around the directive. */
static int breaks(int Choice) {
  int Step, i;
  for (Step = 0; Step < 10; Step++) {
#pragma acc region
    {
      for (i = 0; i < N; i++)
        Table[i] += Step;
      if (Step == 3)
        break;
    }
  }
  switch (Choice) {
  case 0:
#pragma acc wait
#pragma acc data copy(Table)
  {
    Step += 100;
    break;
  }
  default:
    Step = -1;
  }
  return Step + Table[N - 1];
}

int main(void) {
  printf("%d\n", branches(1, Table));
  printf("%d\n", branches(0, Table));
  printf("%d\n", breaks(0));
  return 0;
}

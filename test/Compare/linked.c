// A region that is planned when the program is linked is checked too.
// RUN: %acccc -w --autocompare -c %s -o %t.o
// RUN: %acccc -w --autocompare -c -DROUTINE %s -o %t-routine.o
// RUN: %acccc %t.o %t-routine.o -o %t
// RUN: not %t 2>&1 | FileCheck %s
#pragma acc routine seq
void carry(int *Values, int At);

#ifdef ROUTINE
void carry(int *Values, int At) { Values[At] = Values[At - 1] * 3; }
// CHECK: linked.c:[[#@LINE-1]], {{.*}} iteration I = 2 reads Values[1] = 3,
#else
int main(void) {
  int Values[9] = {1};
#pragma acc parallel loop
  for (int I = 1; I < 9; ++I)
    carry(Values, I);
  return Values[8] == 0;
}
#endif

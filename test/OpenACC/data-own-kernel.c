// The program's own kernel follows attached pointers, and reads a held scalar.
// RUN: %acccc -acc -ta=sim %s %S/Inputs/follow.cu -o %t
// RUN: %t | FileCheck %s --match-full-lines
// RUN: %bundle -acc %s %S/Inputs/follow.cu
#include <openacc.h>
#include <stdio.h>

struct view {
  int *p;
  int n;
};
void follow(const struct view *v, int **rows, const int *amount);

int main(void) {
  int values[4] = {1, 2, 3, 4}, first[4], second[4], amount = 10;
  int *table[2] = {first, second};
  int **rows = table;
  struct view v = {values, 4};
#pragma acc data copy(v, v.p[ : 4]) copyout(rows[ : 2][ : 4]) copyin(amount)
  {
    amount = 0;
    // CHECK: present: 1
    printf("present: %d\n", acc_is_present(&amount, sizeof amount));
#pragma acc host_data use_device(v, rows)
    follow(&v, rows, acc_deviceptr(&amount));
  }
  // CHECK-NEXT: 11 14 1
  printf("%d %d %d\n", values[0], second[3], v.p == values);
}

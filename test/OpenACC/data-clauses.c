// Reference counts, modifiers, attachments, and declaratives across files.
// RUN: %compare -acc --ignore-cost %s
// RUN: %acccc -acc -ta=sim -DOTHER_FILE %s %S/Inputs/declared.c -o %t && %t
// RUN: %acccc -acc -ta=multicore -fsyntax-only %s 2>&1 | FileCheck %s
#include "Inputs/memories.h"

static int a[N], b[N];

static void counts(void) {
  EACH a[i] = 1;
#pragma acc enter data copyin(a)
#pragma acc enter data create(a)
#pragma acc data copy(a)
  {
#pragma acc kernels
    EACH a[i] = 2;
#pragma acc exit data copyout(a) finalize
    EITHER(a[5], 2, 1);
  }
  EXPECT(a[5], 2);
}

static void zeroed(void) {
  static int wide[5000];
  for (int i = 0; i < 5000; i++)
    wide[i] = 7;
  int total = 9;
  // CHECK: [[#@LINE+1]]:{{.*}} warning: 'zero' is ignored: the device shares all memory
#pragma acc kernels copyout(zero : wide[1 : 4998], total)
  for (int i = 1; i < 4999; i++)
    total += ++wide[i];
  EXPECT(wide[0] + wide[4999], 14);
  EITHER(wide[4998], 8, 1);
  EITHER(total, 9 + 8 * 4998, 4998);
}

static void always(void) {
  EACH a[i] = 1, b[i] = 0;
#pragma acc data copyin(readonly : a) create(b)
  {
    a[4] = 6;
#pragma acc kernels copyin(always : a) copyout(alwaysout : b)
    EACH b[i] = a[i];
    EXPECT(b[4], 6);
  }
}

static void attachments(void) {
  struct {
    int *p;
  } s = {a};
  EACH a[i] = b[i] = 0;
#pragma acc data copy(a, b) copyin(s)
  {
#pragma acc enter data attach(s.p)
#pragma acc enter data attach(s.p)
    s.p = b;
#pragma acc exit data detach(s.p)
#pragma acc kernels
    EACH s.p[i] += 1;
#pragma acc exit data detach(s.p)
#pragma acc kernels present(s.p[ : N])
    EACH s.p[i] += 10;
  }
  EITHER(a[9], 0, 1);
  EITHER(b[9], 11, 10);
}

static void rows(void) {
  int *table[2] = {a, b};
  int **m = table;
#pragma acc enter data create(m[0 : 2][0 : N])
#pragma acc parallel loop present(m[0 : 2][0 : N])
  for (int row = 0; row < 2; row++)
    EACH m[row][i] = row + i;
#pragma acc exit data copyout(m[0 : 2][0 : N])
  EXPECT(b[N - 1], N);
  EXPECT(table[1] == b, 1);
}

static int linked[N];
#pragma acc declare link(linked)

static void in_a_function(int *out) {
  int scratch[N];
#pragma acc declare device_resident(scratch) copyout(out[ : N])
#pragma acc kernels copyin(linked) present(scratch)
  EACH scratch[i] = linked[i] + i;
#pragma acc kernels default(present)
  EACH out[i] = scratch[N - 1 - i];
}

extern int factor;
void scale(int *x, int n);

int main(void) {
  counts();
  zeroed();
  always();
  attachments();
  rows();
  linked[N - 1] = 1;
  in_a_function(a);
  EXPECT(a[0], N);
#ifdef OTHER_FILE
  factor = 5;
  scale(a, N);
#pragma acc update device(factor)
  scale(a, N);
  EXPECT(a[0], N * 2 * 5);
#endif
  puts("done");
}

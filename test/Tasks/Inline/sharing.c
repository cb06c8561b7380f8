// Which variables a task copies, and which it shares.
// RUN: %acccc -w %s -o %t
// RUN: env ACC_NUM_CORES=1 %t | FileCheck --match-full-lines %s
// RUN: %acccc -w -O0 -g %s -o %t
// RUN: env ACC_NUM_CORES=4 %t | FileCheck --match-full-lines %s
// clang-format off
#include <stdio.h>

static int global;
static int first[1], second[1];
static int *current;

static void defaults(void) {
  static int kept;
  int local = 1, array[3] = {1, 2, 3}, seen = 0;
#pragma oss task shared(seen)
  {
    seen = local + array[2];
    local = array[2] = 0;
    global = kept = 7;
  }
  local = array[2] = 50;
#pragma oss taskwait
  printf("%d %d %d %d %d\n", seen, local, array[2], global, kept);
  // CHECK: 4 50 50 7 7
}

static void items(void) {
  struct { int field; } whole = {0};
  int bare = 0, array[2] = {0, 0}, *pointer = first, *named = first;
  current = first;
#pragma oss task out(bare, array[1], whole.field, *pointer, named)
  {
    bare = array[1] = whole.field = *pointer = 3;
    named = second;
  }
#pragma oss task inout(current[0])
  current[0] += 10;
  pointer = current = second;
#pragma oss taskwait
  printf("%d %d %d %d %d %d\n", bare, array[1], whole.field, *first, *second, named == second);
  // CHECK-NEXT: 3 3 3 13 0 1
}

static void clauses(void) {
  int a = 1, b = 2, c = 3, d = 4;
  global = 5;
#pragma oss task default(shared) private(a) firstprivate(b, global)
  {
    a = 10;
    c = a + b + global;
    b = global = 0;
  }
#pragma oss task default(none) shared(d)
  d = 9;
#pragma oss taskwait
  printf("%d %d %d %d %d\n", a, b, c, d, global);
  // CHECK-NEXT: 1 2 17 9 5
}

static void variable_lengths(int n) {
  typedef int row[n];
  int copied[n][n], scratch[n], result[n];
  row *rows = copied;
  copied[1][1] = 6;
  scratch[0] = 1;
#pragma oss task private(scratch) out(result)
  {
    row own;
    own[n - 1] = scratch[0] = copied[1][1];
    copied[1][1] = 0;
    result[0] = own[n - 1] + (int)(sizeof copied + sizeof *rows);
  }
  copied[1][1] = 8;
#pragma oss taskwait
  printf("%d %d %d\n", result[0], copied[1][1], scratch[0]);
  // CHECK-NEXT: 54 8 1
}

static void nesting(void) {
  int outer = 1, total = 0;
  global = 2;
#pragma oss task shared(total) firstprivate(global)
  {
    ++outer;
#pragma oss task
    total = outer + global;
#pragma oss task shared(global)
    { (void)global; }
#pragma oss taskwait
  }
  global = 0;
#pragma oss taskwait
  printf("%d %d\n", outer, total);
  // CHECK-NEXT: 1 4
}

int main(void) {
  defaults();
  items();
  clauses();
  variable_lengths(3);
  nesting();
}

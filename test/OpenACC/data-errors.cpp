// The restrictions on data directives hold on every target.
// RUN: not %accccxx -acc -ta=multicore -ferror-limit=0 -fsyntax-only %s 2> %t.host
// RUN: not %accccxx -acc -ta=sim -ferror-limit=0 -fsyntax-only %s 2> %t.device
// RUN: FileCheck %s --implicit-check-not=error: < %t.host
// RUN: FileCheck %s --implicit-check-not=error: < %t.device
int global[4], other;
// CHECK-DAG: [[#@LINE+1]]:26: error: 'global' is global, so 'declare' cannot name it in 'copy'
#pragma acc declare copy(global)
// CHECK-DAG: [[#@LINE+1]]:42: error: 'other' appears more than once
#pragma acc declare create(other) copyin(other)

struct Grid {
  int cells[4];
  // CHECK-DAG: [[#@LINE+1]]:28: error: 'cells' is not static
#pragma acc declare create(cells)
};

void clauses(int *p, int n) {
  int local[4];
  // CHECK-DAG: [[#@LINE+1]]:26: error: 'local' is neither global nor 'extern'
#pragma acc declare link(local)
  // CHECK-DAG: [[#@LINE+1]]:28: error: 'global' is declared outside this function
#pragma acc declare create(global)
  // CHECK-DAG: [[#@LINE+1]]:13: error: 'enter data' needs a 'copyin', 'create' or 'attach' clause
#pragma acc enter data async
  // CHECK-DAG: [[#@LINE+1]]:13: error: 'update' needs a 'self', 'host' or 'device' clause
#pragma acc update if_present
  // CHECK-DAG: [[#@LINE+1]]:40: error: only 'async' and 'wait' may follow 'device_type' on 'update'
#pragma acc update device_type(nvidia) self(n)
  // CHECK-DAG: [[#@LINE+1]]:23: error: the modifier 'zero' is not allowed on 'exit data'
#pragma acc exit data copyout(zero : local)
  // CHECK-DAG: [[#@LINE+1]]:30: error: 'p' cannot have a section in 'detach'
#pragma acc exit data detach(p[ : n])
  // CHECK-DAG: [[#@LINE+1]]:13: error: 'data' needs a data clause or 'default'
#pragma acc data if (n)
  // CHECK-DAG: [[#@LINE+1]]:28: error: 'n' is not a pointer, which 'deviceptr' needs
#pragma acc data deviceptr(n)
  // CHECK-DAG: [[#@LINE+1]]:3: error: a jump may not enter a 'host_data' construct
  goto inside;
#pragma acc host_data use_device(p)
  {
  inside:;
  }
}

void defaults(int *p, int *q, int n, int scale) {
  const int limit = 9;
  int i;
#pragma acc data copy(p[ : n]) default(none)
#pragma acc parallel loop firstprivate(n)
  for (i = 0; i < n; i++) {
    int twice = 2 * limit;
    // CHECK-DAG: [[#@LINE+2]]:20: error: 'scale' needs a data clause under 'default(none)'
    // CHECK-DAG: [[#@LINE+1]]:28: error: 'q' needs a data clause under 'default(none)'
    p[i] = twice * scale + q[i];
  }
}

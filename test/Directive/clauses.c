// Every spelling of the supported directives and clauses is accepted, in silence
// on a multicore, and leaves the answer as it is.
// RUN: %acccc -Wall -Wextra -Werror -fsyntax-only %s
// RUN: %compare -w -gpu=mem:unified %s
// clang-format off
#include <stdio.h>

enum { N = 48 };
static int A[N][N], B[N][N], Row[N];
struct Holder { int *Data; int Count; };
#pragma acc declare create(A) copyin(B)
#pragma acc mirror(Row)

static void show(void) {
  unsigned Sum = 0;
  for (int i = 0; i < N; i++)
    for (int j = 0; j < N; j++) Sum = Sum * 31 + A[i][j] + B[i][j] + Row[j];
  printf("%u\n", Sum);
}

#define NEST for (int i = 0; i < N; i++) for (int j = 0; j < N; j++) A[i][j] += i + 2 * j; show();

static void legacy(int n, int *p) {
  int j, t[N];
#pragma acc reflected(p)
#pragma acc copyin(B) local(Row)
#pragma acc region for parallel, vector(8)
  NEST
#pragma acc region do, parallel(4) seq(3) unroll(2) vector (8)
  NEST
#pragma acc region loop host(16) parallel shortloop cache(A[0:N-1][:])
  NEST
#pragma acc region for kernel independent unroll(4)
  NEST
#pragma acc kernels for vector(n)
  NEST
#pragma acc data region copy(A) copyin(B[0:N-1][0:N-1]), local(Row) updatein(A) update host(A) deviceptr(p) pnot(t)
#pragma acc device data(B)
#pragma acc region if(n > 0) async(1) wait(2) copyout(p[0:n > 1 ? n-1 : 0]) update in(A) updateout(B)
#pragma acc for parallel private(j, t[0:N-1])
  for (int i = 0; i < n; i++) {
    for (j = 0; j < N; j++) t[j] = A[i][j];
#pragma acc do vector
    for (j = 0; j < N; j++) B[i][j] = t[N - 1 - j];
    p[i] = t[3];
  }
#pragma acc update device(A) host(B[0:1][0:N-1])
#pragma acc updatein(A)
#pragma acc updateout(A) async
#pragma acc wait(1)
  show();
}

static void openacc(struct Holder *h) {
  int Sum = 0, Top = 0;
#pragma acc enter data copyin(h[:1], h->Data[:h->Count]) create(Row) attach(h->Data) async
#pragma acc kernels loop gang worker vector independent collapse(2)
  NEST
#pragma acc kernels loop gang(num: 4, static: *) worker(2) vector(length: 32) auto
  NEST
#pragma acc kernels loop tile(8, *) default(present) num_gangs(2) num_workers(2) vector_length(32) self
  NEST
#pragma acc kernels loop seq device_type(nvidia) gang vector(128)
  NEST
#pragma acc data pcopy(A) present(h) no_create(B) copyin(readonly: Row[2:N-2]) if(h)
#pragma acc kernels wait(devnum: 0 : queues: 1, 2)
#pragma acc loop reduction(+:Sum) reduction(max:Top)
  for (int i = 0; i < h->Count; i++) {
#pragma acc cache(A[i][0:4], h->Data[i])
    Sum += h->Data[i];
    Top = A[i][1] > Top ? A[i][1] : Top;
  }
#pragma acc update self(h->Data[0:h->Count]) if_present
#pragma acc wait
#pragma acc exit data copyout(Row) delete(h[:1]) detach(h->Data) finalize
  printf("%d %d\n", Sum, Top);
}

int main(void) {
  struct Holder h = {Row, N};
  legacy(N, Row);
  openacc(&h);
}

// The user's macros do not reach generated code, whatever their names.
// RUN: echo '#define parallel 4 4' > %t.macros.h
// RUN: echo '#define acccc_bool )' > %t.first.h
// DEFINE: %{flags} = -Dsimd=1 -Dschedule= '-Dthreads=(' -Dline=2 '-Dname(x)=x' \
// DEFINE:   -imacros %t.macros.h -include %t.first.h
// RUN: %compare %{flags} %s
// RUN: %acccc --ignore-cost %{flags} %s -o %t
// RUN: env ACC_NOTIFY=1 ACC_NUM_CORES=2 %t 2>&1 >/dev/null | FileCheck %s
// RUN: rm -rf %t.emit && %acccc --ignore-cost --emit=%t.emit %{flags} %s
// RUN: %clang %t.emit/hostile-macros.acccc.c %emitted-flags -o %t.emitted
// RUN: diff <(%t) <(%t.emitted)

int printf(const char *, ...);

static double A[64];
static int Count = 64;
static int count(void) { return Count; }

#define TEXT(X) #X
#define VALUE(X) TEXT(X)
#define num_threads 5
#define omp

int main(void) {
  int N = count();
#define N (N - 1)
#define else +
#pragma acc region
  for (int I = 0; I < N; ++I) // CHECK: line=[[#@LINE]] threads=2
    A[I] = I else line;
  printf("%g %g %s\n", A[62], A[63],
         VALUE(N else simd schedule name(num_threads) parallel));
}

// Where generated code cannot be had, the program is compiled as it is written.
// RUN: %acccc -DCLASH --ignore-cost %s -o %t 2>&1 | FileCheck %s --check-prefix=CLASH --implicit-check-not=error
// RUN: env ACC_NOTIFY=1 %t 2>&1 | FileCheck %s --implicit-check-not=launch
// RUN: %acccc -DCLASH --ignore-cost -w -x c - -o %t < %s && %t | FileCheck %s
// RUN: rm %t && not %acccc -DCLASH -Werror %s -o %t && test ! -e %t
// With a device, other files may hold this one's data there.
// RUN: not %acccc -DCLASH -ta=sim %s -o %t 2>&1 | grep "cannot compile .* for a device: .*acccc_cores" && test ! -e %t
// RUN: %acccc --target=i686-linux-gnu -c %s -o %t.o 2>&1 | FileCheck %s --check-prefix=NARROW
// RUN: llvm-nm %t.o | FileCheck %s --check-prefix=SYMBOLS --implicit-check-not=acccc

int printf(const char *, ...);

#ifdef CLASH
// CLASH: warning: the directives of '{{.*}}fallback.c' are ignored: the generated code does not compile: {{.*}}fallback.c:[[#@LINE+1]]:8: redefinition of 'acccc_cores'
double acccc_cores;
#endif

int Squares[1000];

// SYMBOLS: T main
int main(void) {
  // NARROW: fallback.c:[[#@LINE+1]]:{{[0-9]+}}: warning: 'region' is ignored: code is generated for 64-bit targets only
#pragma acc region
  for (int I = 0; I < 1000; ++I)
    Squares[I] = I * I;
  printf("%d\n", Squares[999]); // CHECK: 998001
}

// Which remarks each flag shows.
// RUN: %acccc -c %s -o %t.o 2>&1 | count 0
// RUN: %acccc -Minfo -c %s -o %t.o 2>&1 | FileCheck --check-prefixes=DATA,YES,SIMD,NO %s
// RUN: %acccc -Minfo=accel -c %s -o %t.o 2>&1 | FileCheck --check-prefixes=DATA,YES,SIMD,NO %s
// RUN: %acccc -Mneginfo -c %s -o %t.o 2>&1 | FileCheck --check-prefix=NO --implicit-check-not="{{parallelizable|moves|simd}}" %s
// RUN: %acccc -Minfo=vect -c %s -o %t.o 2>&1 | FileCheck --check-prefix=SIMD --implicit-check-not=paralleliz %s

void both(int n, float *a) {
  // DATA: copy(a[0 : n]) moves nothing
#pragma acc kernels copy(a[0 : n])
  {
    // YES: Loop is parallelizable
    // SIMD: Generated vector simd code
    for (int i = 0; i < n; i++)
      a[i] += 1;
    // NO: Loop carried dependence of a-> prevents parallelization
    for (int i = 1; i < n; i++)
      a[i] = a[i - 1] * a[i - 1];
  }
}

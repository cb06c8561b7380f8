// A pragma that has no effect says why.
// DEFINE: %{build} = %acccc -march=haswell -c %s -o %t.o
// RUN: %{build} -Minfo 2>&1 | FileCheck %s
// RUN: not %{build} -DASSERT=assert 2>&1 | FileCheck %s --check-prefix=ASSERT
// RUN: not test -e %t.o
// RUN: %{build} -O0 -DASSERT=assert -Minfo 2>&1 | FileCheck %s --check-prefix=O0
// RUN: %{build} -flto=thin 2>&1 | FileCheck %s --check-prefix=THIN
// RUN: %{build} -ta=sim -Minfo 2>&1 | FileCheck %s --check-prefix=DEVICE
// O0: Pragma simd: no effect without optimisation
// THIN: warning: 'simd' is ignored: under -flto=thin
#ifndef ASSERT
#define ASSERT
#endif

float f(int n, float *a, float *b, float *unused, const int *at) {
  float sum = 0;
  // CHECK-DAG: :[[#@LINE+1]]:9: warning: 'ivdep' is ignored: it is not followed by a loop
#pragma ivdep
  a[0] = 1;
  // CHECK-DAG: :[[#@LINE+2]]:9: warning: 'simd' is ignored: it carries a proven dependence
  // ASSERT: :[[#@LINE+1]]:9: error: loop is not vectorized as asserted: it carries a proven dependence
#pragma simd ASSERT
  for (int i = 0; i < n; i++)
    a[i + 1] = a[i] * b[i];
  // CHECK-DAG: warning: 'vector always' is ignored: vectors would reorder floating-point operations
  // CHECK-DAG: warning: 'vecremainder' is ignored: acccc does not support this clause
#pragma vector always vecremainder
  for (int i = 0; i < n; i++)
    sum += a[i];
  // CHECK-DAG: warning: 'prefetch unused' is ignored: the loop does not use 'unused'
  // CHECK-DAG: warning: 'prefetch a' is ignored: no such access moves by a fixed step
  // CHECK-DAG: warning: 'vector nontemporal' is ignored: the loop has no such store
#pragma prefetch unused, a
#pragma vector nontemporal
  for (int i = 0; i < n; i++)
    a[at[i]] = 0;
  // CHECK-DAG: Pragma ivdep: no effect, since there is a loop inside it
#pragma ivdep
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      b[j] += a[i];
  return sum;
}

// In a region, `ivdep` is no reason for threads.
void g(int n, int k, float *a) {
#pragma acc region
  {
    // CHECK-DAG: Pragma ivdep: vector code generated
#pragma ivdep
    for (int i = 0; i < n; i++)
      a[i] = a[i + k] * 2;
    // CHECK-DAG: Loop unrolled 2 times
    // DEVICE: Pragma prefetch a: no effect in a device's kernel
#pragma unroll(2)
#pragma prefetch a
    for (int i = 0; i < n; i++)
      a[i] += 1;
  }
}

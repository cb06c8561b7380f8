// Regions call glibc's vector maths, and the code around them does not.
// DEFINE: %{calls} = -S %s -o - | FileCheck %s --implicit-check-not=acccc_vector_
// RUN: %acccc -march=x86-64 %{calls} -DFORM=bN2v
// RUN: %acccc -march=sandybridge %{calls} -DFORM=cN4v
// RUN: %acccc -march=haswell %{calls} -DFORM=dN4v
// RUN: %acccc -march=skylake-avx512 -mprefer-vector-width=512 %{calls} -DFORM=eN8v
// RUN: %acccc -Kieee -S %s -o - | not grep _ZGV
// CHECK: _ZGV[[FORM]]_sin

// RUN: %acccc %s -o %t && %t | FileCheck %s --check-prefix=RESULT
// RUN: llvm-nm %t | FileCheck %s --check-prefix=SYMBOLS --implicit-check-not=_tanh
// RUN: %acccc -O0 %s -o %t && %t | FileCheck %s --check-prefix=RESULT
// RUN: %acccc -flto %s -o %t && %t | FileCheck %s --check-prefix=RESULT
// SYMBOLS: _ZGV{{.*}}vv_powf
// RESULT: 0 beyond 4 ulp

#include <float.h>
#include <math.h>
#include <stdio.h>

enum { N = 1003 };
static double In[N], Sines[N], Mixed[N];
static float Powers[N];

static int isFar(double Value, double Exact, double Epsilon) {
  return !(fabs(Value - Exact) <= 4 * Epsilon * fabs(Exact));
}

int main(void) {
  for (int I = 0; I < N; ++I)
    In[I] = tanh(0.001 * (I + 1));
#pragma acc region
  {
    for (int I = 0; I < N; ++I)
      Sines[I] = sin(In[I]);
    for (int I = 0; I < N; ++I) {
      Powers[I] = powf((float)In[I], 1.3F);
      Mixed[I] = In[I] > 0.5 ? log(In[I]) : 1;
    }
  }
  int Far = 0;
  for (int I = 0; I < N; ++I)
    Far += isFar(Sines[I], sin(In[I]), DBL_EPSILON) +
           isFar(Powers[I], powf((float)In[I], 1.3F), FLT_EPSILON) +
           isFar(Mixed[I], In[I] > 0.5 ? log(In[I]) : 1, DBL_EPSILON);
  printf("%d beyond 4 ulp\n", Far);
}

// Each pragma shows in the machine code, in plain loops and in regions.
// DEFINE: %{build} = %acccc -march=haswell -DNEAR=1+1 -Wall -Werror -S -o - %s
// RUN: %{build} -Minfo 2>%t.plain | FileCheck %s --check-prefixes=CHECK,PLAIN
// RUN: %{build} -Minfo -Mconcur 2>%t.regions | FileCheck %s --check-prefix=REGION
// RUN: FileCheck %s --check-prefix=INFO < %t.plain
// RUN: FileCheck %s --check-prefix=INFO < %t.regions

// CHECK-LABEL: {{^}}streams:
// CHECK: vmovntpd %ymm
// CHECK: sfence
// REGION-LABEL: {{^}}acccc_streams_
// REGION: vmovntpd %ymm
// INFO: Pragma vector nontemporal(a): non-temporal stores generated
void streams(int n, double *a, const double *b) {
#pragma vector nontemporal(a)
  for (int i = 0; i < n; i++)
    a[i] = 2 * b[i];
}

// CHECK-LABEL: {{^}}clears:
// CHECK-NOT: memset
// CHECK: vmovntps %ymm
// INFO: Pragma vector nontemporal: non-temporal stores generated
void clears(long n, float *a) {
  _Pragma("vector nontemporal") for (long i = 0; i < n; i++) a[i] = 0;
}

// Sixteen vectors of 32 bytes ahead into the second cache, and two into the
// first.
// CHECK-LABEL: {{^}}fetches:
// CHECK-DAG: {{[[:space:]]}}512(%r
// CHECK-DAG: {{[[:space:]]}}64(%r
// CHECK-DAG: prefetcht1
// CHECK-DAG: prefetcht0
// CHECK: vmulps {{.*}}%ymm
// REGION-LABEL: {{^}}acccc_fetches_
// REGION: prefetcht1
// INFO: Pragma prefetch b:1:16: prefetches generated
void fetches(int n, float *restrict a, const float *b, const float *c) {
#pragma prefetch b : 1 : 16, c : 0 : NEAR
#pragma noprefetch a
#pragma clang loop interleave_count(1) unroll(disable)
  for (int i = 0; i < n; i++)
    a[i] = b[i] * c[i];
}

// No check of k comes before the vector loop.
// CHECK-LABEL: {{^}}shifts:
// CHECK-NOT: {{setb|seta|cmpq \$128}}
// CHECK: vmulps {{.*}}%ymm
// INFO: Pragma ivdep: vector code generated
void shifts(int n, int k, float *a) {
#pragma ivdep
  for (int i = 0; i < n; i++)
    a[i] = a[i + k] * 3;
}

// No check could let LLVM vectorise this one.
// CHECK-LABEL: {{^}}gathers:
// CHECK: vdivps {{.*}}%ymm
// INFO: Pragma simd: vector code generated
void gathers(int n, float *a, const int *at) {
#pragma simd vectorlength(8) assert
  for (int i = 0; i < n; i++)
    a[i] = 1 / a[at[i]];
}

// CHECK-LABEL: {{^}}sums:
// CHECK: vaddps {{.*}}%xmm
// CHECK-NOT: ymm
// INFO: Pragma simd: vector code generated
float sums(int n, const float *a) {
  float sum = 0;
#pragma simd reduction(+ : sum) vectorlength(4)
  for (int i = 0; i < n; i++)
    sum += a[i];
  return sum;
}

// CHECK-LABEL: {{^}}scalar:
// CHECK-NOT: vaddps
// CHECK: vaddss
// CHECK-NOT: vaddps
// INFO: Pragma novector: the loop stays scalar
void scalar(int n, float *a) {
#pragma novector
  for (int i = 0; i < n; i++)
    a[i] += 1;
}

// CHECK-LABEL: {{^}}aligned:
// CHECK: vmovapd %ymm{{[0-9]+}}, {{.*}}(%r
// INFO: Pragma vector aligned: accesses aligned to 32 bytes
void aligned(int n, double *restrict a, const double *b) {
#pragma vector aligned
  for (int i = 0; i < n; i++)
    a[i] = b[i] + 1;
}

// CHECK-LABEL: {{^}}assumed:
// CHECK: vmovapd %ymm{{[0-9]+}}, {{.*}}(%r
void assumed(int n, double *restrict a, const double *b) {
  __assume_aligned(a, 64);
  __assume(n % 16 == 0);
  for (int i = 0; i < n; i++)
    a[i] = b[i] + 1;
}

// The cost model would keep these scattered stores scalar.
// CHECK-LABEL: {{^}}insists:
// CHECK: {{vpaddq|vpsubq}} {{.*}}mm
// INFO: Pragma vector always: vector code generated
void insists(long n, long *restrict a, const long *b) {
#pragma vector always assert
  for (long i = 0; i < n; i++)
    a[i * 9] = b[i * 11] + 1;
}

// So few iterations do not repay a remainder loop.
// CHECK-LABEL: {{^}}short_rows:
// CHECK: vmaskmovps
// CHECK-NOT: vaddss
// INFO: Pragma loop_count: 3 iterations expected
void short_rows(int n, float *a) {
#pragma loop_count min(2), max(4)
  for (int i = 0; i < n; i++)
    a[i] += 1;
}

// Two rows share each load of x.
// PLAIN-LABEL: {{^}}jammed:
// PLAIN: vfmadd231sd {{.*}}), [[X:%xmm[0-9]+]],
// PLAIN-NEXT: vfmadd{{.*}}, [[X]],
// INFO: Pragma unroll_and_jam: loop unrolled and jammed
void jammed(double *restrict y, const double (*restrict a)[500], const double *restrict x) {
#pragma unroll_and_jam(2)
  for (int i = 0; i < 500; i++) {
    double sum = 0;
    for (int j = 0; j < 500; j++)
      sum += a[i][j] * x[j];
    y[i] = sum;
  }
}

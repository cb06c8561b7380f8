// What -Minfo says of tasks, and the fix-its.
// RUN: %acccc -fsyntax-only -w -Minfo=task %s 2>&1 | FileCheck %s
// RUN: %acccc -fsyntax-only -w -Minfo %s 2>&1 | FileCheck %s
// RUN: %acccc -fsyntax-only -w -Minfo=loop %s 2>&1 | count 0
// RUN: %acccc -fsyntax-only -fdiagnostics-parseable-fixits %s 2>&1 | FileCheck %s --check-prefix=FIX
// RUN: %fixes %s
// clang-format off

static int a[100], b[100], sum;

// CHECK-LABEL: report:
void report(int n, int scratch) {
  // CHECK-NEXT: [[#@LINE+3]], Generating task "first step"
  // CHECK-NEXT: Accesses: in(a[0;n]) reduction(+: sum)
  // CHECK-NEXT: Captures: firstprivate(n) private(scratch) shared(sum, a)
#pragma oss task in(a[0;n]) label("first step") reduction(+: sum) private(scratch)
  for (scratch = 0; scratch < n; scratch++) sum += a[scratch];

  // FIX: fix-it:{{.*}}:{[[#@LINE+1]]:18-[[#@LINE+1]]:20}:"out"
#pragma oss task in(a[0;n])
  for (int i = 0; i < n; i++) a[i] = i;

  // FIX: fix-it:{{.*}}:{[[#@LINE+1]]:40-[[#@LINE+1]]:40}:" in(a[1;n])"
#pragma oss task in(a[0;n]) out(b[0;n]) // A comment stays last.
  for (int i = 0; i < n; i++) b[i] = a[i + 1];

  // FIX: fix-it:{{.*}}:{[[#@LINE+1]]:26-[[#@LINE+1]]:26}:" inout(b)"
#pragma oss task in(a, b)
  for (int i = 0; i < n; i++) b[i] += a[i];
}

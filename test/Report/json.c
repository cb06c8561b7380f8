// -Minfo=json prints one line for each file, with the kinds that are asked for.
// DEFINE: %{show} = -c %s -o %t.o 2>&1 | grep '^{' | %python -m json.tool
// RUN: %acccc -Minfo=json %{show} | FileCheck --check-prefixes=CHECK,ALL %s
// RUN: %acccc -Minfo=json -Mneginfo %{show} | FileCheck --implicit-check-not=verdict %s
// RUN: %acccc -Minfo=json -fsyntax-only -w %s %s 2>&1 | count 2
// RUN: %acccc -Minfo=json -fsyntax-only -w -fcilkplus -DSECTIONS %s 2>&1 | count 1
// RUN: echo 'int x;' | %acccc -Minfo=json -fsyntax-only -xc - 2>&1 | FileCheck --check-prefix=NONE %s
// NONE: "remarks":[]

// -Minfo=ccff prints nothing, and gives the code of -Minfo.
// RUN: %acccc -w -Minfo=ccff -c %s -o %t.o 2>&1 | count 0
// RUN: %acccc -w -Minfo -c %s -o %t.plain.o 2> /dev/null
// RUN: llvm-objdump -d %t.o | tail -n +3 > %t.code
// RUN: llvm-objdump -d %t.plain.o | tail -n +3 | diff - %t.code
// RUN: %acccc -Minfo=ccff -fcilkplus -DSECTIONS -ffile-prefix-map=%S=/moved -c %s -o %t.o
// RUN: %acccc-report --json %t.o > %t.json
// RUN: count 1 < %t.json && FileCheck --check-prefix=STORED --input-file=%t.json %s
// STORED: "path":"/moved/json.c"
// STORED-SAME: "name":"array-{{.*}}"name":"access-missed"
// STORED-SAME: "target":"multicore","text":"{{.*}}acccc_both_

// CHECK: "format": "acccc-feedback",
// CHECK-NEXT: "version": 1,
// CHECK: "hash": "{{[0-9a-f]+}}"
void both(int n, float *a) {
#pragma acc kernels
  {
    // ALL: "name": "parallelizable",
    // ALL-NEXT: "group": "verdict",
    // ALL-NEXT: "function": "both",
    // ALL-NEXT: "file": "{{.*}}json.c",
    // ALL-NEXT: "line": [[#@LINE+2]],
    // ALL-NEXT: "column": 5,
    for (int i = 0; i < n; i++)
      a[i] += 1;
    // CHECK: "name": "carried-dependence",
    // CHECK: "message": "Loop carried dependence of a-> prevents parallelization",
    // CHECK-NEXT: "arguments": [
    // CHECK-NEXT: "a->"
    // CHECK: "name": "conflicting-references",
    for (int i = 1; i < n; i++)
      a[i] = a[i - 1] * a[i - 1];
  }
#ifdef SECTIONS
  a [0:n] = 0;
#endif
}

// CHECK: "name": "access-missed",
// CHECK-NEXT: "group": "warning",
// CHECK: "fixits": [
// CHECK: "line": [[#@LINE+3]],
// CHECK: "text": " out(b[0])"
void copy(int *a, int *b) {
#pragma oss task in(a[0])
  b[0] = a[0];
}
// CHECK: "regions": [
// CHECK: "line": 26,
// CHECK-NEXT: "endLine": 43

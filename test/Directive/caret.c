// An error has a caret and a fix-it, and leaves no output file.
// RUN: rm -f %t.o
// RUN: not %acccc -c %s -o %t.o 2>&1 | FileCheck --strict-whitespace %s
// RUN: test ! -e %t.o

void clear(int n, float *a) {
  // CHECK: caret.c:[[#@LINE+4]]:24: error: unknown clause 'paralel'
  // CHECK-NEXT: | #pragma acc region for paralel
  // CHECK-NEXT: |                        ^~~~~~~
  // CHECK-NEXT: |                        parallel
#pragma acc region for paralel
  for (int i = 0; i < n; i++)
    a[i] = 0;
}

// CHECK: 1 error generated.

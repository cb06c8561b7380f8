// A warning is given once, and an error leaves no file behind.
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: %acccc -Wall -c %s 2>&1 | FileCheck %s --implicit-check-not=-Wunused
// RUN: rm diagnostics.o
// RUN: not %acccc -Wall -Werror -c %s
// RUN: not %acccc -DSYNTAX -c %s 2>&1 | FileCheck %s --check-prefix=SYNTAX
// RUN: not %acccc -DSYNTAX --emit=out %s
// RUN: not %acccc -DDIRECTIVE -S %s 2>&1 | FileCheck %s --check-prefix=DIRECTIVE
// RUN: not %acccc -DBACKEND -c %s 2>&1 | FileCheck %s --check-prefix=BACKEND
// RUN: not %acccc %s 2>&1 | FileCheck %s --check-prefix=LINK
// RUN: not %acccc --emit=%s/out %s 2>&1 | FileCheck %s --check-prefix=EMIT
// RUN: not %acccc -c %s -o missing/out.o 2>&1 | FileCheck %s --check-prefix=OUTPUT
// RUN: ls -A | count 0

// LINK: undefined reference to `main'
// EMIT: error: cannot write '{{.*}}diagnostics.acccc.c': Not a directory
// OUTPUT: error: unable to open output file 'missing/out.o'

void forbidden(void) __attribute__((error("not here")));

void fill(int *Values) {
#pragma acc region
  for (int I = 0; I < 1000; ++I)
    Values[I] = I;
  int Spare; // CHECK: diagnostics.c:[[#@LINE]]:7: warning: unused variable 'Spare' [{{-W}}unused-variable]
             // CHECK: 1 warning generated.
#if defined(SYNTAX)
  Values = ; // SYNTAX: diagnostics.c:[[#@LINE]]:12: error: expected expression
#elif defined(DIRECTIVE)
#pragma acc regoin // DIRECTIVE: diagnostics.c:[[#@LINE]]:13: error:
#elif defined(BACKEND)
  forbidden(); // BACKEND: diagnostics.c:[[#@LINE]]:3: error: {{.*}}not here
               // BACKEND-COUNT-1: 1 error generated.
               // BACKEND-NOT: generated
#endif
}

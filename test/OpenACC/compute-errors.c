// What OpenACC forbids in `parallel` and `serial`.
// RUN: %acccc -fsyntax-only -Xclang -verify %s
// RUN: %acccc -ta=sim -fsyntax-only -Xclang -verify %s
// clang-format off
static int a[9][9];

void levels(int n) {
#pragma acc parallel loop vector
  for (int i = 0; i < n; i++)
#pragma acc loop gang // expected-error {{a 'gang' loop is not allowed inside the 'vector' loop at line 8}}
    for (int j = 0; j < n; j++) a[i][j] = 0;
#pragma acc parallel loop gang(dim:1)
  for (int i = 0; i < n; i++)
#pragma acc loop gang(dim:2) // expected-error {{a 'gang(dim:2)' loop is not allowed inside the 'gang(dim:1)' loop}}
    for (int j = 0; j < n; j++) a[i][j] = 0;
#pragma acc serial loop worker
  for (int i = 0; i < n; i++)
#pragma acc loop worker // expected-error {{not allowed inside the 'worker' loop}}
    for (int j = 0; j < n; j++) a[i][j] = 0;
#pragma acc parallel loop gang(dim:n) // expected-error {{'dim:' takes the constant 1, 2 or 3}}
  for (int i = 0; i < n; i++) a[i][0] = 0;
}

void clauses(int n, int **rows) {
#pragma acc serial num_gangs(2) // expected-error {{'num_gangs' is not allowed on 'serial'}}
  a[0][0] = 0;
#pragma acc parallel num_gangs(1, 2, 3, 4) // expected-error {{at most three sizes}}
  a[0][0] = 0;
#pragma acc parallel vector_length(0) // expected-error {{needs a positive size}}
  a[0][0] = 0;
#pragma acc parallel private(n) reduction(+:n) // expected-error {{'n' is already in 'private(n)'}}
  a[0][0] = 0;
#pragma acc parallel firstprivate(rows[0:2][0:2]) // expected-error {{they are reached through pointers}}
  rows[0][0] = 0;
}

void jumps(int n) {
  while (n--) {
#pragma acc parallel
    {
      if (n == 1) break; // expected-error {{may not branch out of a 'parallel' construct}}
      if (n == 2) return; // expected-error {{may not branch out}}
      if (n == 3) goto after; // expected-error {{may not branch out}}
      switch (n) {
      case 4: break;
      default: continue; // expected-error {{may not branch out}}
      }
    }
  }
after:
  if (n) goto inside;
#pragma acc serial
  {
  inside: // expected-error {{may not branch into a 'serial' construct}}
    a[0][0] = 0;
  }
}

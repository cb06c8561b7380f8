// RUN: %acccc -fcilkplus -fsyntax-only -Xclang -verify=parse -DPARSE %s
// RUN: %acccc -fcilkplus -fsyntax-only -Xclang -verify=shape -DSHAPE %s
// RUN: %acccc -fcilkplus -fsyntax-only -Xclang -verify=place -DPLACE %s -Wno-unused-value
// RUN: not %acccc -fcilkplus -fsyntax-only -DSHAPE %s 2>&1 | FileCheck %s --strict-whitespace
// RUN: not %acccc -fsyntax-only -DSHAPE %s 2>&1 | FileCheck %s --check-prefix=FLAG

float A[8], B[9], M[4][4];
void (*Calls[8])(float);

float misuse(float *P, int N, float S) {
#ifdef PARSE
  A[2:] = 0;      // parse-error {{a part of this array section is missing}}
  A[:N] = 0;      // parse-error {{is missing}}
  A[0:N:] = 0;    // parse-error {{is missing}}
  A[0:N:1:2] = 0; // parse-error {{at most three parts}}
  S[0:N] = 0;     // parse-error {{subscripted value is not an array}}
#endif
#ifdef SHAPE
  // FLAG: errors.c:[[#@LINE+4]]:5: error: an array section needs '-fcilkplus'
  // CHECK: errors.c:[[#@LINE+3]]:14: error: array sections of length 8 and 9
  // CHECK-NEXT: |   A[:] = 1+B[:];
  // CHECK-NEXT: |              ^
  A[:] = 1+B[:];            // shape-error {{of length 8 and 9 do not match}}
  M[:][:] = A[0:4];         // shape-error {{of rank 2 and 1 do not match}}
  A[0:N] = B[0:2] + P[0:3]; // shape-error {{of length 2 and 3}}
  S += A[:];                // shape-error {{cannot be assigned to a scalar}}
  P[:] = 0;                 // shape-error {{needs an array of known size, not 'float *'}}
  A[0:S] = 0;               // shape-error {{must be integers}}
  A[0:(int)B[0:2]] = 0;     // shape-error {{must be the same for all its elements}}
  P[0:N++, 1:2] = 0;          // shape-error {{brackets of its own}}
  Calls[:](A[:]);           // shape-error {{the function of a call}}
  S = __sec_reduce_add(S);  // shape-error {{'__sec_reduce_add' needs an array section}}
  S = __sec_reduce_add(N++, A[:]);   // shape-error {{takes one array section}}
  N = __sec_reduce_max_ind(M[:][:]); // shape-error {{of rank 1}}
  N = __sec_reduce_xor(A[:]);        // shape-error {{cannot take elements of type 'float'}}
  A[:] = __sec_implicit_index(1);    // shape-error {{of rank 1 has no dimension 1}}
  A[:] = __sec_implicit_index(N);    // shape-error {{needs a constant}}
  A[:] = __sec_rotate(P[0:8], S);    // shape-error {{needs an integer}}
  if (A[:] > 0) {
    B[:] = 0; // shape-error {{of length 8 and 9}}
    N++;      // shape-error {{governs only array statements}}
    return 1; // shape-error {{governs only array statements}}
  }
#endif
#ifdef PLACE
  float First = A[:];          // place-error {{cannot be an initializer}}
  for (A[:] = 0; N; N--)       // place-error {{cannot control a loop}}
    while (A[:] > First)       // place-error {{cannot control a loop}}
      return A[0:2];           // place-error {{cannot be returned}}
  (void)__sec_implicit_index(0); // place-error {{needs an array section in its statement}}
  __asm__("" : : "m"(A[0:2])); // place-error {{cannot stand here}}
#endif
  return 0;
}

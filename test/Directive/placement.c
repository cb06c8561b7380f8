// A directive in a place where it cannot apply.
// RUN: %acccc -fsyntax-only -ferror-limit=0 -Xclang -verify=expected,c %s
// RUN: %accccxx -x c++ -fsyntax-only -ferror-limit=0 -Xclang -verify=expected,cxx %s
// clang-format off

float Table[100];
#pragma acc declare create(Table)
#pragma acc update device(Table) // expected-error {{directive 'update' is not allowed here}}

void noLoop(int n) {
#pragma acc region for // expected-error {{directive 'region for' must be followed by a loop}}
  n++;
#pragma acc region
  {
#pragma acc for parallel // expected-error {{directive 'for' must be followed by a loop}}
#pragma acc for vector
    for (int i = 0; i < n; i++) {}
  }
}

void endOfBlock(void) {
#pragma acc region // expected-error {{directive 'region' must be followed by a statement}}
} // expected-error {{expected statement}}

void beforeDeclaration(void) {
#pragma acc data copy(Table) // expected-error {{directive 'data' must be followed by a statement}}
  int Unused = 0; // c-error {{expected expression}}
}

void nested(int n) {
#pragma acc region
  {
#pragma acc kernels // expected-error {{not allowed inside another compute region}}
    n++;
  }
}

void tooShallow(int n) {
#pragma acc kernels loop collapse(3) // expected-error {{cover 3 nested loops, but 2 follow}}
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) {}
}

void asBranch(int n) {
  if (n)
#pragma acc wait // expected-error {{directive 'wait' is not allowed here}}
    n++;
}

#pragma acc region // expected-error {{directive 'region' is not allowed here}}
void atFileScope(void) {}

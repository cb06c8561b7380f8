// What can be told from a directive's tokens alone.
// RUN: %acccc -fsyntax-only -ferror-limit=0 -Xclang -verify %s
// clang-format off

void names(void) {
#pragma acc // expected-error {{expected the name of a directive}}
#pragma acc 42 // expected-error {{expected the name of a directive}}
#pragma acc regoin // expected-error {{unknown directive 'regoin'; did you mean 'region'?}}
#pragma acc fro // expected-error {{unknown directive 'fro'; did you mean 'for'?}}
#pragma acc Kernels // expected-error {{did you mean 'kernels'?}}
#pragma acc frobnicate // expected-error-re {{unknown directive 'frobnicate'{{$}}}}
#pragma acc enter // expected-error {{expected 'data' after 'enter'}}
#pragma acc kernels lop // expected-error {{unknown clause 'lop'; did you mean 'loop'?}}
#pragma acc update // expected-error {{'update' needs a clause}}
}

void clauses(int n, int s) {
#pragma acc for paralel // expected-error {{unknown clause 'paralel'; did you mean 'parallel'?}}
#pragma acc region vector // expected-error {{clause 'vector' is not allowed on 'region'}}
#pragma acc for parallel, // expected-error {{expected a clause}}
#pragma acc for independent(2) // expected-error {{'independent' takes no arguments}}
#pragma acc loop collapse // expected-error {{expected '(' after 'collapse'}}
#pragma acc loop vector() // expected-error {{expected an expression}}
#pragma acc loop vector(4, 8) // expected-error {{'vector' takes one argument}}
#pragma acc loop vector(lenght: 4) // expected-error {{unknown modifier 'lenght'; did you mean 'length'?}}
#pragma acc region if(n) if(s) // expected-error {{clause 'if' appears more than once}}
#pragma acc region if(n; s) // expected-error {{unexpected ';'}}
#pragma acc loop gang seq // expected-error {{clause 'seq' cannot be combined with 'gang'}}
#pragma acc loop auto independent // expected-error {{clause 'independent' cannot be combined with 'auto'}}
#pragma acc kernels default(nothing) // expected-error {{unknown argument 'nothing'}}
#pragma acc kernels device_type() // expected-error {{expected a name}}
#pragma acc loop reduction(s) // expected-error {{expected a reduction operator and ':'}}
#pragma acc loop reduction(+ s) // expected-error {{expected ':' after the reduction operator}}
#pragma acc loop reduction(mxa:s) // expected-error {{unknown reduction operator 'mxa'; did you mean 'max'?}}
}

void sections(int n, float *a) {
#pragma acc region copy(a[0:n] // expected-error {{expected ')'}}
#pragma acc region copy(a[0:n) // expected-error {{expected ']'}}
#pragma acc region copy(a)) // expected-error {{extraneous ')'}}
#pragma acc region copy() // expected-error {{expected a variable}}
#pragma acc region copy(a,) // expected-error {{expected a variable}}
#pragma acc region copy(a[0:n:2]) // expected-error {{unexpected ':'}}
#pragma acc region copy(a[0:n].x) // expected-error {{expected ',' or ')' after an array section}}
#pragma acc region copy(a[0:n][]) // expected-error {{expected an expression}}
#pragma acc kernels copyin(zero: a) // expected-error {{unknown modifier 'zero'}}
}

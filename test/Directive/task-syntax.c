// What can be told from an OmpSs directive's tokens alone.
// RUN: %acccc --ompss -fsyntax-only -ferror-limit=0 -Xclang -verify %s
// clang-format off

void names(int x) {
#pragma oss // expected-error {{expected the name of a directive}}
#pragma oss tsak // expected-error {{unknown directive 'tsak'; did you mean 'task'?}}
#pragma omp threadprivate(x) // expected-error {{unknown directive 'threadprivate'}}
#pragma oss task inuot(x) // expected-error {{unknown clause 'inuot'; did you mean 'inout'?}}
#pragma oss task on(x) // expected-error {{clause 'on' is not allowed on 'task'}}
#pragma oss taskwait concurrent(x) // expected-error {{clause 'concurrent' is not allowed on 'taskwait'}}
#pragma oss release // expected-error {{'release' needs a clause}}
#pragma oss task priority(1) priority(2) // expected-error {{clause 'priority' appears more than once}}
#pragma oss task default(mine) // expected-error {{unknown argument 'mine'}}
#pragma oss task label() // expected-error {{expected an argument}}
#pragma oss task depend(x) // expected-error {{expected a kind of dependence and ':'}}
#pragma oss task depend(inn: x) // expected-error {{unknown kind of dependence 'inn'; did you mean 'in'?}}
#pragma oss task reduction(x) // expected-error {{expected a reduction operator and ':'}}
#pragma oss task reduction(/: x) // expected-error {{unknown reduction operator '/'}}
#pragma omp for schedule(fast) // expected-error {{unknown schedule 'fast'}}
#pragma omp target device(fpga) // expected-error {{unknown argument 'fpga'}}
#pragma omp target copy_deps no_copy_deps // expected-error {{cannot be combined with 'copy_deps'}}
#pragma omp target device(smp) // expected-error {{'target' must be followed by a 'task' directive}}
  ++x;
#pragma omp task
  ++x;
}

void items(int *p, int n) {
#pragma oss task in() // expected-error {{expected a variable}}
#pragma oss task in([n]) // expected-error {{expected a variable}}
#pragma oss task in([]p) // expected-error {{expected an expression}}
#pragma oss task in(p[0;n) // expected-error {{expected ']'}}
#pragma oss task in(p[0:n:2]) // expected-error {{unexpected ':'}}
#pragma oss task in(p[0;n] + 1) // expected-error {{expected ',' or ')' after an array section}}
#pragma oss task in(p[0;n].) // expected-error {{expected the name of a member}}
#pragma oss task in([n]p[0;2]) // expected-error {{a section of a shaped pointer needs parentheses}}
#pragma oss task in(*p[0;2]) // expected-error {{a section cannot be dereferenced}}
#pragma oss task in({p[i]}) // expected-error {{expected ',' and an iterator}}
#pragma oss task in({p[i], i}) // expected-error {{expected an iterator}}
#pragma oss task in({p[i], i = n}) // expected-error {{expected ':' or ';' in the iterator's range}}
}

#pragma oss taskwait // expected-error {{directive 'taskwait' is not allowed here}}

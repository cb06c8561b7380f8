// Variables that a task cannot have as its clauses ask.
// RUN: %accccxx -fsyntax-only -Wno-vla -ferror-limit=0 -Xclang -verify %s
// clang-format off
#include <memory>
#include <vector>

void sharing(int N, const int Fixed, double Real, std::vector<std::unique_ptr<int>> Owners) {
  int Values[2];
#pragma oss task shared(Values[0]) // expected-error {{'Values[0]' is not a variable}}
  {}
#pragma oss task shared(N) private(N) // expected-error {{in two different data-sharing clauses}}
  {}
#pragma oss task firstprivate(Owners) // expected-error {{'Owners' cannot be copied}}
  {}
#pragma oss task private(Fixed) // expected-error {{'Fixed' is constant}}
  {}
#pragma oss task
  Owners.clear(); // expected-error {{cannot be copied into the task; add 'shared(Owners)'}}
#pragma oss task default(none) out(Values[0])
  Values[0] = N; // expected-error {{'N' needs a data-sharing clause}}
#pragma oss task reduction(+: N) firstprivate(N) // expected-error {{both private and the target of a reduction}}
  {}
#pragma oss task reduction(+: Fixed) // expected-error {{'Fixed' is constant, and cannot be reduced}}
  {}
#pragma oss task reduction(^: Real) // expected-error {{the operator '^' cannot reduce 'Real', of type 'double'}}
  {}
#pragma oss task reduction(merge: N) // expected-error {{no 'declare reduction' gives the operator 'merge'}}
  {}
}

void capturing(int N) {
  union { int Member; };
  int Matrix[N][N];
  auto *Rows = Matrix;
#pragma oss task
  Rows[1][1] = Member; // expected-error {{variable length is deduced}} expected-error {{anonymous union}}
}

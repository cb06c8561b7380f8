// RUN: %accccxx -fsyntax-only -Xclang -verify %s
// RUN: not %accccxx -fsyntax-only -DNAMES %s 2>&1 | FileCheck %s
// clang-format off
#ifdef NAMES
// CHECK: errors.cpp:[[#@LINE+1]]:22: error: use of undeclared identifier 'Count'
#pragma oss task in([Count]P)
void misnamed(int N, int *P);
#endif

// expected-error@+1 {{'value' cannot be a task: it returns a value}}
#pragma oss task
int value();
// expected-error@+1 {{'identity' cannot be a task: it returns a value}}
#pragma oss task
template <class T> T identity(T X) { return X; }
// expected-error@+1 {{'variadic' cannot be a task: it takes a variable number of arguments}}
#pragma oss task
void variadic(int, ...);
// expected-error@+1 {{'second' cannot be a task: its declaration also declares something else}}
#pragma oss task
void first(), second();
// expected-error@+1 {{must be followed by a statement, or by a function with a prototype}}
#pragma oss task
int Variable = 1;
// expected-error@+1 {{must be followed by a statement, or by a function with a prototype}}
#pragma oss task
struct Pair {
  // expected-error@+1 {{'Pair' cannot be a task: only a function with a name, or 'operator()', can be one}}
#pragma oss task
  Pair() : Cells() {}
  int Cells[2];
  int *Elsewhere;
};

// expected-error@+2 {{'out(P)' is not allowed: 'P' is passed by value, so the task has its own copy; write '*P' or '[n]P' for the data}}
// expected-warning@+1 {{'in(N)' is ignored: 'N' is passed by value}}
#pragma oss task out(P) in(N) inout(R)
void own(int *P, int N, int &R);
// expected-error@+1 {{'inout(Both.Cells[0;2])' is not allowed}}
#pragma oss task inout(Both.Cells[0;2], Both.Elsewhere[0;2])
void part(Pair Both);
// expected-error@+1 {{'N + 1' names no object}}
#pragma oss task in(N + 1)
void sum(int N);
// expected-warning@+2 {{'shared(N)' is ignored: the parameter is passed by value}}
// expected-warning@+1 {{'firstprivate(Variable)' is ignored: only a parameter can have a copy}}
#pragma oss task shared(N) firstprivate(Variable)
void sharing(int N);

void late(const int *);
void early() { late(nullptr); } // expected-warning {{'task' is ignored: this call comes before the directive}}
#pragma oss task
void late(const int *);

struct Owner { ~Owner(); const int *data() const; };
void calls() {
  identity(1);
  late(Owner().data()); // expected-warning {{the task 'late' may use this temporary, so its caller waits}}
}

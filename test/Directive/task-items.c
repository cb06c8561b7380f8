// Items that name no data, and tasks that stand where they cannot.
// RUN: %acccc -fsyntax-only -ferror-limit=0 -Xclang -verify %s
// clang-format off

struct hidden;
struct flags { int bit : 1; };
enum { CONSTANT };
extern int unsized[];
int function(void);

#pragma oss assert("scheduler.policy==fifo") // expected-warning {{no setting for 'scheduler.policy==fifo'}}
#pragma oss declare reduction(merge : int) // expected-error {{expected 'declare reduction(name : types : combiner)'}}

void items(int n, int *p, struct hidden *h, struct flags f, double d) {
  register int fast = 0;
  int a[4];
#pragma oss task in(n + 1) // expected-error {{'n + 1' names no object}}
#pragma oss task in(CONSTANT) // expected-error {{'CONSTANT' names no object}}
#pragma oss task in(&n) // expected-error {{'&n' names no object}}
#pragma oss task in(function) // expected-error {{'function' names no object}}
#pragma oss task in(f.bit) // expected-error {{'f.bit' has no address}}
#pragma oss task in(fast) // expected-error {{it is declared 'register'}}
#pragma oss task in(unsized) // expected-error {{'unsized' has an incomplete type}}
#pragma oss task in([2]h) // expected-error {{'[2]h' has elements of an incomplete type}}
#pragma oss task in([2]n) // expected-error {{not a pointer}}
#pragma oss task in(p[1:]) // expected-error {{needs a second bound here}}
#pragma oss task in(p[0;d]) // expected-error {{'d' is not an integer}}
#pragma oss task in(a[0;-1]) // expected-error {{'a[0;-1]' has a negative size (-1)}}
#pragma oss task in(a[3:0]) // expected-error {{'a[3:0]' has a negative size (-2)}}
#pragma oss task in([2 - 5]p) // expected-error {{has a negative size (-3)}}
#pragma oss task in({a[i], i = 0;4:0}) // expected-error {{the step of an iterator cannot be zero}}
#pragma oss task if(f) // expected-error {{'f' is not a condition}}
  {
#pragma oss release reduction(+: n) // expected-warning {{released when its task ends}}
  }
}

int jumps(int n) {
  if (n)
#pragma oss taskwait // expected-error {{directive 'taskwait' is not allowed here}}
    ++n;
#pragma oss taskiter // expected-error {{must be followed by a loop}}
  ++n;
  goto inside; // expected-error {{cannot jump into a task}}
  while (n)
    switch (n) {
#pragma oss task
      {
      case 1: // expected-error {{cannot jump into a task}}
        break; // expected-error {{cannot jump out of a task}}
      inside:
        continue; // expected-error {{cannot jump out of a task}}
        goto outside; // expected-error {{cannot jump out of a task}}
        return 1; // expected-error {{a task cannot return a value}}
      }
    }
outside:
  return 0;
}

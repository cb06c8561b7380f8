// RUN: %accccxx -fsyntax-only -Xclang -verify %s
// clang-format off
struct Pair {
  int A, B;
  Pair &operator+=(int);
};
int get();

void forms(int X, int Y, int V, Pair P) {
#pragma acc atomic
  X %= 2; // expected-error {{the statement of 'atomic update' must be 'x++'}}
#pragma acc atomic update
  X = Y + 1; // expected-error {{the statement of 'atomic update' must be}}
#pragma acc atomic
  X = X - Y - 1; // expected-error {{the statement of 'atomic update' must be}}
#pragma acc atomic
  { X++; } // expected-error {{the statement of 'atomic update' must be}}
#pragma acc atomic read
  V = get(); // expected-error {{the statement of 'atomic read' must be 'v = x'}}
#pragma acc atomic write
  X++; // expected-error {{the statement of 'atomic write' must be 'x = expr'}}
#pragma acc atomic capture
  V = X; // expected-error {{the statement of 'atomic capture' must be}}
#pragma acc atomic capture
  { V = X; Y++; } // expected-error {{the statement of 'atomic capture' must be}}
#pragma acc atomic capture
  { V = X; X = X % 3; } // expected-error {{the statement of 'atomic capture' must be}}
#pragma acc atomic
  P += 1; // expected-error {{'atomic' needs a scalar, not 'Pair'}}
#pragma acc atomic read write // expected-error {{'atomic' takes only one of}}
  V = X;
}

template <class T> void add(T &X) {
#pragma acc atomic
  X += 1; // expected-error {{'atomic' needs a scalar, not 'Pair'}}
}
template void add(int &);
template void add(Pair &);

constexpr void bump(int &X) {
#pragma acc atomic // expected-warning {{'atomic' is ignored: its function is constexpr}}
  ++X;
}

// The restrictions on routines.
// RUN: %acccc -acc -ta=multicore -fsyntax-only -Xclang -verify %s
// RUN: %acccc -acc -ta=sim -fsyntax-only -Xclang -verify %s
// clang-format off
void f();
int g(int);

#pragma acc routine(missing) seq // expected-error {{no function named 'missing' is declared}}
#pragma acc routine(f, g) seq // expected-error {{'routine' takes one name}}
#pragma acc routine(f) gang vector // expected-error {{clause 'vector' cannot be combined with 'gang'}}
#pragma acc routine(f) vector(32) // expected-error {{on 'routine', 'vector' takes no argument}}
#pragma acc routine(f) gang(num:4) // expected-error {{takes no argument but 'dim:'}}
#pragma acc routine(f) gang(dim:4) // expected-error {{'dim:' must be 1, 2 or 3}}
#pragma acc routine(f) seq bind(missing) // expected-error {{no function named 'missing'}}
#pragma acc routine(f) seq bind(g) // expected-error {{'g' does not have the parameters and the result of the routine}}
#pragma acc routine(f) seq bind("") // expected-error {{'bind' needs the name of a function}}
#pragma acc routine(f) seq device_type(nvidia) nohost // expected-error {{'nohost' may not follow 'device_type'}}
#pragma acc routine seq // expected-error {{must name a function, or be followed by a function or a lambda}}
int variable;

#pragma acc routine gang
void gang();
#pragma acc routine gang(dim:2)
void outerGang();
#pragma acc routine worker
void worker();
#pragma acc routine seq nohost
void deviceOnly();
#pragma acc routine(gang) gang(dim:1)
#pragma acc routine(gang) worker // expected-error {{directive for 'gang' differs in its level from the one at}}
#pragma acc routine(worker) worker nohost // expected-error {{differs in its 'nohost'}}
#pragma acc routine(worker) worker bind(f) // expected-error {{differs in its 'bind'}}

#pragma acc routine vector
void narrow(int *a) {
  worker(); // expected-error {{the 'worker' routine 'worker' cannot be called in a 'vector' routine}}
#pragma acc loop worker // expected-error {{a 'worker' loop is not allowed in a 'vector' routine}}
  for (int i = 0; i < 9; i++) a[i] = 0;
  deviceOnly();
}

void host(int *a) {
  gang();
  deviceOnly(); // expected-error {{the 'nohost' routine 'deviceOnly' can only be called in a compute construct or a routine}}
#pragma acc parallel loop gang
  for (int i = 0; i < 9; i++) {
    worker();
    gang(); // expected-error {{the 'gang' routine 'gang' cannot be called in a 'gang' loop}}
  }
#pragma acc parallel loop gang(dim:2)
  for (int i = 0; i < 9; i++) {
    gang();
    outerGang(); // expected-error {{cannot be called in a 'gang(dim:2)' loop}}
  }
#pragma acc loop // expected-warning {{'loop' is ignored: the loop is in no region}}
  for (int i = 0; i < 9; i++) a[i] = 0;
}

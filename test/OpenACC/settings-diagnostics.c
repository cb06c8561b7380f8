// The restrictions on init, shutdown, set and wait.
// RUN: %acccc -acc=multicore -fsyntax-only -Xclang -verify=syntax -DSYNTAX %s
// RUN: %acccc -acc=multicore -fsyntax-only -Xclang -verify=place -DPLACE %s
// RUN: %acccc -acc -ta=sim -fsyntax-only -Xclang -verify %s
void wrong(float x) {
#if defined(SYNTAX)
  // syntax-error@+1 {{clause 'default_async' is not allowed on 'init'}}
#pragma acc init default_async(1)
  // syntax-error@+1 {{clause 'device_num' appears more than once}}
#pragma acc set device_num(0) device_type(host) device_num(1)
  // syntax-error@+1 {{'devnum' must come before the queues}}
#pragma acc wait(1, devnum : 0 : 2)
  // syntax-error@+1 {{'queues' must come before the queues}}
#pragma acc wait(1, queues : 2)
#elif defined(PLACE)
  // place-error@+1 {{expected an integer, not 'float'}}
#pragma acc shutdown device_num(x)
#pragma acc kernels
  {
    // place-error@+1 {{directive 'init' is not allowed inside a compute region}}
#pragma acc init
  }
#else
  // expected-error@+1 {{'set' needs a 'default_async', 'device_num' or 'device_type' clause}}
#pragma acc set if (x > 0)
  // expected-error@+1 {{'set' takes one device type}}
#pragma acc set device_type(host, nvidia)
  // expected-error@+1 {{expected the name of a device type, not '*'}}
#pragma acc init device_type(*)
#endif
}

// Values of every type pass through the shadow unchanged.
// RUN: %compare -acc --autocompare %s 2>&1 | FileCheck %s \
// RUN:   --implicit-check-not=autocompare
// RUN: %acccc -acc -ta=sim,multicore -O0 -fsanitize=address --autocompare %s \
// RUN:   -lm -o %t
// RUN: env ASAN_OPTIONS=detect_leaks=0 ACC_DEVICE_TYPE=multicore %t 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=acccc
#include <complex.h>
#include <stdio.h>

#undef I

enum { N = 1500 };
struct __attribute__((packed)) Odd {
  char Tag;
  double Weight;
};
struct Bits {
  unsigned Low : 3, High : 9;
};
static struct Odd Odds[N];
static struct Bits Words[N];
static double complex Waves[N];
static long double Wide[N];
static short Halves[N];

int main(void) {
  double complex Sum = 0;
#pragma acc parallel loop copyout(Words)
  for (int I = 0; I < N; ++I) {
    Odds[I] = (struct Odd){(char)(I % 100), I / 4.0};
    Words[I].Low = I % 8;
    Words[I].High = I % 512;
    Halves[I] = (short)-I;
  }
#pragma acc parallel loop reduction(+ : Sum)
  for (int I = 0; I < N; ++I) {
    Waves[I] = __builtin_complex(Odds[I].Weight, 1.0 * Words[I].Low) * __builtin_complex(0.0, 1.0 * Halves[I]);
    Sum += Waves[I];
  }
#pragma acc kernels
  for (int I = 0; I < N; ++I)
    Wide[I] = (long double)Odds[I].Tag / 8;
  // CHECK: 12.375
  printf("%g %g %Lg\n", creal(Sum), cimag(Sum), Wide[N - 1]);
}

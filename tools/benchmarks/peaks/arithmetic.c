// Prints the most operations that all threads can do in a second, by type.
#include "../../../samples/common/support.h"
#include "vectors.h"

#include <math.h>
#include <stdio.h>

enum { Steps = 1 << 20, Trials = 20 };

#define DEFINE_PEAK(Name, Type, OperationsInStep, Step)                        \
  static double Name(void) {                                                   \
    typedef Type Vector __attribute__((vector_size(VectorBytes)));             \
    Vector Chain[Chains] = {0}, Operand = {0};                                 \
    HIDE(Operand);                                                             \
    for (int I = 0; I < Steps; I++)                                            \
      _Pragma("unroll") for (int C = 0; C < Chains; C++) {                     \
        Chain[C] = Step;                                                       \
        HIDE(Chain[C]);                                                        \
      }                                                                        \
    return (double)(OperationsInStep) * Steps * Chains * VectorBytes /         \
           sizeof(Type);                                                       \
  }
DEFINE_PEAK(multiplyAddFloats, float, 2, Chain[C] * Operand + Operand)
DEFINE_PEAK(multiplyAddDoubles, double, 2, Chain[C] * Operand + Operand)
DEFINE_PEAK(addInts, int, 1, Chain[C] + Operand)

static double bestRate(double (*Operate)(void)) {
  double Best = 0;
  for (int Trial = 0; Trial < Trials; Trial++) {
    double Operations = 0, Start = secondsNow();
#pragma omp parallel reduction(+ : Operations)
    Operations += Operate();
    Best = fmax(Best, Operations / (secondsNow() - Start));
  }
  return Best;
}

int main(void) {
  printf("float %g\n", bestRate(multiplyAddFloats));
  printf("double %g\n", bestRate(multiplyAddDoubles));
  printf("int %g\n", bestRate(addInts));
  return 0;
}

// The scalar meaning of the calls that SIMD loops make. Code that the driver
// compiles calls libm and libmvec directly; emitted source that another
// compiler builds ends up here.
#include <acccc/generated.h>

#include <cmath>

#define ACCCC_VECTOR_MATHS(name, parameters, arguments)                        \
  double acccc_vector_##name(parameters(double)) { return name arguments; }    \
  float acccc_vector_##name##f(parameters(float)) { return name##f arguments; }
#include <acccc/vector_maths.def>

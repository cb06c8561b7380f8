/* Programs for PGI's compilers include this in place of math.h. */
#ifndef ACCCC_ACCELMATH_H
#define ACCCC_ACCELMATH_H

#include <math.h>

#endif

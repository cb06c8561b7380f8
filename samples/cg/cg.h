#ifndef SAMPLES_CG_H
#define SAMPLES_CG_H

#include "matrix.h"

/// Solves a x = b by conjugate gradients, until the residual's squared length
/// is at most goal or limit iterations are done, and gives their number. On
/// entry x is zero, and both r and p hold b; q is scratch.
int solve(const Matrix *a, int limit, double goal, double *x, double *r,
          double *p, double *q);

#endif

#include "scale.h"

double total(int Count, const double *Values) {
  double Sum = 0;
#pragma oss task in([Count] Values)inout(Sum)
  for (int I = 0; I < Count; I++)
    Sum += Values[I];
#pragma oss taskwait
  return Sum;
}

#include "work.h"

#include <acccc/kernel.cuh>

extern "C" __global__ void __launch_bounds__(32)
    work(Byte *Base, long Low, long RowBytes, long Stride, long Rows, long Does,
         long Value, unsigned long *Result, const unsigned long *Spans) {
  if (threadIdx.x == 0)
    perform({Base, Low, RowBytes, Stride, Rows, Action(Does), Value, Result,
             Spans});
}
ACCCC_EXPORT(work)

/* The built-in variables need no header. */
#include <cuda_runtime.h>

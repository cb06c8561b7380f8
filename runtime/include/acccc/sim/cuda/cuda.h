/* Programs include it out of habit. The driver API is not simulated. */
#include <cuda_runtime.h>

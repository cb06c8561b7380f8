/* Nanos6 has its calls for GPUs under this name. */
#include <nanos_cuda.h>

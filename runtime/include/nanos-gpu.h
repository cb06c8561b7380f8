/* Nanos++ has its calls for GPUs under this name. */
#include <nanos.h>

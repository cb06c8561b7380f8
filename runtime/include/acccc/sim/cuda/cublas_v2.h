/* The routines have their names both with and without _v2. */
#include "cublas_api.h"

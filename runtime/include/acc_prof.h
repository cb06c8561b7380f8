/* The name that <acc_callback.h> had before OpenACC 3.2. */
#ifndef ACCCC_ACC_PROF_H
#define ACCCC_ACC_PROF_H

#include <acc_callback.h>

#endif

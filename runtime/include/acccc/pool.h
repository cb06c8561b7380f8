/* What the libraries of OmpSs and OmpSs-2 tell a program of the pool of
   threads. Under -ta=host there is no pool. */
#ifndef ACCCC_POOL_H
#define ACCCC_POOL_H

#include <acccc/app_communicator.h>

#define ACCCC_LIBRARY_CALL static __inline__ __attribute__((__unused__))

#ifdef ACCCC_NO_POOL
#define ACCCC_POOL_SIZE 1
#define ACCCC_POOL_THREAD 0
#define ACCCC_POOL_IN_FINAL 0
#else
#ifdef __cplusplus
extern "C" {
#endif
int acccc_task_threads(void);
int acccc_task_thread(void);
int acccc_in_final(void);
#ifdef __cplusplus
}
#endif
#define ACCCC_POOL_SIZE acccc_task_threads()
#define ACCCC_POOL_THREAD acccc_task_thread()
#define ACCCC_POOL_IN_FINAL acccc_in_final()
#endif

#endif

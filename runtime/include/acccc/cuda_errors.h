/* A launch that CUDA refuses leaves only an error in CUDA's runtime, which is
   linked statically and hidden from libacccc. So a file with device tasks says
   where it is, if the program has one, and no task fails unnoticed. */
#ifndef ACCCC_CUDA_ERRORS_H
#define ACCCC_CUDA_ERRORS_H

#ifdef __cplusplus
extern "C" {
#endif

void acccc_watch_cuda_errors(int (*)(void), const char *(*)(int));

static int acccc_take_cuda_error(void)
    __attribute__((__weakref__("cudaGetLastError"), __unused__));
static const char *acccc_explain_cuda_error(int)
    __attribute__((__weakref__("cudaGetErrorString"), __unused__));

/* Is called before main. */
static __inline__ __attribute__((__unused__)) void acccc_watch_own_cuda(void) {
  acccc_watch_cuda_errors(acccc_take_cuda_error, acccc_explain_cuda_error);
}

#ifdef __cplusplus
}
#endif

#endif

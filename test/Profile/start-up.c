// The start of the threads is in the first region's slice, but not in its time.
// RUN: %acccc %s -o %t
// RUN: env ACC_NUM_CORES=3 ACCCC_PROFILE=%t.json %t
// RUN: %python %S/Inputs/discounted.py %t.json

#include <dlfcn.h>
#include <pthread.h>
#include <unistd.h>

enum { N = 100000 };
static double A[N];

// Makes each start take far longer than any clock's error.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name,readability-identifier-naming)
int pthread_create(pthread_t *Thread, const pthread_attr_t *How, void *(*Run)(void *), void *With) {
  usleep(20000);
  return ((__typeof__(&pthread_create))dlsym(RTLD_NEXT, "pthread_create"))(Thread, How, Run, With);
}

int main(void) {
#pragma acc region
  for (int I = 0; I < N; I++)
    A[I] = I;
  return A[7] != 7;
}

// The macros and calls of OmpSs, in a file with no directive.

// RUN: %acccc --ompss -std=c89 -Wall -Wextra -Werror -fsyntax-only -x c /dev/null
// RUN: %acccc --ompss -Wall -Wextra -Werror %s -o %t
// RUN: env ACC_NUM_CORES=3 %t | FileCheck %s -DPOOL=3
// RUN: %accccxx --ompss -DHEADERS -Wall -Wextra -Werror -x c++ %s -o %t
// RUN: env ACC_NUM_CORES=5 %t | FileCheck %s -DPOOL=5
// RUN: %acccc --ompss -DHEADERS -fopenmp -E %s -o %t.i
// RUN: %acccc --ompss -fopenmp %t.i -o %t
// RUN: env ACC_NUM_CORES=2 %t | FileCheck %s -DPOOL=2
// RUN: %acccc --ompss -DHEADERS -ta=host -static %s -o %t
// RUN: env ACC_NUM_CORES=3 %t | FileCheck %s -DPOOL=1

// RUN: %acccc -dM -E -x c /dev/null | grep _OMPSS | FileCheck %s --check-prefix=SECOND
// RUN: %acccc -fopenmp --ompss-2 -dM -E -x c /dev/null | FileCheck %s --check-prefix=SECOND
// RUN: %acccc -fompss-2 -dM -E -x c /dev/null | FileCheck %s --check-prefix=SECOND
// RUN: %acccc -fopenmp -dM -E -x c /dev/null | not grep _OMPSS
// SECOND: #define _OMPSS_2 1

#include <assert.h>
#include <stdio.h>

#ifdef HEADERS
#include <nanos.h>
#include <nanos6.h>
#include <omp.h>
#endif

#if _OMPSS != 1 || defined(_OMPSS_2)
#error "the dialect is OmpSs"
#endif

int main(void) {
  const double Start = omp_get_wtime();
  // CHECK: thread 0 of [[POOL]] or [[POOL]], final 0
  printf("thread %d of %d or %d, final %d\n", omp_get_thread_num(),
         omp_get_num_threads(), omp_get_max_threads(), omp_in_final());
#ifdef HEADERS
  assert((int)nanos6_get_num_cpus() == nanos_omp_get_num_threads());
  assert(nanos6_get_current_virtual_cpu() == 0 && !nanos6_in_final());
#endif

  omp_lock_t Lock;
  omp_init_lock(&Lock);
  omp_set_lock(&Lock);
  assert(!omp_test_lock(&Lock));
  omp_unset_lock(&Lock);
  assert(omp_test_lock(&Lock));

  omp_nest_lock_t Nest;
  omp_init_nest_lock(&Nest);
  omp_set_nest_lock(&Nest);
  // CHECK: depth 2, time passes
  printf("depth %d, time %s\n", omp_test_nest_lock(&Nest),
         omp_get_wtime() > Start ? "passes" : "stands");
}

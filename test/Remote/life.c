// How a job starts and ends, and the errors of regions on servers.
// REQUIRES: mpi
// RUN: %acccc -ta=sim -acc -Werror %s -o %t
// DEFINE: %{with} = sh %S/Inputs/status.sh env ACCCC_SERVERS=1 ACCCC_LOCAL_DEVICES=0
// DEFINE: %{job} = %mpirun-shm -n 2 %t
// DEFINE: %{check} = FileCheck %s --implicit-check-not=acccc: --implicit-check-not=main: --check-prefix

#include <openacc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static int sumOnDevice(int Count) {
  int Sum = 0;
#pragma acc kernels loop reduction(+ : Sum)
  for (int I = 0; I < Count; ++I)
    Sum += I;
  return Sum;
}

// RUN: env ACCCC_SERVERS=two not %t 2>&1 | %{check} VALUE
// RUN: env ACCCC_SERVERS=-1 not %t 2>&1 | %{check} VALUE
// VALUE: acccc: error: ACCCC_SERVERS={{two|-1}} is not a number from 0 up

// RUN: %{with} %t | %{check} ALONE
// ALONE: acccc: error: ACCCC_SERVERS is 1, but the program is no rank of an MPI job; start it with 'mpirun -n 2' or more
// ALONE: status 1

// RUN: mkdir -p %t.bare && cp %build/lib/libacccc.so.0 %t.bare
// RUN: %{with} LD_LIBRARY_PATH=%t.bare PMIX_RANK=0 %t | %{check} BARE
// BARE: acccc: error: ACCCC_SERVERS is 1, but acccc was built without MPI
// BARE: status 1

// RUN: %{with} ACCCC_SERVERS=2 %{job} | %{check} FEW
// FEW: acccc: error: ACCCC_SERVERS is 2, which leaves none of the job's 2 ranks
// FEW: status 1

// RUN: %acccc -ta=host -acc %s -o %t.other
// RUN: %{with} %mpirun-shm -n 1 %t : -n 1 %t.other | %{check} BUILD
// BUILD: acccc: error: the server on rank 1 refuses rank 0, which runs another build of the program
// BUILD: status 1

// RUN: %{with} ACCCC_SIM_DEVICES=0 %{job} late | %{check} EMPTY
// EMPTY-DAG: main: late
// EMPTY-DAG: acccc: warning: the server on rank 1 has no device: ACCCC_SIM_DEVICES is 0
// EMPTY-DAG: acccc: error: there is no device to run on: ACCCC_LOCAL_DEVICES is 0, and the servers have none
// EMPTY-DAG: acccc: note:
// EMPTY: status 1

// RUN: %{with} ACCCC_SERVERS=2 %mpirun-tcp -n 3 %t early | %{check} EARLY
// EARLY: main: early
// EARLY: status 7

// RUN: %{with} %{job} late | %{check} LATE
// LATE: main: late
// LATE-NEXT: child 0
// LATE-NEXT: handler 45
// LATE-NEXT: destructor 4950
// LATE-NEXT: status 0
static int IsLate;
static void handler(void) { printf("handler %d\n", sumOnDevice(10)); }
__attribute__((destructor)) static void destructor(void) {
  if (IsLate)
    printf("destructor %d\n", sumOnDevice(100));
}

/// The exit of a child must not stop the servers.
static void workLate(void) {
  if (fork() == 0)
    exit(0);
  int Status = 1;
  wait(&Status);
  printf("child %d\n", Status);
  IsLate = atexit(handler) == 0;
}

// RUN: %{with} %{job} follow | %{check} FOLLOW
// FOLLOW: main: follow
// FOLLOW: acccc: error: host code on the client used the device address 0x{{.*}}, which is in the memory of the server on rank 1
// FOLLOW: status 1
static int follow(void) { return *(volatile int *)acc_malloc(sizeof(int)); }

// RUN: %{with} %mpirun-tcp -n 2 %t overrun | %{check} BEYOND
// BEYOND: main: overrun
static void overrun(int Count) {
  int *Short = acc_malloc(Count * sizeof *Short);
#pragma acc kernels loop independent deviceptr(Short)
  for (int I = 0; I < Count; ++I)
    // BEYOND: acccc: error: {{.*}}life.c:[[#@LINE+3]]: a store of 4 bytes {{.*}} 0 bytes after an allocation
    // BEYOND-NEXT: acccc: note: on device 0 of the server on rank 1
    // BEYOND: status 1
    Short[(I ^ 1) + 1] = I;
}

// RUN: %{with} ACCCC_SIM_MEMORY=1M %{job} full | %{check} FULL
// FULL: main: full
// FULL: acc_malloc gives (nil)
static void fill(void) {
  static char Large[2 << 20];
  printf("acc_malloc gives %p\n", acc_malloc(sizeof Large));
  fflush(stdout);
  // FULL: acccc: error: {{.*}}life.c:[[#@LINE+2]], in fill: out of device memory: 'Large'
  // FULL: status 1
#pragma acc enter data copyin(Large)
}

int main(int Count, char **Arguments) {
  const char *Case = Count > 1 ? Arguments[1] : "";
  // Each stream of a rank reaches mpirun by a way of its own.
  dup2(STDOUT_FILENO, STDERR_FILENO);
  printf("main: %s\n", Case);
  fflush(stdout);
  if (strcmp(Case, "early") == 0)
    exit(7);
  if (strcmp(Case, "late") == 0)
    workLate();
  if (strcmp(Case, "follow") == 0)
    return follow();
  if (strcmp(Case, "overrun") == 0)
    overrun(Count * 50);
  if (strcmp(Case, "full") == 0)
    fill();
}

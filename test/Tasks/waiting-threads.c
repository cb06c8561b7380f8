// What a thread does while it waits or creates must not harm the program.
// RUN: %acccc %s -o %t
// RUN: env ACC_NUM_CORES=1 %t | FileCheck %s
// RUN: env ACC_NUM_CORES=3 %t | FileCheck %s
#include <acccc/tasks.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static int Count;
static _Thread_local int Scratch;

/// Each reader gets a gate, which makes the period divide that of the throttle.
static void createPeriodically(void) {
#pragma oss task inout(Count)
  Count = 0;
  for (int Round = 0; Round < 20000; Round++) {
    for (int I = 0; I < 30; I++) {
#pragma oss task concurrent(Count)
      __atomic_fetch_add(&Count, 1, __ATOMIC_RELAXED);
    }
#pragma oss task in(Count)
    (void)Count;
  }
#pragma oss taskwait
  struct rusage Used;
  getrusage(RUSAGE_SELF, &Used);
  printf("%d %s\n", Count, Used.ru_maxrss < 100 * 1024 ? "bounded" : "grew");
  // CHECK: 600000 bounded
}

/// On one thread, a task runs its own child before any other.
static void waitInUrgentTasks(void) {
  int Kept = 0;
  for (int I = 1; I <= 4; I++) {
#pragma oss task priority(1) reduction(+ : Kept)
    {
      int Part = 0;
      Scratch = I;
#pragma oss task out(Part)
      Part = 1;
#pragma oss taskwait
      Kept += Part && (Scratch == I || acccc_task_threads() > 1);
    }
  }
#pragma oss taskwait
  printf("kept %d\n", Kept);
  // CHECK: kept 4
}

static void forkWithLiveTasks(void) {
#pragma oss task inout(Count)
  {
    usleep(20000);
    Count = 1;
  }
  fflush(stdout);
  if (fork() == 0) {
    alarm(60);
#pragma oss task inout(Count)
    Count++;
#pragma oss taskwait on(Count)
    _exit(Count);
  }
  int Status = 0;
  wait(&Status);
  printf("child %d\n", WEXITSTATUS(Status));
  // CHECK: child 2
}

int main(void) {
  createPeriodically();
  waitInUrgentTasks();
  forkWithLiveTasks();
}

// Where the files go, however the program ends.
// RUN: rm -rf %t.dir && mkdir -p %t.dir/sub && cd %t.dir
// RUN: %acccc -ta=sim,multicore %s -o %t
// DEFINE: %{one} = FileCheck %s --check-prefix=ONE

// A relative path holds for the directory at the start. Exit handlers count.
// RUN: env ACC_DEVICE=host ACCCC_PROFILE=p.json %t handler && %show p.json | FileCheck %s --check-prefix=TWO
// RUN: env ACC_DEVICE=host ACCCC_PROFILE=p.json %t exit; test $? = 3
// RUN: %show p.json | FileCheck %s --check-prefixes=ONE,OPEN
// RUN: rm p.json && not env ACCCC_PROFILE=p.json %t absent && %show p.json | %{one}
// ONE: region files.c:{{[0-9]+}} {{.*}} fill calls=1 iterations=50000
// TWO: region files.c:{{[0-9]+}} host fill calls=2 iterations=100000
// OPEN: region files.c:{{[0-9]+}} host main calls=1{{$}}

// A child that outlives its parent leaves the parent's file alone.
// RUN: env ACC_DEVICE=host ACC_NUM_CORES=1 ACCCC_PROFILE=p.json %t fork | cat && %show p.json | %{one}
// RUN: env ACC_DEVICE=host ACC_NUM_CORES=1 ACCCC_PROFILE=own-%%p.json %t fork | cat > ids
// RUN: %show own-$(head -1 ids).json | %{one}
// RUN: %show own-$(tail -1 ids).json | FileCheck %s --check-prefix=TWO
// RUN: env ACC_DEVICE=host OMPI_COMM_WORLD_RANK=2 ACCCC_PROFILE=p.json %t && %show p.2.json | %{one}

// A link and a stream are written through.
// RUN: ln -s sub/real link && env ACC_DEVICE=host ACCCC_PROFILE=link %t && test -L link && %show sub/real | %{one}
// RUN: env ACC_DEVICE=host ACCCC_PROFILE=/dev/stdout %t > out && %show out | %{one}

// RUN: env ACC_DEVICE=host ACCCC_PROFILE=missing/p ACCCC_TRACE=sub %t 2>&1 | FileCheck %s --check-prefix=BAD
// BAD: warning: ACCCC_PROFILE is ignored: cannot write '{{.*}}/missing/p': No such file or directory
// BAD-NEXT: warning: ACCCC_TRACE is ignored: cannot write '{{.*}}/sub': Is a directory
// RUN: env ACC_DEVICE=host ACCCC_PROFILE=p.json ACCCC_TRACE=p.json %t 2>&1 | FileCheck %s --check-prefix=SAME
// SAME: warning: ACCCC_TRACE is ignored: ACCCC_PROFILE names the same file

// With no room, the old file stays, and nothing is left beside it.
// RUN: (ulimit -f 0; env ACC_DEVICE=host ACC_NUM_CORES=1 ACCCC_PROFILE=p.json %t 2>&1) | FileCheck %s --check-prefix=FULL
// RUN: %show p.json | %{one} && ls -A | not grep acccc
// FULL: warning: cannot write '{{.*}}/p.json': File too large

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { N = 50000 };
static int Numbers[N];

static void fill(void) {
#pragma acc kernels
  for (int I = 0; I < N; I++)
    Numbers[I] = I;
}

static void forkLateChild(void) {
  int Ends[2];
  if (pipe(Ends) != 0)
    abort();
  printf("%d\n", getpid());
  fflush(stdout);
  if (fork() != 0)
    return;
  close(Ends[1]);
  char Nothing;
  if (read(Ends[0], &Nothing, 1) != 0)
    abort();
  fill();
  fill();
  printf("%d\n", getpid());
}

int main(int Count, char **Arguments) {
  const char *Mode = Count > 1 ? Arguments[1] : "";
  fill();
  if (strcmp(Mode, "handler") == 0)
    return chdir("sub") || atexit(fill);
  if (strcmp(Mode, "fork") == 0)
    forkLateChild();
  if (strcmp(Mode, "absent") == 0) {
#pragma acc update self(Numbers)
  }
  if (strcmp(Mode, "exit") == 0) {
#pragma acc kernels
    for (int I = 0; I < N; I++)
      if (Numbers[I] == 7)
        exit(3);
  }
  return 0;
}

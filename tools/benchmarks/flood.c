// Makes many tiny tasks in one loop. Prints the nanoseconds of each, the peak
// memory in bytes, and the share of a core that is used while main then sleeps.
#include "../../samples/common/support.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>

enum { Counters = 64, Stride = 16, Batch = 4096 };

/// Tasks with no order count themselves here. Those that are far apart in the
/// loop use different cache lines.
typedef struct {
  long Counts[Counters * Stride];
} Tally;

static void count(Tally *Done, int Task, long Amount) {
  __atomic_fetch_add(&Done->Counts[Task / Batch % Counters * Stride], Amount,
                     __ATOMIC_RELAXED);
}

static long total(const Tally *Done) {
  long Sum = 0;
  for (int I = 0; I < Counters; I++)
    Sum += Done->Counts[I * Stride];
  return Sum;
}

static void sleepFor(long Nanoseconds) {
  struct timespec Time = {Nanoseconds / 1000000000, Nanoseconds % 1000000000};
  nanosleep(&Time, NULL);
}

// Each of these gives the number of its tasks that ran as they should.

static long independent(int Tasks, Tally *Done) {
  for (int I = 0; I < Tasks; I++) {
#pragma oss task
    count(Done, I, 1);
  }
#pragma oss taskwait
  return total(Done);
}

static long chainAfter(int Tasks, long Delay) {
  long InOrder = -1;
#pragma oss task out(InOrder)
  {
    sleepFor(Delay);
    InOrder = 0;
  }
  for (int I = 0; I < Tasks; I++) {
#pragma oss task inout(InOrder)
    InOrder += InOrder == I;
  }
#pragma oss taskwait
  return InOrder;
}

static long chain(int Tasks, Tally *Done) { return chainAfter(Tasks, 0); }

/// Without throttling, the loop would run far ahead of the first task.
static long blocked(int Tasks, Tally *Done) {
  return chainAfter(Tasks, 50L * Tasks);
}

static long readers(int Tasks, Tally *Done) {
  long One = 0;
#pragma oss task out(One)
  One = 1;
  for (int I = 0; I < Tasks; I++) {
#pragma oss task in(One)
    count(Done, I, One);
  }
#pragma oss taskwait
  return total(Done);
}

/// The addresses have no memory behind them, so only the runtime's counts.
static long distinct(int Tasks, Tally *Done) {
  size_t Bytes = Tasks * sizeof(long);
  long *Places =
      mmap(NULL, Bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (Places == MAP_FAILED)
    fail("out of addresses");
  for (int I = 0; I < Tasks; I++) {
#pragma oss task inout(Places[I])
    count(Done, I, 1);
  }
#pragma oss taskwait
  munmap(Places, Bytes);
  return total(Done);
}

typedef long Pattern(int Tasks, Tally *Done);

static Pattern *patternNamed(const char *Name) {
  static const struct {
    const char *Name;
    Pattern *Run;
  } Patterns[] = {{"independent", independent},
                  {"chain", chain},
                  {"blocked", blocked},
                  {"readers", readers},
                  {"distinct", distinct}};
  for (size_t I = 0; I < sizeof Patterns / sizeof *Patterns; I++)
    if (strcmp(Patterns[I].Name, Name) == 0)
      return Patterns[I].Run;
  fail("there is no pattern '%s'", Name);
}

/// getrusage would also count the process that started this one.
static long peakBytes(void) {
  FILE *Status = fopen("/proc/self/status", "r");
  if (!Status)
    fail("cannot read /proc/self/status");
  char Line[256];
  const char Key[] = "VmHWM:";
  long Kilobytes = 0;
  while (fgets(Line, sizeof Line, Status))
    if (strncmp(Line, Key, strlen(Key)) == 0)
      Kilobytes = strtol(Line + strlen(Key), NULL, 10);
  fclose(Status);
  return 1024 * Kilobytes;
}

static double coresUsedAsleep(int Milliseconds) {
  clock_t Before = clock();
  sleepFor(1000000L * Milliseconds);
  return 1e3 * (double)(clock() - Before) / CLOCKS_PER_SEC / Milliseconds;
}

int main(int Count, char **Arguments) {
  int Tasks = 1000000, Milliseconds = 1;
  const char *Name = "independent";
  parseOptions(Count, Arguments,
               (Option[]){{"--pattern", NULL, 0, &Name},
                          {"--tasks", &Tasks, 1000000000, NULL},
                          {"--sleep", &Milliseconds, 1000000, NULL},
                          {0}});
  Pattern *Run = patternNamed(Name);
  Tally WarmUp = {0}, Done = {0};
  Run(100, &WarmUp);

  double Start = secondsNow();
  long Ran = Run(Tasks, &Done);
  double Seconds = secondsNow() - Start;
  if (Ran != Tasks)
    fail("%ld of %d tasks ran as they should", Ran, Tasks);
  printf("%.3f %ld %.6f\n", 1e9 * Seconds / Tasks, peakBytes(),
         coresUsedAsleep(Milliseconds));
}

// Prints, for each small loop, the nanoseconds of a call in each build.
#include "loops.h"

#include <math.h>
#include <stdio.h>
#include <time.h>

enum { Side = 10, Room = 128, Calls = 20000, Trials = 50 };

static double nanosecondsNow(void) {
  struct timespec Now;
  clock_gettime(CLOCK_MONOTONIC, &Now);
  return 1e9 * (double)Now.tv_sec + (double)Now.tv_nsec;
}

/// One block on its own page, so that the arrays lie alike in every run.
typedef struct {
  _Alignas(4096) double To[Room];
  double From[Room];
  int Keys[Room];
} Arrays;

static double nanosecondsPerCall(const SmallLoop *Loop, Arrays *Data) {
  for (int I = 0; I < Room; I++)
    Data->To[I] = Data->From[I] = Data->Keys[I] = I * 37 % 101;
  double Start = nanosecondsNow();
  for (int Call = 0; Call < Calls; Call++)
    Loop->Run(Side, Side, Data->To, Data->From, Data->Keys);
  return (nanosecondsNow() - Start) / Calls;
}

int main(void) {
  for (int L = 0; Regions[L].Name; L++) {
    Arrays Ours, Theirs;
    double Region = INFINITY, Plain = INFINITY;
    for (int Trial = 0; Trial < Trials; Trial++) {
      Region = fmin(Region, nanosecondsPerCall(&Regions[L], &Ours));
      Plain = fmin(Plain, nanosecondsPerCall(&PlainLoops[L], &Theirs));
    }
    for (int I = 0; I < Room; I++)
      if (Ours.To[I] != Theirs.To[I]) {
        fprintf(stderr, "the builds disagree on '%s'\n", Regions[L].Name);
        return 1;
      }
    printf("%s\t%.2f\t%.2f\n", Regions[L].Name, Region, Plain);
  }
}

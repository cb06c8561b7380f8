#include "../../../samples/common/support.h"
#include "far_side.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

int countFromOptions(int ArgumentCount, char **Arguments) {
  int Megabytes = 1;
  parseOptions(ArgumentCount, Arguments,
               (Option[]){{"--megabytes", &Megabytes, 2000, NULL}, {0}});
  return Megabytes * (1000000 / (int)sizeof(int));
}

static double secondsOf(void (*Copy)(int *, int), int *Data, int Count) {
  const double Start = secondsNow();
  Copy(Data, Count);
  return secondsNow() - Start;
}

/// The least times count, since the first round maps the far side's pages.
void timeCopies(int *Data, int Count) {
  double Away = INFINITY, Back = INFINITY;
  for (int Round = 0; Round < Rounds; Round++) {
    for (int I = 0; I < Count; I++)
      Data[I] = I + Round;
    Away = fmin(Away, secondsOf(sendAway, Data, Count));
    memset(Data, 0, Count * sizeof *Data);
    Back = fmin(Back, secondsOf(bringBack, Data, Count));
    for (int I = 0; I < Count; I++)
      if (Data[I] != I + Round)
        fail("number %d came back as %d", I + Round, Data[I]);
  }
  printf("%.9f %.9f\n", Away, Back);
}

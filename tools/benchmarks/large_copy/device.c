#include "../../../samples/common/support.h"
#include "far_side.h"

#include <stdlib.h>

void sendAway(int *Data, int Count) {
#pragma acc update device(Data[0 : Count])
}

void bringBack(int *Data, int Count) {
#pragma acc update host(Data[0 : Count])
}

int main(int ArgumentCount, char **Arguments) {
  const int Count = countFromOptions(ArgumentCount, Arguments);
  int *Data = allocate(Count, sizeof *Data);
#pragma acc data create(Data[0 : Count])
  timeCopies(Data, Count);
  free(Data);
}

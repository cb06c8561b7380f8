#include "../../../samples/common/support.h"
#include "far_side.h"

#include <mpi.h>
#include <stdlib.h>

// NOLINTBEGIN(bugprone-casting-through-void): MPI's constants do that.
enum { Near, Far };

static void sendTo(int Rank, const int *Data, int Count) {
  MPI_Send(Data, Count, MPI_INT, Rank, 0, MPI_COMM_WORLD);
}

static void receiveFrom(int Rank, int *Data, int Count) {
  MPI_Recv(Data, Count, MPI_INT, Rank, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

/// An empty message says that the data has arrived, or asks for it.
void sendAway(int *Data, int Count) {
  sendTo(Far, Data, Count);
  receiveFrom(Far, NULL, 0);
}

void bringBack(int *Data, int Count) {
  sendTo(Far, NULL, 0);
  receiveFrom(Far, Data, Count);
}

static void keepAndReturn(int *Data, int Count) {
  for (int Round = 0; Round < Rounds; Round++) {
    receiveFrom(Near, Data, Count);
    sendTo(Near, NULL, 0);
    receiveFrom(Near, NULL, 0);
    sendTo(Near, Data, Count);
  }
}

int main(int ArgumentCount, char **Arguments) {
  MPI_Init(&ArgumentCount, &Arguments);
  const int Count = countFromOptions(ArgumentCount, Arguments);
  int *Data = allocate(Count, sizeof *Data);
  int Rank;
  MPI_Comm_rank(MPI_COMM_WORLD, &Rank);
  if (Rank == Near)
    timeCopies(Data, Count);
  else
    keepAndReturn(Data, Count);
  free(Data);
  MPI_Finalize();
}
// NOLINTEND(bugprone-casting-through-void)

// Memory in another process: a remote device's, or that of a plain MPI rank.
#ifndef ACCCC_BENCHMARKS_FAR_SIDE_H
#define ACCCC_BENCHMARKS_FAR_SIDE_H

/// Each of these returns when all bytes have arrived.
void sendAway(int *Data, int Count);
void bringBack(int *Data, int Count);

/// Calls those two in turn, Rounds times, and prints the seconds of each.
void timeCopies(int *Data, int Count);
enum { Rounds = 6 };

int countFromOptions(int ArgumentCount, char **Arguments);

#endif

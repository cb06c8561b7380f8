// Prints the most bytes that all threads can read in a second, from data of a
// given size. Small data stays in a cache.
#include "../../../samples/common/support.h"
#include "vectors.h"

#include <math.h>
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>

typedef int Vector __attribute__((vector_size(VectorBytes)));

// One core keeps more loads under way if it reads in several places.
enum { Streams = 4, Trials = 10, BytesInTrial = 64 << 20 };

static void readStreams(const Vector *Data, long Length) {
  for (long I = 0; I < Length; I++)
#pragma unroll
    for (int Stream = 0; Stream < Streams; Stream++) {
      Vector Value = Data[Stream * Length + I];
      HIDE(Value);
    }
}

int main(int Argc, char **Argv) {
  int Kilobytes = 1;
  parseOptions(Argc, Argv,
               (Option[]){{"--kilobytes", &Kilobytes, 1 << 30, NULL}, {0}});
  const long Threads = omp_get_max_threads();
  // An odd length keeps the streams in different sets of the caches.
  const long Length = 1024L * Kilobytes / Threads / Streams / VectorBytes | 1;
  const long Share = Length * Streams * VectorBytes;
  const long Passes = BytesInTrial / Share + 1;
  double Best = 0, Start = 0;
#pragma omp parallel
  {
    Vector *Data = allocate(1, Share);
    for (int Trial = 0; Trial < Trials; Trial++) {
#pragma omp barrier
#pragma omp single
      Start = secondsNow();
      for (long Pass = 0; Pass < Passes; Pass++)
        readStreams(Data, Length);
#pragma omp barrier
#pragma omp single nowait
      Best = fmax(Best,
                  (double)(Threads * Share * Passes) / (secondsNow() - Start));
    }
    free(Data);
  }
  printf("%g\n", Best);
  return 0;
}

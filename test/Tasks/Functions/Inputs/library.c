#define NO_DIRECTIVES
#include "library.h"

void blend(int N, const unsigned *From, unsigned *To) {
  for (int I = 0; I < N; ++I)
    To[I] = (To[I] * 3) + From[I];
}

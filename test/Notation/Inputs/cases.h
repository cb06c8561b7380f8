// Each case has two texts: array notation for acccc, and loops for Clang. With
// -DIN_REGION, the notation stands in a region.
#include <stdio.h>
#include <stdlib.h>

#ifdef IN_REGION
#define REGION _Pragma("acc region")
#else
#define REGION
#endif
#define EACH(I, N) for (int I = 0; I < (N); I++)

static unsigned long long Seed = 1;
static int below(int Limit) {
  Seed = Seed * 6364136223846793005ULL + 1442695040888963407ULL;
  return (int)(Seed >> 33) % Limit;
}

/// The edges first, and then any length up to 130.
static int lengthOf(int Round) {
  return Round < 3 ? Round : Round == 3 ? 130
                                        : below(131);
}
enum { Rounds = 10 };

/// Exactly Count small whole numbers, so that sums are exact in any order.
#define FILLED(Type, Name, Count)                      \
  Type *Name = (Type *)malloc(sizeof(Type) * (Count)); \
  EACH(Each, Count)                                    \
  Name[Each] = (Type)(below(19) - 9)

#define SHOW(Name, Count)                             \
  do {                                                \
    double Digest = 0;                                \
    EACH(Each, Count)                                 \
    Digest += (double)(Name)[Each] * (Each % 23 + 1); \
    printf("%s %s %.3f\n", __func__, #Name, Digest);  \
  } while (0)

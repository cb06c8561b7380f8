// Inputs, outputs and main for generated programs, in C and C++ alike.
#ifndef FUZZ_HARNESS_H
#define FUZZ_HARNESS_H

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

// The harness is kept apart from the code under test, and out of its trace.
#define HARNESS                                                                \
  static __attribute__((noinline, unused, no_sanitize("coverage")))

enum { UsualCapacity = 4096, MostArrays = 16, SecondsPerCall = 20 };

/// The elements of each array. A call may change it before it makes any.
static int Capacity;

static struct {
  unsigned long long Random, Hash;
  int Count;
  void *Arrays[MostArrays];
  size_t Bytes[MostArrays];
  void (*Tidy[MostArrays])(void *);
} Call;

HARNESS void keepBytes(const void *Start, size_t Bytes) {
  for (size_t Done = 0; Done < Bytes; Done += sizeof Call.Hash) {
    unsigned long long Word = 0;
    if (Bytes - Done >= sizeof Word)
      memcpy(&Word, (const char *)Start + Done, sizeof Word);
    else
      memcpy(&Word, (const char *)Start + Done, Bytes - Done);
    Call.Hash = (Call.Hash ^ Word) * 0x9E3779B97F4A7C15ULL;
    Call.Hash ^= Call.Hash >> 29;
  }
}

/// Makes a number part of the call's result. All NaNs count as the same.
HARNESS void keep(long double Value) {
  double Parts[2] = {0.5, 0.5};
  if (Value == Value) {
    Parts[0] = (double)Value;
    Parts[1] = Value == Parts[0] ? 0 : (double)(Value - Parts[0]);
  }
  keepBytes(Parts, sizeof Parts);
}

HARNESS int draw(int Least, int Most) {
  Call.Random = Call.Random * 6364136223846793005ULL + 1442695040888963407ULL;
  return Least + (int)((unsigned)(Call.Random >> 33) % (Most - Least + 1U));
}

/// What an array holds at the end of the call is part of the result.
HARNESS void *newArray(size_t ElementBytes) {
  Call.Bytes[Call.Count] = Capacity * ElementBytes;
  Call.Tidy[Call.Count] = 0;
  return Call.Arrays[Call.Count++] = malloc(Capacity * ElementBytes);
}

#define DEFINE_ARRAYS(Name, Type)                                              \
  HARNESS Type *Name(int Least, int Most) {                                    \
    Type *Array = (Type *)newArray(sizeof(Type));                              \
    for (int I = 0; I < Capacity; I++)                                         \
      Array[I] = (Type)draw(Least, Most);                                      \
    return Array;                                                              \
  }
DEFINE_ARRAYS(newUnsignedChar, unsigned char)
DEFINE_ARRAYS(newShort, short)
DEFINE_ARRAYS(newInt, int)
DEFINE_ARRAYS(newUnsigned, unsigned)
DEFINE_ARRAYS(newLong, long)
DEFINE_ARRAYS(newFloat, float)
DEFINE_ARRAYS(newDouble, double)

/// Numbers whose sums round. They may end as NaNs, whose bits no standard
/// fixes.
#define DEFINE_FRACTIONS(Name, Type)                                           \
  HARNESS void Name##Tidy(void *Start) {                                       \
    Type *Array = (Type *)Start;                                               \
    for (int I = 0; I < Capacity; I++)                                         \
      if (Array[I] != Array[I])                                                \
        Array[I] = (Type)0.5;                                                  \
  }                                                                            \
  HARNESS Type *Name(void) {                                                   \
    Type *Array = (Type *)newArray(sizeof(Type));                              \
    Call.Tidy[Call.Count - 1] = Name##Tidy;                                    \
    for (int I = 0; I < Capacity; I++)                                         \
      Array[I] = (Type)draw(-999, 999) / 337;                                  \
    return Array;                                                              \
  }
DEFINE_FRACTIONS(newFloatFractions, float)
DEFINE_FRACTIONS(newDoubleFractions, double)

HARNESS int larger(int A, int B) { return A > B ? A : B; }

/// The starts of sparse rows with up to Longest entries each.
HARNESS int *newRowStarts(int Longest) {
  int *Starts = newInt(0, Longest);
  for (int I = 1; I < Capacity; I++)
    Starts[I] += Starts[I - 1];
  return Starts;
}

/// The numbers below Count, in random order.
HARNESS int *newPermutation(int Count) {
  int *Order = newInt(0, 0);
  for (int I = 0; I < Count; I++) {
    int Other = draw(0, I);
    Order[I] = Order[Other];
    Order[Other] = I;
  }
  return Order;
}

/// A few copies of Value and then Last, followed by memory that cannot be read.
/// Each call overwrites the array of the one before.
HARNESS int *newBeforeFence(int Value, int Last) {
  static int *End;
  if (!End) {
    const size_t Page = (size_t)sysconf(_SC_PAGESIZE);
    char *Start = (char *)mmap(0, 2 * Page, PROT_READ | PROT_WRITE,
                               MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    mprotect(Start + Page, Page, PROT_NONE);
    End = (int *)(Start + Page);
  }
  int *First = End - draw(1, 9);
  for (int *Each = First; Each != End; Each++)
    *Each = Value;
  End[-1] = Last;
  return First;
}

HARNESS void beginCall(unsigned Seed) {
  Call.Random = Call.Hash = Seed;
  Call.Count = 0;
  Capacity = UsualCapacity;
  alarm(SecondsPerCall);
}

HARNESS void endCall(void) {
  for (int I = 0; I < Call.Count; I++) {
    if (Call.Tidy[I])
      Call.Tidy[I](Call.Arrays[I]);
    keepBytes(Call.Arrays[I], Call.Bytes[I]);
    free(Call.Arrays[I]);
  }
  fprintf(stderr, "result %016llx\n", Call.Hash);
}

/// An argument names the program to start from, for going on after a crash.
HARNESS int runPrograms(int Argc, char **Argv, void (*const *Programs)(void)) {
  for (int I = Argc > 1 ? atoi(Argv[1]) : 0; Programs[I]; I++) {
    Programs[I]();
    fputs("finished\n", stderr);
  }
  return 0;
}

#endif

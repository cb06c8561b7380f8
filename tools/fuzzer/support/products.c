/* Usage: program POSITION SHAPES SIDE

   Calls one contraction on that many random shapes of up to that side, and
   prints a hash of all arrays after each. No array has a byte to spare. */
#include "products.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { Output = Arrays - 1, UsualSide = Pitch - 1 };

static uint64_t State;

static uint64_t randomBits(void) {
  State = (State * 6364136223846793005U) + 1442695040888963407U;
  return State ^ (State >> 29);
}

static int between(int Least, int Greatest) {
  return Least + (int)((randomBits() >> 24) % (Greatest - Least + 1));
}

static int oneIn(int Count) { return between(1, Count) == 1; }

/* Faults gather at empty and thin shapes, and around whole tiles. */
static int drawExtent(int Most, int IsLarge) {
  if (IsLarge)
    return between(oneIn(4) ? 1 : Most / 2, Most);
  int Extent = between(0, Most);
  if (oneIn(8))
    Extent = between(0, 4);
  else if (oneIn(4))
    Extent = (16 * between(1, 8)) + between(-1, 1);
  return Extent <= Most ? Extent : between(1, Most);
}

struct Layout {
  long Rows, Width, Pitch, Count, ElementBytes;
};

static struct Layout layOut(const struct Array *A, const struct Call *Shape,
                            int MayFold) {
  struct Layout L = {.Rows = 1,
                     .Width = Shape->Extents[A->Extents[A->Rank - 1]],
                     .ElementBytes = (long)A->Parts * A->PartBytes};
  for (int D = 0; D < A->Rank - 1; ++D)
    L.Rows *= Shape->Extents[A->Extents[D]];
  L.Pitch = L.Width + (oneIn(2) ? 0 : between(1, 9));
  if (MayFold && A->Kept != VariablePitch && oneIn(12))
    L.Pitch = L.Width - between(1, 3);
  if (L.Pitch < 1)
    L.Pitch = 1;
  if (A->Kept == FixedPitch)
    L.Pitch = Pitch;
  L.Count = L.Rows && L.Width ? ((L.Rows - 1) * L.Pitch) + L.Width : 0;
  return L;
}

/* An allocation, which is hashed after the call. */
struct Block {
  struct Block *Next;
  const struct Array *Of;
  char *Data;
  long Parts;
};

static char *newBlock(struct Block **All, const struct Array *A, long Count) {
  struct Block *New = malloc(sizeof *New);
  const long Parts = Count * A->Parts;
  *New = (struct Block){*All, A, malloc(Parts * A->PartBytes), Parts};
  for (long I = 0; I < Parts; ++I) {
    const int64_t Value = A->Least < A->Greatest
                              ? between(A->Least, A->Greatest)
                              : (int64_t)randomBits();
    if (!A->IsFloating)
      memcpy(New->Data + (I * A->PartBytes), &Value, A->PartBytes);
    else if (A->PartBytes == sizeof(float))
      ((float *)New->Data)[I] = (float)Value;
    else
      ((double *)New->Data)[I] = (double)Value;
  }
  *All = New;
  return New->Data;
}

static uint64_t bitsOf(const struct Block *B, long I) {
  uint64_t Bits = 0;
  const int Bytes = B->Of->PartBytes;
  memcpy(&Bits, B->Data + (I * Bytes), Bytes);
  /* The sign of a zero depends on where a factor is applied. */
  return B->Of->IsFloating && Bits == (uint64_t)1 << ((8 * Bytes) - 1) ? 0
                                                                       : Bits;
}

static uint64_t hashAndFree(struct Block *All) {
  uint64_t Hash = 0;
  while (All) {
    for (long I = 0; I < All->Parts; ++I) {
      Hash = (Hash ^ bitsOf(All, I)) * 0x9e3779b97f4a7c15U;
      Hash ^= Hash >> 32;
    }
    struct Block *Next = All->Next;
    free(All->Data);
    free(All);
    All = Next;
  }
  return Hash;
}

/* Rows lie in one block if there is one, and else in one each. */
static char **newRows(struct Block **All, const struct Array *A,
                      struct Layout L, char *Whole) {
  char **Rows = (char **)malloc(L.Rows * sizeof *Rows);
  for (long R = 0; R < L.Rows; ++R)
    Rows[R] = Whole && L.Count ? Whole + (R * L.Pitch * L.ElementBytes)
                               : newBlock(All, A, L.Width);
  return Rows;
}

/* Puts the output and an input in one block. */
static void overlap(struct Block **All, const struct Contraction *C,
                    const struct Layout *L, char **Data) {
  const int Input = between(0, 1);
  const int First = oneIn(2) ? Input : Output;
  const int Second = Input + Output - First;
  if (!L[First].Count || !L[Second].Count)
    return;
  long Offset = L[First].Count - 1;
  if (C->Allowed == Freely)
    Offset = oneIn(3) ? 0 : between(0, (int)Offset);
  const long End = Offset + L[Second].Count;
  Data[First] = newBlock(All, &C->Operands[Output],
                         End > L[First].Count ? End : L[First].Count);
  Data[Second] = Data[First] + (Offset * L[First].ElementBytes);
  printf(", %c = %c + %ld", 'a' + Second, 'a' + First, Offset);
}

static void tryShape(const struct Contraction *C, int Side) {
  struct Call Shape = {.Alpha = between(-2, 3), .Beta = between(-1, 2)};
  printf("extents");
  for (int E = 0; E < MostExtents && C->Shares[E]; ++E) {
    const int Most = Side * C->Shares[E] / 100;
    Shape.Extents[E] = drawExtent(Most > 2 ? Most : 2, Side > UsualSide);
    printf(" %d", Shape.Extents[E]);
  }
  struct Layout L[Arrays];
  printf(", pitches");
  for (int A = 0; A < Arrays; ++A) {
    L[A] = layOut(&C->Operands[A], &Shape, A != Output || C->Allowed == Freely);
    Shape.Pitches[A] = (int)L[A].Pitch;
    printf(" %d", Shape.Pitches[A]);
  }
  struct Block *All = nullptr;
  char *Data[Arrays] = {nullptr};
  if (C->Allowed != Apart && Side <= UsualSide && oneIn(6))
    overlap(&All, C, L, Data);
  for (int A = 0; A < Arrays; ++A) {
    const struct Array *Its = &C->Operands[A];
    if (!Data[A] && (Its->Kept != RowPointers || oneIn(2)))
      Data[A] = newBlock(&All, Its, L[A].Count);
    Shape.Data[A] = Its->Kept == RowPointers
                        ? (void *)newRows(&All, Its, L[A], Data[A])
                        : Data[A];
  }
  printf(", alpha %d, beta %d: ", Shape.Alpha, Shape.Beta);
  (void)fflush(stdout);
  C->Run(&Shape);
  printf("%016llx\n", (unsigned long long)hashAndFree(All));
  for (int A = 0; A < Arrays; ++A)
    if (C->Operands[A].Kept == RowPointers)
      free(Shape.Data[A]);
}

static int numberIn(const char *Text) { return (int)strtol(Text, nullptr, 10); }

int main(int Count, char **Words) {
  if (Count != 4)
    return 2;
  const struct Contraction *C = &Contractions[numberIn(Words[1])];
  int Side = numberIn(Words[3]);
  for (int A = 0; A < Arrays; ++A)
    if (C->Operands[A].Kept == FixedPitch && Side > UsualSide)
      Side = UsualSide;
  State = C->Number;
  for (int Left = numberIn(Words[2]); Left > 0; --Left)
    tryShape(C, Side);
  return 0;
}

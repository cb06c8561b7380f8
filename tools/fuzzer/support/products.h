/* Describes a contraction to products.c, which calls it on random shapes. */
#ifndef ACCCC_FUZZER_PRODUCTS_H
#define ACCCC_FUZZER_PRODUCTS_H

#ifdef __cplusplus
extern "C" {
#endif

enum { MostExtents = 6, MostRank = 5, Arrays = 3 };

enum Storage { Flat, VariablePitch, FixedPitch, RowPointers };

/* The pitch of arrays of constant size. */
enum { Pitch = 131 };

struct Array {
  enum Storage Kept;
  /* An element has two parts if it is complex. */
  int Parts, PartBytes, IsFloating;
  /* The range of the data. If it is empty, any bits will do. */
  int Least, Greatest;
  int Rank, Extents[MostRank];
};

struct Call {
  int Extents[MostExtents], Pitches[Arrays], Alpha, Beta;
  /* The two inputs, and the output. */
  void *Data[Arrays];
};

/* How far the output may overlap an input, or itself, and still be exact. */
enum Overlap { Apart, OneElement, Freely };

struct Contraction {
  void (*Run)(const struct Call *);
  int Number;
  enum Overlap Allowed;
  /* The greatest value of each extent, in percent of the greatest side. */
  int Shares[MostExtents];
  struct Array Operands[Arrays];
};

extern const struct Contraction Contractions[];

#ifdef __cplusplus
}
#endif

#endif

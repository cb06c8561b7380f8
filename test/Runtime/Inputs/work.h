// What the tests' one kernel does. The simulated device, the mock of the CUDA
// driver and the tests' models all run this.
#ifndef ACCCC_TEST_RUNTIME_WORK_H
#define ACCCC_TEST_RUNTIME_WORK_H

using Byte = unsigned char;

enum Action : long { Sum,
                     Set,
                     ChangeSome };

struct Work {
  Byte *Base;
  long Low;
  long RowBytes;
  long Stride;
  long Rows;
  Action Does;
  long Value;
  unsigned long *Result;
  /// If not null, addresses are the host's, and are looked up in it.
  const unsigned long *Spans;
};

inline Byte *lookUp(const unsigned long *Spans, Byte *At) {
  const auto Number = reinterpret_cast<unsigned long>(At);
  for (unsigned long Index = 0; Spans && Index < Spans[0]; ++Index) {
    const unsigned long *Span = Spans + 1 + (3 * Index);
    if (Span[0] <= Number && Number < Span[1])
      return reinterpret_cast<Byte *>(Number + Span[2]);
  }
  return At;
}

inline unsigned long perform(const Work &W) {
  unsigned long Total = 0;
  for (long Row = 0; Row < W.Rows; ++Row) {
    Byte *Start = lookUp(W.Spans, W.Base + W.Low + (Row * W.Stride));
    for (long At = 0; At < W.RowBytes; ++At) {
      if (W.Does == Sum)
        Total = (Total * 31) + Start[At];
      else if (W.Does == Set || At % 3 == 0)
        Start[At] = Byte(W.Value + Row + At);
    }
  }
  if (W.Result)
    *W.Result = Total;
  return Total;
}

#endif

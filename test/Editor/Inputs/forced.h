static inline void negate(int *Values, int Count) {
#pragma acc region
  for (int I = 0; I < Count; ++I)
    Values[I] = -Values[I];
}

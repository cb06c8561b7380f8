// No guard: each inclusion defines another function.
static TYPE NAME(TYPE *Values, int Count) {
#if WITH_REGION
#pragma acc region
#endif
  for (int I = 0; I < Count; ++I)
    Values[I] = (TYPE)I / 2;
  printf("%s:%d %d\n", __FILE_NAME__, __LINE__, WITH_REGION);
  return Values[Count - 1];
}
#undef TYPE
#undef NAME
#undef WITH_REGION

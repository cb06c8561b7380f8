#pragma once

static void twice(int *To, const int *From, int Count) {
#pragma acc kernels
  for (int I = 0; I < Count; ++I)
    To[I] = 2 * From[I];
}

enum { Line = __LINE__ };
#define LAST_LINE_IS_A_DIRECTIVE

// The file as other editors save it, and with lines spliced in odd places.
// DEFINE: %{check} = %compare %t.c && %acccc --ignore-cost %t.c -o %t && \
// DEFINE:   env ACC_NOTIFY=1 ACC_NUM_CORES=2 %t 2>&1 >/dev/null | FileCheck %s
// RUN: cp %s %t.c && %{check}
// RUN: (printf '\xEF\xBB\xBF'; sed 's/$/\r/' %s | head -c -2) > %t.c && %{check}
// RUN: (tr '\n' '\r' < %s; printf '// caf\xE9 \\') > %t.c && %{check}

#include <stdio.h>

// clang-format off
int main(void) {
  int Größe[8];
# /* a comment */ pragma \
acc \
  region
  fo\
r (int I = 0; I < 8; ++I) Größe[I] = I /* one
  more */\
; printf("%d %d\n", Größe[7], __LINE__);
  // CHECK: threads=2
#pragma \
omp parallel \
  num_threads(2) // inert
  puts("once");
#line 500 "dir\\other \"name\".c"
#pragma acc region
  for (int I = 0; I < 8; ++I) <% Größe[I] += I; %> puts(__FILE__);
  // CHECK: file=dir\other "name".c line=501 threads=2
  printf("%d %d\n", Größe[7], __LINE__);
}

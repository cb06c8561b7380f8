// A wrong `private` is found on a small input, with one core.
// RUN: %acccc -w -ta=multicore --autocompare %s -o %t
// RUN: env ACC_NUM_CORES=1 not %t scalar 2>&1 | FileCheck %s --check-prefixes=SCALAR,NOTE
// RUN: env ACC_NUM_CORES=1 not %t array 2>&1 | FileCheck %s --check-prefixes=ARRAY,NOTE
// RUN: %t none 2>&1 | count 0
// RUN: %acccc -w -ta=sim --autocompare %s -o %t
// RUN: not %t array 2>&1 | FileCheck %s --check-prefixes=ARRAY,NOTE
// RUN: %t none 2>&1 | count 0
// SCALAR: iteration I = 5 reads Last = 4, which iteration I = 4 stored
// ARRAY: iteration I = 5 reads Row[2] = 4, which iteration I = 4 stored
// NOTE: declares that private, but this iteration has not set it

enum { N = 12 };
static int Out[N], Row[3];

int main(int Argc, char **Argv) {
  const int SkipsScalar = Argv[1][0] == 's' ? 5 : -1;
  const int SkipsArray = Argv[1][0] == 'a' ? 5 : -1;
  int Last = 0, Sum = 0;
#pragma acc kernels loop private(Last, Row, Sum)
  for (int I = 0; I < N; I++) {
    if (I != SkipsScalar)
      Last = I;
    for (int J = 0; J < 3 - (I == SkipsArray); J++)
      Row[J] = I;
    Out[I] = Last + Row[2];
    Sum += I;
  }
  return Out[N - 1] != 2 * (N - 1) || Sum == 0;
}

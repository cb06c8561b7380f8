// Unwatched, a region that declines tests the flag once, and its loop keeps its
// vectors.
// RUN: %acccc -O2 -march=x86-64-v3 -S -emit-llvm -fno-discard-value-names %s -o %t.ll
// RUN: %python %S/Inputs/quiet_path.py %t.ll | FileCheck %s

// CHECK: add: scalars 1, vectors 1
void add(int Count, double *To, const double *From) {
#pragma acc kernels
  for (int I = 0; I < Count; I++)
    To[I] += From[I];
}

// CHECK: clear: scalars 1, vectors 1
void clear(int Rows, int Columns, float *To) {
#pragma acc region
  for (int I = 0; I < Rows; I++)
    for (int J = 0; J < Columns; J++)
      To[I * Columns + J] = 1;
}

// CHECK: asWritten: scalars 1, vectors None
void asWritten(int Count, double *A) {
#pragma acc kernels
  for (int I = 1; I < Count; I++)
    A[I] = 1 / (A[I - 1] + 2);
}

// Fix-its under -Mconcur, in C++, in a template, and with DOS line ends.
// RUN: %fixes --crlf -Mconcur %s | FileCheck --strict-whitespace %s
// clang-format off

void update(float *cell);
int rowsOf(int matrix);

// CHECK: {{^}}+template <class T> void add(int n, T *__restrict to, const T *__restrict from) {{{$}}
template <class T> void add(int n, T *to, const T *from) {
  for (int i = 0; i < n; i++)
    to[i] += from[i + 1];
}
template void add(int, float *, const float *);
template void add(int, int *, const int *);

// CHECK-NEXT: {{^}}+  if (n > 1) {{$}}
// CHECK-NEXT: {{^}}+  #pragma acc for independent{{$}}
// CHECK-NEXT: {{^}}+  for (int i = 0; i < n; i++) update(a + i);{{$}}
void each(int n, float *a) {
  if (n > 1) for (int i = 0; i < n; i++) update(a + i);
}

// CHECK-NEXT: {{^}}+const auto row_end = rowsOf(matrix);{{$}}
// CHECK-NEXT: {{^}}+  for (int row = 0; row < row_end; row++){{$}}
void bounded(int matrix, float *a) {
#pragma unroll 2
  for (int row = 0; row < rowsOf(matrix); row++)
    a[row] = 0;
}

// Every call gets the same array, so no assertion is suggested.
void steps(float *a) {
  for (int step = 0; step < 9; step++)
    update(a);
}
// CHECK-NEXT: 3 fixed

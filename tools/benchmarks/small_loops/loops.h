#ifndef BENCHMARKS_LOOPS_H
#define BENCHMARKS_LOOPS_H

typedef struct {
  const char *Name;
  /// Goes over Rows * Columns elements, and leaves its result in To.
  void (*Run)(int Rows, int Columns, double *To, const double *From, int *Keys);
} SmallLoop;

/// loops.c, as built by acccc and by Clang. The last loop has no name.
extern const SmallLoop Regions[], PlainLoops[];

#endif

// The test of spans agrees with a comparison of every pair.
// RUN: %clang %s %emitted-flags -o %t
// RUN: %t | FileCheck %s
// CHECK: {{^[1-9][0-9][0-9][0-9]+}} free, {{[1-9][0-9][0-9][0-9]+}} in conflict, 0 wrong
#include <acccc/generated.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST = 10,
       TRIALS = 50000 };

typedef struct {
  long low, high, iteration;
} Span;

static int conflict(Span write, Span other) {
  long low = write.low > other.low ? write.low : other.low;
  long high = write.high < other.high ? write.high : other.high;
  return low < high && (write.iteration < 0 || write.iteration != other.iteration);
}

int main(void) {
  int free_ones = 0, wrong = 0;
  for (int trial = 0; trial < TRIALS; trial++) {
    Span all[MOST];
    int count = rand() % MOST, writes = rand() % (count + 1), is_free = 1;
    void *spans = acccc_spans_open();
    for (int at = 0; at < count; at++) {
      // Some are empty, and some end before they start.
      long low = rand() % 60 - 10;
      Span s = all[at] = (Span){low, low + rand() % 10 - 1, rand() % 4 - 1};
      (at < writes ? acccc_spans_write : acccc_spans_read)(spans, s.low, s.high, s.iteration);
      for (int before = 0; before < at && before < writes; before++)
        is_free &= !conflict(all[before], s);
    }
    free_ones += is_free;
    wrong += acccc_spans_close(spans) != is_free;
  }
  printf("%d free, %d in conflict, %d wrong\n", free_ones, TRIALS - free_ones, wrong);
}

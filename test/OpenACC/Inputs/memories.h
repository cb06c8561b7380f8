// For programs that check themselves, since their answer depends on whether the
// device has a memory of its own.
#include <stdio.h>
#include <stdlib.h>

#define N 100
#define EACH for (int i = 0; i < N; i++)

static int is_separate(void) {
  static int mark[1];
  mark[0] = 1;
#pragma acc kernels copyin(mark)
  mark[0] = 0;
  return mark[0];
}

static void expect_at(int line, long value, long wanted) {
  if (value == wanted)
    return;
  printf("line %d: %ld, and not %ld\n", line, value, wanted);
  exit(1);
}

#define EXPECT(value, wanted) expect_at(__LINE__, (long)(value), (long)(wanted))
/// What one memory gives, and what two do.
#define EITHER(value, shared, separate) \
  EXPECT(value, is_separate() ? (separate) : (shared))

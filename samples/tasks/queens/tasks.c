#include "queens.h"

/// Sets of columns, as they stand for the next row.
typedef struct {
  unsigned empty, attackedFromLeft, attackedFromRight;
} Board;

static unsigned safeColumns(Board b) {
  return b.empty & ~(b.attackedFromLeft | b.attackedFromRight);
}

static Board withQueen(Board b, unsigned column) {
  return (Board){b.empty & ~column, (b.attackedFromLeft | column) << 1,
                 (b.attackedFromRight | column) >> 1};
}

static long search(Board board, int depth) {
  long found = board.empty == 0;
  for (unsigned safe = safeColumns(board); safe; safe &= safe - 1) {
    Board next = withQueen(board, safe & -safe);
#pragma omp task reduction(+: found) final(depth <= 1)
    found += search(next, depth - 1);
  }
#pragma omp taskwait
  return found;
}

long countPlacements(int n, int depth) {
  return search((Board){(1U << n) - 1, 0, 0}, depth);
}

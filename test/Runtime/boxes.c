// The boxes of a team hold each iteration once, however they are dealt out.
// RUN: %clang %s %emitted-flags -o %t
// RUN: %t | FileCheck %s
// RUN: env OMP_SCHEDULE=static,3 %t | FileCheck %s
// RUN: env OMP_SCHEDULE=guided %t | FileCheck %s
// CHECK: {{^}}1440 sharings, 0 faults
#include <acccc/generated.h>
#include <stdio.h>

enum { DEEPEST = acccc_most_shared_loops,
       MOST = 8192,
       SHAPES = 8,
       GRAINS = 3 };

static const long shapes[SHAPES][DEEPEST] = {{0, 3, 3, 3}, {3, 0, -1, 2}, {1, 1, 1, 1}, {2, 3, 5, 7}, {1, 701, 1, 3}, {1009, 2, 2, 2}, {7, 1, 65, 17}, {2, 2, 2, 1000}};
static const long grains[GRAINS][DEEPEST] = {{1, 1, 1, 1}, {8, 8, 8, 8}, {1, 2, 3, 64}};

typedef struct {
  const long *trips, *grain;
  int depth, manner;
} Sharing;

static _Atomic int visits[MOST], faults;
static _Atomic long last_position, top_position;
static int owners[MOST], sharings;

static long size_of(Sharing s) {
  long size = 1;
  for (int d = 0; d < s.depth; d++)
    size *= s.trips[d] > 0 ? s.trips[d] : 0;
  return size;
}

// Gives whether the box holds the last iteration of the whole nest.
static int visit(void *me, Sharing s, int d, long at) {
  if (d == s.depth) {
    owners[at] = acccc_rank(me);
    visits[at]++;
    return at == size_of(s) - 1;
  }
  long low = acccc_box_low(me, d), high = acccc_box_high(me, d);
  int has_last = 0;
  faults += low < 0 || low % s.grain[d] != 0 || (low < high && high > s.trips[d]);
  for (long i = low; i < high; i++)
    has_last |= visit(me, s, d + 1, at * s.trips[d] + i);
  return has_last;
}

static void take_boxes(void *me, Sharing s) {
  while (acccc_next_box(me)) {
    long position = acccc_box_position(me);
    int has_last = visit(me, s, 0, 0);
    faults += size_of(s) > 0 && has_last != acccc_box_is_last(me);
    if (has_last)
      last_position = position;
    for (long top = top_position; top < position;)
      __c11_atomic_compare_exchange_weak(&top_position, &top, position, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);
  }
}

static void check(Sharing s, int rounds) {
  for (long at = 0; at < size_of(s); at++) {
    faults += visits[at] != rounds;
    faults += s.depth == 1 && s.manner == acccc_in_blocks && at > 0 && owners[at] < owners[at - 1];
    visits[at] = 0;
  }
  faults += size_of(s) > 0 && last_position != top_position;
  last_position = top_position = 0;
  sharings++;
}

static void share(void *me, Sharing s) {
  for (int d = 0; d < s.depth; d++)
    acccc_share_loop(me, s.trips[d], s.grain[d]);
  acccc_share(me, s.manner);
  take_boxes(me, s);
  if (s.manner == acccc_in_blocks) {
    acccc_barrier(me);
    acccc_share_again(me);
    take_boxes(me, s);
  }
  acccc_barrier(me);
  if (acccc_rank(me) == 0)
    check(s, s.manner == acccc_in_blocks ? 2 : 1);
  acccc_barrier(me);
}

// Each member must see what every other posted, also as the posts grow.
static void exchange(void *me, int round) {
  long count = 1 + round * 100;
  ((int *)acccc_post(me, count * sizeof(int)))[count - 1] = acccc_rank(me) + round;
  acccc_barrier(me);
  for (int rank = 0; rank < acccc_team_size(me); rank++)
    faults += ((int *)acccc_posted(me, rank))[count - 1] != rank + round;
}

int main(void) {
  // Teams are reused, so they shrink as well as grow.
  const int sizes[] = {3, 1, 8, 2, 5};
  for (int at = 0; at < 5; at++) {
    void *team = acccc_team_open(sizes[at]);
#pragma omp parallel num_threads(sizes[at])
    {
      void *me = acccc_team_join(team);
      faults += acccc_team_size(me) != sizes[at];
      for (int shape = 0; shape < SHAPES; shape++)
        for (int grain = 0; grain < GRAINS; grain++)
          for (int depth = 1; depth <= DEEPEST; depth++)
            for (int manner = acccc_in_blocks; manner <= acccc_on_demand; manner++)
              share(me, (Sharing){shapes[shape], grains[grain], depth, manner});
      for (int round = 0; round < 9; round++)
        exchange(me, round);
    }
    acccc_team_close(team);
  }
  printf("%d sharings, %d faults\n", sharings, faults);
}

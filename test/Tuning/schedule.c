// OMP_SCHEDULE decides who gets which iterations, except in fixed blocks.
// RUN: %clang %s %emitted-flags -o %t
// RUN: %t | FileCheck %s --check-prefixes=CHECK,BLOCKS
// RUN: env OMP_SCHEDULE=auto %t | FileCheck %s --check-prefixes=CHECK,BLOCKS
// RUN: env OMP_SCHEDULE=static %t | FileCheck %s --check-prefixes=CHECK,BLOCKS
// RUN: env OMP_SCHEDULE=' Static , 2' %t | FileCheck %s --check-prefixes=CHECK,TURNS
// RUN: env OMP_SCHEDULE=dynamic %t | FileCheck %s --check-prefixes=CHECK,SINGLES
// RUN: env OMP_SCHEDULE=nonmonotonic:dynamic,5 %t | FileCheck %s --check-prefixes=CHECK,FIVES
// RUN: env OMP_SCHEDULE=monotonic:guided,2 %t | FileCheck %s --check-prefixes=CHECK,GUIDED
// RUN: env OMP_SCHEDULE=dynamic,0 %t 2>%t.err | FileCheck %s --check-prefixes=CHECK,BLOCKS
// RUN: env OMP_SCHEDULE=often %t 2>>%t.err | FileCheck %s --check-prefixes=CHECK,BLOCKS
// RUN: FileCheck %s --check-prefix=BAD --implicit-check-not=OMP < %t.err
// BAD: acccc: warning: OMP_SCHEDULE=dynamic,0 is ignored: expected static, dynamic, guided or auto
// BAD: acccc: warning: OMP_SCHEDULE=often is ignored
#include <acccc/generated.h>
#include <stdio.h>

enum { TRIPS = 18,
       THREADS = 3 };

// The members take their boxes one after the other, so the first gets all that
// is dealt out on demand. Each box shows as its member's rank, once for each
// iteration.
static void show(void *me, int manner) {
  static char owners[TRIPS];
  static int starts[TRIPS];
  acccc_share_loop(me, TRIPS, 1);
  acccc_share(me, manner);
  for (int turn = 0; turn < THREADS; turn++) {
    while (turn == acccc_rank(me) && acccc_next_box(me))
      for (long i = acccc_box_low(me, 0); i < acccc_box_high(me, 0); i++) {
        owners[i] = (char)('0' + turn);
        starts[i] = i == acccc_box_low(me, 0);
      }
    acccc_barrier(me);
  }
  for (int i = 0; i < TRIPS && acccc_rank(me) == 0; i++) {
    printf("%s%c%s", starts[i] ? " " : "", owners[i], i + 1 < TRIPS ? "" : "\n");
    owners[i] = '?';
  }
  acccc_barrier(me);
}

int main(void) {
  // The second team is the first one again.
  for (int round = 0; round < 2; round++) {
    void *team = acccc_team_open(THREADS);
#pragma omp parallel num_threads(THREADS)
    {
      void *me = acccc_team_join(team);
      show(me, acccc_evenly);
      show(me, acccc_evenly);
      if (round == 1)
        show(me, acccc_in_blocks);
    }
    acccc_team_close(team);
  }
}
// BLOCKS-COUNT-4: {{^}} 000000 111111 222222
// TURNS-COUNT-4: {{^}} 00 11 22 00 11 22 00 11 22
// SINGLES-COUNT-4: {{^( 0){18}$}}
// FIVES-COUNT-4: {{^}} 00000 00000 00000 000
// GUIDED-COUNT-4: {{^}} 000 00 00 00 00 00 00 00 0
// CHECK-NEXT: {{^}} 000000 111111 222222

// Multidependences let one directive carry any accesses that a graph asks for.
#include "run.h"

typedef struct {
  Byte *base;
  int rows, stride, row, height, column, width;
} Item;

typedef struct {
  int rangeCount, tileCount;
  Item ranges[MOST_ACCESSES], tiles[MOST_ACCESSES];
} List;

// The lists of the weak clauses follow those of the strong ones.
enum { WEAK = REDUCTION,
       LISTS = 2 * WEAK };

// clang-format off
#define RANGES(list) {[(list).ranges[k].width]((list).ranges[k].base), k = 0;(list).rangeCount}
#define TILE(item) ([(item).rows][(item).stride]((item).base))[(item).row;(item).height][(item).column:(item).column + (item).width - 1]
#define ITEMS(list) RANGES(list), {TILE((list).tiles[k]), k = 0;(list).tileCount}
#define ACCESSES in(ITEMS(lists[IN])) weakin(ITEMS(lists[WEAK + IN])) \
  out(ITEMS(lists[OUT])) weakout(ITEMS(lists[WEAK + OUT])) \
  inout(ITEMS(lists[INOUT])) weakinout(ITEMS(lists[WEAK + INOUT])) \
  concurrent(ITEMS(lists[CONCURRENT])) weakconcurrent(ITEMS(lists[WEAK + CONCURRENT])) \
  commutative(ITEMS(lists[COMMUTATIVE])) weakcommutative(ITEMS(lists[WEAK + COMMUTATIVE]))
#define COMMON ACCESSES if(task->deferred) final(task->final) priority(task->priority)
// clang-format on

static void fillLists(List *lists, const Access *accesses, int count) {
  for (int k = 0; k < LISTS; k++)
    lists[k].rangeCount = lists[k].tileCount = 0;
  for (const Access *access = accesses; access < accesses + count; access++) {
    if (access->clause == REDUCTION || access->dropped)
      continue;
    List *list = &lists[access->weak * WEAK + access->clause];
    const Area a = access->area;
    if (a.stride == 0)
      list->ranges[list->rangeCount++] = (Item){.base = addressOf(a.first), .width = a.width};
    else
      list->tiles[list->tileCount++] = (Item){Array, ARRAY_CELLS / a.stride, a.stride, a.first / a.stride, a.height, a.first % a.stride, a.width};
  }
}

// The operators that the task does not use get no elements.
__attribute__((unused)) static int reducedBy(const Task *task, Use use) {
  const Access *reduction = reductionOf(task);
  return reduction->use == use ? reduction->area.width : 0;
}

static Byte *chooseCopy(const Task *task, Byte *sum, Byte *product, Byte *parity, Byte *most) {
  Byte *const copies[] = {sum, product, parity, most};
  return copies[reductionOf(task)->use - REDUCE_SUM];
}

// Only the directives use `lists`.
#define LISTS_PARAMETER __attribute__((unused)) const List *lists

// clang-format off
static void spawnArrayReduction(Run *run, const Task *task, LISTS_PARAMETER, Byte *reduced) {
  Byte *sum = reduced, *product = reduced, *parity = reduced, *most = reduced;
  if (reductionOf(task)->weak) {
#pragma oss task COMMON weakreduction(+: [reducedBy(task, REDUCE_SUM)]sum) weakreduction(*: [reducedBy(task, REDUCE_PRODUCT)]product) \
    weakreduction(^: [reducedBy(task, REDUCE_XOR)]parity) weakreduction(max: [reducedBy(task, REDUCE_MAX)]most)
    runBody(run, task, chooseCopy(task, sum, product, parity, most));
  } else {
#pragma oss task COMMON reduction(+: [reducedBy(task, REDUCE_SUM)]sum) reduction(*: [reducedBy(task, REDUCE_PRODUCT)]product) \
    reduction(^: parity[0;reducedBy(task, REDUCE_XOR)]) reduction(max: most[0;reducedBy(task, REDUCE_MAX)])
    runBody(run, task, chooseCopy(task, sum, product, parity, most));
  }
}

static void spawnScalarReduction(Run *run, const Task *task, LISTS_PARAMETER) {
  if (reductionOf(task)->weak) {
#pragma oss task COMMON weakreduction(+: Scalar)
    runBody(run, task, &Scalar);
  } else {
#pragma oss task COMMON reduction(+: Scalar)
    runBody(run, task, &Scalar);
  }
}
// clang-format on

#pragma oss task COMMON
static void functionTask(Run *run, const Task *task, LISTS_PARAMETER) { runBody(run, task, 0); }

void spawn(Run *run, const Task *task, Byte *reduced) {
  List storage[LISTS], *lists = storage;
  fillLists(lists, task->accesses, task->accessCount);
  const Access *reduction = reductionOf(task);
  if (reduction && reduction->area.first == SCALAR_CELL) {
    spawnScalarReduction(run, task, lists);
  } else if (reduction) {
    spawnArrayReduction(run, task, lists, reduced);
  } else if (task->form == FUNCTION) {
    functionTask(run, task, lists);
  } else if (task->form == INLINE_WITH_WAIT) {
#pragma oss task COMMON wait
    runBody(run, task, 0);
  } else {
#pragma oss task COMMON
    runBody(run, task, 0);
  }
}

void waitOn(const Access *access) {
  List lists[LISTS];
  fillLists(lists, access, 1);
  if (access->clause == IN) {
#pragma oss taskwait in(ITEMS(lists[IN]))
  } else {
#pragma oss taskwait on(ITEMS(lists[INOUT]))
  }
}

void release(const Access *access) {
  List lists[LISTS];
  fillLists(lists, access, 1);
#pragma oss release ACCESSES
}

// Does what an access allows, and checks that it is this touch's turn. The check
// finds a missing dependence even where the values come out right by luck.
#include "run.h"
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { FAULTS_SHOWN = 5 };

void reportFault(Run *run, const Task *task, const char *what, int cell) {
  if (__atomic_fetch_add(&run->faults, 1, __ATOMIC_RELAXED) < FAULTS_SHOWN)
    printf("task %d %s, at cell %d\n", task->number, what, cell);
}

void delay(const Run *run, int microseconds) {
  if (!run->withTasks || microseconds == 0)
    return;
  if (microseconds >= 64)
    usleep(microseconds);
  else if (microseconds == 1)
    sched_yield();
  else
    for (volatile int k = 0; k < microseconds * 500; k = k + 1) {
    }
}

static void recordTurn(Run *run, Step *step) {
  const Access *access = &step->access;
  step->preceding = malloc((sizeOf(access->area) + 1) * sizeof *step->preceding);
  for (int k = 0; k < sizeOf(access->area); k++) {
    History *history = &run->history[cellOf(access->area, k)];
    if (access->use < READ || access->use != history->groupUse)
      history->groupStart = history->ended;
    history->groupUse = access->use;
    step->preceding[k] = history->groupStart;
  }
}

static void enter(Run *run, const Task *task, const Step *step) {
  const Access *access = &step->access;
  for (int k = 0; k < sizeOf(access->area); k++) {
    const int cell = cellOf(access->area, k);
    History *history = &run->history[cell];
    if (__atomic_load_n(&history->ended, __ATOMIC_RELAXED) < step->preceding[k])
      reportFault(run, task, "began before a conflicting access had ended", cell);
    if (access->use == EXCLUSIVE_ADD && __atomic_fetch_add(&history->active, 1, __ATOMIC_RELAXED))
      reportFault(run, task, "ran beside another commutative access", cell);
  }
}

static void leave(Run *run, const Access *access) {
  for (int k = 0; k < sizeOf(access->area); k++) {
    History *history = &run->history[cellOf(access->area, k)];
    if (access->use == EXCLUSIVE_ADD)
      __atomic_fetch_sub(&history->active, 1, __ATOMIC_RELAXED);
    __atomic_fetch_add(&history->ended, 1, __ATOMIC_RELAXED);
  }
}

static void flip(const Run *run, Byte *cell, Byte bits) {
  if (run->graph->guardsWithCritical) {
#pragma oss critical
    *cell ^= bits;
  } else {
#pragma oss atomic
    *cell ^= bits;
  }
}

// Gives the value that it saw, if every legal order shows it the same one.
static Byte apply(const Run *run, Use use, Byte *cell, Byte value) {
  switch (use) {
  case READ:
    return *cell;
  case UPDATE:
    return *cell = *cell * 5 + value;
  case OVERWRITE:
    *cell = value;
    break;
  case GUARDED_FLIP:
    flip(run, cell, value);
    break;
  case REDUCE_PRODUCT:
    *cell *= value | 1;
    break;
  case REDUCE_XOR:
    *cell ^= value;
    break;
  case REDUCE_MAX:
    *cell = value > *cell ? value : *cell;
    break;
  default:
    *cell += value;
  }
  return 0;
}

void touch(Run *run, const Task *task, Step *step, Byte *reduced) {
  const Access *access = &step->access;
  if (!run->withTasks)
    recordTurn(run, step);
  enter(run, task, step);
  delay(run, step->delay);
  unsigned seen = 0;
  for (int k = 0; k < sizeOf(access->area); k++) {
    Byte *cell = access->clause == REDUCTION ? reduced + k : addressOf(cellOf(access->area, k));
    seen = seen * 257 + apply(run, access->use, cell, (step->salt + k) * 2654435761U >> 24);
  }
  step->seen[run->withTasks] = seen;
  leave(run, access);
}

// Runs the steps of a task.
#include "run.h"

// A child names the data of its reduction as the parent sees it, which may be in
// the parent's private copy.
static Byte *reducedByChild(const Task *parent, Byte *reduced, const Task *child) {
  const Access *outer = reductionOf(parent), *inner = reductionOf(child);
  if (!inner)
    return 0;
  const int offset = outer ? inner->area.first - outer->area.first : -1;
  if (offset >= 0 && offset + inner->area.width <= outer->area.width)
    return reduced + offset;
  return addressOf(inner->area.first);
}

// No ancestor declares these locals, and other tasks use their addresses later.
static unsigned runLocalTasks(const Run *run, unsigned salt) {
  unsigned local[4] = {salt, 1, 2, 3};
  for (int k = 0; k < 5; k++) {
    const int from = (int)(salt >> 4 * k & 3), to = (int)(salt >> (4 * k + 2) & 3);
    if (run->withTasks) {
#pragma oss task in(local[from])inout(local[to])
      local[to] = local[to] * 7 + local[from];
    } else {
      local[to] = local[to] * 7 + local[from];
    }
  }
#pragma oss taskwait
  return ((local[0] * 31 + local[1]) * 31 + local[2]) * 31 + local[3];
}

static void addInCritical(Run *run, const Step *step) {
#pragma oss critical(sum)
  {
    const unsigned before = run->criticalSum;
    delay(run, step->delay);
    run->criticalSum = before + step->salt;
  }
}

static void runDirective(Run *run, const Step *step) {
  if (step->action == WAIT_ON) {
    waitOn(&step->access);
  } else if (step->action == RELEASE) {
    release(&step->access);
  } else {
#pragma oss taskwait
  }
  delay(run, step->delay);
}

void runBody(Run *run, const Task *task, Byte *reduced) {
  for (Step *step = task->steps; step; step = step->next)
    switch (step->action) {
    case TOUCH:
      touch(run, task, step, reduced);
      break;
    case SPAWN:
      (run->withTasks ? spawn : runBody)(run, step->child, reducedByChild(task, reduced, step->child));
      delay(run, step->delay / 4);
      break;
    case LOCAL_TASKS:
      step->seen[run->withTasks] = runLocalTasks(run, step->salt);
      break;
    case CRITICAL:
      addInCritical(run, step);
      break;
    default:
      if (run->withTasks)
        runDirective(run, step);
    }
}

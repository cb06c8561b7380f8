#include "run.h"
#include <sys/wait.h>
#include <unistd.h>

// A fault may show in few of the orders that tasks can take.
enum { TRIES = 10,
       SECONDS_PER_TRY = 1 };

// In a process of its own, since it may crash or hang.
static int fails(const Graph *graph) {
  if (fork() == 0) {
    close(STDOUT_FILENO);
    for (int k = 0; k < TRIES; k++) {
      alarm(SECONDS_PER_TRY);
      if (!passes(graph))
        _exit(1);
    }
    _exit(0);
  }
  int status = 0;
  wait(&status);
  return status != 0;
}

static int hasDependents(const Step *step) {
  for (const Step *later = step->next; later; later = later->next)
    if (later->action == TOUCH)
      return 1;
  return 0;
}

// The program stays valid without any step, except a wait that a touch relies on.
static int isOptional(const Graph *graph, const Task *task, const Step *step) {
  if (task == &graph->root && !step->next)
    return 0;
  const int waits = step->action == TASKWAIT || step->action == WAIT_ON || step->action == LOCAL_TASKS;
  return !waits || !hasDependents(step);
}

static int shrinkTask(const Graph *graph, Task *task) {
  int removed = 0;
  for (Step **place = &task->steps; *place;) {
    Step *step = *place;
    *place = step->next;
    if (isOptional(graph, task, step) && fails(graph)) {
      step->next = 0;
      freeSteps(&(Task){.steps = step});
      removed++;
      continue;
    }
    *place = step;
    if (step->child)
      removed += shrinkTask(graph, step->child);
    place = &step->next;
  }
  return removed;
}

void shrink(Graph *graph) {
  if (!fails(graph))
    return;
  while (shrinkTask(graph, &graph->root) > 0) {
  }
}

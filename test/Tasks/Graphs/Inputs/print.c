// Prints a graph as an outline of the program that it stands for.
#include "graph.h"
#include <stdio.h>

static void printAccess(const Access *access) {
  static const char *const clauses[] = {"in", "out", "inout", "concurrent", "commutative", "reduction"};
  static const char *const operators[] = {"+: ", "*: ", "^: ", "max: "};
  const Area area = access->area;
  printf(" %s%s%s(%s%d;%d", access->dropped ? "dropped-" : "", access->weak ? "weak" : "", clauses[access->clause],
         access->clause == REDUCTION ? operators[access->use - REDUCE_SUM] : "", area.first, area.width);
  if (area.stride != 0)
    printf(", %d rows %d apart", area.height, area.stride);
  printf(")");
}

static void printClauses(const Task *task) {
  static const char *const forms[] = {"", " wait", " function"};
  printf(" %d%s", task->number, reductionOf(task) ? "" : forms[task->form]);
  for (int k = 0; k < task->accessCount; k++)
    printAccess(&task->accesses[k]);
  printf("%s%s", task->deferred ? "" : " if(0)", task->final ? " final(1)" : "");
  if (task->priority != 0)
    printf(" priority(%d)", task->priority);
}

void printTask(const Task *task, int depth) {
  static const char *const actions[] = {"touch", "task", "taskwait", "taskwait", "release", "tasks on locals, taskwait", "critical"};
  for (const Step *step = task->steps; step; step = step->next) {
    printf("%*s%s", 2 * depth, "", actions[step->action]);
    if (step->access.use != UNUSED)
      printAccess(&step->access);
    if (step->child)
      printClauses(step->child);
    printf("\n");
    if (step->child)
      printTask(step->child, depth + 1);
  }
}

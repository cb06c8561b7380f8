// Runs a graph as plain code, or through directives.
#include "graph.h"

#define POINTERS_OF(w) memory->data + (w).origins[A], memory->data + (w).origins[B], memory->data + (w).origins[REDUCED]

static void runHere(const Work *work, Memory *memory, Cell *seen) { runOnHost(*work, POINTERS_OF(*work), seen); }

static void runStepsInOrder(const Graph *graph, Memory *memory, int first, int end) {
  for (int number = first; number < end; number = graph->steps[number].end) {
    const Step *step = &graph->steps[number];
    if (step->omitted)
      continue;
    runHere(&step->task, memory, memory->seen[number][0]);
    runStepsInOrder(graph, memory, number + 1, step->end);
    runHere(&step->afterwards, memory, memory->seen[number][1]);
  }
}

void runInOrder(const Graph *graph, Memory *memory) { runStepsInOrder(graph, memory, 0, graph->count); }

static void runSteps(const Graph *graph, Memory *memory, int first, int end);

// clang-format off
static void spawnParent(const Graph *graph, Memory *memory, int number, PARAMETERS) {
  const Manner how = graph->steps[number].how;
  const int end = graph->steps[number].end;
#pragma oss task DEPENDENCES WEAK_DEPENDENCES weakinout(memory->seen[number + 1:end - 1]) MANNER label("parent")
  {
    runOnHost(ARGUMENTS);
    runSteps(graph, memory, number + 1, end);
  }
}
// clang-format on

static void waitOn(Work w, Cell *a, Cell *b, Cell *r) {
  if (w.parts[0].clause == IN) {
#pragma oss taskwait in(ITEMS(IN))
  } else {
#pragma oss taskwait on(ITEMS(INOUT))
  }
}

static void runStep(const Graph *graph, Memory *memory, int number) {
  const Step *step = &graph->steps[number];
  if (step->action == WAIT_ON) {
    waitOn(step->afterwards, POINTERS_OF(step->afterwards));
  } else if (step->action == TASKWAIT) {
#pragma oss taskwait
  } else if (step->action == NOFLUSH) {
#pragma oss taskwait noflush
  } else if (step->form == PARENT) {
    spawnParent(graph, memory, number, step->task, POINTERS_OF(step->task), memory->seen[number][0]);
  } else {
    spawnLeaf(step->form, step->how, step->task, POINTERS_OF(step->task), memory->seen[number][0]);
  }
  runHere(&step->afterwards, memory, memory->seen[number][1]);
}

static void runSteps(const Graph *graph, Memory *memory, int first, int end) {
  for (int number = first; number < end; number = graph->steps[number].end)
    if (!graph->steps[number].omitted)
      runStep(graph, memory, number);
}

void runAsTasks(const Graph *graph, Memory *memory) {
  runSteps(graph, memory, 0, graph->count);
#pragma oss taskwait
}

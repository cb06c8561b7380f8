// Prints a graph as an outline of the program that it stands for.
#include "graph.h"
#include <stdio.h>

static void printWork(const Work *work) {
  static const char *const kinds[] = {"in", "out", "inout", "concurrent", "commutative", "reduction", "nothing"};
  for (const Part *part = work->parts; part < work->parts + work->count; part++) {
    printf(" %s%s(%d;%d", part->weak ? "weak" : "", kinds[part->clause], part->area.first, part->area.width);
    if (part->area.stride)
      printf(", %d rows %d apart", part->area.height, part->area.stride);
    printf(", from %c=%d", "abr"[part->pointer], work->origins[part->pointer]);
    printf(part->use == part->clause ? ")" : ", does %s)", kinds[part->use]);
  }
}

static void printSteps(const Graph *graph, int first, int end, int depth) {
  static const char *const waits[] = {"", "taskwait", "taskwait noflush", "taskwait on"};
  static const char *const forms[] = {"parent", "host", "host with copies", "regions", "regions or host", "kernel", "kernel with copies", "launch", "CUDA calls", "versions"};
  for (int number = first; number < end; number = graph->steps[number].end) {
    const Step *step = &graph->steps[number];
    if (step->omitted)
      continue;
    printf("%*s%d: %s", 2 * depth, "", number, step->action == SPAWN ? forms[step->form] : waits[step->action]);
    printWork(&step->task);
    printf("%s%s", step->action == SPAWN && !step->how.deferred ? " if(0)" : "", step->how.final ? " final(1)" : "");
    if (step->how.priority)
      printf(" priority(%d)", step->how.priority);
    printf("%s", step->afterwards.count ? "; the creator then has" : "");
    printWork(&step->afterwards);
    printf("\n");
    printSteps(graph, number + 1, step->end, depth + 1);
  }
}

void printGraph(const Graph *graph) { printSteps(graph, 0, graph->count, 0); }

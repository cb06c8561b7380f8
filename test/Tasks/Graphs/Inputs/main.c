// Runs seeded random task graphs, and compares each with its sequential run.
#include "run.h"
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { SECONDS_PER_GRAPH = 120 };

Byte Array[ARRAY_CELLS], Scalar;

// Written beforehand, since a signal handler cannot format it.
static char failure[64];

static void reportSignal(int number) {
  const char *cause = number == SIGALRM ? "no end in sight\n" : "crashed\n";
  const int written = write(STDOUT_FILENO, cause, strlen(cause)) > 0 && write(STDOUT_FILENO, failure, strlen(failure)) > 0;
  // ThreadSanitizer's _exit would wait for the report that raised the signal.
  syscall(SYS_exit_group, written ? 1 : 2);
}

static void runGraph(Run *run, Byte *result) {
  for (int cell = 0; cell < CELLS; cell++)
    *addressOf(cell) = cell * 37;
  runBody(run, &run->graph->root, 0);
  for (int cell = 0; cell < CELLS; cell++)
    result[cell] = *addressOf(cell);
}

static void compareReads(Run *run, const Task *task) {
  for (const Step *step = task->steps; step; step = step->next) {
    if (step->seen[0] != step->seen[1])
      reportFault(run, task, "read other values", step->access.area.first);
    if (step->child)
      compareReads(run, step->child);
  }
}

int passes(const Graph *graph) {
  Run sequential = {.graph = graph}, parallel = {.graph = graph, .withTasks = 1};
  Byte expected[CELLS], actual[CELLS];
  runGraph(&sequential, expected);
  runGraph(&parallel, actual);
  compareReads(&parallel, &graph->root);
  for (int cell = 0; cell < CELLS; cell++) {
    if (actual[cell] != expected[cell])
      reportFault(&parallel, &graph->root, "ended with another value", cell);
    if (parallel.history[cell].ended != sequential.history[cell].ended)
      reportFault(&parallel, &graph->root, "ended with another number of touches", cell);
  }
  if (parallel.criticalSum != sequential.criticalSum)
    reportFault(&parallel, &graph->root, "lost an update under critical", 0);
  return parallel.faults == 0;
}

static int parseNumber(const char *text, unsigned long *number) {
  char *end = 0;
  *number = strtoul(text, &end, 10);
  return *text >= '0' && *text <= '9' && *end == 0;
}

int main(int argc, char **argv) {
  const char *option = argc == 4 ? argv[3] : "";
  const int drops = strcmp(option, "--drop") == 0, prints = strcmp(option, "--print") == 0, shrinks = strcmp(option, "--shrink") == 0;
  unsigned long first = 0, count = 0, tasks = 0;
  if (argc != 3 + drops + prints + shrinks || !parseNumber(argv[1], &first) || !parseNumber(argv[2], &count)) {
    fprintf(stderr, "usage: %s FIRST-SEED COUNT [--print | --shrink | --drop]\n", argv[0]);
    return 2;
  }
  setvbuf(stdout, 0, _IOLBF, 0);
  signal(SIGALRM, reportSignal);
  signal(SIGABRT, reportSignal);
  signal(SIGSEGV, reportSignal);

  for (unsigned long seed = first; seed < first + count; seed++) {
    snprintf(failure, sizeof failure, "FAILED: seed %lu\n", seed);
    Graph graph = generateGraph(seed, drops);
    if (shrinks)
      shrink(&graph);
    if (prints || shrinks)
      printTask(&graph.root, 0);
    alarm(SECONDS_PER_GRAPH);
    const int passed = passes(&graph);
    alarm(0);
    freeSteps(&graph.root);
    if (!passed) {
      fputs(failure, stdout);
      return 1;
    }
    tasks += graph.tasks;
  }
  printf("%lu graphs of %lu tasks gave the sequential result\n", count, tasks);
}

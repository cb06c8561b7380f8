// Runs seeded random graphs of device tasks, and compares each with its
// sequential run. shrink.py drives --only and --repeat.
#include "graph.h"
#include <signal.h>
#include <stdio.h>
#include <stdio_ext.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
  unsigned long first, count, repeats, seconds;
  // The numbers of the steps to keep, each followed by a comma; or null.
  const char *only;
  int prints, skipsFlush;
} Options;

static int readNumber(const char *text, unsigned long *number) {
  int length = 0;
  return text && *text != '-' && sscanf(text, "%lu%n", number, &length) == 1 && !text[length];
}

static int readOptions(char **words, Options *options) {
  if (!readNumber(words[1], &options->first) || !readNumber(words[2], &options->count))
    return 0;
  for (words += 3; *words; words++)
    if (strcmp(*words, "--print") == 0)
      options->prints = 1;
    else if (strcmp(*words, "--skip-flush") == 0)
      options->skipsFlush = 1;
    else if (strcmp(*words, "--only") == 0 && words[1])
      options->only = *++words;
    else if (strcmp(*words, "--repeat") == 0 && readNumber(words[1], &options->repeats))
      words++;
    else if (strcmp(*words, "--seconds") == 0 && readNumber(words[1], &options->seconds))
      words++;
    else
      return 0;
  return 1;
}

static void edit(Graph *graph, const Options *options) {
  for (Step *step = graph->steps; step < graph->steps + graph->count; step++) {
    step->omitted = options->only != 0;
    if (options->skipsFlush && step->action == TASKWAIT)
      step->action = NOFLUSH;
  }
  int length = 0;
  unsigned number = 0;
  for (const char *next = options->only; next && sscanf(next, "%u%n", &number, &length) == 1; next += length + (next[length] == ','))
    if (number < MOST_STEPS)
      graph->steps[number].omitted = 0;
}

static void reset(Memory *memory) {
  memset(memory->seen, 0, sizeof memory->seen);
  for (int cell = 0; cell < CELLS; cell++)
    memory->data[cell] = cell * 37;
}

static Cell digestOf(const Cell *lanes) {
  Cell sum = 0;
  for (int lane = 0; lane < LANES; lane++)
    sum += lanes[lane];
  return sum;
}

static int agree(const Graph *graph, const Memory *expected, const Memory *actual) {
  for (int number = 0; number < graph->count; number++)
    for (int after = 0; after < 2; after++)
      if (digestOf(expected->seen[number][after]) != digestOf(actual->seen[number][after]))
        return !printf("step %d: the %s read other values\n", number, after ? "creator" : "task");
  for (int cell = 0; cell < CELLS; cell++)
    if (expected->data[cell] != actual->data[cell])
      return !printf("cell %d is %#x, not %#x\n", cell, actual->data[cell], expected->data[cell]);
  return 1;
}

static int passes(const Graph *graph, const Options *options) {
  static Memory expected, actual;
  reset(&expected);
  runInOrder(graph, &expected);
  for (unsigned long run = 0; run < options->repeats; run++) {
    reset(&actual);
    alarm(options->seconds);
    runAsTasks(graph, &actual);
    alarm(0);
    if (!agree(graph, &expected, &actual))
      return 0;
  }
  return 1;
}

// Nothing else writes to stdout meanwhile, so this handler may.
static void endBySignal(int number) {
  printf("ended by signal %d\n", number);
  fflush(stdout);
  _exit(1);
}

int main(int argc, char **argv) {
  static Graph graph;
  Options options = {.repeats = 1, .seconds = 120};
  if (!readOptions(argv, &options)) {
    fprintf(stderr, "usage: %s FIRST-SEED COUNT [--print] [--only STEP,...] [--repeat N] [--seconds N] [--skip-flush]\n", argv[0]);
    return 2;
  }
  setvbuf(stdout, 0, _IOFBF, BUFSIZ);
  signal(SIGALRM, endBySignal);
  signal(SIGABRT, endBySignal);
  signal(SIGSEGV, endBySignal);

  unsigned long tasks = 0;
  for (unsigned long seed = options.first; seed - options.first < options.count; seed++) {
    generateGraph(&graph, seed);
    edit(&graph, &options);
    tasks += graph.tasks;
    if (options.prints) {
      printGraph(&graph);
      continue;
    }
    // This waits in the buffer, which the runtime flushes if it ends the program.
    printf("FAILED: seed %lu\n", seed);
    if (!passes(&graph, &options))
      return 1;
    __fpurge(stdout);
  }
  if (!options.prints)
    printf("%lu graphs of %lu tasks gave the sequential result\n", options.count, tasks);
}

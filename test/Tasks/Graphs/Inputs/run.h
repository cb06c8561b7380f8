// A graph runs twice: as plain code, and then with tasks.
#ifndef GRAPHS_RUN_H
#define GRAPHS_RUN_H

#include "graph.h"

// Tasks use only relaxed atomics on this, so it hides no race from a sanitizer.
typedef struct {
  // How many touches have ended, and how many exclusive ones are under way.
  unsigned ended, active;
  // The latest run of touches that commute, in the sequential order.
  Use groupUse;
  unsigned groupStart;
} History;

typedef struct {
  const Graph *graph;
  int withTasks, faults;
  // Changed only under `critical`.
  unsigned criticalSum;
  History history[CELLS];
} Run;

// Runs the graph in both ways, and compares.
int passes(const Graph *graph);
// Removes steps from a graph that does not pass, as long as that stays so.
void shrink(Graph *graph);

// `reduced` is where the body sees the data of its reduction, if it has one.
void runBody(Run *run, const Task *task, Byte *reduced);
void touch(Run *run, const Task *task, Step *step, Byte *reduced);
void delay(const Run *run, int microseconds);
void reportFault(Run *run, const Task *task, const char *what, int cell);

// The directives that take lists of accesses.
void spawn(Run *run, const Task *task, Byte *reduced);
void waitOn(const Access *access);
void release(const Access *access);

#endif

// A random graph of tasks for the host and for devices, as plain data.
#ifndef DEVICEGRAPHS_GRAPH_H
#define DEVICEGRAPHS_GRAPH_H

#include "kernels.h"

typedef enum { PARENT,
               ON_HOST,
               ON_HOST_WITH_COPIES,
               // The rest may run on a device.
               REGIONS,
               REGIONS_OR_HOST,
               KERNEL,
               KERNEL_WITH_COPIES,
               LAUNCH,
               CUDA_CALLS,
               VERSIONS,
               FORMS } Form;

typedef enum { SPAWN,
               TASKWAIT,
               NOFLUSH,
               WAIT_ON } Action;

// The steps lie in the order of the sequential program, so a parent's follow it.
// The program stays valid without any one of them.
typedef struct {
  Action action;
  // The step after its last descendant.
  int end;
  int omitted;
  Form form;
  Manner how;
  Work task;
  // What the creator then does itself, with the data that this step brought back.
  Work afterwards;
} Step;

enum { MOST_STEPS = 600 };

typedef struct {
  int count, tasks;
  Step steps[MOST_STEPS];
} Graph;

typedef struct {
  Cell data[CELLS];
  // For each step: by its task, and by the creator afterwards.
  Cell seen[MOST_STEPS][2][LANES];
} Memory;

static inline int sizeOf(Area area) { return area.width * area.height; }

static inline int cellOf(Area area, int index) { return area.first + index / area.width * area.stride + index % area.width; }

void generateGraph(Graph *graph, unsigned long seed);
void printGraph(const Graph *graph);
void runInOrder(const Graph *graph, Memory *memory);
void runAsTasks(const Graph *graph, Memory *memory);

// The body of every task on the host.
void runOnHost(PARAMETERS);
// Creates a task that has no children.
void spawnLeaf(Form form, Manner how, PARAMETERS);

#endif

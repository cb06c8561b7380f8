// A random task graph, as plain data. Each task has accesses, which become its
// clauses, and steps, which are its body.
#ifndef GRAPHS_GRAPH_H
#define GRAPHS_GRAPH_H

typedef unsigned char Byte;

// A cell is a byte that tasks work on. The last one is a variable by itself.
enum { ARRAY_CELLS = 512,
       SCALAR_CELL = ARRAY_CELLS,
       CELLS,
       MOST_ACCESSES = 6 };

extern Byte Array[ARRAY_CELLS], Scalar;

typedef enum { IN,
               OUT,
               INOUT,
               CONCURRENT,
               COMMUTATIVE,
               REDUCTION,
               CLAUSES } Clause;

// What is done to a cell. From READ on, a use commutes with its like.
typedef enum { UNUSED,
               OVERWRITE,
               UPDATE,
               READ,
               GUARDED_FLIP,
               EXCLUSIVE_ADD,
               REDUCE_SUM,
               REDUCE_PRODUCT,
               REDUCE_XOR,
               REDUCE_MAX,
               USES } Use;

// `height` runs of `width` cells, `stride` apart. A plain range has no stride.
typedef struct {
  int first, width, height, stride;
} Area;

typedef struct {
  Area area;
  Clause clause;
  Use use;
  int weak;
  // Left out of the directive on purpose, to see the test fail.
  int dropped;
} Access;

typedef enum { TOUCH,
               SPAWN,
               TASKWAIT,
               WAIT_ON,
               RELEASE,
               LOCAL_TASKS,
               CRITICAL } Action;

typedef struct Task Task;

typedef struct Step {
  Action action;
  Access access;
  Task *child;
  unsigned salt;
  // In microseconds, roughly.
  int delay;
  // What it read in the sequential run, and in the one with tasks.
  unsigned seen[2];
  // For each cell, how many touches of it must have ended before this one.
  unsigned *preceding;
  struct Step *next;
} Step;

// How a task is written. One with a reduction is always INLINE.
typedef enum { INLINE,
               INLINE_WITH_WAIT,
               FUNCTION,
               FORMS } Form;

struct Task {
  int number, accessCount;
  Access accesses[MOST_ACCESSES];
  Form form;
  int deferred, final, priority;
  Step *steps;
};

typedef struct {
  // The body of the thread that starts the graph.
  Task root;
  int tasks;
  // Whether `critical` guards concurrent data; if not, `atomic` does.
  int guardsWithCritical;
} Graph;

static inline int sizeOf(Area area) { return area.width * area.height; }

static inline int cellOf(Area area, int index) {
  return area.first + index / area.width * area.stride + index % area.width;
}

static inline Byte *addressOf(int cell) { return cell == SCALAR_CELL ? &Scalar : Array + cell; }

static inline const Access *reductionOf(const Task *task) {
  for (int k = 0; k < task->accessCount; k++)
    if (task->accesses[k].clause == REDUCTION)
      return &task->accesses[k];
  return 0;
}

// With `drops`, one task lacks a dependence that it needs.
Graph generateGraph(unsigned long seed, int drops);
void freeSteps(Task *task);
void printTask(const Task *task, int depth);

#endif

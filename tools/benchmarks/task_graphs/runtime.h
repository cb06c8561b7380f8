// What each task system provides to main.c.
#ifndef TASK_GRAPHS_RUNTIME_H
#define TASK_GRAPHS_RUNTIME_H

#include "body.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct Runtime Runtime;

typedef struct Graph {
  /// Creates all tasks, in the sequential order.
  void (*Create)(Runtime *, const struct Graph *);
  Cell *Cells;
  int CellCount;
  /// What these two mean depends on the graph.
  int Width, Length;
} Graph;

/// Neither is timed. Form picks one of the system's ways to state a graph.
Runtime *startRuntime(int Threads, const char *Form, const Graph *G);
void stopRuntime(Runtime *R);

/// Creates the graph's tasks and waits for them.
void runGraph(Runtime *R, const Graph *G);

/// Each is one task, which calls the function of body.h with the like name.
void spawnAdvance(Runtime *R, Cell *Own, int Step);
void spawnJoin(Runtime *R, Cell *To, const Cell *First, const Cell *Second);
void spawnBlend(Runtime *R, Cell *To, const Cell *Left, const Cell *Middle,
                const Cell *Right);

/// Above the leaves, a node makes a task of each child and waits for both.
/// Then it joins them.
void growTree(Cell *Node, int Depth);

static inline Cell childOf(const Cell *Node, int Side) {
  Cell Child = {2 * Node->Value + Side, Node->Rounds};
  return Child;
}

#ifdef __cplusplus
}
#endif

#endif

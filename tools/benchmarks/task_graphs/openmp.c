// The graphs in OpenMP, for libomp and libgomp.
#include "runtime.h"

#include <omp.h>
#include <stddef.h>

Runtime *startRuntime(int Threads, const char *Form, const Graph *G) {
  omp_set_num_threads(Threads);
  return NULL;
}

void stopRuntime(Runtime *R) {}

void runGraph(Runtime *R, const Graph *G) {
#pragma omp parallel
#pragma omp single
  G->Create(R, G);
}

void spawnAdvance(Runtime *R, Cell *Own, int Step) {
#pragma omp task depend(inout : *Own)
  advance(Own, Step);
}

void spawnJoin(Runtime *R, Cell *To, const Cell *First, const Cell *Second) {
#pragma omp task depend(in : *First, *Second) depend(inout : *To)
  join(To, First, Second);
}

void spawnBlend(Runtime *R, Cell *To, const Cell *Left, const Cell *Middle,
                const Cell *Right) {
#pragma omp task depend(in : *Left, *Middle, *Right) depend(inout : *To)
  blend(To, Left, Middle, Right);
}

void growTree(Cell *Node, int Depth) {
  Cell Left = childOf(Node, 0), Right = childOf(Node, 1);
  if (Depth > 0) {
#pragma omp task shared(Left)
    growTree(&Left, Depth - 1);
#pragma omp task shared(Right)
    growTree(&Right, Depth - 1);
#pragma omp taskwait
  }
  join(Node, &Left, &Right);
}

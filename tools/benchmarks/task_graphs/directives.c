// The graphs in OmpSs-2. With its directives ignored, the sequential program.
#include "runtime.h"

#include <stddef.h>

Runtime *startRuntime(int Threads, const char *Form, const Graph *G) {
  return NULL;
}

void stopRuntime(Runtime *R) {}

void runGraph(Runtime *R, const Graph *G) {
  G->Create(R, G);
#pragma oss taskwait
}

void spawnAdvance(Runtime *R, Cell *Own, int Step) {
#pragma oss task inout(*Own)
  advance(Own, Step);
}

void spawnJoin(Runtime *R, Cell *To, const Cell *First, const Cell *Second) {
#pragma oss task in(*First, *Second) inout(*To)
  join(To, First, Second);
}

void spawnBlend(Runtime *R, Cell *To, const Cell *Left, const Cell *Middle,
                const Cell *Right) {
#pragma oss task in(*Left, *Middle, *Right) inout(*To)
  blend(To, Left, Middle, Right);
}

void growTree(Cell *Node, int Depth) {
  Cell Left = childOf(Node, 0), Right = childOf(Node, 1);
  if (Depth > 0) {
#pragma oss task shared(Left)
    growTree(&Left, Depth - 1);
#pragma oss task shared(Right)
    growTree(&Right, Depth - 1);
#pragma oss taskwait
  }
  join(Node, &Left, &Right);
}

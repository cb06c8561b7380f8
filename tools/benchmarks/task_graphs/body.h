// What the tasks do. Every build links the same object file.
#ifndef TASK_GRAPHS_BODY_H
#define TASK_GRAPHS_BODY_H

#ifdef __cplusplus
extern "C" {
#endif

typedef struct __attribute__((aligned(64))) {
  unsigned long Value;
  /// How long a task that writes this cell computes.
  int Rounds;
} Cell;

/// Each result depends on every input, and on the order of the steps.
void advance(Cell *Own, int Step);
void join(Cell *To, const Cell *First, const Cell *Second);
void blend(Cell *To, const Cell *Left, const Cell *Middle, const Cell *Right);

#ifdef __cplusplus
}
#endif

#endif

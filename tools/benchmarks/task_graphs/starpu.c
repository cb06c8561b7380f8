// The graphs in StarPU. In the form "data" it finds the dependences from
// registered cells; in the form "edges" each task names those that it follows.
#include "../../../samples/common/support.h"
#include "runtime.h"

#include <starpu.h>
#include <stdlib.h>
#include <string.h>

enum { MostCells = 4 };

/// The first cell is written and the others are read.
typedef struct {
  int Count, Step;
  const Cell *Cells[MostCells];
} Call;

struct Runtime {
  struct starpu_codelet Codelet;
  const Graph *Whole;
  /// For each cell. Only the form's own table is there.
  starpu_data_handle_t *Handles;
  struct starpu_task **Writers;
};

static void runCall(void **Buffers, void *Argument) {
  const Call *C = Argument;
  Cell *To = (Cell *)C->Cells[0];
  if (C->Count == 1)
    advance(To, C->Step);
  else if (C->Count == 3)
    join(To, C->Cells[1], C->Cells[2]);
  else
    blend(To, C->Cells[1], C->Cells[2], C->Cells[3]);
}

/// The environment sets the scheduler and the number of workers.
Runtime *startRuntime(int Threads, const char *Form, const Graph *G) {
  if (starpu_init(NULL) != 0)
    fail("StarPU does not start");
  Runtime *R = allocate(1, sizeof *R);
  R->Whole = G;
  starpu_codelet_init(&R->Codelet);
  R->Codelet.cpu_funcs[0] = runCall;
  if (strcmp(Form, "edges") == 0) {
    R->Writers = (struct starpu_task **)allocate(G->CellCount, sizeof(void *));
    return R;
  }
  R->Codelet.nbuffers = STARPU_VARIABLE_NBUFFERS;
  R->Handles = (starpu_data_handle_t *)allocate(G->CellCount, sizeof(void *));
  for (int I = 0; I < G->CellCount; I++)
    starpu_variable_data_register(&R->Handles[I], STARPU_MAIN_RAM,
                                  (uintptr_t)&G->Cells[I], sizeof(Cell));
  return R;
}

void stopRuntime(Runtime *R) {
  for (int I = 0; R->Handles && I < R->Whole->CellCount; I++)
    starpu_data_unregister(R->Handles[I]);
  starpu_shutdown();
  free((void *)R->Handles);
  free((void *)R->Writers);
  free(R);
}

void runGraph(Runtime *R, const Graph *G) {
  G->Create(R, G);
  starpu_task_wait_for_all();
}

static void nameData(Runtime *R, struct starpu_task *Task, const Call *C) {
  Task->nbuffers = C->Count;
  for (int I = 0; I < C->Count; I++) {
    Task->handles[I] = R->Handles[C->Cells[I] - R->Whole->Cells];
    Task->modes[I] = I == 0 ? STARPU_RW : STARPU_R;
  }
}

/// In these graphs, the last writers of the inputs imply all other orderings.
/// A task that may be named later has to stay, and is left to the exit.
static void nameEdges(Runtime *R, struct starpu_task *Task, const Call *C) {
  struct starpu_task *Before[MostCells];
  unsigned Count = 0;
  for (int I = C->Count == 1 ? 0 : 1; I < C->Count; I++) {
    struct starpu_task *Writer = R->Writers[C->Cells[I] - R->Whole->Cells];
    if (Writer)
      Before[Count++] = Writer;
  }
  Task->destroy = 0;
  starpu_task_declare_deps_array(Task, Count, Before);
  R->Writers[C->Cells[0] - R->Whole->Cells] = Task;
}

static void submit(Runtime *R, Call C) {
  struct starpu_task *Task = starpu_task_create();
  Task->cl = &R->Codelet;
  Task->cl_arg = malloc(sizeof C);
  if (!Task->cl_arg)
    fail("out of memory");
  *(Call *)Task->cl_arg = C;
  Task->cl_arg_free = 1;
  (R->Handles ? nameData : nameEdges)(R, Task, &C);
  if (starpu_task_submit(Task) != 0)
    fail("StarPU has no worker for a task");
}

void spawnAdvance(Runtime *R, Cell *Own, int Step) {
  submit(R, (Call){1, Step, {Own}});
}

void spawnJoin(Runtime *R, Cell *To, const Cell *First, const Cell *Second) {
  submit(R, (Call){3, 0, {To, First, Second}});
}

void spawnBlend(Runtime *R, Cell *To, const Cell *Left, const Cell *Middle,
                const Cell *Right) {
  submit(R, (Call){4, 0, {To, Left, Middle, Right}});
}

void growTree(Cell *Node, int Depth) {
  fail("a task of StarPU cannot wait for other tasks");
}

// Makes graphs that are valid programs, with one result in any legal order.
#include "style.h"
#include <stdlib.h>
#include <string.h>

enum { ATTEMPTS = 8,
       LONG_DELAY = 20000 };

typedef struct {
  Style style;
  int tasks, drops;
} Generator;

// A body that is being written.
typedef struct {
  Task *task;
  Step **end;
  int depth;
  // What it and its children may do to each cell. UPDATE allows anything.
  Byte allowed[CELLS];
  // How many of its accesses have each cell, and whether a child may be using it.
  Byte declared[CELLS], lent[CELLS];
} Body;

static int allows(const Body *body, const Access *access) {
  for (int k = 0; k < sizeOf(access->area); k++) {
    const Use allowed = body->allowed[cellOf(access->area, k)];
    if (allowed != UPDATE && allowed != access->use)
      return 0;
  }
  return 1;
}

static int highest(const Byte *cells, Area area) {
  int most = 0;
  for (int k = 0; k < sizeOf(area); k++)
    most = cells[cellOf(area, k)] > most ? cells[cellOf(area, k)] : most;
  return most;
}

static void fill(Byte *cells, Area area, int value) {
  for (int k = 0; k < sizeOf(area); k++)
    cells[cellOf(area, k)] = value;
}

static int overlap(Area one, Area other) {
  Byte cells[CELLS] = {0};
  fill(cells, one, 1);
  return highest(cells, other);
}

static Step *addStep(Style *style, Body *body, Action action) {
  Step *step = calloc(1, sizeof *step);
  step->action = action;
  step->salt = below(style, 1 << 30);
  step->delay = chance(style, style->delays) ? 1 << below(style, 8) : 0;
  *body->end = step;
  body->end = &step->next;
  return step;
}

static Access randomUse(Style *style, Area area) {
  static const Use uses[] = {READ, OVERWRITE, UPDATE, GUARDED_FLIP, EXCLUSIVE_ADD};
  Clause clause = below(style, CLAUSES);
  while (!(style->clauses >> clause & 1))
    clause = below(style, CLAUSES);
  if (clause != REDUCTION)
    return (Access){.area = area, .clause = clause, .use = uses[clause]};
  const Use use = chance(style, 70) ? style->favourite : REDUCE_SUM + below(style, USES - REDUCE_SUM);
  return (Access){.area = area, .clause = clause, .use = use};
}

// It may be one that the body does not allow.
static Access proposeAccess(Style *style, const Body *body) {
  const Task *task = body->task;
  if (task->accessCount == 0 || chance(style, 20))
    return randomUse(style, randomArea(style));
  Access access = task->accesses[below(style, task->accessCount)];
  access.area = randomPart(style, access.area);
  if (chance(style, 60))
    return randomUse(style, access.area);
  if (access.use == EXCLUSIVE_ADD)
    access.clause = chance(style, 30) ? INOUT : COMMUTATIVE;
  return access;
}

// A reduction merges with nothing. The directives take one, of a plain range.
static int fits(const Task *task, const Access *access) {
  const Access *reduction = reductionOf(task);
  if (access->clause != REDUCTION)
    return !reduction || !overlap(reduction->area, access->area);
  for (int k = 0; k < task->accessCount; k++)
    if (overlap(task->accesses[k].area, access->area))
      return 0;
  if (access->area.first == SCALAR_CELL)
    return !reduction && access->use == REDUCE_SUM;
  return !reduction && access->area.stride == 0;
}

static void chooseAccesses(Style *style, Body *parent, Task *task, int nests) {
  const int wanted = 1 + below(style, style->mostAccesses);
  for (int attempt = 0; attempt < wanted * ATTEMPTS && task->accessCount < wanted; attempt++) {
    Access access = proposeAccess(style, parent);
    access.weak = chance(style, nests ? style->weak : style->weak / 10);
    if (allows(parent, &access) && fits(task, &access))
      task->accesses[task->accessCount++] = access;
  }
}

static Body openBody(Task *task, int depth) {
  Body body = {.task = task, .end = &task->steps, .depth = depth};
  for (const Access *access = task->accesses; access < task->accesses + task->accessCount; access++)
    for (int k = 0; k < sizeOf(access->area); k++) {
      const int cell = cellOf(access->area, k);
      const int mixed = body.declared[cell]++ && body.allowed[cell] != access->use;
      body.allowed[cell] = mixed ? UPDATE : access->use;
    }
  return body;
}

static void touchOwnData(Style *style, Body *body) {
  const Task *task = body->task;
  for (const Access *access = task->accesses; access < task->accesses + task->accessCount; access++)
    if (!access->weak && allows(body, access) && !highest(body->lent, access->area))
      addStep(style, body, TOUCH)->access = *access;
}

static void addFullWait(Style *style, Body *body, Action action) {
  addStep(style, body, action);
  memset(body->lent, 0, sizeof body->lent);
  touchOwnData(style, body);
}

static void addWaitOn(Style *style, Body *body) {
  const int reads = chance(style, 40);
  const Access access = {.area = proposeAccess(style, body).area, .clause = reads ? IN : INOUT, .use = reads ? READ : UPDATE};
  if (!allows(body, &access))
    return;
  addStep(style, body, WAIT_ON)->access = access;
  addStep(style, body, TOUCH)->access = access;
}

// The kind must match the task's, so the cells must be those of one access only.
static void addRelease(Style *style, Body *body) {
  if (body->task->accessCount == 0)
    return;
  Access access = body->task->accesses[below(style, body->task->accessCount)];
  access.area = randomPart(style, access.area);
  if (access.clause == REDUCTION || !allows(body, &access) || highest(body->declared, access.area) > 1)
    return;
  addStep(style, body, RELEASE)->access = access;
  fill(body->allowed, access.area, UNUSED);
  touchOwnData(style, body);
}

static void addOtherSteps(Style *style, Body *body) {
  if (chance(style, style->waits))
    addWaitOn(style, body);
  if (chance(style, style->waits / 2))
    addFullWait(style, body, chance(style, 70) ? TASKWAIT : LOCAL_TASKS);
  if (chance(style, style->releases))
    addRelease(style, body);
  if (chance(style, 3))
    addStep(style, body, CRITICAL);
}

static void addChildren(Generator *generator, Body *body, int descendants);

static Task *addTask(Generator *generator, Body *parent) {
  Style *style = &generator->style;
  Task *task = calloc(1, sizeof *task);
  addStep(style, parent, SPAWN)->child = task;
  task->number = ++generator->tasks;
  task->deferred = !chance(style, style->undeferred);
  task->final = chance(style, style->final);
  task->priority = chance(style, style->priorities) ? below(style, 7) - 3 : 0;
  task->form = chance(style, 60) ? INLINE : below(style, FORMS);
  return task;
}

static void addChild(Generator *generator, Body *parent, int descendants) {
  Style *style = &generator->style;
  Task *task = addTask(generator, parent);
  chooseAccesses(style, parent, task, descendants > 0);
  for (int k = 0; k < task->accessCount; k++)
    fill(parent->lent, task->accesses[k].area, 1);

  Body body = openBody(task, parent->depth + 1);
  touchOwnData(style, &body);
  if (descendants == 0 && generator->drops && task->accessCount > 0 && chance(style, 30)) {
    task->accesses[0].dropped = 1;
    generator->drops = 0;
    return;
  }
  addOtherSteps(style, &body);
  addChildren(generator, &body, descendants);
  if (descendants > 0 && chance(style, 25))
    addFullWait(style, &body, TASKWAIT);
}

static void addChildren(Generator *generator, Body *body, int descendants) {
  Style *style = &generator->style;
  while (descendants-- > 0) {
    int nested = 0;
    if (body->depth < style->deepest && chance(style, style->nesting))
      nested = below(style, 1 + (descendants > 12 && chance(style, 80) ? 12 : descendants));
    addChild(generator, body, nested);
    descendants -= nested;
    addOtherSteps(style, body);
  }
}

// A slow first task makes all the others pile up.
static void addSlowTask(Generator *generator, Body *root) {
  Task *task = addTask(generator, root);
  task->accesses[task->accessCount++] = (Access){.area = {0, ARRAY_CELLS, 1, 0}, .clause = INOUT, .use = UPDATE};
  Body body = openBody(task, 1);
  touchOwnData(&generator->style, &body);
  task->steps->delay = isLarge(&generator->style) ? LONG_DELAY : LONG_DELAY / 100;
}

Graph generateGraph(unsigned long seed, int drops) {
  Generator generator = {.style = chooseStyle(seed), .drops = drops};
  Style *style = &generator.style;
  Graph graph = {.guardsWithCritical = chance(style, 50)};
  Body root = openBody(&graph.root, 0);
  memset(root.allowed, UPDATE, sizeof root.allowed);
  if (isLarge(style) || chance(style, 40))
    addSlowTask(&generator, &root);
  addChildren(&generator, &root, style->tasks);
  addStep(style, &root, TASKWAIT);
  graph.tasks = generator.tasks;
  return graph;
}

void freeSteps(Task *task) {
  for (Step *step = task->steps, *next = 0; step; step = next) {
    next = step->next;
    if (step->child)
      freeSteps(step->child);
    free(step->child);
    free(step->preceding);
    free(step);
  }
}

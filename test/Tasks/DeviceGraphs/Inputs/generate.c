// Makes graphs that are valid programs, with one result in any legal order.
#include "mixture.h"
#include <string.h>

enum { TRIES_PER_PART = 8,
       SWEEP_TASKS = 8,
       // A device that holds a quarter of the data has room for this many
       // cells, beside the padding of one task's buffers.
       MOST_HELD = CELLS / 4 - 1024 };

// A body that creates tasks.
typedef struct {
  Graph *graph;
  Mixture *mix;
  // Null for the one that starts the graph.
  const Work *own;
  int depth;
  // The clause that its children may have on each cell. INOUT allows any.
  unsigned char allowed[CELLS];
  // Whether it or an ancestor may be updating the cell, under `concurrent`.
  unsigned char shared[CELLS];
} Creator;

static int allows(const Creator *creator, const Part *part, Form form) {
  for (int index = 0; index < sizeOf(part->area); index++) {
    const int cell = cellOf(part->area, index);
    if (creator->allowed[cell] != INOUT && creator->allowed[cell] != part->clause)
      return 0;
    if (creator->shared[cell] && form >= REGIONS)
      return 0;
  }
  return 1;
}

static int contains(Area area, int cell) {
  const int offset = cell - area.first, row = area.stride ? offset / area.stride : 0;
  return offset >= 0 && row < area.height && offset - row * area.stride < area.width;
}

static int meets(Area one, Area other) {
  for (int index = 0; index < sizeOf(one); index++)
    if (contains(other, cellOf(one, index)))
      return 1;
  return 0;
}

// A task has one reduction at most, on a plain range that it uses in no other way.
static int canJoin(const Work *work, const Part *part, Form form) {
  const int reduces = part->clause == REDUCTION;
  for (const Part *other = work->parts; other < work->parts + work->count; other++)
    if ((reduces || other->clause == REDUCTION) && (other->clause == part->clause || meets(other->area, part->area)))
      return 0;
  return !reduces || (!part->area.stride && form != ON_HOST_WITH_COPIES && form != KERNEL_WITH_COPIES);
}

// The parts that start from one address share a buffer, with its gaps.
static int heldCells(const Work *work) {
  int total = 0;
  for (int pointer = 0; pointer < POINTERS; pointer++) {
    int low = CELLS, high = 0;
    for (const Part *part = work->parts; part < work->parts + work->count; part++)
      if (work->origins[part->pointer] == work->origins[pointer] && sizeOf(part->area) > 0) {
        const int end = cellOf(part->area, sizeOf(part->area) - 1) + 1;
        low = part->area.first < low ? part->area.first : low;
        high = end > high ? end : high;
      }
    const int isRepeated = (pointer > A && work->origins[pointer] == work->origins[A]) || (pointer > B && work->origins[pointer] == work->origins[B]);
    total += high > low && !isRepeated ? high - low : 0;
  }
  return total;
}

static int uses(const Work *work, Pointer pointer) {
  for (int k = 0; k < work->count; k++)
    if (work->parts[k].pointer == pointer)
      return 1;
  return 0;
}

// A pointer points to its first part, to the start of the data, or anywhere.
static Work withPart(Mixture *mix, Work work, Part part) {
  part.pointer = part.clause == REDUCTION ? REDUCED : draw(mix, REDUCED);
  if (part.pointer == REDUCED || !uses(&work, part.pointer))
    work.origins[part.pointer] = part.pointer == REDUCED || happens(mix, 60) ? part.area.first : oftenNone(mix, CELLS - 1);
  work.parts[work.count++] = part;
  return work;
}

// It may be one that the creator does not allow.
static Part proposePart(const Creator *creator, const Work *work) {
  Mixture *mix = creator->mix;
  const Kind clause = drawBit(mix, mix->clauses);
  if (creator->own && creator->own->count > 0 && happens(mix, 85)) {
    const Part *outer = &creator->own->parts[draw(mix, creator->own->count)];
    const Kind inner = happens(mix, 50) ? clause : outer->clause;
    return (Part){.area = drawWithin(mix, outer->area), .clause = inner, .use = inner};
  }
  const Work *earlier = happens(mix, 30) ? work : &creator->graph->steps[draw(mix, creator->graph->count)].task;
  if (earlier->count == 0 || happens(mix, 40))
    return (Part){.area = drawArea(mix), .clause = clause, .use = clause};
  const Area known = earlier->parts[draw(mix, earlier->count)].area;
  return (Part){.area = happens(mix, 50) ? drawWithin(mix, known) : drawNear(mix, known), .clause = clause, .use = clause};
}

static Work drawWork(const Creator *creator, Form form) {
  static const Kind lesserUses[] = {IN, OUT, NOTHING};
  Mixture *mix = creator->mix;
  Work work = {.salt = draw(mix, 1 << 30)};
  const int wanted = 1 + draw(mix, mix->mostParts);
  for (int tries = wanted * TRIES_PER_PART; tries > 0 && work.count < wanted; tries--) {
    Part part = proposePart(creator, &work);
    part.weak = form == PARENT && (part.clause == REDUCTION || happens(mix, mix->weak));
    if (part.clause == INOUT && happens(mix, 25))
      part.use = lesserUses[draw(mix, 3)];
    if (form == PARENT && happens(mix, 30))
      part = (Part){.area = {0, mix->window, 1, 0}, .clause = INOUT, .use = INOUT, .weak = happens(mix, mix->weak)};
    const Work larger = withPart(mix, work, part);
    if (allows(creator, &part, form) && canJoin(&work, &part, form) && (form < REGIONS || heldCells(&larger) <= MOST_HELD))
      work = larger;
  }
  return work;
}

static Step *addStep(const Creator *creator, Action action) {
  Graph *graph = creator->graph;
  Step *step = &graph->steps[graph->count++];
  *step = (Step){.action = action, .end = graph->count};
  return step;
}

static Step *addTask(const Creator *creator, Form form) {
  Mixture *mix = creator->mix;
  Step *step = addStep(creator, SPAWN);
  step->form = form;
  step->how.deferred = !happens(mix, mix->undeferred);
  step->how.final = happens(mix, mix->final);
  step->how.priority = happens(mix, mix->priorities) ? draw(mix, 7) - 3 : 0;
  creator->graph->tasks++;
  return step;
}

// After if(0), the creator looks at the task's data.
static void addLeaf(const Creator *creator) {
  const Form form = drawBit(creator->mix, creator->mix->forms);
  Step *step = addTask(creator, form);
  step->task = drawWork(creator, form);
  if (step->how.deferred)
    return;
  step->afterwards = step->task;
  for (Part *part = step->afterwards.parts; part < step->afterwards.parts + step->afterwards.count; part++)
    part->use = part->use != NOTHING && (part->clause == IN || part->clause == INOUT) ? part->use : NOTHING;
}

static void addWaits(const Creator *creator) {
  Mixture *mix = creator->mix;
  if (happens(mix, mix->waits / 2))
    addStep(creator, NOFLUSH);
  if (happens(mix, mix->waits)) {
    Part part = proposePart(creator, &(Work){0});
    part.clause = part.use = happens(mix, 40) ? IN : INOUT;
    if (allows(creator, &part, ON_HOST))
      addStep(creator, WAIT_ON)->afterwards = withPart(mix, (Work){0}, part);
  }
  if (happens(mix, creator->own ? mix->waits : mix->waits / 3))
    addStep(creator, TASKWAIT)->afterwards = creator->own ? *creator->own : drawWork(creator, ON_HOST);
}

static void addChildren(const Creator *creator, int descendants);

static void addParent(const Creator *outer, int descendants) {
  Step *step = addTask(outer, PARENT);
  step->task = drawWork(outer, PARENT);
  Creator inner = *outer;
  inner.own = &step->task;
  inner.depth++;
  memset(inner.allowed, NOTHING, sizeof inner.allowed);
  for (const Part *part = step->task.parts; part < step->task.parts + step->task.count; part++)
    for (int index = 0; index < sizeOf(part->area); index++) {
      const int cell = cellOf(part->area, index);
      inner.allowed[cell] = inner.allowed[cell] == NOTHING || inner.allowed[cell] == part->clause ? part->clause : INOUT;
      inner.shared[cell] |= part->clause == CONCURRENT && !part->weak;
    }
  addChildren(&inner, descendants);
  step->end = outer->graph->count;
}

static void addChildren(const Creator *creator, int descendants) {
  Mixture *mix = creator->mix;
  while (descendants-- > 0) {
    if (descendants > 0 && creator->depth < mix->deepest && happens(mix, mix->nesting)) {
      const int nested = 1 + draw(mix, descendants < 12 ? descendants : 12);
      addParent(creator, nested);
      descendants -= nested;
    } else {
      addLeaf(creator);
    }
    addWaits(creator);
  }
}

// So that every graph has devices work on all of the data.
static void addSweep(const Creator *root) {
  enum { WIDTH = CELLS / SWEEP_TASKS };
  for (int block = 0; block < SWEEP_TASKS; block++) {
    const Kind clause = draw(root->mix, INOUT + 1);
    const Part part = {.area = {block * WIDTH, WIDTH, 1, 0}, .clause = clause, .use = clause};
    addTask(root, happens(root->mix, 50) ? KERNEL : CUDA_CALLS)->task = withPart(root->mix, (Work){0}, part);
  }
}

void generateGraph(Graph *graph, unsigned long seed) {
  Mixture mix = drawMixture(seed);
  Creator root = {.graph = graph, .mix = &mix};
  memset(root.allowed, INOUT, sizeof root.allowed);
  graph->count = graph->tasks = 0;
  const int before = draw(&mix, mix.tasks);
  addChildren(&root, before);
  addSweep(&root);
  addChildren(&root, mix.tasks - before);
}

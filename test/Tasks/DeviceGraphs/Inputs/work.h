// What one task does to the data, wherever it runs, and the clauses that say so.
#ifndef DEVICEGRAPHS_WORK_H
#define DEVICEGRAPHS_WORK_H

#ifdef __CUDACC__
#define ANYWHERE static inline __host__ __device__
#else
#define ANYWHERE static inline
#endif

typedef unsigned Cell;

enum { CELLS = 16384,
       MOST_PARTS = 5,
       // A kernel's threads. A cell has one, whichever pointers lead to it.
       LANES = 8 };

// A part is reached through one of a task's three pointers.
typedef enum { A,
               B,
               REDUCED,
               POINTERS } Pointer;

// Each of the first six is a clause, and also what that lets a task do.
typedef enum { IN,
               OUT,
               INOUT,
               CONCURRENT,
               COMMUTATIVE,
               REDUCTION,
               NOTHING } Kind;

// `height` runs of `width` cells, `stride` apart. A plain range has no stride.
typedef struct {
  int first, width, height, stride;
} Area;

typedef struct {
  Area area;
  Pointer pointer;
  // The task may do less than its clause allows.
  Kind clause, use;
  int weak;
} Part;

typedef struct {
  int count;
  Part parts[MOST_PARTS];
  // The cell that each pointer points to.
  int origins[POINTERS];
  unsigned salt;
} Work;

// `seen` has LANES cells, whose sum is a digest of all that the task read.
#define PARAMETERS Work w, Cell *a, Cell *b, Cell *r, Cell *seen
#define ARGUMENTS w, a, b, r, seen

ANYWHERE int offsetOf(const Work *w, int k) { return w->parts[k].area.first - w->origins[w->parts[k].pointer]; }

ANYWHERE Cell *startOf(const Work *w, int k, Cell *a, Cell *b, Cell *r) {
  const Pointer pointer = w->parts[k].pointer;
  return (pointer == A ? a : (pointer == B ? b : r)) + offsetOf(w, k);
}

// An odd number that differs for each cell of each part.
ANYWHERE Cell noise(unsigned salt, int offset) { return (salt + offset) * 2654435761U | 1; }

// Gives its share of the digest.
ANYWHERE Cell apply(Kind use, Cell *cell, Cell value) {
  switch (use) {
  case IN:
    return *cell * value;
  case OUT:
    *cell = value;
    break;
  case INOUT:
    *cell = *cell * 5 + value;
    return *cell * value;
  case CONCURRENT:
#ifdef __CUDA_ARCH__
    atomicXor(cell, value);
#else
    __atomic_fetch_xor(cell, value, __ATOMIC_RELAXED);
#endif
    break;
  case COMMUTATIVE:
  case REDUCTION:
    *cell += value;
    break;
  case NOTHING:
    break;
  }
  return 0;
}

// Does part `k` to the cells of one lane, of `lanes`. They lie from `start`.
ANYWHERE Cell applyPart(const Work *w, int k, Cell *start, int lane, int lanes) {
  const Area area = w->parts[k].area;
  Cell digest = 0;
  for (int row = 0; row < area.height; row++) {
    const int left = row * area.stride;
    for (int at = left + (lane + lanes - (area.first + left) % lanes) % lanes; at < left + area.width; at += lanes)
      digest += apply(w->parts[k].use, start + at, noise(w->salt + k, at));
  }
  return digest;
}

ANYWHERE Cell applyLane(const Work *w, Cell *a, Cell *b, Cell *r, int lane, int lanes) {
  Cell digest = 0;
  for (int k = 0; k < w->count; k++)
    if (!w->parts[k].weak)
      digest += applyPart(w, k, startOf(w, k, a, b, r), lane, lanes);
  return digest;
}

// Multidependences let one directive carry any parts. Each clause names them
// all, and those that are not its own have no cells there.
enum { WEAK = NOTHING + 1,
       COPY = 2 * WEAK };

static inline int isListed(const Part *part, Pointer pointer, int list) {
  if (part->pointer != pointer)
    return 0;
  if (list < COPY)
    return (int)part->clause + part->weak * WEAK == list;
  return part->use != NOTHING && (part->use < INOUT ? (int)part->use : (int)INOUT) == list - COPY;
}

static inline int rangeWidth(const Part *part, Pointer pointer, int list) { return isListed(part, pointer, list) && !part->area.stride ? part->area.width : 0; }

static inline int tileHeight(const Part *part, Pointer pointer, int list) { return isListed(part, pointer, list) && part->area.stride ? part->area.height : 0; }

static inline int reducedWidth(const Work *w) {
  for (int k = 0; k < w->count; k++)
    if (w->parts[k].pointer == REDUCED)
      return w->parts[k].area.width;
  return 0;
}

// clang-format off
#define AREA w.parts[k].area
#define RANGES(p, pointer, list) {p[offsetOf(&w, k);rangeWidth(&w.parts[k], pointer, list)], k = 0;w.count}
#define TILES(p, pointer, list) {([AREA.height][AREA.stride ? AREA.stride : AREA.width + 1](p + offsetOf(&w, k)))[0;tileHeight(&w.parts[k], pointer, list)][0;AREA.width], k = 0;w.count}
#define ITEMS(list) RANGES(a, A, list), TILES(a, A, list), RANGES(b, B, list), TILES(b, B, list)
#define DEPENDENCES in(ITEMS(IN)) out(ITEMS(OUT), [LANES]seen) inout(ITEMS(INOUT)) concurrent(ITEMS(CONCURRENT)) commutative(ITEMS(COMMUTATIVE))
#define WEAK_DEPENDENCES weakin(ITEMS(WEAK + IN)) weakout(ITEMS(WEAK + OUT)) weakinout(ITEMS(WEAK + INOUT)) \
  weakconcurrent(ITEMS(WEAK + CONCURRENT)) weakcommutative(ITEMS(WEAK + COMMUTATIVE)) weakreduction(+: [reducedWidth(&w)]r)
#define ACCESSES DEPENDENCES reduction(+: [reducedWidth(&w)]r)
#define COPIES copy_in(ITEMS(COPY + IN)) copy_out(ITEMS(COPY + OUT), [LANES]seen) copy_inout(ITEMS(COPY + INOUT))
// clang-format on

#endif

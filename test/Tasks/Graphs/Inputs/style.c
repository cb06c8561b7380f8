#include "style.h"

enum { LARGE_GRAPH = 12000,
       WIDEST_STRIDE = 32,
       MOST_ROWS = 10 };

int below(Style *style, int limit) {
  style->random = style->random * 6364136223846793005UL + 1442695040888963407UL;
  return (int)((style->random >> 33) % (unsigned)limit);
}

int chance(Style *style, int percent) { return below(style, 100) < percent; }

// A feature is absent from about half of the graphs.
static int someChance(Style *style, int most) { return chance(style, 45) ? 0 : 1 + below(style, most); }

Style chooseStyle(unsigned long seed) {
  Style style = {.random = (seed ^ seed << 29) * 0x9E3779B97F4A7C15UL};
  Style *s = &style;
  s->tasks = seed % 100 == 0 ? LARGE_GRAPH + below(s, LARGE_GRAPH) : 3 + below(s, 8 << below(s, 6));
  s->deepest = below(s, 7);
  s->mostAccesses = 1 + below(s, MOST_ACCESSES);
  s->window = ARRAY_CELLS >> below(s, 5);
  s->grain = chance(s, 60) ? 1 : 2 << below(s, 3);
  s->longest = 1 + below(s, isLarge(s) ? 4 : s->window / s->grain / 2);
  s->clauses = chance(s, 40) ? (1U << CLAUSES) - 1 : 1 + below(s, (1 << CLAUSES) - 1);
  s->favourite = REDUCE_SUM + below(s, USES - REDUCE_SUM);
  s->rectangles = chance(s, 20) ? 100 : someChance(s, 100);
  s->stride = 4 << below(s, s->window > 128 ? 4 : 2);
  s->otherStrides = someChance(s, 50);
  s->nesting = 10 + below(s, 60);
  s->weak = chance(s, 25) ? 0 : below(s, 101);
  s->waits = isLarge(s) ? 0 : someChance(s, 25);
  s->releases = someChance(s, 40);
  s->undeferred = isLarge(s) ? 0 : someChance(s, 20);
  s->final = someChance(s, 15);
  s->priorities = someChance(s, 100);
  s->delays = isLarge(s) ? below(s, 2) : below(s, 30);
  return style;
}

int isLarge(const Style *style) { return style->tasks >= LARGE_GRAPH; }

// Some of `room` cells in a row.
static Area randomRun(Style *style, int room) {
  const int blocks = room / style->grain;
  if (blocks == 0)
    return (Area){0, room, 1, 0};
  const int length = 1 + below(style, blocks < style->longest ? blocks : style->longest);
  const int start = below(style, blocks - length + 1);
  return (Area){start * style->grain, length * style->grain, 1, 0};
}

Area randomArea(Style *style) {
  if (chance(style, 4))
    return (Area){SCALAR_CELL, 1, 1, 0};
  if (chance(style, 2))
    return (Area){below(style, style->window), 0, 1, 0};
  if (!chance(style, style->rectangles))
    return randomRun(style, style->window);
  const int stride = chance(style, style->otherStrides) ? 3 + below(style, WIDEST_STRIDE - 3) : style->stride;
  const int rows = style->window / stride;
  Area area = randomRun(style, stride);
  area.stride = stride;
  area.height = 1 + below(style, rows < MOST_ROWS ? rows : MOST_ROWS);
  area.first += stride * below(style, rows - area.height + 1);
  return area;
}

Area randomPart(Style *style, Area whole) {
  if (sizeOf(whole) == 0 || chance(style, 35))
    return whole;
  Area part = randomRun(style, whole.width);
  part.height = 1 + below(style, whole.height);
  part.first += whole.first + whole.stride * below(style, whole.height - part.height + 1);
  part.stride = part.height == 1 && chance(style, 50) ? 0 : whole.stride;
  return part;
}

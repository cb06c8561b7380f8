// Each graph has a style of its own. One that used every feature would seldom
// have a long run of readers, say, or identical ranges only.
#ifndef GRAPHS_STYLE_H
#define GRAPHS_STYLE_H

#include "graph.h"

typedef struct {
  unsigned long random;
  int tasks, deepest, mostAccesses;
  // Areas lie in the first `window` cells, and are made of blocks of `grain`.
  int window, grain, longest;
  // That of most rectangles.
  int stride;
  // One bit for each clause that occurs.
  unsigned clauses;
  // The reduction that most tasks use.
  Use favourite;
  // Each of these is a chance in a hundred.
  int rectangles, otherStrides, nesting, weak, waits, releases, undeferred, final, priorities, delays;
} Style;

Style chooseStyle(unsigned long seed);
// Whether there are enough tasks for their creator to be held back.
int isLarge(const Style *style);

int below(Style *style, int limit);
int chance(Style *style, int percent);

Area randomArea(Style *style);
Area randomPart(Style *style, Area whole);

#endif

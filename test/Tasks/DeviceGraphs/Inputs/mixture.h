// Each graph has its own mixture. One with every feature would seldom leave
// data on devices for long, or use the same tiles again.
#ifndef DEVICEGRAPHS_MIXTURE_H
#define DEVICEGRAPHS_MIXTURE_H

#include "graph.h"

typedef struct {
  unsigned long state;
  int tasks, deepest, mostParts;
  // Areas lie in the first `window` cells, and are made of blocks of `grain`.
  int window, grain, mostBlocks, stride;
  // One bit for each that occurs.
  unsigned clauses, forms;
  // Chances in a hundred.
  int tiles, oddStrides, nesting, weak, waits, undeferred, final, priorities;
} Mixture;

Mixture drawMixture(unsigned long seed);

int draw(Mixture *mix, int limit);
int happens(Mixture *mix, int percent);
// Zero half of the time, and else up to `most`.
int oftenNone(Mixture *mix, int most);
// The number of one of the bits that are set.
int drawBit(Mixture *mix, unsigned set);

Area drawArea(Mixture *mix);
Area drawWithin(Mixture *mix, Area whole);
// One like it, that overlaps it or lies next to it.
Area drawNear(Mixture *mix, Area other);

#endif

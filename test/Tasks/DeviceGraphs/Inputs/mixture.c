#include "mixture.h"

enum { MOST_ROWS = 12 };

// SplitMix64.
int draw(Mixture *mix, int limit) {
  unsigned long bits = mix->state += 0x9E3779B97F4A7C15UL;
  bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9UL;
  bits = (bits ^ bits >> 27) * 0x94D049BB133111EBUL;
  return (int)((bits ^ bits >> 31) % (unsigned)limit);
}

int happens(Mixture *mix, int percent) { return draw(mix, 100) < percent; }

int drawBit(Mixture *mix, unsigned set) {
  for (int skipped = draw(mix, __builtin_popcount(set)); skipped > 0; skipped--)
    set &= set - 1;
  return __builtin_ctz(set);
}

static int upTo(Mixture *mix, int most) { return 1 + draw(mix, most); }

int oftenNone(Mixture *mix, int most) { return happens(mix, 50) ? 0 : upTo(mix, most); }

static int least(int one, int other) { return one < other ? one : other; }

Mixture drawMixture(unsigned long seed) {
  Mixture mixture = {.state = seed << 32}, *mix = &mixture;
  const unsigned allClauses = (1U << NOTHING) - 1, allForms = (1U << FORMS) - 1;
  mix->tasks = 3 + draw(mix, 16 << draw(mix, 4));
  mix->deepest = draw(mix, 4);
  mix->mostParts = upTo(mix, MOST_PARTS);
  mix->window = CELLS >> draw(mix, 6);
  mix->grain = happens(mix, 50) ? 1 : 4 << draw(mix, 6);
  mix->mostBlocks = upTo(mix, least(mix->window / 2, 32 << draw(mix, 6)) / mix->grain + 1);
  mix->stride = 16 << draw(mix, 4);
  mix->clauses = happens(mix, 40) ? allClauses : upTo(mix, allClauses);
  mix->forms = happens(mix, 40) ? allForms : draw(mix, allForms);
  mix->forms = (mix->forms | 1U << (REGIONS + draw(mix, FORMS - REGIONS))) & ~(1U << PARENT);
  mix->tiles = happens(mix, 20) ? 100 : oftenNone(mix, 100);
  mix->oddStrides = oftenNone(mix, 60);
  mix->nesting = 5 + draw(mix, 30);
  mix->weak = draw(mix, 101);
  mix->waits = oftenNone(mix, 25);
  mix->undeferred = oftenNone(mix, 15);
  mix->final = oftenNone(mix, 25);
  mix->priorities = oftenNone(mix, 100);
  return mixture;
}

static Area drawRange(Mixture *mix, int room) {
  const int grain = mix->grain <= room ? mix->grain : 1, blocks = room / grain;
  const int length = upTo(mix, least(blocks, mix->mostBlocks));
  return (Area){draw(mix, blocks - length + 1) * grain, length * grain, 1, 0};
}

Area drawArea(Mixture *mix) {
  if (happens(mix, 2))
    return (Area){draw(mix, mix->window), 0, 1, 0};
  if (!happens(mix, mix->tiles))
    return drawRange(mix, mix->window);
  const int stride = happens(mix, mix->oddStrides) ? 2 + draw(mix, 150) : mix->stride, rows = mix->window / stride;
  const Area row = drawRange(mix, stride);
  const int height = upTo(mix, least(rows, MOST_ROWS));
  return (Area){row.first + stride * draw(mix, rows - height + 1), row.width, height, stride};
}

Area drawWithin(Mixture *mix, Area whole) {
  if (sizeOf(whole) == 0 || happens(mix, 30))
    return whole;
  const Area row = drawRange(mix, whole.width);
  const int height = upTo(mix, whole.height), top = draw(mix, whole.height - height + 1);
  return (Area){whole.first + top * whole.stride + row.first, row.width, height, height > 1 || happens(mix, 50) ? whole.stride : 0};
}

Area drawNear(Mixture *mix, Area other) {
  Area area = other;
  area.first += (draw(mix, 4 * other.width + 1) - 2 * other.width) / mix->grain * mix->grain;
  area.first += (draw(mix, 2 * other.height + 1) - other.height) * other.stride;
  const int inside = area.first >= 0 && area.first + (area.height - 1) * area.stride + area.width <= CELLS;
  return inside ? area : other;
}

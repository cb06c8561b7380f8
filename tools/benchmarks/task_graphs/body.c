#include "body.h"

/// One chain of dependent instructions, whose time no cache can change.
__attribute__((noinline)) static void stir(Cell *To, unsigned long Value) {
  for (int Round = To->Rounds; Round > 0; Round--)
    Value = (Value ^ Value >> 29) * 6364136223846793005UL + 1;
  To->Value = Value;
}

void advance(Cell *Own, int Step) { stir(Own, Own->Value + Step); }

void join(Cell *To, const Cell *First, const Cell *Second) {
  stir(To, First->Value + 3 * Second->Value);
}

void blend(Cell *To, const Cell *Left, const Cell *Middle, const Cell *Right) {
  stir(To, Left->Value + 3 * Middle->Value + 5 * Right->Value);
}

// Runs one graph. Prints its number of tasks, their seconds and a checksum.
#include "../../../samples/common/support.h"
#include "runtime.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { Chains = 16, StencilWidth = 64, WarmUpTasks = 2000 };

/// Each step adds a task to every chain.
static void createChains(Runtime *R, const Graph *G) {
  for (int Step = 0; Step < G->Length; Step++)
    for (int I = 0; I < G->Width; I++)
      spawnAdvance(R, &G->Cells[I], Step);
}

/// Two rows with fixed ends take turns.
static void createStencil(Runtime *R, const Graph *G) {
  int Row = G->Width + 2;
  for (int Step = 0; Step < G->Length; Step++) {
    Cell *From = G->Cells + Step % 2 * Row,
         *To = G->Cells + (Step + 1) % 2 * Row;
    for (int I = 1; I <= G->Width; I++)
      spawnBlend(R, &To[I], &From[I - 1], &From[I], &From[I + 1]);
  }
}

/// A cell of a square needs the one above it and the one to its left.
static void createWavefront(Runtime *R, const Graph *G) {
  int Row = G->Width + 1;
  for (int I = 1; I <= G->Length; I++)
    for (int J = 1; J <= G->Width; J++) {
      Cell *Here = &G->Cells[I * Row + J];
      spawnJoin(R, Here, Here - Row, Here - 1);
    }
}

static void createTree(Runtime *R, const Graph *G) {
  growTree(G->Cells, G->Length);
}

/// A graph of about so many tasks, as yet without its cells.
static Graph shapeOf(const char *Name, int Tasks) {
  int Side = (int)ceil(sqrt(Tasks));
  if (strcmp(Name, "chains") == 0)
    return (Graph){createChains, NULL, Chains, Chains, Tasks / Chains + 1};
  if (strcmp(Name, "stencil") == 0)
    return (Graph){createStencil, NULL, 2 * (StencilWidth + 2), StencilWidth,
                   Tasks / StencilWidth + 1};
  if (strcmp(Name, "wavefront") == 0)
    return (Graph){createWavefront, NULL, (Side + 1) * (Side + 1), Side, Side};
  if (strcmp(Name, "tree") == 0)
    return (Graph){createTree, NULL, 1, 0, (int)lround(log2(Tasks + 1)) - 1};
  fail("there is no graph '%s'", Name);
}

static int taskCount(const Graph *G) {
  return G->Create == createTree ? (2 << G->Length) - 1 : G->Width * G->Length;
}

static unsigned long checksum(const Graph *G) {
  unsigned long Sum = 0;
  for (int I = 0; I < G->CellCount; I++)
    Sum = 31 * Sum + G->Cells[I].Value;
  return Sum;
}

int main(int Count, char **Arguments) {
  int Tasks = 100000, Rounds = 500, Threads = 1;
  const char *Name = "chains", *Form = "";
  parseOptions(Count, Arguments,
               (Option[]){{"--graph", NULL, 0, &Name},
                          {"--tasks", &Tasks, 100000000, NULL},
                          {"--rounds", &Rounds, 100000000, NULL},
                          {"--threads", &Threads, 4096, NULL},
                          {"--form", NULL, 0, &Form},
                          {0}});
  Graph G = shapeOf(Name, Tasks);
  Graph WarmUp = shapeOf(Name, Tasks < WarmUpTasks ? Tasks : WarmUpTasks);
  G.Cells = WarmUp.Cells = allocate(G.CellCount, sizeof(Cell));
  for (int I = 0; I < G.CellCount; I++)
    G.Cells[I] = (Cell){I + 1, 1};

  Runtime *R = startRuntime(Threads, Form, &G);
  runGraph(R, &WarmUp);
  for (int I = 0; I < G.CellCount; I++)
    G.Cells[I].Rounds = Rounds;
  double Start = secondsNow();
  runGraph(R, &G);
  double Seconds = secondsNow() - Start;
  stopRuntime(R);

  printf("%d %.9f %lx\n", taskCount(&G), Seconds, checksum(&G));
  free(G.Cells);
}

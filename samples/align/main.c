// Aligns two strands of DNA, by Smith and Waterman's method.
#include "../common/support.h"
#include "align.h"

#include <stdio.h>
#include <stdlib.h>

static char randomBase(unsigned long long *seed) {
  return "ACGT"[(int)(4 * uniform(seed))];
}

/// The middle of b is a copy of the start of a, with some letters changed,
/// added and lost.
static void makeStrands(int n, char *a, char *b) {
  unsigned long long seed = 1;
  for (int i = 0; i < n; i++) {
    a[i] = randomBase(&seed);
    b[i] = randomBase(&seed);
  }
  for (int i = 0, j = n / 4; i < n && j < n - n / 4;) {
    double fate = uniform(&seed);
    if (fate > 0.15)
      b[j] = a[i];
    i += fate > 0.03;
    j += fate <= 0.03 || fate > 0.06;
  }
}

/// A cell is right if no way into it scores more, and one scores as much. If
/// all are, then so is the table, by induction.
static int countWrongCells(int n, const char *a, const char *b,
                           int score[n + 1][n + 1]) {
  int wrong = 0;
  for (int i = 0; i <= n; i++)
    wrong += score[i][0] != 0 || score[0][i] != 0;
  for (int i = 1; i <= n; i++)
    for (int j = 1; j <= n; j++) {
      int ways[] = {0, score[i - 1][j] + Gap, score[i][j - 1] + Gap,
                    score[i - 1][j - 1] +
                        (a[i - 1] == b[j - 1] ? Match : Mismatch)};
      int better = 0, equal = 0;
      for (int way = 0; way < 4; way++) {
        better += ways[way] > score[i][j];
        equal += ways[way] == score[i][j];
      }
      wrong += better > 0 || equal == 0;
    }
  return wrong;
}

static int greatest(size_t count, const int *cells) {
  int most = 0;
  for (size_t i = 0; i < count; i++)
    most = cells[i] > most ? cells[i] : most;
  return most;
}

int main(int argc, char **argv) {
  int n = 4000, rounds = 25;
  parseOptions(argc, argv,
               (Option[]){{"--size", &n, 40000, NULL},
                          {"--rounds", &rounds, 1000000, NULL},
                          {0}});
  size_t cells = (size_t)(n + 1) * (n + 1);
  char *a = allocate(n, 1), *b = allocate(n, 1);
  void *score = allocate(cells, sizeof(int));
  makeStrands(n, a, b);

  // The pair stands for each of a search through many.
  int best = 0;
  double start = secondsNow();
  for (int round = 0; round < rounds; round++)
    best = align(n, n, a, b, score);
  double seconds = secondsNow() - start;

  printf("best score: %d\n", best);
  bool passed = within("wrong cells", countWrongCells(n, a, b, score), 0);
  passed &=
      within("error of the best score", abs(best - greatest(cells, score)), 0);
  printWork((Work){.type = "int",
                   .operations = 8.0 * n * n * rounds,
                   .bytes = (double)cells * sizeof(int),
                   .passes = rounds});
  free(a);
  free(b);
  free(score);
  return report(seconds, passed);
}

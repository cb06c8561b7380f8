// Finds the corners in a grey picture, by Harris's method.
#include "../common/support.h"
#include "pipeline.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>

typedef struct {
  int side, rounds;
  void *picture, *corners;
  double seconds;
} Film;

/// A noisy chequerboard.
static void *testCard(int side) {
  float (*card)[side] = allocate(side, sizeof *card);
  unsigned long long seed = 1;
  for (int y = 0; y < side; y++)
    for (int x = 0; x < side; x++)
      card[y][x] =
          (float)(0.7 * ((x / 13 + y / 11) % 2) + 0.3 * uniform(&seed));
  return card;
}

/// One picture takes too little time to measure, so it stands for each frame.
static void *processFilm(void *argument) {
  Film *film = argument;
  double start = secondsNow();
  for (int round = 0; round < film->rounds; round++)
    findCorners(film->side, film->side, film->picture, film->corners);
  film->seconds = secondsNow() - start;
  return NULL;
}

/// The intermediate images outgrow an ordinary stack.
static void processOnLargeStack(Film *film) {
  size_t bytes =
      Intermediates * sizeof(float) * film->side * film->side + (8 << 20);
  void *stack = allocate(1, bytes);
  pthread_attr_t attributes;
  pthread_t thread;
  if (pthread_attr_init(&attributes) ||
      pthread_attr_setstack(&attributes, stack, bytes) ||
      pthread_create(&thread, &attributes, processFilm, film))
    fail("cannot start a thread with a stack of %zu bytes", bytes);
  pthread_join(thread, NULL);
  pthread_attr_destroy(&attributes);
  free(stack);
}

/// The error at one pixel, over the size of the measure's terms. It is worked
/// out from the picture alone, in double precision.
static double errorAt(int side, float picture[side][side], int y, int x,
                      double measure) {
  static const double smooth[] = {1, 2, 1};
  double xx = 0, xy = 0, yy = 0;
  for (int v = y - 1; v <= y + 1; v++)
    for (int u = x - 1; u <= x + 1; u++) {
      double dx = 0, dy = 0;
      for (int k = -1; k <= 1; k++) {
        dx += smooth[k + 1] * (picture[v + k][u + 1] - picture[v + k][u - 1]);
        dy += smooth[k + 1] * (picture[v + 1][u + k] - picture[v - 1][u + k]);
      }
      xx += dx * dx;
      xy += dx * dy;
      yy += dy * dy;
    }
  double scale = (xx + yy) * (xx + yy);
  return fabs(xx * yy - xy * xy - SENSITIVITY * scale - measure) / scale;
}

static double greatestError(int side, float picture[side][side],
                            float corners[side][side]) {
  double greatest = 0;
  for (int y = 0; y < side; y++)
    for (int x = 0; x < side; x++) {
      bool isInside = y >= 2 && y < side - 2 && x >= 2 && x < side - 2;
      greatest =
          worse(greatest, isInside ? errorAt(side, picture, y, x, corners[y][x])
                                   : fabsf(corners[y][x]));
    }
  return greatest;
}

int main(int argc, char **argv) {
  Film film = {.side = 1500, .rounds = 60};
  parseOptions(argc, argv,
               (Option[]){{"--size", &film.side, 16384, NULL},
                          {"--rounds", &film.rounds, 1000000, NULL},
                          {0}});
  film.picture = testCard(film.side);
  film.corners = allocate(film.side, film.side * sizeof(float));

  processOnLargeStack(&film);

  bool passed =
      within("greatest relative error",
             greatestError(film.side, film.picture, film.corners), 1e-5);
  // The four stages take 10, 3, 24 and 7 operations.
  double pixels = pow(film.side, 2);
  printWork((Work){.type = "float",
                   .operations = 44 * pixels * film.rounds,
                   .bytes = 2 * pixels * sizeof(float),
                   .passes = film.rounds});
  free(film.picture);
  free(film.corners);
  return report(film.seconds, passed);
}

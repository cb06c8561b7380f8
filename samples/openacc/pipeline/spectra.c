// Each slot has a queue and buffers of its own, so that one batch goes up and
// another comes back while a third is computed and the host reads a fourth.
#include "spectra.h"

#include "../../common/support.h"

#include <math.h>
#include <openacc.h>
#include <stdlib.h>

typedef struct {
  float *samples, *filtered, *powers;
  int batch;
} Slot;

static void filter(int frames, int length, const float *restrict taps,
                   const float *restrict samples, float *restrict filtered,
                   int queue) {
#pragma acc parallel loop collapse(2) default(present) async(queue)
  for (int f = 0; f < frames; f++)
    for (int i = 0; i < length; i++) {
      float sum = 0;
      for (int t = 0; t < TAPS; t++)
        if (t <= i)
          sum += taps[t] * samples[f * length + i - t];
      filtered[f * length + i] = sum;
    }
}

static void measure(int frames, int length, const float *restrict waves,
                    const float *restrict filtered, float *restrict powers,
                    int queue) {
#pragma acc parallel loop gang collapse(2) default(present) async(queue)
  for (int f = 0; f < frames; f++)
    for (int b = 0; b < BANDS; b++) {
      float re = 0, im = 0;
#pragma acc loop vector reduction(+ : re, im)
      for (int i = 0; i < length; i++) {
        re += filtered[f * length + i] * waves[2 * b * length + i];
        im += filtered[f * length + i] * waves[(2 * b + 1) * length + i];
      }
      powers[f * BANDS + b] = re * re + im * im;
    }
}

/// A cosine and a sine for each band.
static void makeWaves(int length, float *waves, int queue) {
#pragma acc parallel loop collapse(2) default(present) async(queue)
  for (int b = 0; b < BANDS; b++)
    for (int i = 0; i < length; i++) {
      double angle = 2 * M_PI * b * i / length;
      waves[2 * b * length + i] = (float)cos(angle);
      waves[(2 * b + 1) * length + i] = (float)sin(angle);
    }
}

static void submit(const Stream *stream, const float *taps, const float *waves,
                   Slot slot, int queue) {
  int frames = stream->frames, length = stream->length;
  stream->read(slot.batch, frames * length, slot.samples, stream->user);
#pragma acc update device(slot.samples[0 : frames * length]) async(queue)
  filter(frames, length, taps, slot.samples, slot.filtered, queue);
  measure(frames, length, waves, slot.filtered, slot.powers, queue);
#pragma acc update self(slot.powers[0 : frames * BANDS]) async(queue)
}

void analyse(const Stream *stream, const float *taps, int depth) {
  int length = stream->length;
  size_t samples = (size_t)stream->frames * length;
  size_t powers = (size_t)stream->frames * BANDS;
  float *waves = allocate(2 * BANDS * length, sizeof *waves);
  Slot *slots = allocate(depth, sizeof *slots);
  // The queue of each slot that is at work, and acc_async_sync for the others.
  int *busy = allocate(depth, sizeof *busy);
  int setup = depth, next = 0;

#pragma acc enter data copyin(taps[0 : TAPS]) async(setup)
#pragma acc enter data create(waves[0 : 2 * BANDS * length]) async(setup)
  makeWaves(length, waves, setup);
  for (int s = 0; s < depth; s++) {
    float *memory = allocate(2 * samples + powers, sizeof *memory);
    slots[s] = (Slot){memory, memory + samples, memory + 2 * samples, next};
#pragma acc enter data create(memory[0 : 2 * samples + powers]) async(s)
#pragma acc wait(setup) async(s)
    busy[s] = next < stream->batches ? s : acc_async_sync;
    if (busy[s] == s)
      submit(stream, taps, waves, slots[s], s);
    next++;
  }

  for (int s; (s = acc_wait_any(depth, busy)) >= 0;) {
    stream->write(slots[s].batch, (int)powers, slots[s].powers, stream->user);
    slots[s].batch = next++;
    if (slots[s].batch < stream->batches)
      submit(stream, taps, waves, slots[s], s);
    else
      busy[s] = acc_async_sync;
  }

#pragma acc wait
  for (int s = 0; s < depth; s++) {
    float *memory = slots[s].samples;
#pragma acc exit data delete(memory[0 : 2 * samples + powers])
    free(memory);
  }
#pragma acc exit data delete(taps[0 : TAPS], waves[0 : 2 * BANDS * length])
  free(busy);
  free(slots);
  free(waves);
}

#ifndef SAMPLES_OPENACC_SPECTRA_H
#define SAMPLES_OPENACC_SPECTRA_H

/// The length of the filter, and how many frequencies are measured.
enum { TAPS = 32, BANDS = 16 };

/// A recording that arrives in batches of frames.
typedef struct {
  int batches, frames, length;
  /// Fills in frames * length samples.
  void (*read)(int batch, int count, float *samples, void *user);
  /// Takes frames * BANDS powers. The batches may come in any order.
  void (*write)(int batch, int count, const float *powers, void *user);
  void *user;
} Stream;

/// Filters each frame, and measures its power in each band. Up to `depth`
/// batches are under way at once.
void analyse(const Stream *stream, const float *taps, int depth);

#endif

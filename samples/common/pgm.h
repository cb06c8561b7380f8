// Grey pictures in Netpbm's PGM format.
#ifndef SAMPLES_PGM_H
#define SAMPLES_PGM_H

typedef struct {
  int width, height;
  unsigned char *pixels;
} Picture;

enum { LongestSide = 32768 };

Picture blackPicture(int width, int height);

/// Reads a binary (P5) or plain (P2) file, and scales its greys to 0..255.
Picture readPicture(const char *path);

void writePicture(const char *path, Picture picture);

#endif

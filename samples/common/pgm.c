#include "pgm.h"
#include "support.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>

Picture blackPicture(int width, int height) {
  return (Picture){width, height, allocate((size_t)width * height, 1)};
}

/// The next character, where a comment counts as the end of its line.
static int nextCharacter(FILE *file) {
  int c = getc(file);
  if (c == '#')
    while (c != '\n' && c != EOF)
      c = getc(file);
  return c;
}

/// Reads a decimal number and the one blank after it.
static int readNumber(FILE *file, const char *path, const char *what, int least,
                      int most) {
  int c = nextCharacter(file);
  while (isspace(c))
    c = nextCharacter(file);
  if (c == EOF)
    fail("%s: the file ends before %s", path, what);
  int value = 0;
  for (; isdigit(c) && value <= most; c = nextCharacter(file))
    value = value * 10 + (c - '0');
  if (value < least || value > most || (c != EOF && !isspace(c)))
    fail("%s: %s must be a number from %d to %d", path, what, least, most);
  return value;
}

static int readBinaryPixel(FILE *file, const char *path, int white) {
  int high = white > 255 ? getc(file) : 0;
  int low = getc(file);
  if (low == EOF)
    fail("%s: the file ends before a pixel", path);
  if (high * 256 + low > white)
    fail("%s: a pixel must be a number from 0 to %d", path, white);
  return high * 256 + low;
}

Picture readPicture(const char *path) {
  FILE *file = fopen(path, "rb");
  if (!file)
    fail("%s: %s", path, strerror(errno));
  char magic[2];
  if (fread(magic, 1, 2, file) != 2 || magic[0] != 'P' ||
      (magic[1] != '2' && magic[1] != '5'))
    fail("%s: not a PGM file: it must begin with P2 or P5", path);
  int width = readNumber(file, path, "the width", 1, LongestSide);
  int height = readNumber(file, path, "the height", 1, LongestSide);
  int white = readNumber(file, path, "the value of white", 1, 65535);

  Picture picture = blackPicture(width, height);
  for (int i = 0; i < width * height; i++) {
    int grey = magic[1] == '2' ? readNumber(file, path, "a pixel", 0, white)
                               : readBinaryPixel(file, path, white);
    picture.pixels[i] = (unsigned char)((grey * 255 + white / 2) / white);
  }
  fclose(file);
  return picture;
}

void writePicture(const char *path, Picture picture) {
  FILE *file = fopen(path, "wb");
  if (!file)
    fail("%s: %s", path, strerror(errno));
  size_t count = (size_t)picture.width * picture.height;
  fprintf(file, "P5\n%d %d\n255\n", picture.width, picture.height);
  bool complete = fwrite(picture.pixels, 1, count, file) == count;
  if (fclose(file) != 0 || !complete)
    fail("%s: %s", path, strerror(errno));
}

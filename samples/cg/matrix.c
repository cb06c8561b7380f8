#include "matrix.h"
#include "../common/support.h"

#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef struct {
  int row, column;
  double value;
} Entry;

/// Entries in any order.
typedef struct {
  int rows, count, capacity;
  Entry *entries;
} Coordinates;

static void append(Coordinates *list, int row, int column, double value) {
  if (list->count == list->capacity) {
    if (list->capacity > INT_MAX / 2)
      fail("the matrix has too many entries");
    list->capacity = list->capacity ? 2 * list->capacity : 1024;
    Entry *grown = realloc(list->entries, list->capacity * sizeof(Entry));
    if (!grown)
      fail("out of memory");
    list->entries = grown;
  }
  list->entries[list->count++] = (Entry){row, column, value};
}

/// Sorts the entries into rows, and frees the list.
static Matrix compress(Coordinates list) {
  Matrix a = {list.rows, allocate(list.rows + 1, sizeof(int)),
              allocate(list.count, sizeof(int)),
              allocate(list.count, sizeof(double))};
  for (int k = 0; k < list.count; k++)
    a.start[list.entries[k].row]++;
  for (int i = 0; i < a.rows; i++)
    a.start[i + 1] += a.start[i];
  for (int k = list.count - 1; k >= 0; k--) {
    int place = --a.start[list.entries[k].row];
    a.column[place] = list.entries[k].column;
    a.value[place] = list.entries[k].value;
  }
  free(list.entries);
  return a;
}

Matrix laplacian(int side) {
  Coordinates list = {.rows = side * side * side};
  const int strides[] = {1, side, side * side};
  for (int i = 0; i < list.rows; i++) {
    append(&list, i, i, 6);
    for (int axis = 0; axis < 3; axis++) {
      int place = i / strides[axis] % side;
      if (place > 0)
        append(&list, i, i - strides[axis], -1);
      if (place < side - 1)
        append(&list, i, i + strides[axis], -1);
    }
  }
  return compress(list);
}

typedef struct {
  const char *path;
  FILE *file;
  long line;
  char *text;
  size_t capacity;
  /// The part of the line that is not yet read.
  char *rest;
} Reader;

static _Noreturn void reject(const Reader *in, const char *why) {
  fail("%s:%ld: %s", in->path, in->line, why);
}

static bool readLine(Reader *in) {
  in->line++;
  if (getline(&in->text, &in->capacity, in->file) < 0)
    return false;
  in->rest = in->text;
  return true;
}

static bool atEndOfLine(Reader *in) {
  while (isspace((unsigned char)*in->rest))
    in->rest++;
  return !*in->rest;
}

/// Skips comments and blank lines.
static bool readDataLine(Reader *in) {
  while (readLine(in))
    if (!atEndOfLine(in) && *in->rest != '%')
      return true;
  return false;
}

static double readReal(Reader *in, const char *what) {
  char *start = in->rest;
  double value = strtod(start, &in->rest);
  if (in->rest == start || !isfinite(value))
    fail("%s:%ld: %s must be a finite number", in->path, in->line, what);
  return value;
}

static int readCount(Reader *in, const char *what, int most) {
  double value = readReal(in, what);
  if (value < 1 || value > most || value != floor(value))
    fail("%s:%ld: %s must be a whole number from 1 to %d", in->path, in->line,
         what, most);
  return (int)value;
}

/// Tells whether the file holds only one triangle of a symmetric matrix.
static bool readBanner(Reader *in) {
  char layout[16], field[16], symmetry[16];
  if (!readLine(in) ||
      sscanf(in->text, "%%%%MatrixMarket matrix %15s %15s %15s", layout, field,
             symmetry) != 3)
    reject(in, "not a Matrix Market file: expected '%%MatrixMarket matrix'");
  if (strcasecmp(layout, "coordinate") != 0)
    reject(in, "the layout must be 'coordinate'");
  if (strcasecmp(field, "real") != 0 && strcasecmp(field, "integer") != 0)
    reject(in, "the entries must be 'real' or 'integer'");
  bool symmetric = strcasecmp(symmetry, "symmetric") == 0;
  if (!symmetric && strcasecmp(symmetry, "general") != 0)
    reject(in, "the symmetry must be 'general' or 'symmetric'");
  return symmetric;
}

static void readEntry(Reader *in, bool symmetric, Coordinates *list) {
  if (!readDataLine(in))
    reject(in, "the file ends before its last entry");
  int i = readCount(in, "the row", list->rows) - 1;
  int j = readCount(in, "the column", list->rows) - 1;
  double value = readReal(in, "the value");
  if (!atEndOfLine(in))
    reject(in, "text follows the value");
  append(list, i, j, value);
  if (symmetric && i != j)
    append(list, j, i, value);
}

Matrix readMatrix(const char *path) {
  Reader in = {.path = path, .file = fopen(path, "r")};
  if (!in.file)
    fail("%s: %s", path, strerror(errno));
  bool symmetric = readBanner(&in);
  if (!readDataLine(&in))
    reject(&in, "the file ends before the matrix's size");
  Coordinates list = {.rows =
                          readCount(&in, "the number of rows", INT_MAX - 1)};
  if (readCount(&in, "the number of columns", INT_MAX - 1) != list.rows)
    reject(&in, "the matrix must be square");
  int count = readCount(&in, "the number of entries", INT_MAX);
  if (count < list.rows)
    reject(&in, "the matrix is singular: it has fewer entries than rows");

  for (int k = 0; k < count; k++)
    readEntry(&in, symmetric, &list);
  if (readDataLine(&in))
    reject(&in, "there are more entries than the size line says");
  free(in.text);
  fclose(in.file);
  return compress(list);
}

void freeMatrix(Matrix matrix) {
  free(matrix.start);
  free(matrix.column);
  free(matrix.value);
}

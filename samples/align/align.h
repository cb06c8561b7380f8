#ifndef SAMPLES_ALIGN_H
#define SAMPLES_ALIGN_H

enum { Match = 2, Mismatch = -3, Gap = -2 };

/// Sets score[i][j] to the best score of a local alignment that ends after i
/// letters of a and j letters of b, and gives the best of all. The first row
/// and column must hold zeros.
int align(int n, int m, const char *a, const char *b, int score[n + 1][m + 1]);

#endif

#ifndef SAMPLES_KMEANS_H
#define SAMPLES_KMEANS_H

enum { Features = 32, Clusters = 24 };

typedef float Point[Features];

/// Runs rounds of Lloyd's algorithm. Each labels the n points with their
/// nearest centres, then moves each centre to the mean of its points.
void cluster(int n, int rounds, Point *points, Point *centres, int *labels);

#endif

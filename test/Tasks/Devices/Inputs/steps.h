#ifndef STEPS_H
#define STEPS_H

typedef struct {
  int *values;
} Table;

// clang-format off
#pragma omp target device(cuda)
#pragma omp task inout([n]table->values)
void square(int n, const Table *table);

#pragma omp target device(cuda)
#pragma omp task in([n]from) out([n]to)
void duplicate(int n, const int *from, int *to);

#pragma omp target device(smp) implements(duplicate)
void duplicateOnHost(int n, const int *source, int *target);
// clang-format on

#endif

#ifndef SAMPLES_TASKS_SORT_H
#define SAMPLES_TASKS_SORT_H

/// Sorts the keys, using as many spare ones. Up to `grain` of them, which is at
/// least 2, are sorted or merged by one task.
void sort(long n, unsigned *keys, unsigned *spare, long grain);

#endif

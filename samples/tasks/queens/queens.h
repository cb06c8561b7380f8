#ifndef SAMPLES_TASKS_QUEENS_H
#define SAMPLES_TASKS_QUEENS_H

/// The ways to put n queens on n by n squares so that none attacks another.
/// Each choice in the first `depth` rows is a task.
long countPlacements(int n, int depth);

#endif

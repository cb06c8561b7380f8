// What every sample needs: options, memory, a clock and the final report.
#ifndef SAMPLES_SUPPORT_H
#define SAMPLES_SUPPORT_H

#include <stdbool.h>
#include <stddef.h>

/// An option that takes a number from 1 to limit, or a path. With neither a
/// limit nor a path, it takes nothing and sets the number to 1.
typedef struct {
  const char *name;
  int *number;
  int limit;
  const char **path;
} Option;

/// The last of the options has no name.
void parseOptions(int argc, char **argv, const Option *options);

/// Prints an error and ends the program with status 2.
void fail(const char *format, ...)
    __attribute__((noreturn, format(printf, 1, 2)));

/// Zeroed memory that starts on a cache line, with its pages already mapped so
/// that page faults stay out of the timings.
void *allocate(size_t count, size_t size);

/// The same, but untouched: it holds anything, and takes no room until used.
void *reserve(size_t count, size_t size);

/// For --dry: fails unless ACCCC_SIM_TIME keeps the tasks from running, and
/// says that there will be no result.
void announceDryRun(void);

/// The next number in [0, 1) of the sequence that state stands for.
double uniform(unsigned long long *state);

double secondsNow(void);

/// Prints a hash of the bytes, by which two builds can be compared exactly.
void printDigest(const void *data, size_t bytes);

/// The greater of two errors. Unlike fmax, it does not lose a NaN.
static inline double worse(double a, double b) {
  return a > b || __builtin_isnan(a) ? a : b;
}

/// What the timed part cannot do without, for its roofline.
typedef struct {
  /// Of most operands: "float", "double" or "int".
  const char *type;
  double operations;
  /// The inputs and outputs, and how often any schedule must go through them.
  double bytes, passes;
} Work;

void printWork(Work work);

/// Prints a measured error beside its limit. A NaN is over any limit.
bool within(const char *what, double error, double limit);

/// Prints the time and the verdict, and gives the program's exit status.
int report(double seconds, bool passed);

#endif

#include "support.h"

#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { CacheLine = 64 };

void fail(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  fputs("error: ", stderr);
  vfprintf(stderr, format, arguments);
  fputc('\n', stderr);
  va_end(arguments);
  exit(2);
}

static bool takesValue(const Option *option) {
  return option->limit > 0 || option->path;
}

static void printUsage(const char *program, const Option *options) {
  fprintf(stderr, "usage: %s", program);
  for (const Option *option = options; option->name; option++)
    if (takesValue(option))
      fprintf(stderr, " [%s %s]", option->name, option->path ? "FILE" : "N");
    else
      fprintf(stderr, " [%s]", option->name);
  fputc('\n', stderr);
}

static void setOption(const Option *option, const char *text) {
  if (option->path) {
    *option->path = text;
    return;
  }
  char *end;
  long value = strtol(text, &end, 10);
  if (*end || value < 1 || value > option->limit)
    fail("%s takes a number from 1 to %d, not '%s'", option->name,
         option->limit, text);
  *option->number = (int)value;
}

void parseOptions(int argc, char **argv, const Option *options) {
  for (int i = 1; i < argc; i++) {
    const Option *option = options;
    while (option->name && strcmp(option->name, argv[i]) != 0)
      option++;
    if (!option->name) {
      printUsage(argv[0], options);
      fail("unknown option '%s'", argv[i]);
    }
    if (!takesValue(option))
      *option->number = 1;
    else if (i + 1 == argc)
      fail("%s needs a value", argv[i]);
    else
      setOption(option, argv[++i]);
  }
}

void *reserve(size_t count, size_t size) {
  if (count > (SIZE_MAX - CacheLine) / size)
    fail("out of memory");
  size_t bytes = (count * size / CacheLine + 1) * CacheLine;
  void *memory = aligned_alloc(CacheLine, bytes);
  if (!memory)
    fail("out of memory");
  return memory;
}

void *allocate(size_t count, size_t size) {
  return memset(reserve(count, size), 0, count * size);
}

void announceDryRun(void) {
  const char *timing = getenv("ACCCC_SIM_TIME");
  if (!timing || !strstr(timing, "dry"))
    fail("--dry needs a build with -ta=sim, and ACCCC_SIM_TIME=...,dry");
  puts("dry run: the data is neither filled nor checked");
}

double uniform(unsigned long long *state) {
  *state = *state * 6364136223846793005ULL + 1442695040888963407ULL;
  return (double)(*state >> 11) * 0x1p-53;
}

double secondsNow(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

void printDigest(const void *data, size_t bytes) {
  unsigned long long hash = 0;
  for (size_t i = 0; i < bytes; i++)
    hash = hash * 1000003 + ((const unsigned char *)data)[i];
  printf("digest: %016llx\n", hash);
}

void printWork(Work work) {
  printf("work: %.4g %s operations; %.0f bytes, %.0f times\n", work.operations,
         work.type, work.bytes, work.passes);
}

bool within(const char *what, double error, double limit) {
  printf("%s: %.3g (limit %.3g)\n", what, error, limit);
  return error <= limit;
}

int report(double seconds, bool passed) {
  printf("compute time: %.6f s\n", seconds);
  printf("check: %s\n", passed ? "passed" : "FAILED");
  return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}

/* Takes the place of the runtime's functions for accesses, and prints what a
   directive hands them, as offsets in bytes from `origin`. */
#include <acccc/tasks.h>
#include <stdio.h>

static const volatile void *origin;

static void print_start(int kind, const volatile void *start,
                        const char *text) {
  static const char *const kinds[] = {"", "in", "out",
                                      "inout", "concurrent", "commutative"};
  const int strong = kind & ~acccc_weak;
  printf("%s%s %s at %ld", kind == strong ? "" : "weak ",
         strong >= acccc_reduction ? "reduction" : kinds[strong], text,
         (long)((const volatile char *)start - (const volatile char *)origin));
}

void acccc_task_access(acccc_task *task, int kind, const volatile void *start,
                       long bytes, const char *text) {
  (void)task;
  print_start(kind, bytes == 0 ? origin : start, text);
  printf(": %ld\n", bytes);
}

void acccc_task_access_section(acccc_task *task, int kind,
                               const volatile void *base, int rank,
                               const acccc_task_dimension *dimensions,
                               const char *text) {
  (void)task;
  print_start(kind, base, text);
  for (int i = 0; i < rank; ++i)
    printf(" [%ld;%ld]x%ld", dimensions[i].start, dimensions[i].length,
           dimensions[i].stride);
  printf("\n");
}

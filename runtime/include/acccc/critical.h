/* What `critical` becomes. */
#ifndef ACCCC_CRITICAL_H
#define ACCCC_CRITICAL_H

#include <acccc/tasks.h>

static __inline__ void acccc_critical_end(void ***acccc_held) {
  acccc_critical_leave(*acccc_held);
}

/* Holds the section of this name until its block is left, in whatever way. */
#define ACCCC_CRITICAL(acccc_name)                                             \
  static void *acccc_section;                                                  \
  __attribute__((__cleanup__(acccc_critical_end))) void **acccc_held =         \
      (acccc_critical_enter(&acccc_section, acccc_name, &acccc_site),          \
       &acccc_section);

#endif

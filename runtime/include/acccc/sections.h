/* The array sections of data clauses, as the user writes them. Like
   <acccc/generated.h>, it includes no system header. */
#ifndef ACCCC_SECTIONS_H
#define ACCCC_SECTIONS_H

#include <acccc/directives.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
  /* The limit is the last index, and not a length. */
  acccc_to_last = 1,
  /* There is no limit: the section goes on to the end of the array. */
  acccc_to_end = 2,
  /* The last element may not exist. */
  acccc_maybe_one_less = 4,
  /* The elements of the axis before are pointers, which this one indexes. */
  acccc_behind_pointer = 8,
  /* The item has no brackets, and is no array. */
  acccc_one_object = 16
};

/* One pair of brackets. */
struct acccc_axis {
  long start, limit;
  long element_bytes;
  /* The size of the array, to which the section is cut; negative if unknown. */
  long array_bytes;
  int form;
};

/* Gives a directive the clauses for one section. A table of pointers is copied
   to the device, and never back. */
void acccc_section(void *directive, int action, const void *base,
                   const struct acccc_axis *axes, int rank, const char *name);

/* Starts and closes a directive. It takes what acccc_directive_close takes. */
void acccc_directive_finish(void *directive);

/* The pointer that lies so many bytes into an object; null with no object. */
const void *acccc_pointer_in(const void *object, long offset);

#ifdef __cplusplus
}
#endif

#endif

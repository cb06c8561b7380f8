/* What --autocompare adds to a program. Like <acccc/generated.h>, it includes
   no system header.

   A fragment first runs sequentially, on a shadow of memory that takes all its
   stores. Then its plan runs, and what that leaves is compared with the shadow.
   A thread has one comparison open at a time, from acccc_compare_open on. */
#ifndef ACCCC_COMPARE_H
#define ACCCC_COMPARE_H

#include <acccc/generated.h>

#ifdef __cplusplus
extern "C" {
#endif

struct acccc_module;

/* The module is null in a file that is built for no device. */
void acccc_compare_open(const struct acccc_module *module, const char *function,
                        const char *file, int line);
#define acccc_compare_on_host(function, file, line)                            \
  acccc_compare_open(0, function, file, line)
#define acccc_compare_on_device(function, file, line)                          \
  acccc_compare_open(&acccc_this_module, function, file, line)

/* The kinds of value. */
enum {
  acccc_bytes,
  acccc_signed,
  acccc_unsigned,
  acccc_real,
  acccc_complex,
  acccc_pointer
};

enum {
  /* The plan need not leave in memory what this stores. */
  acccc_unspecified = 1,
  acccc_atomic_access = 2,
  /* Each thread has its own, so it only must not read another iteration's. */
  acccc_flow_only = 4,
  /* It may read bytes that have no value, as a bit field's neighbours. */
  acccc_any_bytes = 8,
  /* Its memory only stands for a variable. */
  acccc_stand_in = 16,
  /* A `private` clause names it. */
  acccc_private = 32,
  acccc_most_subscripts = 6,
  acccc_most_levels = 16
};

/* A load or store in the user's text. */
struct acccc_access {
  /* For each subscript ahead of the last pointer that is loaded, its value. For
     each of the others, its stride. */
  long shape[acccc_most_subscripts];
  /* How far rounding may put the plan's value from this one. */
  double bound;
  /* What is to be stored. */
  char value[32];

  /* A window on the page of its last run, where it needs no call: so many bytes
     from low, whose values are shift further on. */
  unsigned long low, span, shift;
  /* With an entry for each element of the page. There may be no bounds. */
  unsigned *bounds, *writers;
  /* What a store with this base enters among the writers. */
  const void *base;
  unsigned writer;
};

/* The pattern has "[]" for each subscript, of which so many are leading. Levels
   has a bit for each asserted loop around it, from the outermost, whose
   iterations must not meet here. */
void *acccc_compare_access(const char *pattern, int leading, int kind,
                           int bytes, int flags, int levels, const char *file,
                           int line);
/* Base is the address with zero for the subscripts that have strides. Gives
   where the value is, until the next call, and sets the bound. */
void *acccc_compare_load_anew(void *access, const void *address,
                              const void *base);
void acccc_compare_store_anew(void *access, const void *address,
                              const void *base);

/* A bound is kept as the upper half of a double, rounded up. */
ACCCC_ENTRY unsigned acccc_pack_bound(double bound) {
  const unsigned long Upper = ACCCC_UNTYPED(unsigned long, &bound) >> 32;
  const unsigned Infinity = 0x7ff00000;
  return bound == 0 ? 0 : Upper < Infinity ? (unsigned)Upper + 1 : Infinity;
}
ACCCC_ENTRY double acccc_unpack_bound(unsigned packed) {
  unsigned long Bits = (unsigned long)packed << 32;
  return ACCCC_UNTYPED(double, &Bits);
}

ACCCC_ENTRY void *acccc_compare_load(void *access, const void *address,
                                     const void *base, unsigned long bytes) {
  struct acccc_access *const Site = (struct acccc_access *)access;
  const unsigned long Offset = (unsigned long)address - Site->low;
  if (__builtin_expect(Offset >= Site->span || Offset % bytes != 0, 0))
    return acccc_compare_load_anew(access, address, base);
  Site->bound =
      Site->bounds ? acccc_unpack_bound(Site->bounds[Offset / bytes]) : 0;
  return (void *)((unsigned long)address + Site->shift);
}
ACCCC_ENTRY void acccc_compare_store(void *access, const void *address,
                                     const void *base, unsigned long bytes) {
  struct acccc_access *const Site = (struct acccc_access *)access;
  const unsigned long Offset = (unsigned long)address - Site->low;
  if (__builtin_expect(Offset >= Site->span || Offset % bytes != 0 ||
                           base != Site->base ||
                           (Site->bound != 0 && !Site->bounds),
                       0)) {
    acccc_compare_store_anew(access, address, base);
    return;
  }
  if (Site->bounds)
    Site->bounds[Offset / bytes] = acccc_pack_bound(Site->bound);
  Site->writers[Offset / bytes] = Site->writer;
  __builtin_memcpy((void *)((unsigned long)address + Site->shift), Site->value,
                   bytes);
}

/* Memory for the fragment's own array of this number. */
void *acccc_compare_storage(int number, long bytes);

/* An asserted loop starts, and each of its iterations. With an empty name for
   the counter, they are counted from 0. */
void acccc_compare_loop(int level, const char *counter, const char *file,
                        int line);
void acccc_compare_iteration(int level, long counter);

/* From here on the plan may rightly take another course, since a decision at
   this line is within rounding. */
void acccc_compare_doubt(const char *file, int line);
/* Likewise, for a reason that the compiler has given. */
void acccc_compare_give_up(void);

/* The access has the last value of the next scalar result, from that line; 0 if
   it was not assigned. */
void acccc_compare_expect(void *access, int line);
/* Ends the sequential run. */
void acccc_compare_pause(void);
/* Takes whether the plan ran, and gives that. If not, the comparison ends. */
int acccc_compare_ran(int has_run);
/* Where to put the plan's value of a scalar result. */
void *acccc_compare_actual(int number);
/* Stops the program at the first difference. */
void acccc_compare_close(void);

/* The bound of an operation's result, if its operands bring in that much. Where
   both runs have the same operands, they round in the same way. */
ACCCC_ENTRY double acccc_rounded(double carried, double size, double unit) {
  return carried != 0 ? carried + (size * unit) : 0;
}
/* The same for a quotient of that size. */
ACCCC_ENTRY double acccc_divided(double carried, double size, double divisor,
                                 double of_divisor) {
  if (of_divisor == 0)
    return carried == 0 ? 0 : carried / divisor;
  return divisor > of_divisor
             ? (carried + (size * of_divisor)) / (divisor - of_divisor)
             : __builtin_inf();
}

/* Code that is built for a device tells the runtime what the host does to
   memory, so that it knows which copy of held data is the newer. */

void acccc_follow_copies(void);
/* Comes before the read. */
void acccc_host_reads(const void *address, long bytes, int kind,
                      const char *file, int line);
void acccc_host_wrote(const void *address, long bytes);
/* These bytes begin or end their life. */
void acccc_host_forgets(const void *address, long bytes);
void acccc_host_frees(const void *address);

#ifdef __cplusplus
}
#endif

#endif

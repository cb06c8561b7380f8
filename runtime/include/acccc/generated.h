/* What generated code uses of the runtime. It is read before the user's text,
   in any mode of C or C++, so it includes no system header. */
#ifndef ACCCC_GENERATED_H
#define ACCCC_GENERATED_H

#include <acccc/vectors.h>

#ifdef __cplusplus
#if __cplusplus >= 201103L && __has_include(<acccc/instantiation.h>)
#include <acccc/instantiation.h>
#endif
typedef bool acccc_bool;
extern "C" {
#else
__extension__ typedef _Bool acccc_bool;
#endif

__extension__ typedef __int128 acccc_wide;

#define ACCCC_ENTRY static __inline__ __attribute__((__always_inline__))
#define ACCCC_MAYBE_UNSET __attribute__((__maybe_undef__))
/* For Intel's processors, LLVM would otherwise cut 512-bit vectors in two, and
   run out of registers. */
#define ACCCC_ROUTINE                                                          \
  static __attribute__((__noinline__, __min_vector_width__(512)))

/* The value of this type at an address that may be accessed with other types,
   and need not be aligned. */
#define ACCCC_UNTYPED(type, address)                                           \
  (__extension__({                                                             \
     typedef struct __attribute__((__packed__, __may_alias__)) {               \
       type value;                                                             \
     } acccc_untyped;                                                          \
     (acccc_untyped *)(address);                                               \
   })->value)

/* Follows the routines of a file that is built for no device, and tells the
   runtime of that file. */
#define ACCCC_HOST_ONLY                                                        \
  __attribute__((__weak__, __used__,                                           \
                 __visibility__("default"))) char acccc_host_only_file[] =     \
      __FILE__;

/* Not zero if a tool has callbacks, or a profile or trace is being made. It is
   weak so that no executable makes a copy of it. The load is a plain one, so
   that the optimiser makes one test of a region's and its entry's. */
extern int acccc_watchers __attribute__((__weak__));
#define acccc_is_watched() __builtin_expect(acccc_watchers != 0, 0)

/* One run of a region. Callbacks hear only of OpenACC's constructs. */
enum {
  acccc_unannounced = -1,
  acccc_parallel = 0,
  acccc_kernels = 1,
  acccc_serial = 16
};
__attribute__((__returns_nonnull__)) void *
acccc_construct_begin(int kind, const char *function, const char *file,
                      int line);
void acccc_construct_end(void *construct);
ACCCC_ENTRY void acccc_construct_close(void **construct) {
  if (__builtin_expect(!!*construct, 0))
    acccc_construct_end(*construct);
}
ACCCC_ENTRY void *acccc_construct_open(int kind, const char *function,
                                       const char *file, int line) {
  return acccc_is_watched()
             ? acccc_construct_begin(kind, function, file, line)
             : 0; /* NOLINT(modernize-use-nullptr): this is also C. */
}

/* What a plan tells the profile, if acccc_is_watched(). These are about the
   region that the calling thread has opened, so a team's others are ignored. */
enum {
  /* No loop is left out of the figures. */
  acccc_counts_all = 1,
  /* There was too little work, unless a team opens or a check fails. */
  acccc_may_decline = 2
};
__attribute__((__nothrow__)) void acccc_count_fragment(double iterations,
                                                       double operations,
                                                       double bytes,
                                                       int traits);
/* The work of the next launch. */
__attribute__((__nothrow__)) void
acccc_count_kernel(double iterations, double operations, double bytes);
/* A run-time check has failed. */
__attribute__((__nothrow__)) void acccc_count_failure(void);
/* A shared loop starts, or what runs in its place if its guard has failed. */
__attribute__((__nothrow__)) void
acccc_loop_begin(double iterations, double operations, double bytes,
                 const char *file, int line, acccc_bool has_failed);
/* If others may still be in the loop, it ends when the team next meets. */
__attribute__((__nothrow__)) void acccc_loop_end(acccc_bool is_at_meeting);

/* acc_on_device(), for a type's number. */
int acccc_runs_on(int type);

/* Teams. One thread opens a team, each thread of an OpenMP team joins it, and
   what it gets back names that member in the other calls. */

/* How many threads may run a region that starts now. */
int acccc_cores(void);
/* How many pay, for so many operations and meetings of the whole team. */
int acccc_threads(double work, double meetings);
void *acccc_team_open(int threads);
void *acccc_team_join(void *team);
void acccc_team_close(void *team);
int acccc_rank(void *member);
int acccc_team_size(void *member);
void acccc_barrier(void *member);

/* Every member posts, fills in what it gets, and passes a barrier. It may then
   read what any member posted, until its next barrier. */
void *acccc_post(void *member, long bytes);
void *acccc_posted(void *member, int rank);

/* Sharing loops. Every member names the loops, outermost first, calls
   acccc_share, and takes boxes of iterations until there are none. A barrier
   comes before the next loops are shared. */

enum {
  /* Each member gets one run of iterations, in the order of rank. */
  acccc_in_blocks,
  /* Short runs go round the members, the same way each time. */
  acccc_in_turns,
  /* A member that ends its block takes runs from the others. */
  acccc_on_demand,
  /* In blocks, which nothing relies on. OMP_SCHEDULE takes the place of this
     manner and of the two before it. */
  acccc_evenly,
  acccc_most_shared_loops = 4
};

/* Runs start at multiples of the grain. */
void acccc_share_loop_at(void *member, long trips, long grain, const char *file,
                         int line);
#define acccc_share_loop(member, trips, grain)                                 \
  acccc_share_loop_at(member, trips, grain, __FILE__, __LINE__)
#define acccc_share_unnamed_loop(member, trips, grain)                         \
  acccc_share_loop_at(member, trips, grain, 0, 0)
void acccc_share(void *member, int manner);
/* Deals out the same blocks once more. */
void acccc_share_again(void *member);
acccc_bool acccc_next_box(void *member);
/* The box holds the loop's iterations from low up to, and without, high. */
long acccc_box_low(void *member, int loop);
long acccc_box_high(void *member, int loop);
/* Grows with the box's place in the sequential order. */
long acccc_box_position(void *member);
acccc_bool acccc_box_is_last(void *member);

/* The side of the tiles that cut so many iterations most evenly, into a
   multiple of so many parts. It is a multiple of the grain, if most allows. */
__attribute__((__const__)) long acccc_tile_side(long length, long most,
                                                long grain, long parts);

/* The same for a product. Its tiles should make so many parts, of which the
   team takes one each. Others is the number of tiles along the other axes. */
#define acccc_product_parts(threads, are_uneven)                               \
  ((threads) > 1 && (are_uneven) ? 6 * (threads) : (threads))
__attribute__((__const__)) long acccc_product_width(long columns, long most,
                                                    long grain, long rows,
                                                    long most_rows, long others,
                                                    long parts);
__attribute__((__const__)) long
acccc_product_height(long rows, long most, long grain, long others, long parts);

/* Pipelines. Rows of tiles go round the members, in the order of rank. Each
   says how far it has got, and waits for the member before it. A barrier comes
   between one pipeline and the next. */
void acccc_start_pipeline_at(void *member, const char *file, int line);
#define acccc_start_pipeline(member)                                           \
  acccc_start_pipeline_at(member, __FILE__, __LINE__)
void acccc_await_tiles(void *member, long position);
void acccc_finish_tiles(void *member, long position);

/* Arrays that are too large for a stack. With no memory, the program stops. A
   thread keeps the large ones that it releases, for its next calls. */
__attribute__((__malloc__, __assume_aligned__(64))) void *
acccc_allocate(long bytes);
/* Takes the address of the pointer, as a cleanup function does. */
void acccc_release(void *pointer);

/* Hands a tuning pragma to the optimiser, which removes the call. It is about
   the loop that it stands in. */
#define ACCCC_MARKER                                                           \
  static __attribute__((__noinline__, __unused__, __nothrow__))
ACCCC_MARKER int acccc_control(int, int, long, int,
                               const volatile void *) __asm__("acccc_control");
ACCCC_MARKER int acccc_control(int acccc_site, int acccc_kind, long acccc_count,
                               int acccc_level,
                               const volatile void *acccc_array) {
  (void)acccc_site, (void)acccc_kind, (void)acccc_count, (void)acccc_level;
  (void)acccc_array;
  return 0;
}

/* Finding out whether one iteration touches what another writes. All writes
   are noted before any read. An iteration of -1 stands for all of them. */
void *acccc_spans_open(void);
void acccc_spans_write(void *spans, long low, long high, long iteration);
void acccc_spans_read(void *spans, long low, long high, long iteration);
/* Gives whether there was no conflict. */
acccc_bool acccc_spans_close(void *spans);

/* Whether two runs of bytes, given by their first and last, stay apart however
   many rows either is moved by. */
acccc_bool acccc_columns_differ(long low, long high, long other_low,
                                long other_high, long row);

/* Whether the bytes from low up to high can be read without a fault. */
acccc_bool acccc_is_readable(long low, long high);

/* Unlike ==, these tell the two zeros apart and find a NaN equal to itself. */
ACCCC_ENTRY acccc_bool acccc_same_bitsf(float x, float y) {
  return ACCCC_UNTYPED(int, &x) == ACCCC_UNTYPED(int, &y);
}
ACCCC_ENTRY acccc_bool acccc_same_bits(double x, double y) {
  return ACCCC_UNTYPED(long, &x) == ACCCC_UNTYPED(long, &y);
}
ACCCC_ENTRY acccc_bool acccc_same_bitsl(long double x, long double y) {
  /* The type has padding, so its bytes cannot be compared. */
  return x == y ? !__builtin_signbit(x) == !__builtin_signbit(y)
                : __builtin_isnan(x) && __builtin_isnan(y);
}

/* Maths functions that the compiler may replace by their vector versions. */
#define ACCCC_VECTOR_MATHS(name, parameters, arguments)                        \
  __attribute__((__const__)) double acccc_vector_##name(parameters(double));   \
  __attribute__((__const__)) float acccc_vector_##name##f(parameters(float));
#include <acccc/vector_maths.def>

#ifdef __cplusplus
}
#endif

#endif

/* The atomic statements of generated code on the host. Each takes its type from
   its second argument. They order no other access, as OpenACC allows, and work
   with OpenMP's `atomic`, which the user's own text gets. */
#ifndef ACCCC_ATOMICS_H
#define ACCCC_ATOMICS_H

#define ACCCC_AT(address, value) ((__typeof__(value) *)(address))

/* These give the value that they replace. */
#define acccc_atomic_add(address, value)                                       \
  __atomic_fetch_add(ACCCC_AT(address, value), value, __ATOMIC_RELAXED)
#define acccc_atomic_and(address, value)                                       \
  __atomic_fetch_and(ACCCC_AT(address, value), value, __ATOMIC_RELAXED)
#define acccc_atomic_or(address, value)                                        \
  __atomic_fetch_or(ACCCC_AT(address, value), value, __ATOMIC_RELAXED)
#define acccc_atomic_xor(address, value)                                       \
  __atomic_fetch_xor(ACCCC_AT(address, value), value, __ATOMIC_RELAXED)

#define acccc_atomic_load(address, any)                                        \
  (__extension__({                                                             \
    __typeof__(any) acccc_seen;                                                \
    __atomic_load(ACCCC_AT(address, any), &acccc_seen, __ATOMIC_RELAXED);      \
    acccc_seen;                                                                \
  }))
#define acccc_atomic_store(address, variable)                                  \
  __atomic_store(ACCCC_AT(address, variable), &(variable), __ATOMIC_RELAXED)

/* Stores next, an expression in the variable old, which keeps what it
   replaces. */
#define acccc_atomic_change(address, old, next)                                \
  do {                                                                         \
    __typeof__(old) acccc_next;                                                \
    __atomic_load(ACCCC_AT(address, old), &(old), __ATOMIC_RELAXED);           \
    do                                                                         \
      acccc_next = (__typeof__(old))(next);                                    \
    while (!__atomic_compare_exchange(ACCCC_AT(address, old), &(old),          \
                                      &acccc_next, 1, __ATOMIC_RELAXED,        \
                                      __ATOMIC_RELAXED));                      \
  } while (0)

#endif

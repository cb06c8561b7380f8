// CUDA's atomic functions, for the types that CUDA has them for.
#ifndef ACCCC_SIM_ATOMICS_H
#define ACCCC_SIM_ATOMICS_H

#include <acccc/sim/threads.h>

// No other thread runs between the load and the store, since the atomic
// built-ins call no hook. A thread that is idle may be waiting for another.
#define ACCCC_SIM_ATOMIC(name, type, result, is_idle, ...)                     \
  ACCCC_SIM_INLINE type name(type *address, ##__VA_ARGS__, type value) {       \
    acccc_sim_atomic(address, sizeof value);                                   \
    type old;                                                                  \
    __atomic_load(address, &old, __ATOMIC_RELAXED);                            \
    type next = result;                                                        \
    __atomic_store(address, &next, __ATOMIC_RELAXED);                          \
    acccc_sim_progress(is_idle);                                               \
    return old;                                                                \
  }

#define ACCCC_SIM_EXTREMES(type)                                               \
  ACCCC_SIM_ATOMIC(atomicMin, type, value < old ? value : old, false)          \
  ACCCC_SIM_ATOMIC(atomicMax, type, old < value ? value : old, false)
#define ACCCC_SIM_SWAP(type)                                                   \
  ACCCC_SIM_ATOMIC(atomicCAS, type, old == expected ? value : old,             \
                   next == old, type expected)
#define ACCCC_SIM_INTEGER(type)                                                \
  ACCCC_SIM_ATOMIC(atomicAdd, type, (type)(0ULL + old + value), !value)        \
  ACCCC_SIM_ATOMIC(atomicExch, type, value, next == old)                       \
  ACCCC_SIM_ATOMIC(atomicAnd, type, old &value, false)                         \
  ACCCC_SIM_ATOMIC(atomicOr, type, old | value, !value)                        \
  ACCCC_SIM_ATOMIC(atomicXor, type, old ^ value, false)                        \
  ACCCC_SIM_EXTREMES(type)                                                     \
  ACCCC_SIM_SWAP(type)

ACCCC_SIM_INTEGER(int)
ACCCC_SIM_INTEGER(unsigned)
ACCCC_SIM_INTEGER(unsigned long long)
ACCCC_SIM_EXTREMES(long long)
ACCCC_SIM_SWAP(unsigned short)
ACCCC_SIM_ATOMIC(atomicSub, int, int(unsigned(old) - value), false)
ACCCC_SIM_ATOMIC(atomicSub, unsigned, old - value, false)
ACCCC_SIM_ATOMIC(atomicInc, unsigned, old >= value ? 0 : old + 1, false)
ACCCC_SIM_ATOMIC(atomicDec, unsigned, !old || old > value ? value : old - 1,
                 false)
ACCCC_SIM_ATOMIC(atomicAdd, float, old + value, false)
ACCCC_SIM_ATOMIC(atomicAdd, double, old + value, false)
ACCCC_SIM_ATOMIC(atomicExch, float, value, false)

#undef ACCCC_SIM_INTEGER
#undef ACCCC_SIM_SWAP
#undef ACCCC_SIM_EXTREMES
#undef ACCCC_SIM_ATOMIC

#endif

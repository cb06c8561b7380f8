// Updates of one element by many threads.
#ifndef ACCCC_DEVICE_ATOMICS_CUH
#define ACCCC_DEVICE_ATOMICS_CUH

#include <acccc/device/complex.cuh>

template <bool IsLong> struct acccc_word {
  typedef unsigned type;
};
template <> struct acccc_word<true> {
  typedef unsigned long long type;
};

// Swaps the word around the element until no other thread has come between.
template <class T, class Combine>
ACCCC_DEVICE void acccc_atomic_update(void *address, T value, Combine combine) {
  typedef typename acccc_word<sizeof(T) == 8>::type Word;
  const unsigned long skew =
      reinterpret_cast<unsigned long>(address) % sizeof(Word);
  Word *word = reinterpret_cast<Word *>(static_cast<char *>(address) - skew);
  const int shift = int(skew) * 8;
  const Word mask = Word(~Word(0) >> (sizeof(Word) - sizeof(T)) * 8) << shift;
  for (Word seen = 0;;) {
    const T result = T(combine(acccc_bits_as<T>(Word(seen >> shift)), value));
    const Word next = (seen & ~mask) | acccc_bits_as<Word>(result) << shift;
    const Word found = atomicCAS(word, seen, next);
    if (found == seen)
      return;
    seen = found;
  }
}

#define ACCCC_ATOMIC(name, result)                                             \
  struct acccc_combine_##name {                                                \
    template <class T> __device__ T operator()(T x, T y) const {               \
      return T(result);                                                        \
    }                                                                          \
  };                                                                           \
  template <class T>                                                           \
  ACCCC_DEVICE void acccc_atomic_##name(void *address, T value) {              \
    acccc_atomic_update(address, value, acccc_combine_##name());               \
  }
ACCCC_ATOMIC(add, x + y)
ACCCC_ATOMIC(mul, x *y)
ACCCC_ATOMIC(and, x &y)
ACCCC_ATOMIC(or, x | y)
ACCCC_ATOMIC(xor, x ^ y)
ACCCC_ATOMIC(min, acccc_min(x, y))
ACCCC_ATOMIC(max, acccc_max(x, y))
#undef ACCCC_ATOMIC

// Where the hardware has an instruction.
#define ACCCC_NATIVE(name, instruction, type, native)                          \
  ACCCC_DEVICE void acccc_atomic_##name(void *address, type value) {           \
    instruction(static_cast<native *>(address), static_cast<native>(value));   \
  }
#define ACCCC_NATIVE_INTEGERS(name, instruction, long_native)                  \
  ACCCC_NATIVE(name, instruction, int, int)                                    \
  ACCCC_NATIVE(name, instruction, unsigned, unsigned)                          \
  ACCCC_NATIVE(name, instruction, long, long_native)                           \
  ACCCC_NATIVE(name, instruction, unsigned long, unsigned long long)
ACCCC_NATIVE_INTEGERS(add, atomicAdd, unsigned long long)
ACCCC_NATIVE_INTEGERS(and, atomicAnd, unsigned long long)
ACCCC_NATIVE_INTEGERS(or, atomicOr, unsigned long long)
ACCCC_NATIVE_INTEGERS(xor, atomicXor, unsigned long long)
ACCCC_NATIVE_INTEGERS(min, atomicMin, long long)
ACCCC_NATIVE_INTEGERS(max, atomicMax, long long)
ACCCC_NATIVE(add, atomicAdd, float, float)
ACCCC_NATIVE(add, atomicAdd, double, double)
#undef ACCCC_NATIVE_INTEGERS
#undef ACCCC_NATIVE

template <class T>
ACCCC_DEVICE void acccc_atomic_add(void *address, acccc_complex<T> value) {
  acccc_atomic_add(address, value.re);
  acccc_atomic_add(static_cast<T *>(address) + 1, value.im);
}

#endif

// Updates of one element by many threads.
#ifndef ACCCC_DEVICE_ATOMICS_CUH
#define ACCCC_DEVICE_ATOMICS_CUH

#include <acccc/device/complex.cuh>

template <int Bytes> struct acccc_word;
template <> struct acccc_word<1> {
  typedef unsigned char type;
};
template <> struct acccc_word<2> {
  typedef unsigned short type;
};
template <> struct acccc_word<4> {
  typedef unsigned type;
};
template <> struct acccc_word<8> {
  typedef unsigned long long type;
};

template <class T> ACCCC_DEVICE T acccc_atomic_load(const void *address, T) {
  typedef typename acccc_word<sizeof(T)>::type Bits;
  return acccc_bits_as<T, Bits>(*static_cast<const volatile Bits *>(address));
}

template <class T>
ACCCC_DEVICE void acccc_atomic_store(void *address, T value) {
  typedef typename acccc_word<sizeof(T)>::type Bits;
  *static_cast<volatile Bits *>(address) = acccc_bits_as<Bits>(value);
}

// Stores next if the element is still old, and else gives old its value. A
// narrow element is swapped with the word around it.
template <class T>
ACCCC_DEVICE bool acccc_atomic_replace(void *address, T &old, T next) {
  typedef typename acccc_word<sizeof(T) == 8 ? 8 : 4>::type Word;
  const unsigned long skew =
      reinterpret_cast<unsigned long>(address) % sizeof(Word);
  Word *word = reinterpret_cast<Word *>(static_cast<char *>(address) - skew);
  const int shift = int(skew) * 8;
  const Word mask = Word(~Word(0) >> (sizeof(Word) - sizeof(T)) * 8) << shift;
  const Word expected = acccc_bits_as<Word>(old) << shift;
  // Most updates of an extreme or a truth value change nothing.
  if (acccc_bits_as<Word>(next) == acccc_bits_as<Word>(old))
    return true;
  for (Word others = 0;;) {
    const Word found = atomicCAS(word, others | expected,
                                 others | acccc_bits_as<Word>(next) << shift);
    if (found == (others | expected))
      return true;
    if ((found & mask) != expected) {
      old = acccc_bits_as<T>(Word(found >> shift));
      return false;
    }
    others = found & ~mask;
  }
}

// Stores next, an expression in the variable old, which keeps what it replaces.
#define acccc_atomic_change(address, old, next)                                \
  for (old = acccc_atomic_load(address, old);                                  \
       !acccc_atomic_replace(address, old, (decltype(old))(next));)            \
  continue

// These give the value that they replace.
#define ACCCC_ATOMIC(name, result)                                             \
  template <class T> ACCCC_DEVICE T acccc_atomic_##name(void *address, T y) {  \
    T x = y;                                                                   \
    acccc_atomic_change(address, x, result);                                   \
    return x;                                                                  \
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
  ACCCC_DEVICE type acccc_atomic_##name(void *address, type value) {           \
    return static_cast<type>(instruction(static_cast<native *>(address),       \
                                         static_cast<native>(value)));         \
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

/* Included first under -fcilkplus. */
#ifndef ACCCC_NOTATION_H
#define ACCCC_NOTATION_H

/* Markers for the first parse, which is never compiled. Each macro has the type
   of its built-in, and parentheses around each argument and around no other
   part. A function has two pairs, lest `(Functor())` be read as a cast. */
unsigned char __acccc_section(int, ...);
void __acccc_built_in(void);
int __acccc_truth(void);
long __acccc_position(void);

#define __sec_reduce_add(...) (__acccc_built_in(), (__VA_ARGS__))
#define __sec_reduce_mul(...) (__acccc_built_in(), (__VA_ARGS__))
#define __sec_reduce_max(...) (__acccc_built_in(), (__VA_ARGS__))
#define __sec_reduce_min(...) (__acccc_built_in(), (__VA_ARGS__))
#define __sec_reduce_and(...) (__acccc_built_in(), (__VA_ARGS__))
#define __sec_reduce_or(...) (__acccc_built_in(), (__VA_ARGS__))
#define __sec_reduce_xor(...) (__acccc_built_in(), (__VA_ARGS__))
#define __sec_reduce_max_ind(...)                                              \
  (__acccc_built_in(), (void)(__VA_ARGS__), __acccc_position())
#define __sec_reduce_min_ind(...)                                              \
  (__acccc_built_in(), (void)(__VA_ARGS__), __acccc_position())
#define __sec_reduce_all_zero(...)                                             \
  (__acccc_built_in(), (void)(__VA_ARGS__), __acccc_truth())
#define __sec_reduce_all_nonzero(...)                                          \
  (__acccc_built_in(), (void)(__VA_ARGS__), __acccc_truth())
#define __sec_reduce_any_zero(...)                                             \
  (__acccc_built_in(), (void)(__VA_ARGS__), __acccc_truth())
#define __sec_reduce_any_nonzero(...)                                          \
  (__acccc_built_in(), (void)(__VA_ARGS__), __acccc_truth())
#define __sec_reduce(initial, section, ...)                                    \
  (__acccc_built_in(), ((__VA_ARGS__))((initial), (section)))
#define __sec_reduce_mutating(result, section, ...)                            \
  (__acccc_built_in(), (void)((__VA_ARGS__))(&(result), (section)))
#define __sec_implicit_index(dimension)                                        \
  (__acccc_built_in(), (void)(dimension), __acccc_position())
#define __sec_shift(section, by, fill)                                         \
  (__acccc_built_in(), (void)(fill), (void)(by), (section))
#define __sec_rotate(section, by) (__acccc_built_in(), (void)(by), (section))
#define __sec_shift_left(section, by, fill) __sec_shift(section, by, fill)
#define __sec_shift_right(section, by, fill)                                   \
  __sec_shift(section, -(long)(by), fill)
#define __sec_rotate_left(section, by) __sec_rotate(section, by)
#define __sec_rotate_right(section, by) __sec_rotate(section, -(long)(by))

/* The rest is for the loops that take the notation's place. */

/* Inlining hands the width on to the caller. Without it, LLVM splits 512-bit
   operations on the processors where it prefers narrower ones. */
static __inline__ __attribute__((__always_inline__, __nodebug__,
                                 __min_vector_width__(512))) int
__acccc_whole_vectors(void) {
  return 1;
}

static __inline__ void *__acccc_temporary(long __count, __SIZE_TYPE__ __size,
                                          __SIZE_TYPE__ __alignment) {
  extern int __acccc_allocate(void **, __SIZE_TYPE__,
                              __SIZE_TYPE__) __asm__("posix_memalign");
  extern void __acccc_complain(const char *) __asm__("perror");
  void *__block = 0;
  if (__builtin_mul_overflow(__count, __size, &__size) ||
      __acccc_allocate(&__block, __alignment < 64 ? 64 : __alignment, __size) !=
          0) {
    __acccc_complain(
        "acccc: no memory for the temporary of an array statement");
    __builtin_abort();
  }
  return __block;
}

#ifdef __cplusplus
template <class _Element> struct __acccc_array {
  explicit __acccc_array(long __count) : __data(new _Element[__count]) {}
  ~__acccc_array() { delete[] __data; }
  _Element *__data;
};

template <class _Element, __SIZE_TYPE__ _Count>
long __acccc_extent(const _Element (&)[_Count]) {
  return _Count;
}
template <class _Container> long __acccc_extent(const _Container &__all) {
  return __all.size();
}

/* A sum of truth values counts them. */
template <class _Element> struct __acccc_sum {
  typedef _Element __type;
};
template <> struct __acccc_sum<bool> {
  typedef int __type;
};

/* A class has no limits. Its first element takes the place of these. */
template <class _Element, bool = __is_integral(_Element),
          bool = __is_floating_point(_Element)>
struct __acccc_limits {
  static _Element __least() { return _Element(); }
  static _Element __greatest() { return _Element(); }
};
template <class _Element> struct __acccc_limits<_Element, true, false> {
  static _Element __least() {
    return _Element(-1) < 0
               ? _Element(_Element(1) << (8 * sizeof(_Element) - 1))
               : _Element(0);
  }
  static _Element __greatest() { return _Element(~__least()); }
};
template <class _Element> struct __acccc_limits<_Element, false, true> {
  static _Element __least() { return -__builtin_inf(); }
  static _Element __greatest() { return __builtin_inf(); }
};
#endif

#endif

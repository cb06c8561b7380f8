/* CUDA's short vectors, for the simulated device. */
#ifndef ACCCC_SIM_VECTOR_TYPES_H
#define ACCCC_SIM_VECTOR_TYPES_H

#ifndef __CUDA__
#define __host__
#define __device__
#endif

#define ACCCC_SIM_VECTOR(name, alignment, members, parameters, ...)            \
  typedef struct __attribute__((aligned(alignment))) name {                    \
    members                                                                    \
  } name;                                                                      \
  static __inline__ __host__ __device__ name make_##name parameters {          \
    const name made = {__VA_ARGS__};                                           \
    return made;                                                               \
  }
#define ACCCC_SIM_VECTORS(stem, T)                                             \
  ACCCC_SIM_VECTOR(stem##1, sizeof(T), T x;, (T x), x)                         \
  ACCCC_SIM_VECTOR(stem##2, 2 * sizeof(T), T x; T y;, (T x, T y), x, y)        \
  ACCCC_SIM_VECTOR(stem##3, sizeof(T), T x; T y; T z;                          \
                   , (T x, T y, T z), x, y, z)                                 \
  ACCCC_SIM_VECTOR(stem##4, sizeof(T) < 4 ? 4 * sizeof(T) : 16, T x; T y; T z; \
                   T w;, (T x, T y, T z, T w), x, y, z, w)
/* NOLINTBEGIN(readability-identifier-naming): these are CUDA's names. */
ACCCC_SIM_VECTORS(char, signed char)
ACCCC_SIM_VECTORS(uchar, unsigned char)
ACCCC_SIM_VECTORS(short, short)
ACCCC_SIM_VECTORS(ushort, unsigned short)
ACCCC_SIM_VECTORS(int, int)
ACCCC_SIM_VECTORS(uint, unsigned)
ACCCC_SIM_VECTORS(long, long)
ACCCC_SIM_VECTORS(ulong, unsigned long)
ACCCC_SIM_VECTORS(longlong, long long)
ACCCC_SIM_VECTORS(ulonglong, unsigned long long)
ACCCC_SIM_VECTORS(float, float)
ACCCC_SIM_VECTORS(double, double)
/* NOLINTEND(readability-identifier-naming) */
#undef ACCCC_SIM_VECTORS
#undef ACCCC_SIM_VECTOR

typedef struct dim3 {
  unsigned x, y, z;
#ifdef __cplusplus
  __host__ __device__ constexpr dim3(unsigned x = 1, unsigned y = 1,
                                     unsigned z = 1)
      : x(x), y(y), z(z) {}
  __host__ __device__ constexpr dim3(uint3 v) : x(v.x), y(v.y), z(v.z) {}
  __host__ __device__ constexpr operator uint3() const { return {x, y, z}; }
#endif
} dim3;

#endif

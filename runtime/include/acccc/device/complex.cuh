// C's complex numbers, which CUDA lacks. Infinities follow Annex G of C11.
#ifndef ACCCC_DEVICE_COMPLEX_CUH
#define ACCCC_DEVICE_COMPLEX_CUH

#include <acccc/device/maths.cuh>

template <class T> struct acccc_complex {
  typedef acccc_complex Z;
  T re, im;

  acccc_complex() = default;
  __device__ acccc_complex(T re, T im) : re(re), im(im) {}
  template <class U>
  __device__ explicit acccc_complex(U real) : re(T(real)), im(0) {}
  template <class U>
  __device__ explicit acccc_complex(acccc_complex<U> z)
      : re(T(z.re)), im(T(z.im)) {}

  __device__ Z operator-() const { return Z(-re, -im); }
  friend __device__ Z operator+(Z x, Z y) {
    return Z(x.re + y.re, x.im + y.im);
  }
  friend __device__ Z operator+(Z x, T y) { return Z(x.re + y, x.im); }
  friend __device__ Z operator+(T x, Z y) { return Z(x + y.re, y.im); }
  friend __device__ Z operator-(Z x, Z y) {
    return Z(x.re - y.re, x.im - y.im);
  }
  friend __device__ Z operator-(Z x, T y) { return Z(x.re - y, x.im); }
  friend __device__ Z operator-(T x, Z y) { return Z(x - y.re, -y.im); }
  friend __device__ Z operator*(Z x, T y) { return Z(x.re * y, x.im * y); }
  friend __device__ Z operator*(T x, Z y) { return Z(x * y.re, x * y.im); }
  friend __device__ Z operator/(Z x, T y) { return Z(x.re / y, x.im / y); }
  friend __device__ Z operator/(T x, Z y) { return Z(x, 0) / y; }
  friend __device__ bool operator==(Z x, Z y) {
    return x.re == y.re && x.im == y.im;
  }
  friend __device__ bool operator==(Z x, T y) { return x == Z(y, 0); }
  friend __device__ bool operator==(T x, Z y) { return Z(x, 0) == y; }
  friend __device__ bool operator!=(Z x, Z y) { return !(x == y); }
  friend __device__ bool operator!=(Z x, T y) { return !(x == y); }
  friend __device__ bool operator!=(T x, Z y) { return !(x == y); }

#ifdef __CUDACC__
  friend __device__ Z operator*(Z x, Z y) {
    const Z z = times(x, y);
    if (!z.is_lost() || !(x.is_infinite() || y.is_infinite() ||
                          Z(x.re * y.re, x.im * y.im).is_infinite() ||
                          Z(x.re * y.im, x.im * y.re).is_infinite()))
      return z;
    return times(x.direction(), y.direction()) * T(INFINITY);
  }

  friend __device__ Z operator/(Z x, Z y) {
    // Scaling by a power of two is exact, and keeps the squares in range.
    const T size = logb(fmax(fabs(y.re), fabs(y.im)));
    const int shift = acccc_isfinite(size) ? -int(size) : 0;
    const Z w(scalbn(y.re, shift), -scalbn(y.im, shift));
    const Z q = times(x, w) / (w.re * w.re + w.im * w.im);
    const Z z(scalbn(q.re, shift), scalbn(q.im, shift));
    if (!z.is_lost())
      return z;
    if (y == T(0) && !x.is_lost())
      return x * copysign(T(INFINITY), y.re);
    if (x.is_infinite() && y.is_finite())
      return times(x.direction(), w) * T(INFINITY);
    if (y.is_infinite() && x.is_finite())
      return times(x, w.direction()) * T(0);
    return z;
  }

private:
  static __device__ Z times(Z x, Z y) {
    return Z(x.re * y.re - x.im * y.im, x.re * y.im + x.im * y.re);
  }
  __device__ bool is_lost() const { return re != re && im != im; }
  __device__ bool is_infinite() const {
    return acccc_isinf(re) || acccc_isinf(im);
  }
  __device__ bool is_finite() const {
    return acccc_isfinite(re) && acccc_isfinite(im);
  }
  // Finite, and with no NaN, in the same direction.
  __device__ Z direction() const {
    if (is_infinite())
      return Z(copysign(T(acccc_isinf(re) != 0), re),
               copysign(T(acccc_isinf(im) != 0), im));
    return Z(re != re ? copysign(T(0), re) : re,
             im != im ? copysign(T(0), im) : im);
  }
#else
  // The host's own, so that the simulated device gives the sequential bits.
  template <class Native> static Z from(Native z) {
    return Z(__real__ z, __imag__ z);
  }
  auto native() const { return __builtin_complex(re, im); }
  friend Z operator*(Z x, Z y) { return from(x.native() * y.native()); }
  friend Z operator/(Z x, Z y) { return from(x.native() / y.native()); }
#endif
};

template <class T>
ACCCC_DEVICE acccc_complex<T> acccc_make_complex(T re, T im) {
  return acccc_complex<T>(re, im);
}

ACCCC_DEVICE double acccc_cabs(acccc_complex<double> z) {
  return hypot(z.re, z.im);
}
ACCCC_DEVICE float acccc_cabsf(acccc_complex<float> z) {
  return hypotf(z.re, z.im);
}
ACCCC_DEVICE double acccc_carg(acccc_complex<double> z) {
  return atan2(z.im, z.re);
}
ACCCC_DEVICE float acccc_cargf(acccc_complex<float> z) {
  return atan2f(z.im, z.re);
}

#endif

// Bit-fields, packed records, literals, constant pointers to functions, and
// maths functions with two results.
// RUN: %compare -Kieee -Minfo %s 2>&1 | %all-lowered %s

#define _GNU_SOURCE
#define NDEBUG
#include "Inputs/digest.h"
#include <assert.h>
#include <math.h>

enum { N = 300 };

struct Flags {
  char before;
  unsigned low : 3;
  int middle : 7;
  _Bool on : 1;
  int : 0;
  long wide : 41;
  char after;
};
struct __attribute__((packed)) Tight {
  unsigned nudge : 3;
  unsigned long all : 64;
  char tag;
  double value;
  struct {
    short x, y;
  } at;
  int list[3];
};
#pragma pack(push, 2)
struct Even {
  short id;
  float weight;
};
#pragma pack(pop)

static struct Flags flags[N], copies[N];
static struct Tight tight[N];
static struct Even even[N];
static long seen[N];

// CHECK-LABEL: records:
static void records(void) {
#pragma acc region
  {
    for (int i = 0; i < N; i++) { // CHECK: [[#@LINE]], Loop is parallelizable
      flags[i].before = flags[i].after = i;
      seen[i] = flags[i].low = i;
      seen[i] += flags[i].middle = 40 - i;
      seen[i] += flags[i].middle++ * 3 - (flags[i].low - 5 < 0);
      flags[i].on = i & 2;
      flags[i].wide = -77777777777L * i;
      flags[i].wide /= 3;
    }
    for (int i = 0; i < N; i++) { // CHECK: [[#@LINE]], Loop is parallelizable
      struct Flags local = {.low = i * 3, .middle = -i};
      copies[i] = flags[i];
      seen[i] += local.low + local.middle + copies[i].wide + copies[i].on;
    }
    for (int i = 0; i < N; i++) { // CHECK: [[#@LINE]], Loop is parallelizable
      tight[i].nudge = i;
      tight[i].all = ~0UL / (i + 1);
      tight[i].value = even[i].weight = i / 4.0f;
      tight[i].at.y = tight[i].list[i % 3] = tight[i].all >> 59;
    }
    // Fields that share a byte are one place.
    for (int i = 1; i < N; i++) // CHECK: [[#@LINE]], Loop carried dependence of flags
      flags[i].low = flags[i - 1].middle + 1;
  }
  SHOW(flags);
  SHOW(tight);
  SHOW(even);
  SHOW(seen);
}

static double half(double x) { return x / 2; }
static double (*const shrink)(double) = half;
static double (*const root)(double) = &sqrt;
static double negate(double x) { return -x; }
static double twice(double (*f)(double), double x) { return f(f(x)); }

// CHECK-LABEL: constants:
static void constants(void) {
  static char text[N];
  static double value[N];
  static const char *name[N];
  double (*chosen)(double) = negate;
#pragma acc region
  for (int i = 0; i < N; i++) { // CHECK: [[#@LINE]], Loop is parallelizable
    assert(i < N);
    text[i] = "0123456789abcdef"[i % 16] + "\"\\\n\0\377"[i % 6] + L"wide"[i % 4];
    name[i] = i % 2 ? "odd" : "even";
    value[i] = shrink(i) + (*root)(i) + twice(half, chosen(i)) + twice(shrink, i);
  }
  puts(name[N - 1]);
  SHOW(text);
  SHOW(value);
}

// CHECK-LABEL: outputs:
static void outputs(void) {
  static double in[N] = {0.0, -0.0, INFINITY, -INFINITY, NAN, 5e-324, -3, 1e308};
  static double out[N][5];
  static float turn[N][2];
  for (int i = 8; i < N; i++)
    in[i] = (i - 150) * 0.37;
  double whole;
#pragma acc region
  for (int i = 0; i < N; i++) { // CHECK: [[#@LINE]], Loop is parallelizable
    int exponent;
    out[i][0] = frexp(in[i], &exponent);
    out[i][1] = exponent;
    out[i][2] = modf(in[i], &whole);
    out[i][3] = whole;
    out[i][4] = modf(i * 0.1, &whole);
    sincosf(i, &turn[i][0], &turn[i][1]);
  }
  SHOW(out);
  SHOW(turn);
}

int main(void) {
  records();
  constants();
  outputs();
}

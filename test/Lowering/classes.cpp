// The user's own classes, lambdas and templates, inlined.
// RUN: %compare -Mneginfo -std=c++14 %s 2>&1 | %all-lowered %s
// RUN: %compare -Mneginfo -std=c++20 %s 2>&1 | %all-lowered %s
// CHECK: finished

#include "Inputs/digest.h"

constexpr int N = 90;
static double r[N][6];

namespace physics {
double gravity = 9.81;
namespace {
int steps = 4;
}
double fall(double t, double scale = 0.5) { return scale * gravity * t * steps; }
long choose(int n, int k) { return k == 0 || k == n ? 1 : choose(n - 1, k - 1) + choose(n - 1, k); }
double choose(double x) { return x; }
} // namespace physics

template <int Size>
struct Vector {
  double at[Size] = {};
  double &operator[](int k) { return at[k]; }
  Vector &operator+=(const Vector &other) {
    for (int k = 0; k < Size; k++)
      at[k] += other.at[k];
    return *this;
  }
  friend Vector operator+(Vector a, const Vector &b) { return a += b; }
  explicit operator double() const { return at[0] - at[Size - 1]; }
};

struct Tag {
  int tag = 3;
  int twice = tag * 2;
};
struct Mass {
  static constexpr double Unit = 1.5;
  static const int Parts = 4;
  static int made;
  double mass;
  explicit Mass(double m) : mass(m * Unit) {}
  Mass() : Mass(1) {}
};
int Mass::made = 2;
struct Particle : Tag, Mass {
  double &sink;
  Particle(double m, double &s) : Mass(m), sink(s) {}
  void drop() const { sink += mass + twice + made; }
};
struct Shape {
  virtual double area(int k) const { return k; }
};
struct Square final : Shape {
  double side = 2;
  double area(int k) const override { return side * side * k; }
};
enum class Mode : char { Plain,
                         Doubled };

static const int &larger(const int &a, const int &b) { return a < b ? b : a; }

static void values(Mode mode, const Square &square) {
  double gravity = 1;
#pragma acc kernels
  for (int i = 0; i < N; i++) {
    Vector<3> a, b{{1, 2, 1.0 * i}};
    a[i % 3] = i;
    r[i][0] = double(a + b + b) + physics::fall(i) + gravity;
    Particle p(i, r[i][1]);
    const Mass *base = &p;
    p.drop();
    Mass several[2];
    r[i][2] = static_cast<const Particle *>(base)->tag + Tag{i}.twice + several[i % 2].mass;
    r[i][3] = square.area(i) + physics::choose(i % 9 + 2, 2) + larger(i, int(Mass::Parts));
    (mode == Mode::Doubled ? r[i][4] : gravity) += i << 28 >> 28;
  }
  SHOW(r);
}

// Leaves a trace of every construction and destruction, in order.
struct Traced {
  unsigned &trace;
  int id;
  Traced(unsigned &t, int id) : trace(t), id(id) { note(1); }
  Traced(const Traced &other) : trace(other.trace), id(other.id + 1) { note(2); }
  ~Traced() { note(3); }
  void note(int event) const { trace = trace * 31 + id * 4 + event; }
};
struct Nested {
  Traced first, second;
};
static Traced named(unsigned &trace, int id) {
  Traced result(trace, id);
  Traced other(trace, 7);
  return result;
}
static int consume(Traced t) { return t.id; }

static void lifetimes() {
  static unsigned traces[N];
#pragma acc kernels
  for (int i = 0; i < N; i++) {
    const Traced &kept = Traced(traces[i], 1);
    Traced made = named(traces[i], 2);
    for (int k = 0; k < 4; k++) {
      Nested inner{made, {traces[i], k}};
      if (k == i % 5)
        break;
      if (consume(kept) + k == i % 3)
        continue;
      inner.first.note(0);
    }
  }
  SHOW(traces);
}

template <class F>
static void each(int n, F f) {
#pragma acc kernels
  for (int i = 0; i < n; i++)
    f(i);
}

struct Field {
  double scale = 3;
  static int bias;
  void run(int shift) {
    constexpr double weights[] = {0.25, 0.5, 0.25};
    int count = 0, table[2] = {5, 6};
    auto outside = [&](int i) { return ++count + scale * i; };
    auto copied = [=](auto i) mutable { return table[i % 2] += shift; };
#pragma acc kernels
    for (int i = 0; i < N; i++) {
      auto inside = [&, twice = 2 * i, table](int k) { return twice + i + weights[k] + table[k % 2] + bias; };
      r[i][5] = outside(i) + copied(i) + inside(i % 3) + count;
    }
    SHOW(r);
    each(N, [&](int i) { r[i][0] += scale + shift; });
    [this, shift, &count] {
#pragma acc kernels
      for (int i = 0; i < N; i++)
        r[i][1] = scale * shift + larger(shift, i) + (count += 2);
    }();
    SHOW(r);
    SHOW(count);
  }
};
int Field::bias = 8;

int main() {
  values(Mode::Doubled, Square());
  values(Mode::Plain, Square());
  lifetimes();
  Field().run(2);
  puts("finished");
}

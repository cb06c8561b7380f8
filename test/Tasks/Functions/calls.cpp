// Which calls create a task. Each task is final, so its body can tell.
// RUN: %accccxx -std=c++20 -w %s -o %t
// RUN: env ACC_NUM_CORES=1 %t | FileCheck --match-full-lines %s
// RUN: env ACC_NUM_CORES=3 %t | FileCheck --match-full-lines %s
// clang-format off
#include <nanos6.h>

#include <algorithm>
#include <cstdio>
#include <string>
#include <type_traits>
#include <vector>

static std::string Log;
static void say(const std::string &What) {
  Log += (nanos6_in_final() ? " " : " plain-") + What;
}
static void show(const char *Title) {
#pragma oss taskwait
  std::printf("%s:%s\n", Title, Log.c_str());
  Log.clear();
}
#define TASK _Pragma("oss task inout(Log) final(1)")
#define WAIT _Pragma("oss taskwait")

TASK static void pick(int) { say("int"); }
TASK static void pick(const char *) { say("text"); }
static void pick(double) { WAIT say("double"); }

static void defaults(int A, int B, int C = 3);
TASK static void defaults(int A, int B = 2, int C);
static void defaults(int A = 1, int B, int C) { say(std::to_string(A * 100 + B * 10 + C)); }

TASK static void countDown(int N = 2, std::vector<std::vector<int>> = {{1, 2}, {3}}) {
  say(std::to_string(N));
  if (N > 0)
    countDown(N - 1);
}

namespace outer::inner {
struct Tag { TASK friend void hidden(Tag) { say("friend"); } };
TASK auto found(Tag) -> void { say("found"); }
void later();
} // namespace outer::inner
TASK void outer::inner::later() { say("later"); }
extern "C" {
TASK void linked() { say("C"); }
}

struct Base {
  virtual ~Base() = default;
  void early() { member(0); }
#pragma oss task inout(Log, Cells[I]) final(1)
  void member(int I) { say("member" + std::to_string(++Cells[I])); }
#pragma oss task inout(Log) in(*this) final(1)
  void member(int) const { say("const"); }
  TASK static void shared(int = 4) { say("static"); }
  TASK virtual void run() { say("base"); }
  TASK virtual void pure() = 0;
  TASK void moved() && { say("moved"); }
  TASK void operator()(int N) { say("call" + std::to_string(N)); }
  TASK
  virtual auto trailing() const noexcept -> void { say("trailing"); }
  void outside(int I = 1);
  int Cells[2] = {};
};
#pragma oss task inout(Log, this->Cells[I]) final(1)
void Base::outside(int I) { say("outside" + std::to_string(I)); }

struct alignas(16) Derived final : Base {
  using Base::member;
  TASK void member(char) { say("char"); }
  void run() override { say("derived"); }
  TASK
  auto trailing() const noexcept -> void override { say("overrider"); }
  void pure() override { say("pure"); }
};

TASK template <class T, int N = 2> void generic(T) { say("generic" + std::to_string(N + sizeof(T))); }
template <> void generic<char, 7>(char) { say("special"); }
TASK template <class... Ts> void many(int, Ts &&...) { say("many" + std::to_string(sizeof...(Ts))); }
TASK template <class T> std::enable_if_t<std::is_integral_v<T>> either(T) { say("integral"); }
TASK template <class T> std::enable_if_t<!std::is_integral_v<T>> either(T) { say("other"); }
TASK template <class T> requires(sizeof(T) == 1) void sized(T) { say("small"); }
TASK void sized(auto X) requires(sizeof(X) > 1) { say("large"); }
TASK template <class T, class U = std::vector<T>> void nest(T N) {
  say("nest");
  if (N > 0)
    nest(N - 1);
}

#pragma oss task inout(Log, Values[0;2]) final(1)
template <class T> void section(T &Values) { say("section" + std::to_string(++Values[1])); }

template <class T> class Box {
public:
#pragma oss task inout(Log, Held) final(1)
  void set(T Value) { Held = Value; say("set"); }
  TASK template <class U> void convert(U) const { say("convert"); }
  void reset(int Count);
private:
  T Held{};
};
#pragma oss task inout(Log) out(Held) final(1)
template <class T> void Box<T>::reset(int) { say("reset"); }

#pragma oss task inout(Log) final(1) onready(Log += " ready" + std::to_string(N))
static void announced(int N) { say("body"); }

template <class T> void dependent(T Value) { pick(Value); }
struct Plain { void run() { WAIT say("run"); } };
template <class T> void runOn(T &Object) { Object.run(); }
template <void (*Function)(int)> void through() { WAIT Function(1); }

int main() {
  pick(1), pick("a");
  pick(2.0);
  (pick)(3);
  show("overloads"); // CHECK: overloads: int text plain-double int
  void (*Pointer)(int) = pick;
  Pointer(1);
  through<pick>();
  static_assert(std::is_void_v<decltype(pick(1))>);
  show("pointers"); // CHECK: pointers: plain-int plain-int
  defaults();
  defaults(4, 5);
  countDown();
  show("defaults"); // CHECK: defaults: 123 453 2 1 0

  found(outer::inner::Tag());
  hidden(outer::inner::Tag());
  using outer::inner::later;
  later();
  ::linked();
  show("scopes"); // CHECK: scopes: found friend later C

  Derived D;
  Base &B = D;
  B.early();
  D.member(0);
  D.member('a');
  static_cast<const Base *>(&B)->member(1);
  Base::shared();
  B.outside();
  B(5);
  B.operator()(6);
  static_cast<Base &&>(B).moved();
  show("members"); // CHECK: members: member1 member2 char const static outside1 call5 call6 moved
  B.run();
  D.run();
  D.Base::run();
  B.pure();
  D.trailing();
  show("virtual"); // CHECK: virtual: derived derived base pure overrider

  int Pair[2] = {};
  int *First = Pair;
  std::vector<int> Vector(2);
  generic(1);
  generic<long, 1>(1);
  generic<char, 7>('a');
  many(1);
  many(1, Pair, First);
  either(1);
  either(1.0);
  sized('a');
  sized(1);
  nest(1);
  show("templates"); // CHECK: templates: generic6 generic9 special many0 many2 integral other small large nest nest
  section(Pair);
  section(First);
  section(Vector);
  Box<int> Ints;
  Box<std::string> Strings;
  Ints.set(1);
  Strings.set("a");
  Ints.convert(1.0);
  Strings.reset(1);
  show("instances"); // CHECK: instances: section1 section2 section1 set set convert reset

  Plain P;
  dependent(1);
  dependent(1.0);
  dependent("a");
  runOn(P);
  runOn(B);
  const auto Lambda = [](auto Value) { pick(Value); };
  Lambda(1.0);
  Lambda(1);
  show("dependent"); // CHECK: dependent: int plain-double text plain-run derived plain-double int

  struct Local { TASK void go() { say("local"); } } L;
  L.go();
  announced(7);
  show("local"); // CHECK: local: local ready7 body
}

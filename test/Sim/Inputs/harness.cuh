// A test is a list of cases, one of which its argument names, or else all.
#include <cstdio>
#include <cstring>
#include <initializer_list>
#include <vector>

#define REQUIRE(...)                                                     \
  ((__VA_ARGS__) ? void()                                                \
                 : (printf("line %d: not %s\n", __LINE__, #__VA_ARGS__), \
                    exit(2)))
#define OK(...) REQUIRE((__VA_ARGS__) == cudaSuccess)

template <class T>
struct Array {
  explicit Array(size_t count) : count(count) {
    OK(cudaMalloc(&data, count * sizeof(T)));
  }
  Array(size_t count, int byte) : Array(count) {
    OK(cudaMemset(data, byte, count * sizeof(T)));
  }
  std::vector<T> get() const {
    std::vector<T> values(count);
    OK(cudaMemcpy(values.data(), data, count * sizeof(T),
                  cudaMemcpyDeviceToHost));
    return values;
  }
  operator T *() const { return data; }

  T *data = nullptr;
  size_t count;
};

struct Case {
  Case(const char *name, void (*body)()) : name(name), body(body) {
    all().push_back(this);
  }
  static std::vector<Case *> &all() {
    static std::vector<Case *> cases;
    return cases;
  }
  const char *name;
  void (*body)();
};

#define CASE(name)                            \
  static void run_##name();                   \
  static Case case_##name(#name, run_##name); \
  static void run_##name()

int main(int argc, char **argv) {
  int ran = 0;
  for (const Case *each : Case::all())
    if (argc == 1 || strcmp(argv[1], each->name) == 0) {
      each->body();
      OK(cudaDeviceSynchronize());
      ++ran;
    }
  REQUIRE(ran > 0);
}

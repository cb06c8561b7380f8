// Calls the runtime as generated code does. TARGETS names the images that the
// module has, and KERNELS is the file of the simulated device's.
#ifndef ACCCC_TEST_RUNTIME_HARNESS_H
#define ACCCC_TEST_RUNTIME_HARNESS_H

#include "work.h"

#include <acccc/directives.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <initializer_list>

#define REQUIRE(...) require((__VA_ARGS__), #__VA_ARGS__, __LINE__)

inline void require(bool Holds, const char *Text, int Line) {
  if (Holds)
    return;
  std::fprintf(stderr, "line %d: %s does not hold\n", Line, Text);
  std::abort();
}

inline const acccc_module &testModule() {
  static const acccc_module Module = [] {
    const char *Targets = std::getenv("TARGETS");
    acccc_module Made = {.hash = 1};
    Made.has_host_code = std::strstr(Targets, "multicore") != nullptr;
    if (std::strstr(Targets, "nvidia")) {
      Made.cuda = "image";
      Made.cuda_bytes = std::strlen("image");
    }
    if (std::strstr(Targets, "sim")) {
      static char Image[1 << 20];
      std::FILE *File = std::fopen(std::getenv("KERNELS"), "rb");
      Made.sim = Image;
      Made.sim_bytes = std::fread(Image, 1, sizeof Image, File);
      std::fclose(File);
    }
    acccc_register(&Made);
    return Made;
  }();
  return Module;
}

constexpr int RegionLine = 10;
constexpr int SectionLine = 11;
constexpr int KernelLine = 12;
constexpr int DirectiveLine = 20;

struct Region {
  Region() = default;
  Region(const Region &) = delete;
  ~Region() { acccc_region_close(Run); }

  void use(const void *Base, long Low, long High, int Manner) const {
    acccc_use_at(Run, Base, Low, High, Manner, "a", "user.c", SectionLine);
  }

  /// Names W's section in the way that suits its action.
  void declare(const Work &W, int Manner = 0) const {
    const long High = W.Low + ((W.Rows - 1) * W.Stride) + W.RowBytes;
    if (W.Does == Set)
      acccc_overwrite_at(Run, W.Base, W.Low, W.RowBytes, W.Stride, W.Rows, "a",
                         "user.c", SectionLine);
    else
      use(W.Base, W.Low, High,
          Manner | (W.Does == Sum ? acccc_reads : acccc_writes));
  }

  /// For sections that are placed.
  unsigned long launch(Work W) const {
    unsigned long Total = 0;
    if (!W.Base)
      W.Spans = static_cast<unsigned long *>(acccc_span_table(Run));
    W.Base = static_cast<Byte *>(acccc_on_device(Run, W.Base));
    if (W.Does == Sum)
      W.Result =
          static_cast<unsigned long *>(acccc_launch_memory(Run, sizeof Total));
    acccc_launch_shape(Run, 1, 1, 1, 1, 1, 1, false, 0);
    acccc_launch_at(Run, "work", &W, sizeof W, "user.c", KernelLine);
    if (W.Result)
      acccc_launch_result(Run, &Total, W.Result, sizeof Total);
    return Total;
  }

  unsigned long run(const Work &W, int Manner = 0) const {
    acccc_launch_open(Run);
    declare(W, Manner);
    REQUIRE(acccc_launch_place(Run));
    return launch(W);
  }

  Byte load(const Byte *At) const {
    return *static_cast<Byte *>(acccc_host_load(Run, At, 1));
  }
  void store(Byte *At, Byte Value) const {
    *static_cast<Byte *>(acccc_host_store(Run, At, 1)) = Value;
  }

  void *Run = acccc_region_open_at(&testModule(), "f", "user.c", RegionLine);
};

inline Work flat(Action Does, void *Base, long Low, long High, long Value = 0) {
  return {static_cast<Byte *>(Base), Low, High - Low, 0, 1, Does, Value};
}

struct Clause {
  int Does;
  const void *Base;
  long Low;
  long Bytes;
  long Rows = 1;
  long Stride = 0;
  long Doubted = 0;
};

struct Directive {
  Directive(int Kind, std::initializer_list<Clause> Clauses,
            long Queue = acccc_sync)
      : Open(acccc_directive_open(&testModule(), Kind, Queue, "f", "user.c",
                                  DirectiveLine)) {
    for (const Clause &C : Clauses) {
      acccc_clause(Open, C.Does, C.Base, C.Low, C.Bytes, C.Rows, C.Stride, 1, 0,
                   "b");
      acccc_doubt_tail(Open, C.Doubted);
    }
    acccc_directive_start(Open);
  }
  Directive(const Directive &) = delete;
  ~Directive() { acccc_directive_close(static_cast<void *>(&Open)); }

  void *Open;
};

inline void execute(int Kind, Clause Only, long Queue = acccc_sync) {
  const Directive Done(Kind, {Only}, Queue);
}

struct Case {
  const char *Name;
  void (*Body)();
};

inline int runCase(const char *Name, std::initializer_list<Case> Cases) {
  testModule();
  for (const Case &Each : Cases)
    if (std::strcmp(Each.Name, Name) == 0) {
      Each.Body();
      return 0;
    }
  std::abort();
}

#endif

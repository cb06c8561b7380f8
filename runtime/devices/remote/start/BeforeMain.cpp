// Is linked into every program, with --wrap=__libc_start_main, so that a server
// can run the program's constructors and then not its main. It needs nothing
// but the C library.

#include <cstdio>
#include <cstdlib>
#include <dlfcn.h>

namespace {

using Main = int (*)(int, char **, char **);

Main &programsMain() {
  static Main Function = nullptr;
  return Function;
}

bool isSet(const char *Variable) {
  const char *Value = std::getenv(Variable);
  return Value && *Value;
}

/// A program with no parallel code has not loaded the runtime.
void startAsRank() {
  void *Runtime = dlopen("libacccc" ACCCC_SO, RTLD_NOW | RTLD_GLOBAL);
  void *Start = Runtime ? dlsym(Runtime, "acccc_remote_start") : nullptr;
  if (!Start) {
    std::fprintf(stderr, "acccc: error: ACCCC_SERVERS is set, but %s\n",
                 dlerror());
    std::_Exit(EXIT_FAILURE);
  }
  reinterpret_cast<void (*)()>(Start)();
}

int enter(int Count, char **Arguments, char **Environment) {
  if (isSet("ACCCC_SERVERS"))
    startAsRank();
  else if (!dlopen("libacccc" ACCCC_SO, RTLD_NOW))
    std::fprintf(stderr, "acccc: warning: nothing is recorded: %s\n",
                 dlerror());
  return programsMain()(Count, Arguments, Environment);
}

} // namespace

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {

int __real___libc_start_main(Main, int, char **, void *, void *, void *,
                             void *);

int __wrap___libc_start_main(Main Program, int Count, char **Arguments,
                             void *Start, void *Finish, void *FinishLoader,
                             void *StackEnd) {
  programsMain() = Program;
  const bool NeedsRuntime =
      isSet("ACCCC_SERVERS") || isSet("ACCCC_PROFILE") || isSet("ACCCC_TRACE");
  return __real___libc_start_main(NeedsRuntime ? enter : Program, Count,
                                  Arguments, Start, Finish, FinishLoader,
                                  StackEnd);
}
}
// NOLINTEND(readability-identifier-naming)

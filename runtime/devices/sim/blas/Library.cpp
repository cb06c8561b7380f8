#include "devices/sim/blas/Library.h"

#include <algorithm>
#include <cstdlib>
#include <dlfcn.h>
#include <tuple>

namespace acccc::runtime::sim::blas {
namespace {

struct Library {
  Library();

  template <class Function> Function *find(const std::string &Name) const {
    return reinterpret_cast<Function *>(dlsym(Handle, Name.c_str()));
  }
  void keepToOneThread() const;

  void *Handle = nullptr;
  std::string Failures;
};

Library::Library() {
  std::vector<const char *> Names = {"libopenblas.so.0", "libblas.so.3",
                                     "libblis.so.4", "libblis.so"};
  if (const char *Asked = std::getenv("ACCCC_SIM_BLAS"); Asked && *Asked)
    Names = {Asked};
  for (const char *Name : Names) {
    Handle = dlopen(Name, RTLD_NOW | RTLD_LOCAL);
    if (Handle)
      return;
    Failures += std::string("\nacccc: note: ") + dlerror();
  }
}

// The library's own threads may not touch device memory. The program may share
// the library, and ask for more threads at any time.
void Library::keepToOneThread() const {
  static const std::array Knobs = {
      std::pair(find<int()>("openblas_get_num_threads"),
                find<void(long)>("openblas_set_num_threads")),
      std::pair(find<int()>("bli_thread_get_num_threads"),
                find<void(long)>("bli_thread_set_num_threads")),
      std::pair(find<int()>("MKL_Get_Max_Threads"),
                find<void(long)>("MKL_Set_Num_Threads"))};
  for (const auto &[Get, Set] : Knobs)
    if (Get && Set && Get() != 1)
      Set(1);
}

/// The most that a routine has, with the lengths of its letters.
constexpr std::size_t MostArguments = 15;

template <class... Words> void callWith(void *Routine, Words... Each) {
  reinterpret_cast<void (*)(Words...)>(Routine)(Each...);
}

} // namespace

Status callLibrary(const std::string &Routine,
                   const std::vector<const void *> &Arguments) {
  static const Library &Opened = *new Library;
  if (!Opened.Handle)
    return {"the simulated cuBLAS needs a BLAS for the CPU: install OpenBLAS, "
            "or name a library in ACCCC_SIM_BLAS" +
            Opened.Failures};
  void *Found = Opened.find<void>(Routine + '_');
  if (!Found)
    return {"the CPU's BLAS has no " + Routine + '_'};
  Opened.keepToOneThread();
  // Fortran takes the length of each letter after the arguments, and the
  // calling convention lets a routine ignore the words that it does not take.
  std::array<const void *, MostArguments> Words;
  Words.fill(reinterpret_cast<const void *>(1));
  std::ranges::copy(Arguments, Words.begin());
  std::apply([&](auto... Each) { callWith(Found, Each...); }, Words);
  return {};
}

} // namespace acccc::runtime::sim::blas

#include "devices/cuda/Driver.h"

#include "profile/Messages.h"

#include <dlfcn.h>

namespace acccc::runtime::cuda {

Status Driver::load() {
  void *Library = dlopen("libcuda.so.1", RTLD_NOW);
  if (!Library)
    return {format("the CUDA driver cannot be loaded (%s)", dlerror())};
  const char *Missing = nullptr;
  const auto Find = [&]<class Function>(Function &Out, const char *Symbol) {
    Out = reinterpret_cast<Function>(dlsym(Library, Symbol));
    if (!Out)
      Missing = Symbol;
  };
#define ACCCC_CUDA(Member, Symbol, ...) Find(Member, #Symbol);
#include "devices/cuda/Driver.def"
  if (Missing)
    return {format("the CUDA driver is too old: it has no %s", Missing)};
  Find(EventElapsedTime, "cuEventElapsedTime");
  if (const Result Code = Init(0); Code != Result::Success)
    return {"the CUDA driver does not start: " + explain(Code)};
  return {};
}

std::string Driver::explain(Result Code) const {
  const char *Name = nullptr;
  const char *Meaning = nullptr;
  if (GetErrorName(Code, &Name) != Result::Success ||
      GetErrorString(Code, &Meaning) != Result::Success)
    return format("CUDA error %u", unsigned(Code));
  return format("%s (%s)", Meaning, Name);
}

} // namespace acccc::runtime::cuda

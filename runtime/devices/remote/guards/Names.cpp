#include "devices/remote/guards/Names.h"

#include <algorithm>
#include <cstdlib>
#include <cxxabi.h>
#include <span>

namespace acccc::runtime::remote::guards {
namespace {

/// Guards of static initialisation, the unwinder's pointers, OpenMP's locks,
/// and the data of CUDA's stubs, of coverage and of sanitizers.
constexpr std::string_view MadeSymbols[] = {
    "_ZGV",   "DW.ref.", ".gomp_",       "__cuda",     "__nv",     "__llvm",
    "__gcov", "__prof",  "__asan",       "__odr_asan", "__sancov", "__unnamed",
    "___",    "__TMC_",  "__dso_handle", "completed.0"};
/// Anywhere in a symbol: ours, nvcc's, and those of NVIDIA's tracing.
constexpr std::string_view MadeParts[] = {
    "acccc_", "__device_stub_",  "__cudaFatCubin",
    "__nv_",  "__cudaPrelinked", "nvtx",
    "Nvtx"};
/// As they are mangled.
constexpr std::string_view LibraryNamespaces[] = {
    "St", "Ss", "Sa", "9__gnu_cxx", "6__pstl", "3cub", "6thrust", "4cuda"};

bool startsWithAny(std::string_view Text,
                   std::span<const std::string_view> Starts) {
  return std::ranges::any_of(
      Starts, [&](std::string_view Each) { return Text.starts_with(Each); });
}

bool isInLibraryNamespace(std::string_view Symbol) {
  // These letters open a function's scope or a nested name, or qualify one.
  const std::size_t Outermost = Symbol.find_first_not_of("ZNKL", 2);
  return Symbol.starts_with("_Z") && Outermost != std::string_view::npos &&
         startsWithAny(Symbol.substr(Outermost), LibraryNamespaces);
}

bool isMade(std::string_view Symbol) {
  return startsWithAny(Symbol, MadeSymbols) || isInLibraryNamespace(Symbol) ||
         std::ranges::any_of(MadeParts, [&](std::string_view Each) {
           return Symbol.find(Each) != std::string_view::npos;
         });
}

/// Optimisers add ".1" or ".llvm.123" to the names of static variables.
std::string withoutNumbers(std::string_view Symbol) {
  for (std::size_t Dot = Symbol.find('.', 1); Dot != std::string_view::npos;
       Dot = Symbol.find('.', Dot + 1))
    if (Symbol.find_first_of("0123456789", Dot) == Dot + 1 ||
        Symbol.substr(Dot).starts_with(".llvm."))
      return std::string(Symbol.substr(0, Dot));
  return std::string(Symbol);
}

} // namespace

std::optional<std::string> nameInProgram(const char *Symbol) {
  if (isMade(Symbol))
    return std::nullopt;
  std::string Name = withoutNumbers(Symbol);
  if (!Name.starts_with("_Z")) {
    // Clang calls a C function's static variable "function.variable".
    if (const std::size_t Dot = Name.find('.', 1); Dot != std::string::npos)
      Name.replace(Dot, 1, "()::");
  } else if (char *Readable =
                 abi::__cxa_demangle(Name.c_str(), nullptr, nullptr, nullptr)) {
    Name = Readable;
    std::free(Readable);
  }
  return Name;
}

} // namespace acccc::runtime::remote::guards

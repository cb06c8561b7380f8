#ifndef ACCCC_FRONTEND_INSTANTIATION_H
#define ACCCC_FRONTEND_INSTANTIATION_H

#include <cstdint>
#include <string>

namespace clang {
class FunctionDecl;
} // namespace clang

namespace acccc {

/// What tells this instantiation from the others that share its text.
std::uint64_t hashOf(const clang::FunctionDecl *Function);
/// A constant expression that holds only in the instantiation with this hash.
std::string isInstantiation(std::uint64_t Instantiation);
/// An `if constexpr (...)` that holds only in the instantiation with this hash.
std::string selectorOf(std::uint64_t Instantiation);

} // namespace acccc

#endif

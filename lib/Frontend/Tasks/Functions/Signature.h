#ifndef ACCCC_FRONTEND_TASKS_FUNCTIONS_SIGNATURE_H
#define ACCCC_FRONTEND_TASKS_FUNCTIONS_SIGNATURE_H

#include "Frontend/SourceEditor.h"

namespace clang {
class FunctionDecl;
class ParmVarDecl;
} // namespace clang

namespace acccc {

/// Declares a function like F, in F's scope, with this name and seen by this
/// file alone. It has the default arguments that F itself writes, or none. The
/// user's tokens are copied, so every type is named as it is in F.
std::string signatureLike(const clang::FunctionDecl &F, llvm::StringRef Name,
                          bool WithDefaults, const SourceEditor &Editor);

/// What that signature calls P, which may have no name of its own.
std::string nameOf(const clang::ParmVarDecl &P);

/// F's name, starting from `::`.
std::string qualifiedName(const clang::FunctionDecl &F);

/// Whether this declaration of F writes a default argument.
bool writesDefaults(const clang::FunctionDecl &F);

/// The `;` or `}` that ends the declaration.
clang::SourceLocation endOfDeclaration(const clang::FunctionDecl &F,
                                       const SourceEditor &Editor);

} // namespace acccc

#endif

#ifndef ACCCC_FRONTEND_GANGS_COPIES_H
#define ACCCC_FRONTEND_GANGS_COPIES_H

#include "Frontend/Gangs/Construct.h"

namespace acccc::gangs {

/// Declarations that give a construct's body its own variables, under the names
/// of the originals.
struct Copies {
  /// By what they stand for.
  std::map<std::string, std::string> Declarations;
  /// The statements that end the construct's reductions.
  std::set<std::string> Merges;
  /// A device may read some of them from memory, which must then outlast it.
  bool AreInMemory = false;
};

/// For the construct's clauses, and the scalars in Implicit. Sets Own.Copied.
Copies makeCopies(const Construct &C,
                  llvm::ArrayRef<const clang::VarDecl *> Implicit,
                  bool HasDevice, Diagnoser &Diags);

} // namespace acccc::gangs

#endif

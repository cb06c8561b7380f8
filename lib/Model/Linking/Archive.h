#ifndef ACCCC_MODEL_LINKING_ARCHIVE_H
#define ACCCC_MODEL_LINKING_ARCHIVE_H

#include "Model/Linking/OpenEnds.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace acccc {

/// The section of an object file that holds its models, one to a line. It is
/// not loaded, and the linker joins those of all objects.
constexpr llvm::StringLiteral ModelSection = ".acccc.models";

/// One line of that section. Its text needs no escapes in a string literal.
struct StoredModel {
  /// The routine, or the function that the region calls in place of its loops.
  std::string Symbol;
  bool IsRoutine = false;
  /// The function that a region stands in, for -Minfo.
  std::string Title;
  /// Those of Options::Flags.
  std::vector<std::string> Flags;
  /// From pack().
  std::string Packed;
};

std::string lineOf(StoredModel Model);
/// Leaves out the lines that are damaged, or are another version's.
std::vector<StoredModel> readSection(llvm::StringRef Contents);

std::string pack(Fragment &F, OpenEnds &Ends);

/// The variables that have been read so far, by OpenEnds::Identities.
using KnownVariables = std::map<std::string, Var>;
/// Fills F and Ends. New variables and labels come from Variables.
void unpack(llvm::StringRef Packed, Fragment &F, OpenEnds &Ends,
            VariablePool &Variables, KnownVariables &Known);

} // namespace acccc

#endif

#ifndef ACCCC_FRONTEND_GANGS_GANGS_H
#define ACCCC_FRONTEND_GANGS_GANGS_H

#include "Frontend/Pragma/Survey.h"
#include "Frontend/SourceEditor.h"

#include "llvm/ADT/MapVector.h"

namespace acccc {

/// What sets `parallel` and `serial` apart from other regions: they work on
/// copies of some variables, and each gang runs the code outside their loops.
/// Both are done in the user's text, and so hold for host code too.
class Gangs {
public:
  /// Checks the constructs, and completes their directives in Index.
  Gangs(clang::ASTContext &Context, DirectiveIndex &Index, const Options &Opts,
        Diagnoser &Diags, llvm::MutableArrayRef<SurveyedFunction> Functions);

  /// Call it after the data calls are inserted, and before the splicer's. Gives
  /// the text that must precede the user's.
  std::string apply(SourceEditor &Editor) const;

private:
  /// The text around one construct's body, for all its instantiations.
  struct Wrapping {
    clang::SourceLocation Last;
    std::string Before, After;
  };

  llvm::MapVector<clang::SourceLocation, Wrapping> Wrappings;
  std::set<clang::SourceLocation> LoopsOfFirstGang;
  bool NeedsHeader = false;
};

} // namespace acccc

#endif

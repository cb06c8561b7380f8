#ifndef ACCCC_FRONTEND_LOOSEC_H
#define ACCCC_FRONTEND_LOOSEC_H

#include "Frontend/Diagnoser.h"

#include "clang/Lex/Token.h"

namespace clang {
class CompilerInstance;
} // namespace clang

namespace acccc {

/// Takes the parser through the C that Clang alone does not get through.
class LooseC {
public:
  LooseC(clang::CompilerInstance &CI, Diagnoser &Diags)
      : CI(CI), Diags(Diags) {}

  /// Call with each token on its way to the parser, after other watchers.
  void see(clang::Token &T);
  /// What a second compile needs ahead of the user's text.
  const std::string &declarations() const { return Declarations; }

private:
  void refuseScope(clang::Token &T);
  void allowVoidResult(const clang::IdentifierInfo &Name);

  clang::CompilerInstance &CI;
  Diagnoser &Diags;
  bool MayBeScope = false;
  bool FollowsVoid = false;
  std::string Declarations;
};

} // namespace acccc

#endif

#ifndef ACCCC_FRONTEND_PRAGMA_PLACER_H
#define ACCCC_FRONTEND_PRAGMA_PLACER_H

#include "clang/Lex/Token.h"

#include <vector>

namespace clang {
class Preprocessor;
} // namespace clang

namespace acccc {

/// Some clauses name variables that are declared after their directive: a
/// function's parameters, or a loop's counter. This follows the tokens on their
/// way to the parser, and slips a marker in where those are in scope.
///
/// It cannot ask Sema where it is, since the parser reads ahead, and stores the
/// bodies of member functions for later.
class MarkerPlacer {
public:
  using Tokens = std::vector<clang::Token>;

  explicit MarkerPlacer(clang::Preprocessor &PP) : PP(PP) {}

  /// Call with each token. It may be replaced, and then comes later.
  void see(clang::Token &T);
  /// Call at a directive, ahead of its own marker. Gives the marker of a loop
  /// that must come first.
  Tokens seeDirective();

  /// Whether the place is in a namespace or a class, not among statements.
  bool isAmongDeclarations() const {
    return Braces.empty() || Braces.back().HoldsDeclarations;
  }

  /// Attribute goes behind the declarator of the next declaration.
  void addToDeclaration(const Tokens &Attribute);

  /// Marker goes ahead of the body of a nest of so many `for` loops, or where
  /// the nest turns out to end.
  void addToLoop(Tokens Marker, unsigned Depth);

private:
  /// What is known of the declaration or statement so far.
  struct Head {
    unsigned Brackets = 0;
    /// Of a template's parameters, or of the arguments in a class's head.
    unsigned Angles = 0;
    bool IsClass = false;
    bool IsNamespace = false;
    bool HasBases = false;
    clang::tok::TokenKind Last = clang::tok::unknown;
  };
  struct Brace {
    bool HoldsDeclarations;
    /// The head that goes on after it, if it is only a part of one.
    Head Resumed;
  };

  void followScopes(const clang::Token &T);
  void followHead(const clang::Token &T);
  bool isInsideHead() const;
  bool endsDeclarator(const clang::Token &T) const;
  bool hasTrailingVoid(const clang::Token &Auto) const;
  void followDeclarator(clang::Token &T);
  void followLoop(clang::Token &T);
  void putBefore(clang::Token &T, Tokens Marker);

  clang::Preprocessor &PP;
  Head Current;
  std::vector<Brace> Braces;

  Tokens Attributes;
  std::size_t AttributeLevel = 0;
  /// The attributes take the place of `-> void`.
  bool ReplacesResult = false;

  Tokens LoopMarker;
  unsigned LoopsToEnter = 0;
  bool IsInHeader = false;
  unsigned Parentheses = 0;
};

} // namespace acccc

#endif

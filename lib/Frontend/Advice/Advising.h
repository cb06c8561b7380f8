#ifndef ACCCC_FRONTEND_ADVICE_ADVISING_H
#define ACCCC_FRONTEND_ADVICE_ADVISING_H

#include "Frontend/Lower/SourceFacts.h"
#include "Frontend/Pragma/Survey.h"

#include <deque>

namespace acccc::advice {

using Node = const clang::Stmt *;
using Declared = const clang::VarDecl *;

/// What the steps that advise on one translation unit share.
struct Advising {
  Advising(clang::ASTContext &Context, const DirectiveIndex &Index,
           const Options &Opts)
      : Context(Context), Index(Index), Opts(Opts), Facts(Context, Index) {}

  clang::ASTContext &Context;
  const DirectiveIndex &Index;
  const Options &Opts;
  lowering::SourceFacts Facts;
  std::deque<RegionSite> Sites;
  std::deque<LoweredFragment> Fragments;
  /// The fragment of each statement, without its markers, that one stands for.
  llvm::DenseMap<Node, LoweredFragment *> FragmentOf;
  /// The fragments that launch kernels.
  std::set<const LoweredFragment *> Launching;
  llvm::DenseMap<Node, const RegionSite *> RegionOf;
  /// The functions that some call gives one array twice; found on first use.
  std::optional<std::set<const clang::Decl *>> Aliased;
  /// The variables that fix-its declare, by their loops.
  std::map<clang::SourceLocation, std::string> NewNames;

  std::vector<FixIt> edits(llvm::ArrayRef<clang::FixItHint> Hints) const;
  void forEachIn(Node S, syntax::Visitor Visit) const {
    syntax::forEachDescendant(S, Index, Visit);
  }
  bool anyIn(Node S, llvm::function_ref<bool(Node)> Test) const;
  bool isLibrary(const clang::Decl *D) const;
};

/// Questions about the statements of one function.
class Outline {
public:
  Outline(Advising &Unit, const clang::FunctionDecl *Function)
      : Unit(Unit), Function(Function), Tree(Unit.Facts.indexOf(Function)) {}

  /// Loop's own loop directive, or null.
  const AttachedDirective *directiveOf(Node Loop) const;
  /// The region that S is part of, or null.
  const RegionSite *regionAround(Node S) const;
  /// S with the directives and attributes that apply to it.
  Node withDirectives(Node S) const;
  /// Where a line has to go to stand before S and its tuning pragmas.
  clang::SourceLocation startOf(Node S) const;
  /// Just past S and its semicolon.
  clang::SourceLocation endOf(Node S) const;
  /// The edits that put a line before S, and perhaps one after it. They add
  /// braces where those are needed.
  std::vector<clang::FixItHint> surround(Node S, const std::string &Before,
                                         const std::string &After = "") const;

  bool isInside(Node S, Node Outer) const;
  /// The variable that Name means at S; of globals, only those that S names.
  Declared variableNamed(llvm::StringRef Name, Node S) const;
  /// Whether Use does more than take its variable's value.
  bool changes(const clang::Expr *Use) const;
  /// Whether V has one value from just before S to its end, and can be named.
  bool isSteady(Declared V, Node S) const;

  Advising &Unit;
  const clang::FunctionDecl *Function;
  const lowering::FunctionIndex &Tree;
};

} // namespace acccc::advice

#endif

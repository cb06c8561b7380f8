#include "Frontend/Data/HostCode.h"

using namespace clang;

namespace acccc {
namespace {

using Node = const clang::Stmt *;

/// The children of S that are statements in their own right.
SmallVector<Node, 2> bodiesOf(Node S) {
  if (const auto *If = dyn_cast<IfStmt>(S))
    return {If->getThen(), If->getElse()};
  if (const auto *Do = dyn_cast<DoStmt>(S))
    return {Do->getBody()};
  if (const auto *Case = dyn_cast<SwitchCase>(S))
    return {Case->getSubStmt()};
  if (isa<ForStmt, WhileStmt, CXXForRangeStmt, SwitchStmt>(S))
    return {llvm::to_vector(S->children()).back()};
  if (isa<CXXTryStmt, CXXCatchStmt, LabelStmt, AttributedStmt>(S))
    return SmallVector<Node, 2>(S->children());
  return {};
}

class Search {
public:
  Search(const ReplacedRuns &Replaced, const FunctionDecl *Function,
         const DirectiveIndex &Directives, const ASTContext &Context)
      : Replaced(Replaced), Directives(Directives), Context(Context) {
    if (Function)
      Names.emplace(Function, Directives);
  }

  void visit(Node S, bool IsInBlock) {
    if (!S || Replaced.contains(S))
      return;
    if (const AttachedDirective *Marker = Directives.findAny(S))
      return visit(Marker->Body, false);
    if (const auto *Block = dyn_cast<CompoundStmt>(S))
      return visitSiblings(*Block);
    const bool IsWrapper = isa<LabelStmt, SwitchCase, AttributedStmt>(S);
    SmallVector<Node, 2> Bodies = bodiesOf(S);
    if (Bodies.empty() || (!IsWrapper && isUniform(S)))
      return add(S, S, IsInBlock);
    SmallVector<Node> Header;
    syntax::forEachChild(S, Directives, [&](Node Child) {
      if (!llvm::is_contained(Bodies, Child))
        Header.push_back(Child);
    });
    add(S, Header, IsInBlock);
    for (const Node Body : Bodies)
      visit(Body, IsWrapper && IsInBlock);
  }

  std::vector<HostStatement> Found;

private:
  void visitSiblings(const CompoundStmt &Block) {
    Node RunEnd = nullptr;
    for (const Node Child : Block.body()) {
      const Node Plain = syntax::unmarked(Child, Directives);
      if (!RunEnd)
        RunEnd = Replaced.lookup(Plain);
      if (!RunEnd)
        visit(Child, true);
      else if (Plain == RunEnd)
        RunEnd = nullptr;
    }
  }

  /// Whether one check ahead of S serves for all of it.
  bool isUniform(Node S) const {
    bool Is = !isa<CXXCatchStmt>(S);
    syntax::forEachDescendant(S, Directives, [&](Node Part) {
      const AttachedDirective *Marker = Directives.findAny(Part);
      Is &= !Replaced.contains(Part) && !isa<LabelStmt, SwitchCase>(Part) &&
            !(Marker && (Marker->Holds || Marker->Moves));
    });
    return Is;
  }

  void add(Node S, ArrayRef<Node> Parts, bool IsInBlock) {
    if (llvm::none_of(
            Parts, [&](Node Part) { return touchesMemory(Part, Directives); }))
      return;
    std::vector<Mention> Mentions =
        mentionsIn(Parts, S, Names ? &*Names : nullptr, Directives, Context);
    if (!Mentions.empty())
      Found.push_back({S, IsInBlock, std::move(Mentions)});
  }

  const ReplacedRuns &Replaced;
  const DirectiveIndex &Directives;
  const ASTContext &Context;
  std::optional<lowering::FunctionIndex> Names;
};

} // namespace

std::vector<HostStatement> findHostCode(Node Construct,
                                        const ReplacedRuns &Replaced,
                                        const FunctionDecl *Function,
                                        const DirectiveIndex &Directives,
                                        const ASTContext &Context) {
  Search Walk(Replaced, Function, Directives, Context);
  Walk.visit(Construct, false);
  return std::move(Walk.Found);
}

} // namespace acccc

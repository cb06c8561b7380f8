#include "Frontend/Data/HostData.h"

#include "Frontend/Data/Sections.h"
#include "Frontend/Lower/Syntax.h"
#include "Frontend/Pragma/Reader.h"

#include "clang/Lex/Lexer.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;

namespace acccc {
namespace {

using llvm::formatv;
using Node = const clang::Stmt *;

/// Visits the host code of S, lambdas included, and goes into what Visit
/// answers with true.
void walkHostCode(Node S, const DirectiveIndex &Index,
                  llvm::function_ref<bool(Node)> Visit) {
  const AttachedDirective *Marker = Index.find(S);
  if ((Marker && Marker->IsRegion) || !Visit(S))
    return;
  if (Index.TaskMarkers.contains(S))
    return walkHostCode(cast<IfStmt>(S)->getElse(), Index, Visit);
  if (const auto *Lambda = dyn_cast<LambdaExpr>(S))
    return walkHostCode(Lambda->getBody(), Index, Visit);
  syntax::forEachChild(S, Index,
                       [&](Node Child) { walkHostCode(Child, Index, Visit); });
}

/// MPI takes host addresses too, and may keep them after the construct.
bool mayCallDevice(Node Body, const DirectiveIndex &Index) {
  bool May = false;
  walkHostCode(Body, Index, [&](Node S) {
    const auto *Call = dyn_cast<CallExpr>(S);
    const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
    May |= isa<CallExpr, CXXConstructExpr>(S) &&
           !(Callee && Callee->getNameAsString().starts_with("MPI_"));
    return true;
  });
  return May;
}

/// How many bytes lie at the item's address; "0" if that is not known.
std::string sizeOf(const ClauseItem &Item, const Directive &D) {
  const std::string Object = D.codeOfOperand(Item.Syntax->Base);
  if (!Item.Base->getType()->isPointerType())
    return Item.Base->getType()->isIncompleteType() ? "0" : "sizeof" + Object;
  if (Item.Dimensions.empty())
    return "0";
  const auto &[Start, Limit, IsSubscript] = Item.Syntax->Dimensions.front();
  if (!Limit)
    return "0";
  return formatv("({0} + {1}) * sizeof *{2}",
                 Start ? D.codeOfOperand(*Start) : "0",
                 IsSubscript ? "1" : D.codeOfOperand(*Limit), Object);
}

} // namespace

DeviceNames nameDeviceAddresses(const AttachedDirective &HostData,
                                const std::string &Handle,
                                const DirectiveIndex &Index, bool IsCXX) {
  const Directive &D = HostData.Source->Syntax;
  std::string Flags = D.find(ClauseKind::IfPresent) ? "acccc_if_present" : "0";
  if (!mayCallDevice(HostData.Body, Index))
    Flags += " | acccc_used_on_host";
  DeviceNames Out;
  std::string Shadows;
  std::set<std::string> Seen;
  for (const ClauseItem &Item : HostData.Data) {
    if (!Seen.insert(Item.Name).second)
      continue;
    const QualType Ty = Item.Base->getType();
    const bool IsPointer = Ty->isPointerType();
    const std::string Address = (IsPointer ? "" : "__builtin_addressof") +
                                D.codeOfOperand(Item.Syntax->Base);
    const std::string There = formatv("{0}_{1}", Handle, Seen.size());
    const bool IsConstant =
        (IsPointer ? Ty->getPointeeType() : Ty).isConstQualified();
    Out.Declarations += formatv(
        "__typeof__({0}) {1} = {2} ? (__typeof__({0}))acccc_use_device({2}, "
        "(const void *){0}, (long)({3}), {4}{5}, \"{6}\") : {0}; ",
        Address, There, Handle, sizeOf(Item, D), Flags,
        IsConstant ? " | acccc_constant" : "", Lexer::Stringify(Item.Name));

    // A variable of the same name also serves regions and lambdas' captures.
    const TokenRange Written = D.Operands[Item.Syntax->Base].Tokens;
    const bool IsShadowed = Written.End == Written.Begin + 1 &&
                            !isa<CXXThisExpr>(Item.Base) &&
                            (IsPointer || IsCXX);
    if (IsShadowed)
      Shadows += formatv(IsPointer ? "__typeof__({0}) {1} = {0}; "
                                   : "__typeof__(*{0}) &{1} = *{0}; ",
                         There, Item.Name);
    walkHostCode(HostData.Body, Index, [&](Node S) {
      const auto *Use = dyn_cast<clang::Expr>(S);
      if (!Use || Use != Use->IgnoreParenImpCasts() ||
          Use->isImplicitCXXThis() || !isSameObject(Use, Item.Base))
        return true;
      if (!IsShadowed || Use->getBeginLoc() != Use->getEndLoc())
        Out.Replacements.emplace_back(Use->getSourceRange(),
                                      IsPointer ? There : "(*" + There + ")");
      return false;
    });
  }
  Out.Declarations += Shadows;
  return Out;
}

} // namespace acccc

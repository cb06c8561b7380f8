#include "Frontend/Tasks/Kernels/Keywords.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/DiagnosticLex.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"

using namespace clang;

namespace acccc {
namespace {

constexpr llvm::StringLiteral Global = "__global__";
constexpr llvm::StringLiteral Mark = "acccc kernel";
constexpr std::array<StringRef, 3> Meaningless = {"__host__", "__device__",
                                                  "__launch_bounds__(...)"};

class RedefinitionAllower : public PPCallbacks {
public:
  void MacroDefined(const Token &Name,
                    const MacroDirective *Directive) override {
    const StringRef Word = Name.getIdentifierInfo()->getName();
    // The driver defines `restrict` for C++, and so do many programs.
    if (Word == Global || Word == "restrict" ||
        llvm::any_of(Meaningless, [&](StringRef Head) {
          return Head.split('(').first == Word;
        }))
      const_cast<MacroInfo *>(Directive->getMacroInfo())
          ->setIsAllowRedefinitionsWithoutWarning(true);
  }
};

/// The latest `#define` or `#undef`, or null.
const MacroDirective *historyOfGlobal(const Preprocessor &PP) {
  return PP.getLocalMacroDirectiveHistory(PP.getIdentifierInfo(Global));
}

} // namespace

void defineCudaKeywords(CompilerInstance &CI) {
  PreprocessorOptions &Preprocessing = CI.getPreprocessorOpts();

  // At the front, so that the user's -D and -U win.
  const auto Define = [&](const Twine &Macro) {
    Preprocessing.Macros.emplace(Preprocessing.Macros.begin(), Macro.str(),
                                 /*IsUndef=*/false);
  };
  Define(Global + "=__attribute__((annotate(\"" + Mark + "\")))");
  // With some flags, a variadic macro would give every file a warning.
  const bool AllowsVariadic =
      CI.getLangOpts().C99 || (CI.getLangOpts().CPlusPlus11 &&
                               CI.getDiagnostics().isIgnored(
                                   diag::warn_cxx98_compat_variadic_macro, {}));

  for (const StringRef Head : Meaningless)
    if (AllowsVariadic || !Head.contains("..."))
      Define(Head + "=");
}

void allowOwnCudaKeywords(Preprocessor &PP) {
  PP.addPPCallbacks(std::make_unique<RedefinitionAllower>());
}

bool mayHaveKernels(const Preprocessor &PP) {
  for (const MacroDirective *Each = historyOfGlobal(PP); Each;
       Each = Each->getPrevious())
    if (const auto *Definition = dyn_cast<DefMacroDirective>(Each);
        Definition && Definition->getInfo()->isUsed())
      return true;
  return false;
}

bool isKernel(const FunctionDecl &F) {
  if (F.hasAttr<CUDAGlobalAttr>())
    return true;
  const FunctionDecl *Pattern = F.getTemplateInstantiationPattern();
  if (F.isDefined() || (Pattern && Pattern->isDefined()))
    return false;
  return llvm::any_of(F.getMostRecentDecl()->specific_attrs<AnnotateAttr>(),
                      [](auto *A) { return A->getAnnotation() == Mark; });
}

void assumeKernel(const FunctionDecl &F, const Preprocessor &PP) {
  const MacroDirective *Latest = historyOfGlobal(PP);
  if (!PP.getLangOpts().CUDA && Latest && Latest->getPrevious() &&
      mayHaveKernels(PP))
    const_cast<FunctionDecl &>(F).getMostRecentDecl()->addAttr(
        AnnotateAttr::CreateImplicit(F.getASTContext(), Mark, nullptr, 0));
}

bool isLaunch(const CallExpr &Call) {
  const auto *Launch = dyn_cast<CUDAKernelCallExpr>(&Call);
  if (!Launch)
    return false;
  if (!Call.getCalleeDecl())
    return true;
  const SourceManager &SM =
      Call.getCalleeDecl()->getASTContext().getSourceManager();
  return !StringRef(SM.getCharacterData(Launch->getConfig()->getBeginLoc()))
              .starts_with(TaskConfiguration);
}

} // namespace acccc

#ifndef ACCCC_FRONTEND_GENERATOR_H
#define ACCCC_FRONTEND_GENERATOR_H

#include "Frontend/Routines/Store.h"
#include "Frontend/Splicer.h"
#include "Frontend/Translator.h"

namespace acccc {

/// Takes a translation unit's fragments from their models to generated text,
/// and collects their feedback.
class Generator {
public:
  Generator(clang::CompilerInstance &CI, const Options &Opts, Diagnoser &Diags,
            GeneratedText &Generated)
      : CI(CI), Opts(Opts), Diags(Diags), Generated(Generated) {}

  /// Plans and emits the fragment, and gives its call to Calls.
  void compile(LoweredFragment &Fragment, const SurveyedRegion &Region,
               SurveyedFunction &Function, Splicer &Calls);
  /// Leaves that to the link, for a fragment that calls another file.
  void postpone(LoweredFragment &Fragment, const SurveyedRegion &Region,
                SurveyedFunction &Function, Splicer &Calls, ModelStore &Stored);
  /// At link time: compiles all that was postponed.
  void compileAllLinked();

  /// Gives the function's warnings, and holds its remarks.
  void report(const SurveyedFunction &Function);

  /// Found on first use, so that a file with no region pays nothing.
  const Machine &machine();

private:
  std::string compileLinked(LinkedRegion &Region);
  std::string nameOf(const clang::FunctionDecl &Function,
                     const SourceSpan &Where);
  std::vector<Plan> planForTargets(LoweredFragment &Lowered,
                                   const std::string &Name, Remarks &Out);
  std::string checkedCall(llvm::ArrayRef<Plan> Plans, LoweredFragment &Fragment,
                          Remarks &Out);
  void emit(llvm::ArrayRef<Plan> Plans, const LoweredFragment &Source,
            const std::string &Title);
  RegionRecord linesOf(const std::string &Title, const SourceSpan &First,
                       const clang::Stmt *Last) const;
  void keepCode(const LoweredFragment &Source, const std::string &Title,
                const char *Target, const std::string &Text);

  clang::CompilerInstance &CI;
  const Options &Opts;
  Diagnoser &Diags;
  GeneratedText &Generated;
  llvm::StringMap<unsigned> Uses;
  std::map<const clang::FunctionDecl *, std::vector<std::string>> Fragments;
  std::optional<Machine> Target;
};

} // namespace acccc

#endif
